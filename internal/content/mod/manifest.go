package mod

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/files/jsonfile"
)

const maxManifestSize = 1 << 20

var (
	manifestFields = []string{"name", "version", "api", "type", "description", "uses", "needs", "optional", "conflicts", "native", "settings", "quickSave"}
	// creditFields are for people and other tools to read.
	creditFields = []string{"$schema", "author", "authors", "credits", "homepage", "licence", "license", "tags", "title", "url"}
	// foreignFields are what other systems call ours. To ignore one would be to misread the mod.
	foreignFields = map[string]string{
		"dependencies": "uses", "depends": "uses", "requires": "uses",
		"optional_depends": "optional", "optionaldependencies": "optional", "incompatible": "conflicts",
	}
)

// readManifest fills in m, whose Name is so far the default.
func (m *Mod) readManifest(data []byte) error {
	if len(data) > maxManifestSize {
		return m.errorAt(0, "it is larger than the limit of %d MB for a manifest", maxManifestSize>>20)
	}
	root, err := jsonfile.Parse(ManifestName, data)
	if syntax, ok := errors.AsType[*jsonfile.Error](err); ok {
		return m.errorAt(syntax.Line, "%s", syntax.Message)
	}
	fields, err := m.fieldsOf("a manifest", root)
	if err != nil {
		return err
	}
	// The name comes first, for messages. Then the level: a manifest for a
	// newer one may have anything in it.
	rank := func(field jsonfile.Member) int { return slices.Index([]string{"api", "name"}, field.Key) }
	slices.SortStableFunc(fields, func(a, b jsonfile.Member) int { return rank(b) - rank(a) })
	for _, field := range fields {
		if err := m.readField(field); err != nil {
			return err
		}
	}
	return m.checkRelations()
}

// fieldsOf returns an object's members with keys in lower case, less the null ones.
func (m *Mod) fieldsOf(what string, object *jsonfile.Value) ([]jsonfile.Member, error) {
	if err := m.expect(what, object, jsonfile.Object); err != nil {
		return nil, err
	}
	var fields []jsonfile.Member
	lines := map[string]int{}
	for _, field := range object.Members {
		field.Key = strings.ToLower(strings.TrimSpace(field.Key))
		if first, repeated := lines[field.Key]; repeated {
			return nil, m.errorAt(field.Line, "%q is already given on line %d; remove one of them", field.Key, first)
		}
		lines[field.Key] = field.Line
		if field.Value.Kind != jsonfile.Null {
			fields = append(fields, field)
		}
	}
	return fields, nil
}

func (m *Mod) expect(what string, v *jsonfile.Value, kind jsonfile.Kind) error {
	if v.Kind != kind {
		return m.errorAt(v.Line, "%s must be %s, not %s", what, kind, v)
	}
	return nil
}

func (m *Mod) readField(field jsonfile.Member) error {
	switch v := field.Value; field.Key {
	case "name":
		return m.readName(v)
	case "version":
		return m.readVersion(v)
	case "api":
		return m.readAPI(v)
	case "type":
		return m.readType(v)
	case "title":
		m.Title = v.Text
		return nil
	case "description":
		m.Description = v.Text
		return m.expect("description", v, jsonfile.String)
	case "uses", "needs":
		return m.readRequirements(field, &m.Uses)
	case "optional":
		return m.readRequirements(field, &m.Optional)
	case "conflicts":
		return m.readRequirements(field, &m.Conflicts)
	case "native":
		return m.readNative(field)
	case "players":
		return m.readPlayers(v)
	case "quicksave":
		m.NoQuickSave = !v.Bool
		return m.expect("quickSave", v, jsonfile.Bool)
	case "settings":
		return m.readSettings(v)
	}
	return m.readUnknown(field)
}

