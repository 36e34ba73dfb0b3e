package save

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/content/pack"
)

// Mod is one of the mods of a saved or recorded game.
type Mod struct {
	Name    string `cbor:"name"`
	Version string `cbor:"version"`
	// Path is the folder, zip, script or pack that it came from, or "" if it was bundled.
	Path     string    `cbor:"path,omitempty"`
	Named    bool      `cbor:"named,omitempty"`
	Settings []Setting `cbor:"settings,omitempty"`
	// Hash is of its files. A save has none for a bundled mod.
	Hash string `cbor:"hash,omitempty"`
	// Absent marks a mod whose data is only being kept. LeftOut says that the
	// player chose that, so it is not looked for.
	Absent  bool `cbor:"absent,omitempty"`
	LeftOut bool `cbor:"leftOut,omitempty"`
}

// Setting is a value as --set reads it.
type Setting struct {
	Key   string `cbor:"key"`
	Value string `cbor:"value"`
}

func (m Mod) String() string {
	if m.Version == "0.0.0" {
		return m.Name
	}
	return m.Name + " " + m.Version
}

// AbsenceNotice tells a player that the game is going on without the mod.
func (m Mod) AbsenceNotice() string {
	return fmt.Sprintf("the save has mod %s, which is not loaded; its data is kept in later saves until it returns", m)
}

// Describe lists loaded mods.
func Describe(mods []*mod.Mod) []Mod {
	var list []Mod
	for _, m := range mods {
		entry := Mod{Name: m.Name, Version: m.Version, Named: m.Named}
		if m.Origin.Path != "" {
			entry.Path, _ = filepath.Abs(m.Origin.Path) // without it, the name is enough
		}
		for _, s := range m.Settings {
			entry.Settings = append(entry.Settings, Setting{s.Key, mod.FormatValue(s.Value)})
		}
		list = append(list, entry)
	}
	return list
}

// Versions returns that of each mod, by name.
func Versions(mods []Mod) map[string]string {
	versions := map[string]string{}
	for _, m := range mods {
		versions[m.Name] = m.Version
	}
	return versions
}

// Find completes a request so that it gives the mods of the file at path, with
// the settings that they had. A request that has targets keeps them. Otherwise
// each mod is looked for where it was, then beside the file, then by name, and
// missing says why any could not be used.
func Find(path string, mods []Mod, request mod.Request) (found mod.Request, missing map[string]error, err error) {
	given := request.Settings
	request.Settings, request.Played = nil, Versions(mods)
	if len(request.Targets) == 0 {
		request.Targets, missing = findTargets(path, mods, request)
		if len(request.Targets) == 0 {
			return request, nil, noGame(mods, missing)
		}
	}
	game, err := mod.Resolve(request)
	if err != nil {
		return request, nil, err
	}
	request.Settings = append(settingsFor(game.Mods, mods), given...)
	return request, missing, nil
}

// findTargets returns none unless a mod that was asked for is among them.
func findTargets(path string, mods []Mod, request mod.Request) (targets []string, missing map[string]error) {
	missing = map[string]error{}
	mods = slices.DeleteFunc(slices.Clone(mods), func(m Mod) bool { return m.LeftOut })
	resolve := func(targets []string) error {
		request.Targets = targets
		_, err := mod.Resolve(request)
		return err
	}
	for _, m := range mods {
		if m.Named || m.Path != "" {
			targets = append(targets, m.target(path, request))
		}
	}
	if len(targets) > 0 && resolve(targets) == nil {
		return targets, missing
	}
	// They do not all fit, so take each that fits those before it.
	targets = nil
	playable := false
	for _, m := range mods {
		if err := resolve(append(targets, m.target(path, request))); err != nil {
			missing[m.Name] = err
			continue
		}
		targets = append(targets, m.target(path, request))
		playable = playable || m.Named
	}
	if !playable {
		return nil, missing
	}
	return targets, missing
}

// target names the mod as a command line would, given the path of the save.
func (m Mod) target(file string, request mod.Request) string {
	if m.Path == "" {
		return m.Name
	}
	beside, _ := filepath.Abs(filepath.Join(filepath.Dir(file), baseName(m.Path)))
	places := []string{m.Path, beside}
	if strings.EqualFold(filepath.Ext(m.Path), pack.Extension) { // whose mods have no names outside it
		for _, dir := range append(slices.Clone(request.Dirs), request.PlayerDir) {
			places = append(places, filepath.Join(dir, baseName(m.Path)))
		}
	}
	for _, place := range places {
		if _, err := os.Stat(place); err == nil {
			return place
		}
	}
	return m.Name
}

// baseName is for a path that may be from another system.
func baseName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

func noGame(mods []Mod, missing map[string]error) error {
	for _, m := range mods {
		if err := missing[m.Name]; err != nil {
			return fmt.Errorf("it needs mod %s: %w", m, err)
		}
	}
	return errors.New("it lists no mods; name them on the command line")
}

// settingsFor leaves out those that today's manifests would refuse.
func settingsFor(loaded []*mod.Mod, saved []Mod) (assignments []string) {
	for _, m := range loaded {
		at := slices.IndexFunc(saved, func(s Mod) bool { return s.Name == m.Name })
		if at < 0 {
			continue
		}
		for _, setting := range m.Settings {
			for _, s := range saved[at].Settings {
				if s.Key != setting.Key {
					continue
				}
				if _, err := setting.Parse(s.Value); err == nil {
					assignments = append(assignments, m.Name+"."+s.Key+"="+s.Value)
				}
			}
		}
	}
	return assignments
}
