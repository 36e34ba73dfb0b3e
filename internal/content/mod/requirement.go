package mod

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/Masterminds/semver/v3"
)

// unversioned is the version of a mod that states none.
const unversioned = "0.0.0"

// Requirement names a mod and, perhaps, a range of its versions.
type Requirement struct {
	Name  string
	Range string // as written; empty for any version
	Line  int    // in the manifest

	versions *semver.Constraints
}

func (r Requirement) String() string { return strings.TrimSpace(r.Name + " " + r.Range) }

// Matches reports whether m has the name, and a version in the range.
func (r Requirement) Matches(m *Mod) bool {
	return r.Name == m.Name && (r.versions == nil || r.versions.Check(m.version))
}

var (
	rangeStart = regexp.MustCompile(`[<>=!^~*]|\sv?\d`)
	// rangeTerm is an operator, which may be missing, and a version.
	rangeTerm    = regexp.MustCompile(`([<>=!^~]*)\s*(v?\d[\w.*+-]*)`)
	shortVersion = regexp.MustCompile(`^v?\d+(\.\d+)?$`)
)

// parseRequirement reads "arena", "arena >=1.0 <2" or "arena@1.2".
func parseRequirement(text string) (Requirement, error) {
	var r Requirement
	written := text
	if name, versions, ok := strings.Cut(text, "@"); ok {
		written, r.Range = name, strings.TrimSpace(versions)
	} else if at := rangeStart.FindStringIndex(text); at != nil {
		written, r.Range = text[:at[0]], strings.TrimSpace(text[at[0]:])
	}
	var err error
	r.Name, err = parseName(written)
	if err != nil || r.Range == "" {
		return r, err
	}
	r.versions, err = semver.NewConstraint(fillVersions(r.Range))
	if err != nil {
		return r, fmt.Errorf(`%.80q is not a range of versions; write it like "%s >=1.2 <2"`, r.Range, r.Name)
	}
	r.versions.IncludePrerelease = true
	return r, nil
}

// fillVersions makes "1.2" mean 1.2.0 in a comparison, where package semver
// would take it for every 1.2.x.
func fillVersions(versions string) string {
	return rangeTerm.ReplaceAllStringFunc(strings.ReplaceAll(versions, "==", "="), func(term string) string {
		parts := rangeTerm.FindStringSubmatch(term)
		if strings.ContainsAny(parts[1], "^~") || !shortVersion.MatchString(parts[2]) {
			return term
		}
		return term + strings.Repeat(".0", 2-strings.Count(parts[2], "."))
	})
}
