package mod

import (
	"cmp"
	"iter"
	"maps"
	"slices"
)

// maxAttempts bounds the search among versions, which can be exponential.
const maxAttempts = 100_000

// need is a requirement together with who has it.
type need struct {
	Requirement
	by *choice // nil for the command line
}

// choice is a mod in the game, and the need that brought it in.
type choice struct {
	*Mod
	reason need
}

// conflict is a need that could not be met.
type conflict struct {
	need
	chosen   []*choice       // the game at that point
	involved map[string]bool // the mods of which another version might help
}

// solver picks one version of each mod that the game needs.
type solver struct {
	catalog  catalog
	fixed    map[string]*Mod // named by path or in a pack, so without alternatives
	chosen   []*choice
	attempts int
}

func findChoice(chosen []*choice, name string) *choice {
	if i := slices.IndexFunc(chosen, func(c *choice) bool { return c.Name == name }); i >= 0 {
		return chosen[i]
	}
	return nil
}

func (s *solver) versions(name string) iter.Seq[Found] {
	if m := s.fixed[name]; m != nil {
		return slices.Values([]Found{{Mod: m}})
	}
	return s.catalog.versions(name)
}

// solve meets the needs in order, by conflict-directed backjumping: a failure
// goes back only as far as a choice that had a part in it. After a failure,
// s.chosen is as it was.
func (s *solver) solve(needs []need) *conflict {
	for len(needs) > 0 {
		held := findChoice(s.chosen, needs[0].Name)
		if held == nil {
			return s.choose(needs[0], needs[1:])
		}
		if !needs[0].Matches(held.Mod) {
			stuck := s.stuckOn(needs[0])
			stuck.involved[held.Name] = true
			return stuck
		}
		needs = needs[1:]
	}
	return nil
}

// choose tries each version of a mod. If none will do, it returns the conflict
// that got furthest, which is the best to explain, with every mod that any involved.
func (s *solver) choose(n need, rest []need) *conflict {
	furthest := s.stuckOn(n)
	involved := furthest.involved
	for found := range s.versions(n.Name) {
		if found.Err != nil || !n.Matches(found.Mod) {
			continue
		}
		if clash := findClash(s.chosen, found.Mod); clash != nil {
			involved[clash.owner.Name] = true
			involved[clash.other.Name] = true
			continue
		}
		stuck := s.try(&choice{found.Mod, n}, rest)
		s.attempts++
		if stuck == nil || !stuck.involved[n.Name] || s.attempts > maxAttempts {
			return stuck
		}
		maps.Copy(involved, stuck.involved)
		if len(stuck.chosen) > len(furthest.chosen) {
			furthest = stuck
		}
	}
	delete(involved, n.Name)
	furthest.involved = involved
	return furthest
}

func (s *solver) try(c *choice, rest []need) *conflict {
	needs := slices.Clone(rest)
	for _, r := range c.Uses {
		needs = append(needs, need{r, c})
	}
	s.chosen = append(s.chosen, c)
	stuck := s.solve(needs)
	if stuck != nil {
		s.chosen = s.chosen[:len(s.chosen)-1]
	}
	return stuck
}

func (s *solver) stuckOn(n need) *conflict {
	stuck := &conflict{n, slices.Clone(s.chosen), map[string]bool{}}
	if n.by != nil {
		stuck.involved[n.by.Name] = true
	}
	return stuck
}

// clash is a rule in one mod's manifest that keeps another out.
type clash struct {
	owner, other *Mod
	rule         Requirement
	optional     bool // the rule is an optional range that other is outside
}

func findClash(chosen []*choice, m *Mod) *clash {
	for _, c := range chosen {
		if found := cmp.Or(objection(c.Mod, m), objection(m, c.Mod)); found != nil {
			return found
		}
	}
	return nil
}

func objection(owner, other *Mod) *clash {
	for _, rule := range owner.Conflicts {
		if rule.Matches(other) {
			return &clash{owner, other, rule, false}
		}
	}
	for _, rule := range owner.Optional {
		if rule.Name == other.Name && !rule.Matches(other) {
			return &clash{owner, other, rule, true}
		}
	}
	return nil
}

// ConflictsWith reports whether either manifest rules out the other mod's version.
func (m *Mod) ConflictsWith(other *Mod) bool { return findClash([]*choice{{Mod: m}}, other) != nil }
