package launcher

import (
	"maps"
	"slices"

	"github.com/umg/umg/internal/app/menu"
	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/content/asset"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/state/save"
)

// entry is something to play.
type entry struct {
	kind        kind
	name        string // of a game or a pack
	title       string
	caption     string
	description string
	target      string   // as the command line would name it
	path        string   // "" if it is bundled
	mods        []string // of a pack
	save        *menu.Save
	recorded    []save.Mod // of a replay
}

type kind int

const (
	gameKind kind = iota
	packKind
	saveKind
	replayKind
)

// isFile says whether the entry brings its own mods and settings.
func (e entry) isFile() bool { return e.kind >= saveKind }

func (e entry) includes(name string) bool { return e.target == name || slices.Contains(e.mods, name) }

// library is all that there is to choose from.
type library struct {
	entries []entry
	games   map[string]int // in entries, by name
	addons  []mod.Found
	// iconReaders are by an entry's target or an add-on's name.
	iconReaders map[string]func() []byte
}

// readLibrary lists the preferred copy of each mod, then the packs, saves and replays.
func readLibrary(places mod.Request, saves save.Folder) library {
	lib := library{games: map[string]int{}, iconReaders: map[string]func() []byte{}}
	all, _ := mod.Available(places) // resolving reports a bad request
	for _, found := range preferredCopies(all) {
		switch found.Type {
		case mod.Playable:
			lib.games[found.Name] = len(lib.entries)
			lib.entries = append(lib.entries, gameEntry(found))
		case mod.Addon:
			lib.addons = append(lib.addons, found)
		default:
			continue
		}
		if found.Err == nil {
			lib.iconReaders[found.Name] = found.Icon
		}
	}
	for _, pack := range mod.AvailablePacks(places) {
		lib.entries = append(lib.entries, packEntry(pack))
		lib.iconReaders[pack.Path] = pack.Icon
	}
	if saves == "" {
		return lib
	}
	for _, found := range menu.SavesOf(saves.List()) {
		lib.entries = append(lib.entries, saveEntry(found))
	}
	for _, path := range saves.Replays() {
		lib.entries = append(lib.entries, replayEntry(path))
	}
	return lib
}

// preferredCopies keeps, of each name, the first that works or else the first.
func preferredCopies(all []mod.Found) (copies []mod.Found) {
	for _, found := range all {
		switch last := len(copies) - 1; {
		case last < 0 || copies[last].Name != found.Name:
			copies = append(copies, found)
		case copies[last].Err != nil && found.Err == nil:
			copies[last] = found
		}
	}
	return copies
}

// iconSide is enough for the banner on a dense display.
const iconSide = 128

func (lib library) readIcons() map[string]*asset.Image {
	icons := map[string]*asset.Image{}
	for _, key := range slices.Sorted(maps.Keys(lib.iconReaders)) {
		icons[key] = widgets.DecodePicture(lib.iconReaders[key](), iconSide)
	}
	return icons
}

// scan reads the library afresh, and then calls choose. The icons follow.
func (l *Launcher) scan(choose func()) {
	s := l.selection
	failed := func(err error) {
		s.scanned = true
		l.Fail("Your mods cannot be listed", err)
	}
	s.scanned = false
	s.generation++
	generation := s.generation
	l.jobs.Start(func() (func(), error) {
		lib := readLibrary(l.options.Places, l.options.Saves)
		return func() {
			if generation != s.generation {
				return
			}
			s.library, s.scanned = lib, true
			l.edit = nil
			choose()
			l.showChosen()
			l.jobs.Start(func() (func(), error) {
				icons := lib.readIcons()
				return func() { s.icons = icons }, nil
			}, failed)
		}, nil
	}, failed)
}

// rescan is scan that keeps the chosen entry, if it is still there.
func (l *Launcher) rescan(then func()) {
	before, _ := l.selection.current()
	l.scan(func() {
		l.selection.chooseTarget(before.target)
		if then != nil {
			then()
		}
	})
}
