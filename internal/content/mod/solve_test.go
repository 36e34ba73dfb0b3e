package mod

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	_ "github.com/umg/umg/internal/dev/seeded"
)

// works is the rule that a game must meet, stated plainly.
func works(game []*Mod, targets []string) bool {
	for _, name := range targets {
		if !slices.ContainsFunc(game, func(m *Mod) bool { return m.Name == name }) {
			return false
		}
	}
	for _, m := range game {
		for _, r := range m.Uses {
			if !slices.ContainsFunc(game, r.Matches) {
				return false
			}
		}
		if slices.ContainsFunc(game, func(other *Mod) bool { return objection(m, other) != nil }) {
			return false
		}
	}
	return true
}

func anyWorks(game []*Mod, rest []Found, targets []string) bool {
	if len(rest) == 0 {
		return works(game, targets)
	}
	taken := len(game) > 0 && game[len(game)-1].Name == rest[0].Name
	return anyWorks(game, rest[1:], targets) || !taken && anyWorks(append(game, rest[0].Mod), rest[1:], targets)
}

func TestSolverAgreesWithTryingEverySet(t *testing.T) {
	names := []string{"a", "b", "c", "d", "e"}
	rapid.Check(t, func(t *rapid.T) {
		library := fstest.MapFS{}
		for i, name := range names {
			for version := range rapid.IntRange(1, 3).Draw(t, "versions") {
				fields := map[string][]string{}
				for j, other := range names {
					// Mods use only later ones, so there are no circles.
					field := rapid.SampledFrom([]string{"", "", "uses", "uses", "optional", "conflicts"}).Draw(t, "field")
					if j > i || j < i && field != "uses" {
						fields[field] = append(fields[field], fmt.Sprintf("'%s %s'", other, rapid.SampledFrom([]string{"", ">=2", "<2", "2", "!=3"}).Draw(t, "range")))
					}
				}
				library[fmt.Sprint(name, version, "/umg_mod.json")] = &fstest.MapFile{Data: fmt.Appendf(nil, "{name: %q, version: %d, uses: [%s], optional: [%s], conflicts: [%s]}",
					name, version+1, strings.Join(fields["uses"], ","), strings.Join(fields["optional"], ","), strings.Join(fields["conflicts"], ","))}
			}
		}
		r := Request{Targets: rapid.SliceOfN(rapid.SampledFrom(names), 1, 3).Draw(t, "targets"), Bundled: library}
		all, _ := Available(r)
		game, err := Resolve(r)
		if possible := anyWorks(nil, all, r.Targets); possible != (err == nil) {
			t.Fatalf("a game is possible: %v, but Resolve says: %v", possible, err)
		}
		if err != nil {
			return
		}
		for i, m := range game.Mods {
			for _, used := range m.Uses {
				if !slices.ContainsFunc(game.Mods[:i], used.Matches) {
					t.Fatalf("%s loads before %s in %v", m, used, game.Mods)
				}
			}
		}
		if !works(game.Mods, r.Targets) {
			t.Fatalf("%v does not work", game.Mods)
		}
	})
}
