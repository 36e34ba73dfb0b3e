package session

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/host"
)

// controlUses knows which controls a game has a use for.
//
// Bindings alone cannot tell, since the base mod binds "pause" in every game, and
// @keypressed hears every key. So a control is in use if some other mod's code names
// it, or names an action that it is bound to.
type controlUses struct {
	game  *host.Host
	named map[string]bool
}

func (u *controlUses) has(game *host.Host, control string) bool {
	if game != u.game {
		*u = controlUses{game, map[string]bool{}}
	}
	for _, a := range game.Stage.Local().Input.Actions() {
		if slices.Contains(a.Controls(), control) && (!slices.Contains(a.Defaults(), control) || u.isNamed(a.Name())) {
			return true
		}
	}
	return u.isNamed(control)
}

// isNamed looks for "name", input.name, and name as a key in a table.
func (u *controlUses) isNamed(name string) bool {
	named, known := u.named[name]
	if !known {
		pattern := strings.ReplaceAll(`["']N["']|(?:input|actions|keys)\.N\b|[{,]\s*N\s*=`, "N", regexp.QuoteMeta(strings.ToValidUTF8(name, "")))
		mention := regexp.MustCompile(pattern)
		named = slices.ContainsFunc(u.game.Config.Mods, func(m *mod.Mod) bool { return m.Name != mod.BaseName && mentions(m, name, mention) })
		u.named[name] = named
	}
	return named
}

func mentions(m *mod.Mod, name string, mention *regexp.Regexp) bool {
	files, _ := m.Sources() // the mod has loaded, so they can be read
	return slices.ContainsFunc(files, func(file string) bool {
		source, _ := m.ReadFile(file)
		return !mod.IsTest(file) && bytes.Contains(source, []byte(name)) && mention.Match(source)
	})
}
