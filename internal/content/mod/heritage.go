package mod

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// An add-on at level 1 may be older than today's version of a bundled game. It gets today's
// if it can, and the earlier one if its text has a name that the two do not agree on. A false
// alarm costs little: the add-on plays the game that it was written for.

var (
	// declaration matches where Lua gives out a name.
	declaration = regexp.MustCompile(`\b(?:define\w*|expose)\s*\(?\s*["']([\w:]+)["']`)
	// marker matches where it uses a component that it need not have declared.
	marker = regexp.MustCompile(`(?:\bproject\(|\bwith = \{ )"(\w+)"|\bspawn\(\{ (\w+) = true`)
	// ownUse matches where it treats a name as its own: it declares it, projects or groups
	// by it, or assigns to a global, a field or a key.
	ownUse = regexp.MustCompile(`(?m)\b(?:define\w*|expose|project|group)\s*\(?\s*["']([\w:]+)["']|(?:^|[.{,;])\s*(\w+)\s*=[^=]|^function\s+(\w+)`)
	// mention matches a string, a field or a key.
	mention = regexp.MustCompile(`["']([\w:]+)["']|\.(\w+)|(\w+)\s*=[^=]`)
)

// nativeNames are those that bundled mods take without a declaration in Lua.
var nativeNames = map[string][]string{
	"beams":   {"beam", "beams"},
	"lights":  {"light", "lights", "translucent"},
	"sprites": {"sprite", "sprites", "origin", "ySort", "flash", "animationEnded"},
	"tiles":   {"tiles", "tilemap", "tiledMap", "tileImage", "chase", "separation"},
}

type nameSet map[string]bool

// add takes the groups of each match in a mod's Lua.
func (s nameSet) add(m *Mod, pattern *regexp.Regexp) nameSet {
	sources, _ := m.Sources() // loading says why
	for _, name := range sources {
		if m.Origin.Form == Bundled && IsTest(name) {
			continue
		}
		text, _ := m.ReadFile(name)
		for _, groups := range pattern.FindAllSubmatch(text, -1) {
			s[string(slices.Concat(groups[1:]...))] = true
		}
	}
	return s
}

// addAssets takes the names by which a mod's files are drawn or played.
func (s nameSet) addAssets(m *Mod) nameSet {
	files, _ := m.Files("assets") // loading says why
	for _, file := range files {
		s[strings.TrimSuffix(path.Base(file), path.Ext(file))] = true
	}
	return s
}

func (s nameSet) without(other nameSet) nameSet {
	rest := maps.Clone(s)
	maps.DeleteFunc(rest, func(name string, _ bool) bool { return other[name] })
	return rest
}

// firstAlsoIn returns "" if they have none in common.
func (s nameSet) firstAlsoIn(other nameSet) string {
	for _, name := range slices.Sorted(maps.Keys(s)) {
		if other[name] {
			return name
		}
	}
	return ""
}

// succession is how today's version of a game differs from an earlier one.
type succession struct {
	// newcomers are the mods that only today's uses.
	newcomers []*Mod
	// taken are the names that are new, gone those that are no more, and assets all of today's.
	taken, gone, assets nameSet
}

func newSuccession(old, today *Mod, game []*Mod) succession {
	var s succession
	now := nameSet{}.add(today, declaration)
	if today.Players > 0 {
		now["player"] = true
	}
	for _, m := range game {
		if today.DependsOn(m.Name) && !old.lists(m.Name) {
			s.newcomers = append(s.newcomers, m)
			now.add(m, declaration)
			for _, name := range nativeNames[m.Name] {
				now[name] = true
			}
		}
	}
	before := nameSet{}.add(old, declaration)
	s.assets = nameSet{}.addAssets(today)
	s.taken = now.without(before)
	maps.Copy(s.taken, nameSet{}.add(today, marker).without(nameSet{}.add(old, mention)))
	s.gone = before.addAssets(old).without(now).without(s.assets)
	return s
}

func (m *Mod) lists(name string) bool {
	return slices.ContainsFunc(slices.Concat(m.Uses, m.Optional), func(r Requirement) bool { return r.Name == name })
}

// objection says why an add-on needs the earlier version, or returns "".
func (s succession) objection(addon *Mod) string {
	if slices.Contains(s.newcomers, addon) {
		return "has the name of a mod that the new one needs"
	}
	if slices.ContainsFunc(s.newcomers, func(m *Mod) bool { return m.Origin.Form == Bundled && addon.lists(m.Name) }) {
		return "" // it knows of them
	}
	assets := nameSet{}.addAssets(addon)
	if name := (nameSet{}).add(addon, ownUse).firstAlsoIn(s.taken); name != "" {
		return fmt.Sprintf("has its own use for the name %q", name)
	}
	if name := assets.firstAlsoIn(s.assets); name != "" {
		return fmt.Sprintf("has its own asset %q", name)
	}
	if name := (nameSet{}).add(addon, mention).without(assets).firstAlsoIn(s.gone); name != "" {
		return fmt.Sprintf("uses %q, which the new one lacks", name)
	}
	return ""
}

// forOldAddons returns the game with the earlier version of a bundled mod if an add-on
// needs that and the other mods allow it, and otherwise the game as it is.
func forOldAddons(request Request, game *Game) *Game {
	addons := slices.DeleteFunc(slices.Clone(game.Mods), func(m *Mod) bool { return m.API > 1 || m.Origin.Form == Bundled })
	for _, today := range game.Mods {
		if len(addons) == 0 || today.Origin.Form != Bundled || today.isEarlier || request.Played[today.Name] != "" {
			continue
		}
		for _, old := range withEarlier(request, today.Name, []Found{{Mod: today}})[1:] {
			if older := gameWith(request, old.Mod, newSuccession(old.Mod, today, game.Mods), addons); older != nil {
				return older
			}
		}
	}
	return game
}

// gameWith returns nil unless an add-on needs the old version, and can have it.
func gameWith(request Request, old *Mod, s succession, addons []*Mod) *Game {
	for _, addon := range addons {
		reason := s.objection(addon)
		if reason == "" {
			continue
		}
		request.Played = orEarlier(request.Played)
		game, err := solve(request)
		if err != nil || !slices.ContainsFunc(game.Mods, func(m *Mod) bool { return m.isEarlier }) {
			return nil
		}
		game.Notices = append(game.Notices, fmt.Sprintf(
			"playing the earlier %s, as mod %s is at api 1 and %s; to play the new one, have it use \"%s >%s\"", old, addon.Name, reason, old.Name, old.Version))
		return game
	}
	return nil
}
