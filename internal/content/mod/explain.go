package mod

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/umg/umg/internal/basics/hint"
)

// explain words a conflict: the cause, the cure, and how the game came to need the mod.
func (s *solver) explain(stuck *conflict) error {
	if s.attempts > maxAttempts {
		return errors.New("too many versions of these mods are installed to find a set that fits; remove the ones you do not use")
	}
	installed := slices.Collect(s.versions(stuck.Name))
	if held := findChoice(stuck.chosen, stuck.Name); held != nil {
		return s.explainDisagreement(stuck, held, installed)
	}
	for _, found := range installed {
		if found.Err == nil && stuck.Matches(found.Mod) {
			return explainClash(findClash(stuck.chosen, found.Mod), append(stuck.chosen, &choice{found.Mod, stuck.need}))
		}
	}
	for _, found := range installed {
		if found.Err != nil {
			return found.Err
		}
	}
	if len(installed) > 0 {
		return s.explainVersion(stuck, installed)
	}
	cure := hint.Try(stuck.Name, s.catalog.names())
	if cure == "" {
		cure = `; add it with "umg mods install FILE", or name its folder with --mods`
	}
	return stuck.errorf("which is not installed%s\n  looked in: %s", cure, s.catalog)
}

// explainDisagreement is for a need that the version already chosen does not meet.
func (s *solver) explainDisagreement(stuck *conflict, held *choice, installed []Found) error {
	if !slices.ContainsFunc(installed, func(f Found) bool { return f.Err == nil && stuck.Matches(f.Mod) }) {
		return s.explainVersion(stuck, installed)
	}
	rival := held.reason
	for _, c := range stuck.chosen {
		for _, r := range c.Uses {
			if r.Name == stuck.Name && r.Range != "" && r.Matches(held.Mod) && rival.Range == "" {
				rival = need{r, c}
			}
		}
	}
	cure := "leave out one of them, or install versions that agree"
	if rival.Range == "" {
		return stuck.errorf("but only %s fits the other mods; %s\n  you have %s", held, cure, listVersions(installed))
	}
	return stuck.errorf("but %s, and a game has one version of each mod; %s\n  you have %s%s", rival, cure, listVersions(installed), rival.by.chain())
}

func explainClash(c *clash, chosen []*choice) error {
	cause := fmt.Sprintf("%s conflicts with %s", c.owner, c.other)
	cure := "leave out one of them"
	switch {
	case c.optional:
		cause = fmt.Sprintf("%s works only with %s, not %s", c.owner, c.rule, c.other)
		cure = fmt.Sprintf("install %s, or %s", c.rule, cure)
	case c.rule.Range != "":
		cure += fmt.Sprintf(", or install a version of %s that is not %s", c.rule.Name, c.rule.Range)
	}
	return c.owner.errorAt(c.rule.Line, "%s; %s%s%s", cause, cure,
		findChoice(chosen, c.owner.Name).chain(), findChoice(chosen, c.other.Name).chain())
}

// explainVersion is for a need that no version at hand meets.
func (s *solver) explainVersion(stuck *conflict, installed []Found) error {
	if m := s.fixed[stuck.Name]; m != nil {
		return stuck.errorf("but %s has version %s; use %s in its place", m.Origin, m.Version, stuck.Requirement)
	}
	return stuck.errorf("but you have %s; install %s", listVersions(installed), stuck.Requirement)
}

func listVersions(installed []Found) string {
	var versions []string
	for _, found := range installed {
		version := found.Version
		if found.Err != nil {
			version = "a broken copy"
		}
		versions = append(versions, fmt.Sprintf("%s (%s)", version, found.Origin))
	}
	return strings.Join(versions, ", ")
}

func (n need) String() string {
	if n.by == nil {
		return fmt.Sprintf("you asked for %q", n.Requirement)
	}
	return fmt.Sprintf("%s uses %q", n.by, n.Requirement)
}

// errorf states the need, and goes on with the given words.
func (n need) errorf(format string, args ...any) error {
	message := n.String() + ", " + fmt.Sprintf(format, args...) + n.by.chain()
	if n.by == nil {
		return errors.New(hint.Printable(message))
	}
	return n.by.errorAt(n.Line, "%s", message)
}

// chain is a line on how a mod came into the game, or "" if it was asked for.
func (c *choice) chain() string {
	if c == nil || c.reason.by == nil {
		return ""
	}
	var links []string
	for link := c; link != nil; link = link.reason.by {
		links = append(links, link.String())
	}
	slices.Reverse(links)
	return fmt.Sprintf("\n  %s is needed through: %s", c.Name, strings.Join(links, " -> "))
}
