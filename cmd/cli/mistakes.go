package cli

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/umg/umg/internal/content/mod"
)

func hasManifest(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, mod.ManifestName))
	return err == nil
}

func isScript(path string) bool { return strings.EqualFold(filepath.Ext(path), ".lua") }

// noteUnplayedMod speaks up when a run leaves out the mod that was probably meant.
func (a *app) noteUnplayedMod(targets []string) {
	if len(targets) == 0 && hasManifest(".") {
		a.printf("note: this plays the bundled %s; for the mod in this folder, use: umg run .", mod.DefaultGame)
	}
	for _, target := range targets {
		if dir := filepath.Dir(target); isScript(target) && hasManifest(dir) {
			a.printf("note: this plays %s alone, with no manifest, assets or other files; for the whole mod, use: umg run %s", target, dir)
		}
	}
}

// forgottenRun returns the cure for a mod in the place of a command, as in
// "umg mygame", and otherwise "".
func forgottenRun(args []string) string {
	if len(args) > 0 && (hasManifest(args[0]) || isScript(args[0])) {
		return "; to play it, use: umg run " + args[0]
	}
	return ""
}
