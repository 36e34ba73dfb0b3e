package launcher

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/umg/umg/internal/app/menu"
	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/content/asset"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/state/save"
)

// selection is what there is to choose from, and what has been chosen.
type selection struct {
	places      mod.Request
	saveFolder  save.Folder
	preferences *preferences
	jobs        *widgets.Jobs
	log         func(error)

	library
	icons      map[string]*asset.Image
	scanned    bool
	generation int // of the library

	chosen int // in entries, unless there are none
	resolved
	// settled says that resolved is of what is chosen now.
	settled   bool
	resolving []string // the requests that are under way
	// unread is the share of the latest request's pack that has yet to be read, in thousandths.
	unread *atomic.Int64
}

// resolved is what the chosen entry would load.
type resolved struct {
	of      []string     // the targets
	bare    []*mod.Mod   // the chosen game without add-ons
	mods    []*mod.Mod   // with them, if they fit
	saves   []*menu.Save // of the game or pack, newest first
	notices []string
	problem error // why the choice cannot be played
}

// maxResolving lets a small game overtake a large pack, without reading every pack that the cursor passes.
const maxResolving = 2

func (s *selection) current() (entry, bool) {
	if s.chosen >= len(s.entries) {
		return entry{}, false
	}
	return s.entries[s.chosen], true
}

// choose picks an entry, with the add-ons and settings that it last had.
func (s *selection) choose(index int) {
	s.chosen = index
	s.resolved = resolved{}
	switch e, ok := s.current(); {
	case e.kind == saveKind:
		s.problem = e.save.Err
	case ok && !e.isFile():
		s.preferences.Last = e.target
	}
}

// chooseTarget falls back on the first entry.
func (s *selection) chooseTarget(target string) {
	s.choose(max(0, slices.IndexFunc(s.entries, func(e entry) bool { return e.target == target })))
}

// wanted is what should be resolved: the game alone, and once that is known, with its add-ons.
func (s *selection) wanted() []string {
	switch e, ok := s.current(); {
	case !ok || e.isFile():
		return nil
	case s.bare == nil:
		return []string{e.target}
	}
	return s.targets()
}

// keepUp starts to resolve what is chosen, unless that is done or under way.
func (s *selection) keepUp() {
	request, generation := s.places, s.generation
	request.Targets = s.wanted()
	s.settled = s.scanned && slices.Equal(request.Targets, s.of)
	key := fmt.Sprintf("%d %q", generation, request.Targets)
	if s.settled || !s.scanned || len(s.resolving) >= maxResolving || slices.Contains(s.resolving, key) {
		return
	}
	s.resolving = append(s.resolving, key)
	unread := new(atomic.Int64)
	s.unread = unread
	request.Progress = func(read, size int64) { unread.Store(1000 * (size - read) / max(size, 1)) }
	finish := func(found resolved) {
		s.resolving = slices.DeleteFunc(s.resolving, func(other string) bool { return other == key })
		if generation == s.generation && slices.Equal(found.of, s.wanted()) {
			s.accept(found)
		}
	}
	s.jobs.Start(func() (func(), error) {
		found, err := resolve(request, s.saveFolder)
		return func() { finish(found) }, err
	}, func(err error) { finish(resolved{of: request.Targets, problem: err}) })
}

// share says how far resolving has come, or is negative if that is not known.
func (s *selection) share() float64 {
	if s.unread == nil || s.unread.Load() == 0 {
		return -1
	}
	return 1 - float64(s.unread.Load())/1000
}

func resolve(request mod.Request, folder save.Folder) (resolved, error) {
	game, err := mod.Resolve(request)
	if err != nil {
		return resolved{}, err
	}
	found := resolved{of: request.Targets, mods: game.Mods, notices: game.Notices}
	if len(request.Targets) == 1 && folder != "" {
		found.saves = menu.SavesOf(folder.Shelf(game.Mods).List())
	}
	return found, nil
}

func (s *selection) accept(found resolved) {
	if len(found.of) == 1 {
		found.bare = found.mods
	} else {
		found.bare, found.saves = s.bare, s.saves
	}
	if found.problem != nil {
		found.mods = found.bare
		s.log(found.problem)
	}
	s.resolved = found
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
}

// otherGame names the game that an add-on is for, if that is not the chosen one.
func (s *selection) otherGame(addon mod.Found) string {
	for _, used := range addon.Uses {
		if _, isGame := s.games[used.Name]; isGame && !hasMod(s.bare, used.Name) {
			return used.Name
		}
	}
	return ""
}

func hasMod(mods []*mod.Mod, name string) bool {
	return slices.ContainsFunc(mods, func(m *mod.Mod) bool { return m.Name == name })
}

// adopt chooses or ticks what has just been installed.
func (s *selection) adopt(installed mod.Installed) {
	if index := slices.IndexFunc(s.entries, func(e entry) bool { return e.path == installed.Path }); index >= 0 {
		s.choose(index)
	}
	index := slices.IndexFunc(s.addons, func(addon mod.Found) bool { return addon.Origin.Path == installed.Path })
	if index < 0 || len(s.entries) == 0 {
		return
	}
	addon := s.addons[index]
	for _, used := range addon.Uses {
		if game, isGame := s.games[used.Name]; isGame && !s.entries[s.chosen].includes(used.Name) {
			s.choose(game)
		}
	}
	if s.entries[s.chosen].isFile() {
		s.choose(0)
	}
	if !slices.Contains(s.setup().Addons, addon.Name) {
		s.toggle(addon)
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

func (s *selection) isPlayable() bool { return len(s.entries) > 0 && s.settled && s.problem == nil }

func (s *selection) choice() Choice {
	if e := s.entries[s.chosen]; e.isFile() {
		return Choice{File: e.path}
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
