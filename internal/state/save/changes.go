package save

import (
	"fmt"
	"slices"

	"github.com/Masterminds/semver/v3"

	"github.com/umg/umg/internal/content/mod"
)

// A Change is a way in which the mods of a game are not those that made its save.
type Change struct {
	Text string
	// Routine marks an edit to a mod that has no version, as each of a modder's is.
	Routine bool
}

// Changes compares the mods of a save with those that are to load it. It leaves the
// missing ones to [Mod.AbsenceNotice]. hashOf returns "" where it does not know.
func Changes(saved []Mod, loaded []*mod.Mod, hashOf func(*mod.Mod) string) (changes []Change) {
	for _, m := range loaded {
		at := slices.IndexFunc(saved, func(s Mod) bool { return s.Name == m.Name })
		if at < 0 {
			changes = append(changes, Change{Text: fmt.Sprintf("mod %s is new to the save", m), Routine: true})
			continue
		}
		if change := saved[at].codeChange(m, hashOf); change.Text != "" {
			changes = append(changes, change)
		}
		for _, setting := range saved[at].Settings {
			if text := setting.change(m); text != "" {
				changes = append(changes, Change{Text: text})
			}
		}
	}
	return changes
}

func (m Mod) codeChange(now *mod.Mod, hashOf func(*mod.Mod) string) Change {
	switch {
	case isNewer(m.Version, now.Version):
		return Change{Text: fmt.Sprintf("the save was made with mod %s %.40s, which is newer than your %s; update the mod, or some of the game may be lost",
			m.Name, m.Version, now.Version)}
	case m.Version != now.Version:
		return Change{Text: fmt.Sprintf("mod %s has changed since the save, from version %.40s to %s", m.Name, m.Version, now.Version)}
	case m.Hash != "" && hashOf(now) != "" && m.Hash != hashOf(now):
		return Change{Text: fmt.Sprintf("the files of mod %s have changed since the save", now), Routine: m.String() == m.Name}
	}
	return Change{}
}

func isNewer(a, b string) bool {
	versionA, errA := semver.NewVersion(a)
	versionB, errB := semver.NewVersion(b)
	return errA == nil && errB == nil && versionA.GreaterThan(versionB)
}

// change says what has become of a saved setting, or returns "" if the mod has it still.
func (s Setting) change(m *mod.Mod) string {
	was := fmt.Sprintf("the save's setting %s.%.80s=%.80s", m.Name, s.Key, s.Value)
	at := slices.IndexFunc(m.Settings, func(now mod.Setting) bool { return now.Key == s.Key })
	if at < 0 {
		return was + " is dropped, as the mod no longer has it"
	}
	now := mod.FormatValue(m.Settings[at].Value)
	value, err := m.Settings[at].Parse(s.Value)
	if err != nil {
		return fmt.Sprintf("%s is dropped, as it %v; it is now %s", was, err, now)
	}
	if mod.FormatValue(value) != now {
		return fmt.Sprintf("%s gives way to this run's %s", was, now)
	}
	return ""
}
