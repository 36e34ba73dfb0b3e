package mod

import (
	"fmt"
	"io/fs"
	"slices"

	"github.com/umg/umg/internal/basics/hint"
)

// Request says which mods to load and where to look for them.
type Request struct {
	Targets   []string // each a name (perhaps with a range), folder, zip, pack or .lua file
	Dirs      []string // folders of mods, from --mods
	PlayerDir string   // usually PlayerDir(); may be empty or missing
	FS        fs.FS    // a folder for each of a program's own mods, which come first; may be nil
	Bundled   fs.FS    // a folder for each bundled mod; may be nil
	Settings  []string // each MOD.KEY=VALUE; the last for a key wins
	Progress  Progress
	// Played has the version of each mod that a save was made with, which may be an earlier bundled one.
	Played map[string]string
}

// Game is a set of mods that work together.
type Game struct {
	Mods    []*Mod   // in load order
	Notices []string // for the player to see; safe for a terminal
}

// DefaultGame is the bundled game that the command plays when it is given none.
const DefaultGame = "arena"

// Resolve finds the targets and what they use. It reads everything afresh on
// each call. A mistake in the request itself is a *UsageError, and a fault that
// lies in a file is an *Error.
func Resolve(request Request) (*Game, error) {
	game, err := solve(request)
	if err != nil {
		return nil, err
	}
	game = forOldAddons(request, game)
	for _, m := range game.Mods {
		m.request = &request
	}
	for _, assignment := range request.Settings {
		if err := applySetting(game.Mods, assignment); err != nil {
			return nil, err
		}
	}
	return game, nil
}

// solve picks the versions and puts them in order.
func solve(request Request) (*Game, error) {
	targets, err := readTargets(request)
	if err != nil {
		return nil, err
	}
	places, err := newCatalog(request, targets.beside)
	if err != nil {
		return nil, err
	}
	s := solver{catalog: places, fixed: targets.fixed}
	if stuck := s.solve(targets.needs); stuck != nil {
		return nil, s.explain(stuck)
	}
	game := &Game{}
	for _, c := range s.chosen {
		if err := c.complete(); err != nil {
			return nil, err
		}
		c.Named = slices.ContainsFunc(targets.needs, func(n need) bool { return n.Name == c.Name })
		game.Mods = append(game.Mods, c.Mod)
	}
	game.Mods, err = loadOrder(game.Mods)
	if err != nil {
		return nil, err
	}
	for _, m := range game.Mods {
		game.Notices = slices.Concat(game.Notices, m.notices, s.skipped(m), replacement(m, request.Bundled))
	}
	return game, nil
}

// skipped tells of the broken copies that would have been preferred to m.
func (s *solver) skipped(m *Mod) (notices []string) {
	for found := range s.versions(m.Name) {
		if found.Mod == m {
			break
		}
		if found.Err != nil {
			notices = append(notices, hint.Printable(fmt.Sprintf("using %s (%s), because %s cannot be used: %v", m, m.Origin, found.Origin, found.Err)))
		}
	}
	return notices
}

// replacement tells of a mod on disk that stands in for a bundled one. A pack
// brings its own copies as a matter of course.
func replacement(m *Mod, bundled fs.FS) []string {
	if bundled == nil || m.Origin.Form == Bundled || m.Origin.Form == Packed {
		return nil
	}
	if info, err := fs.Stat(bundled, m.Name); err != nil || !info.IsDir() {
		return nil
	}
	return []string{hint.Printable(fmt.Sprintf("%s replaces the bundled mod %q", m.Origin, m.Name))}
}
