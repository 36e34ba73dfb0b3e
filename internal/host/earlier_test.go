package host_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/files/filetree/treetest"
	"github.com/umg/umg/internal/host"
)

// sharedNames returns those of a game's components and events that have no mod's prefix.
func sharedNames(h *host.Host) (names []string) {
	for _, c := range h.World.Components() {
		names = append(names, c.Name())
	}
	for _, topic := range h.Bus.Topics() {
		names = append(names, topic.Name())
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" || strings.ContainsAny(name, "@:") })
}

func TestNoNameThatTheArenaHasTakenBreaksAnOldAddon(t *testing.T) {
	first, today := start(t, configOf(t, []string{"arena@1"})), start(t, configOf(t, []string{"arena"}))
	defer first.Close()
	defer today.Close()
	old := append(sharedNames(first), "hidden") // which the renderer has always read, and never declares
	for _, name := range sharedNames(today) {
		if slices.Contains(old, name) {
			continue
		}
		dir := treetest.Files{"old.lua": fmt.Sprintf("-- uses: arena\ncomponents.define(%q, 'string')", name)}.Write(t, t.TempDir())
		mods := configOf(t, []string{filepath.Join(dir, "old.lua")}).Mods
		if !slices.ContainsFunc(mods, func(m *mod.Mod) bool { return m.String() == "arena 1.0.0" }) {
			t.Errorf("an add-on with its own %q gets %v; add it to nativeNames in package mod", name, mods)
		}
	}
}
