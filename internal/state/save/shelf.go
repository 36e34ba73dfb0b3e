package save

import (
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/files/atomicfile"
)

// keptAutosaves is how many runs of one game keep their autosave.
const keptAutosaves = 3

// A Shelf is where one game keeps its saves and progress. A pack has its own.
type Shelf struct {
	Game string
	// Pack is the name of its folder, or "" for a game that comes from no pack.
	Pack string

	folder Folder
	owner  packOwner
}

// GameOf returns the last playable mod, or else the last mod.
func GameOf(mods []*mod.Mod) *mod.Mod {
	for _, m := range slices.Backward(mods) {
		if m.Type == mod.Playable {
			return m
		}
	}
	return mods[len(mods)-1]
}

// Shelf returns that of a game's mods. It writes nothing.
func (f Folder) Shelf(mods []*mod.Mod) Shelf {
	s := f.PlainShelf(mods)
	if owner, packed := ownerOf(mods); packed {
		s.owner = owner
		s.Pack = f.packName(owner)
	}
	return s
}

// PlainShelf pays no heed to packs, for a folder that only one game uses.
func (f Folder) PlainShelf(mods []*mod.Mod) Shelf { return Shelf{Game: GameOf(mods).Name, folder: f} }

// Dir returns the folder of the files.
func (s Shelf) Dir() string {
	if s.Pack == "" {
		return string(s.folder)
	}
	return filepath.Join(s.folder.packs(), s.Pack)
}

// Make readies the shelf for writing.
func (s Shelf) Make() error {
	if err := os.MkdirAll(s.Dir(), 0o777); err != nil || s.Pack == "" {
		return err
	}
	return s.owner.claim(s.Dir())
}

func (s Shelf) path(kind string) string { return filepath.Join(s.Dir(), s.Game+"-"+kind+Extension) }

// Progress returns the path of the game's progress.
func (s Shelf) Progress() string { return filepath.Join(s.Dir(), s.Game+".umgprogress") }

// Quick returns the path for a quick save.
func (s Shelf) Quick() string { return s.path("quick") }

// LastQuick returns the path of the quick save to load, or "" if there is none.
func (s Shelf) LastQuick() string {
	if exists(s.Quick()) {
		return s.Quick()
	}
	for _, found := range s.shared() {
		if filepath.Base(found.Path) == filepath.Base(s.Quick()) {
			return found.Path
		}
	}
	return ""
}

// Auto returns the path of the latest autosave.
func (s Shelf) Auto() string { return s.auto(1) }

func (s Shelf) auto(age int) string {
	if age == 1 {
		return s.path("auto")
	}
	return s.path(fmt.Sprint("auto-", age))
}

// maxSlug is in bytes. With a game's name, it must fit in the 255 of a file's.
const maxSlug = 48

// Named returns the path of the save with a name, which may be any text. Different names
// have different paths, even where the file system ignores case.
func (s Shelf) Named(name string) string {
	name = strings.TrimSpace(name)
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	slug := strings.Join(words, "-")
	slug = strings.ToValidUTF8(slug[:min(len(slug), maxSlug)], "")
	return s.path(fmt.Sprintf("saved-%s-%08x", slug, crc32.ChecksumIEEE([]byte(name))))
}

// Rotate moves the autosaves down one place, so that a new run does not write over the last one's.
func (s Shelf) Rotate() error {
	if _, err := os.Stat(s.Auto()); err != nil {
		return nil
	}
	for age := keptAutosaves - 1; age >= 1; age-- {
		from, to := s.auto(age), s.auto(age+1)
		if !exists(from) {
			continue
		}
		if err := atomicfile.Rename(from, to); err != nil {
			return err
		}
		if atomicfile.Rename(Backup(from), Backup(to)) != nil {
			os.Remove(Backup(to)) // it is another run's
		}
	}
	return nil
}

// List returns the game's saves, newest first.
func (s Shelf) List() []Listing {
	own := slices.DeleteFunc(listFolder(s.Dir(), s.Pack), func(l Listing) bool { return l.Game != s.Game })
	return newestFirst(append(own, s.shared()...))
}

// shared returns the saves that a pack made before packs had shelves.
func (s Shelf) shared() []Listing {
	if s.Pack == "" {
		return nil
	}
	fromPack := func(m Mod) bool { return baseName(m.Path) == filepath.Base(s.owner.path) }
	return slices.DeleteFunc(listFolder(string(s.folder), ""), func(l Listing) bool {
		return l.Game != s.Game || !slices.ContainsFunc(l.Header.Mods, fromPack)
	})
}
