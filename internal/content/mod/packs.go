package mod

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/content/asset"
	"github.com/umg/umg/internal/content/pack"
	"github.com/umg/umg/internal/files/atomicfile"
	"github.com/umg/umg/internal/files/diskfile"
	"github.com/umg/umg/internal/files/filetree"
)

// Pack writes the game, with its bundled mods and the value of every setting,
// as one file.
func (g *Game) Pack(path string) error {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 && !isPack(path) {
		return diskError(path, fmt.Errorf("it exists and is not a pack, so it is left alone; choose a name that ends in %s", pack.Extension))
	}
	members, err := g.Members()
	if err != nil {
		return err
	}
	return writeFile(path, func(w io.Writer) error { return pack.Write(w, members) })
}

// WritePack is Pack for what is not a file.
func (g *Game) WritePack(w io.Writer) error {
	members, err := g.Members()
	if err != nil {
		return err
	}
	return pack.Write(w, members)
}

// Members reads the mods, as a pack holds them.
func (g *Game) Members() (members []pack.Member, err error) {
	for _, m := range g.Mods {
		files, err := m.checkedCopy()
		if err != nil {
			return nil, err
		}
		settings := map[string]any{}
		for _, s := range m.Settings {
			settings[s.Key] = s.Value
		}
		members = append(members, pack.Member{Name: m.Name, Version: m.Version, Script: m.lone, Settings: settings, Files: files})
	}
	return members, nil
}

// Unportable names each file or folder that Windows cannot hold, and says why. A pack with one
// plays there, but cannot be unzipped.
func (g *Game) Unportable() (faults []string) {
	told := map[string]bool{}
	for _, m := range g.Mods {
		for _, name := range m.knownFiles() {
			shown := ""
			for part := range strings.SplitSeq(m.Name+"/"+name, "/") {
				shown = path.Join(shown, part)
				if fault := filetree.WindowsFault(part); fault != "" && !told[shown] {
					told[shown] = true
					faults = append(faults, shown+": "+fault)
				}
			}
		}
	}
	return faults
}

// checkedCopy reads the whole mod, and refuses one whose images could not load.
func (m *Mod) checkedCopy() (*filetree.Tree, error) {
	files, err := m.files.Snapshot()
	if err != nil {
		return nil, m.fileError(err)
	}
	if err := asset.Check(m.Name, files); err != nil {
		return nil, errors.New(hint.Printable(err.Error()))
	}
	return files, nil
}

func writeFile(path string, fill func(io.Writer) error) error {
	if err := atomicfile.Write(path, fill); err != nil {
		return diskError(path, fmt.Errorf("cannot write it: %w", diskfile.Cause(err)))
	}
	return nil
}

// isPack goes by the contents too, since a pack may be renamed on its way.
func isPack(path string) bool {
	if hasExtension(path, pack.Extension) {
		return true
	}
	archive, err := filetree.OpenZip(path, pack.LockName)
	if err == nil {
		_, _, err = archive.Find(pack.LockName)
	}
	return err == nil
}

// openPack verifies a pack and returns its mods, with its settings applied.
func openPack(path string, progress Progress) ([]*Mod, error) {
	archive, err := unpackAll(path, progress)
	if err != nil {
		return nil, diskError(path, err)
	}
	members, err := pack.Read(archive)
	if err != nil {
		return nil, diskError(path, err)
	}
	var mods []*Mod
	for _, member := range members {
		m, err := openMember(member, Origin{Packed, path})
		if err != nil {
			return nil, err
		}
		if err := m.applyLock(member); err != nil {
			return nil, diskError(path, fmt.Errorf("its lock does not fit its mods: %w; get a fresh copy", err))
		}
		mods = append(mods, m)
	}
	return mods, nil
}

func openMember(member pack.Member, origin Origin) (*Mod, error) {
	m := newMod(nameFromFile(member.Name), origin)
	if member.Script == "" {
		return m, m.open(member.Files)
	}
	source, err := member.Files.ReadFile(member.Script)
	if err != nil {
		return nil, diskError(origin.Path, fmt.Errorf("it lacks %.80q; get a fresh copy", member.Script))
	}
	return m, m.makeLone(member.Script, source)
}

func (m *Mod) applyLock(member pack.Member) error {
	if m.Name != member.Name || m.Version != member.Version {
		return fmt.Errorf("it names %.80s %.80s, but holds %s", member.Name, member.Version, m)
	}
	for _, key := range slices.Sorted(maps.Keys(member.Settings)) {
		i := slices.IndexFunc(m.Settings, func(s Setting) bool { return s.Key == key })
		if i < 0 {
			return fmt.Errorf("%s has no setting %.80q", m.Name, key)
		}
		value, err := m.Settings[i].Parse(FormatValue(member.Settings[key]))
		if err != nil {
			return fmt.Errorf("%s.%s %w", m.Name, key, err)
		}
		if value != m.Settings[i].Value {
			m.PackedSettings = append(m.PackedSettings, key+"="+FormatValue(value))
		}
		m.Settings[i].Value = value
	}
	return nil
}

// PackName is what a pack is called, whatever a download or a release has added to its file's name.
func PackName(path string) string { return nameFromDownload(stem(path)) }

// FoundPack is a pack as its lock describes it. It has not been verified.
type FoundPack struct {
	Name string
	Path string
	Mods []string // names, in load order
	Err  error
}

// AvailablePacks lists the packs in the request's Dirs and PlayerDir.
func AvailablePacks(request Request) []FoundPack {
	var packs []FoundPack
	for _, path := range packPaths(request) {
		found := FoundPack{Name: nameFromFile(stem(path)), Path: path}
		var members []pack.Member
		archive, err := filetree.OpenZip(path, pack.LockName)
		if err == nil {
			members, err = pack.List(archive)
		}
		if err != nil {
			found.Err = diskError(path, err)
		}
		for _, member := range members {
			found.Mods = append(found.Mods, nameFromFile(member.Name))
		}
		packs = append(packs, found)
	}
	return packs
}

func packPaths(request Request) (paths []string) {
	for _, dir := range append(slices.Clone(request.Dirs), request.PlayerDir) {
		listing, _ := os.ReadDir(dir) // a folder that cannot be read offers nothing
		for _, item := range listing {
			if hasExtension(item.Name(), pack.Extension) && item.Name()[0] != '.' {
				paths = append(paths, filepath.Join(dir, item.Name()))
			}
		}
	}
	return paths
}

// installedPack returns the path of the installed pack of that name, or "".
func installedPack(request Request, target string) string {
	name := strings.TrimSuffix(filetree.Fold(target), pack.Extension)
	for _, path := range packPaths(request) {
		if name == nameFromFile(stem(path)) {
			return path
		}
	}
	return ""
}
