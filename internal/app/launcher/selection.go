package launcher

import (
	"slices"

	"github.com/umg/umg/internal/content/mod"
)

// entry is something to play: a game, a pack or a save.
type entry struct {
	kind        kind
	title       string
	caption     string
	description string
	target      string // as the command line would name it
	path        string
	save        Save
}

type kind int

const (
	gameKind kind = iota
	packKind
	saveKind
)

// selection is what there is to choose from, and what has been chosen.
type selection struct {
	options     Options
	preferences *preferences
	entries     []entry
	addons      []mod.Found
	chosen      int // in entries, unless there are none
	resolved
}

// resolved is what the chosen entry would load.
type resolved struct {
	bare    []*mod.Mod // the chosen game without add-ons
	mods    []*mod.Mod // with them, if they fit
	notices []string
	problem error // why the choice cannot be played
}

func newSelection(options Options) *selection {
	s := &selection{options: options, preferences: loadPreferences(options.PreferencesFile)}
	s.scan()
	s.choose(max(0, slices.IndexFunc(s.entries, func(e entry) bool { return e.target == s.preferences.Last })))
	return s
}

// scan lists the preferred copy of each mod, then the packs and the saves.
func (s *selection) scan() {
	s.entries, s.addons = nil, nil
	all, _ := mod.Available(s.options.Places) // choose reports a bad request
	for i, found := range all {
		if i > 0 && all[i-1].Name == found.Name {
			continue
		}
		if working := slices.IndexFunc(all, func(f mod.Found) bool { return f.Name == found.Name && f.Err == nil }); working >= 0 {
			found = all[working]
		}
		switch found.Type {
		case mod.Playable:
			s.entries = append(s.entries, entry{kind: gameKind, title: found.Name, caption: captionOf(found),
				description: found.Description, target: found.Name, path: found.Origin.Path})
		case mod.Addon:
			s.addons = append(s.addons, found)
		}
	}
	for _, pack := range mod.AvailablePacks(s.options.Places) {
		s.entries = append(s.entries, packEntry(pack))
	}
	for _, save := range s.options.Saves {
		s.entries = append(s.entries, saveEntry(save))
	}
}

func (s *selection) current() (entry, bool) {
	if len(s.entries) == 0 {
		return entry{}, false
	}
	return s.entries[s.chosen], true
}

// choose picks an entry, with the add-ons and settings that it last had.
func (s *selection) choose(index int) {
	s.chosen = index
	s.resolved = resolved{}
	e, ok := s.current()
	switch {
	case !ok:
	case e.kind == saveKind:
		s.problem = e.save.Err
	default:
		s.preferences.Last = e.target
		s.resolve(e.target)
		if s.problem == nil {
			s.bare = s.mods
			s.fitAddons()
		}
	}
}

func (s *selection) resolve(targets ...string) {
	request := s.options.Places
	request.Targets = targets
	game, err := mod.Resolve(request)
	s.problem = err
	if err == nil {
		s.mods, s.notices = game.Mods, game.Notices
	}
}

func (s *selection) fitAddons() {
	s.mods, s.problem = s.bare, nil
	if targets := s.targets(); len(targets) > 1 {
		s.resolve(targets...)
	}
}

func (s *selection) setup() *setup { return s.preferences.setupOf(s.entries[s.chosen].target) }

func (s *selection) targets() []string {
	targets := []string{s.entries[s.chosen].target}
	for _, addon := range s.addons {
		if s.isTicked(addon) {
			targets = append(targets, addon.Name)
		}
	}
	return targets
}

func (s *selection) isTicked(addon mod.Found) bool {
	return slices.Contains(s.setup().Addons, addon.Name) && s.otherGame(addon) == "" && !hasMod(s.bare, addon.Name)
}

func (s *selection) toggle(addon mod.Found) {
	setup := s.setup()
	if i := slices.Index(setup.Addons, addon.Name); i >= 0 {
		setup.Addons = slices.Delete(setup.Addons, i, i+1)
	} else {
		setup.Addons = append(setup.Addons, addon.Name)
	}
	s.fitAddons()
}

// otherGame names the game that an add-on is for, if that is not the chosen one.
func (s *selection) otherGame(addon mod.Found) string {
	for _, used := range addon.Uses {
		if s.gameNamed(used.Name) >= 0 && !hasMod(s.bare, used.Name) {
			return used.Name
		}
	}
	return ""
}

func (s *selection) gameNamed(name string) int {
	return slices.IndexFunc(s.entries, func(e entry) bool { return e.kind == gameKind && e.target == name })
}

func hasMod(mods []*mod.Mod, name string) bool {
	return slices.ContainsFunc(mods, func(m *mod.Mod) bool { return m.Name == name })
}

// adopt chooses or ticks what has just been installed.
func (s *selection) adopt(installed mod.Installed) {
	before, _ := s.current()
	s.scan()
	index := slices.IndexFunc(s.entries, func(e entry) bool { return e.path == installed.Path })
	if index < 0 {
		index = slices.IndexFunc(s.entries, func(e entry) bool { return e.target == before.target && e.kind != saveKind })
	}
	s.choose(max(0, index))
	for _, addon := range s.addons {
		if addon.Origin.Path != installed.Path || len(s.entries) == 0 {
			continue
		}
		if game := s.otherGame(addon); game != "" {
			s.choose(s.gameNamed(game))
		}
		if s.bare != nil && !slices.Contains(s.setup().Addons, addon.Name) {
			s.toggle(addon)
		}
	}
}

// value is what a setting will be. One remembered from a version of the mod
// with other limits may no longer be valid, and is then passed over.
func (s *selection) value(m *mod.Mod, setting mod.Setting) any {
	if text, ok := s.setup().Settings[m.Name+"."+setting.Key]; ok {
		if value, err := setting.Parse(text); err == nil {
			return value
		}
	}
	return setting.Value
}

func (s *selection) set(m *mod.Mod, setting mod.Setting, value any) {
	if key := m.Name + "." + setting.Key; value == setting.Value {
		delete(s.setup().Settings, key)
	} else {
		s.setup().Settings[key] = mod.FormatValue(value)
	}
}

func (s *selection) isPlayable() bool { return len(s.entries) > 0 && s.problem == nil }

func (s *selection) choice() Choice {
	if e := s.entries[s.chosen]; e.kind == saveKind {
		return Choice{Save: e.save.Path}
	}
	choice := Choice{Targets: s.targets()}
	for _, m := range s.mods {
		for _, setting := range m.Settings {
			if value := s.value(m, setting); value != setting.Value {
				choice.Settings = append(choice.Settings, m.Name+"."+setting.Key+"="+mod.FormatValue(value))
			}
		}
	}
	return choice
}