func (m *Mod) readUnknown(field jsonfile.Member) error {
	if slices.Contains(creditFields, field.Key) {
		return nil
	}
	meant, foreign := foreignFields[field.Key]
	if !foreign {
		meant = hint.Nearest(field.Key, manifestFields)
	}
	if meant != "" {
		return m.errorAt(field.Line, "unknown field %q; try %q", field.Key, meant)
	}
	m.notices = append(m.notices, m.errorAt(field.Line, "unknown field %.80q is ignored", field.Key).Error())
	return nil
}

func (m *Mod) readName(v *jsonfile.Value) error {
	if err := m.expect("name", v, jsonfile.String); err != nil {
		return err
	}
	name, err := parseName(v.Text)
	if err != nil {
		return m.errorAt(v.Line, "%v", err)
	}
	m.Name = name
	return nil
}

// readVersion takes a number as it was written, so 1.10 is not 1.1.
func (m *Mod) readVersion(v *jsonfile.Value) error {
	version, err := semver.NewVersion(strings.TrimSpace(v.Text))
	if err != nil {
		return m.errorAt(v.Line, `version must look like "1.2.0", not %s`, v)
	}
	m.version, m.Version = version, version.String()
	return nil
}

func (m *Mod) readAPI(v *jsonfile.Value) error {
	switch {
	case v.Kind != jsonfile.Number || v.Number < 1 || v.Number != math.Trunc(v.Number):
		return m.errorAt(v.Line, "api must be a whole number such as %d, not %s", APILevel, v)
	case v.Number > APILevel:
		return m.errorAt(v.Line, "%s is written for API level %s, but this umg has level %d; update umg", m.Name, v, APILevel)
	}
	m.API = int(v.Number)
	return nil
}

func (m *Mod) readType(v *jsonfile.Value) error {
	if err := m.expect("type", v, jsonfile.String); err != nil {
		return err
	}
	types := []string{string(Base), string(Playable), string(Addon), string(Bundle)}
	written := strings.ToLower(strings.TrimSpace(v.Text))
	if !slices.Contains(types, written) {
		return m.errorAt(v.Line, "unknown type %s%s", v, hint.TryOrList(written, types))
	}
	m.Type = Type(written)
	return nil
}

// stringsOf returns the items of a list of strings. One string is a list of one.
func (m *Mod) stringsOf(field jsonfile.Member) ([]*jsonfile.Value, error) {
	v := field.Value
	if v.Kind == jsonfile.String {
		return []*jsonfile.Value{v}, nil
	}
	// Lua tools write an empty list as {}.
	if empty := v.Kind == jsonfile.Object && len(v.Members) == 0; !empty && v.Kind != jsonfile.List {
		return nil, m.errorAt(v.Line, `%s must be a list of names, as in ["a", "b"], not %s`, field.Key, v)
	}
	for _, item := range v.Items {
		if err := m.expect(fmt.Sprintf("each item of %s", field.Key), item, jsonfile.String); err != nil {
			return nil, err
		}
	}
	return v.Items, nil
}

func (m *Mod) readRequirements(field jsonfile.Member, into *[]Requirement) error {
	items, err := m.stringsOf(field)
	for _, item := range items {
		requirement, err := parseRequirement(item.Text)
		if err != nil {
			return m.errorAt(item.Line, "%s: %v", field.Key, err)
		}
		requirement.Line = item.Line
		*into = append(*into, requirement)
	}
	return err
}

func (m *Mod) readNative(field jsonfile.Member) error {
	items, err := m.stringsOf(field)
	for _, item := range items {
		if name := strings.TrimSpace(item.Text); !slices.Contains(m.Native, name) {
			m.Native = append(m.Native, name)
			m.nativeLines = append(m.nativeLines, item.Line)
		}
	}
	return err
}

func (m *Mod) checkRelations() error {
	for _, r := range slices.Concat(m.Uses, m.Optional, m.Conflicts) {
		if r.Name == m.Name {
			return m.errorAt(r.Line, "%s lists itself; remove %q, or give this mod another name", m.Name, r)
		}
	}
	return nil
}
