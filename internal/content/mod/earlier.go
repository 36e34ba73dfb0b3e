package mod

import (
	"bytes"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/umg/umg/internal/content/mod/earlier"
	"github.com/umg/umg/internal/files/filetree"
)

// A bundled mod's earlier versions come after it, and are in no list. One is chosen if a
// range asks for it, if a save was played with it, or if an old add-on needs it (heritage.go).

func earlierVersions(name string) (found []Found) {
	zips, _ := earlier.FS.ReadDir(".") // there may be none
	for _, zip := range zips {
		if strings.HasPrefix(zip.Name(), name+"@") {
			found = append(found, openEarlier(name, zip.Name()))
		}
	}
	return found
}

func openEarlier(name, file string) Found {
	m := newMod(name, Origin{Form: Bundled})
	m.isEarlier = true
	data, _ := earlier.FS.ReadFile(file) // it has just been listed
	files, err := filetree.ReadZip(bytes.NewReader(data), int64(len(data)), "")
	if err == nil {
		err = m.open(files)
	}
	return Found{m, err}
}

// withEarlier adds a mod's earlier versions to its bundled one. That which was played goes first.
func withEarlier(request Request, name string, today []Found) []Found {
	played := request.Played[name]
	all := slices.Clone(today)
	for _, old := range earlierVersions(name) {
		switch {
		case slices.ContainsFunc(today, func(f Found) bool { return f.Version == old.Version }):
		case old.Version == played:
			all = slices.Insert(all, 0, old)
		default:
			all = append(all, old)
		}
	}
	return all
}

// orEarlier adds an earlier version for each mod that was not played, as those go together.
func orEarlier(played map[string]string) map[string]string {
	versions := map[string]string{}
	zips, _ := earlier.FS.ReadDir(".") // there may be none
	for _, zip := range zips {
		name, version, _ := strings.Cut(stem(zip.Name()), "@")
		versions[name] = version
	}
	maps.Copy(versions, played)
	return versions
}

// AsPlayed returns a game's mods as a save needs them, given the version that it has of each.
// They are the same, unless it was played with another version of a bundled one.
func AsPlayed(mods []*Mod, played map[string]string) ([]*Mod, error) {
	at := slices.IndexFunc(mods, func(m *Mod) bool { return m.hasOtherVersion(played[m.Name]) })
	if at < 0 {
		return mods, nil
	}
	request := *mods[at].request
	settings := request.Settings
	request.Played, request.Settings = played, nil
	game, err := Resolve(request)
	if err != nil {
		return nil, err
	}
	for _, assignment := range settings {
		_ = applySetting(game.Mods, assignment) // the other version may not have it
	}
	return game.Mods, nil
}

// hasOtherVersion says whether m is bundled, and another of the bundled versions suits a save better.
func (m *Mod) hasOtherVersion(version string) bool {
	if m.Origin.Form != Bundled || version == "" || version == m.Version || m.request == nil {
		return false
	}
	_, err := fs.Stat(earlier.FS, m.Name+"@"+version+".zip")
	return err == nil || m.isEarlier
}
