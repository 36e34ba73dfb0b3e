package save

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/files/atomicfile"
	"github.com/umg/umg/internal/files/diskfile"
)

// A pack's folder has the pack's name, so that the saves follow a pack that is moved,
// downloaded again or updated. A file in it tells another pack of that name from those.
const ownerFile = "pack.txt"

// packOwner is the pack that a folder of saves belongs to.
type packOwner struct {
	path string
	// recipe is its mods and their settings, whatever their versions.
	recipe string
}

// ownerOf returns the pack that has the game, or else any that is being played.
func ownerOf(mods []*mod.Mod) (owner packOwner, packed bool) {
	byRank := slices.Concat([]*mod.Mod{GameOf(mods)}, mods)
	at := slices.IndexFunc(byRank, func(m *mod.Mod) bool { return m.Origin.Form == mod.Packed })
	if at < 0 {
		return owner, false
	}
	origin := byRank[at].Origin
	owner.path, _ = filepath.Abs(origin.Path) // without it, the recipe is enough
	for _, m := range mods {
		if m.Origin == origin {
			owner.recipe += fmt.Sprintf("%s %q; ", m.Name, m.PackedSettings)
		}
	}
	return owner, true
}

// packName prefers a folder that is plainly the pack's, then one whose pack has gone, then a new one.
func (f Folder) packName(pack packOwner) string {
	base := mod.PackName(pack.path)
	vacant := ""
	for n, name := 1, base; ; n, name = n+1, fmt.Sprintf("%s (%d)", base, n+1) {
		dir := filepath.Join(f.packs(), name)
		owner := readOwner(dir)
		if diskfile.Same(owner.path, pack.path) || owner.recipe == pack.recipe {
			return name
		}
		if vacant == "" && !exists(owner.path) {
			vacant = name
		}
		if !exists(dir) {
			return vacant
		}
	}
}

func readOwner(dir string) packOwner {
	text, _ := os.ReadFile(filepath.Join(dir, ownerFile)) // no file, no owner
	recipe, path, _ := strings.Cut(strings.TrimSuffix(string(text), "\n"), "\n")
	return packOwner{path, recipe}
}

func (o packOwner) claim(dir string) error {
	path, text := filepath.Join(dir, ownerFile), []byte(o.recipe+"\n"+o.path+"\n")
	if old, _ := os.ReadFile(path); bytes.Equal(old, text) {
		return nil
	}
	return atomicfile.WriteBytes(path, text)
}
