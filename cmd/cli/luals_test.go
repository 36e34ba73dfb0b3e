package cli_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/umg/umg/internal/dev/needs"
	"github.com/umg/umg/mods"
)

var diagnostic = regexp.MustCompile(`\w+\.lua:\d+`)

// diagnose runs the Lua language server over a folder, and returns the places that it flags.
func diagnose(t *testing.T, dir string) (places []string, output string) {
	t.Helper()
	server := needs.Program(t, "lua-language-server")
	scratch := t.TempDir()
	cmd := exec.Command(server, "--check", ".", "--checklevel=Warning", "--logpath", scratch, "--metapath", scratch)
	cmd.Dir = dir
	text, _ := cmd.CombinedOutput() // it fails when it flags something
	output = regexp.MustCompile(`\x1b\[[\d;]*m`).ReplaceAllString(string(text), "")
	if !regexp.MustCompile(`Diagnosis complete`).MatchString(output) {
		t.Fatalf("the server did not finish:\n%s", output)
	}
	return slices.Compact(slices.Sorted(slices.Values(diagnostic.FindAllString(output, -1)))), output
}

func expectNoDiagnostics(t *testing.T, dir string) {
	t.Helper()
	if places, output := diagnose(t, dir); len(places) > 0 {
		t.Errorf("the language server flags %v:\n%s", places, output)
	}
}

func TestLanguageServerAcceptsBundledMods(t *testing.T) {
	for _, name := range bundledMods(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			files, _ := fs.Sub(mods.FS, name)
			if err := os.CopyFS(dir, files); err != nil {
				t.Fatal(err)
			}
			umg(t, dir, "types", name)
			expectNoDiagnostics(t, dir)
		})
	}
}

func TestLanguageServerAcceptsNewMods(t *testing.T) {
	dir := t.TempDir()
	umg(t, dir, "new", "game")
	umg(t, dir, "new", "weapon", "--addon", "arena")
	umg(t, dir, "new", "addon", "--addon", "game")
	for _, name := range []string{"game", "weapon", "addon"} {
		expectNoDiagnostics(t, filepath.Join(dir, name))
	}
}

func TestLanguageServerFlagsMistakes(t *testing.T) {
	const source = `umg.on("@tick", function(dt) print(dt:upper()) end)
umg.on("died", 5, function(target) print(math.floor(target)) end)
umg.on("mine:named", function(name) umg.graphics.rotate(name) end)
umg.on("died", function(target) print(target.weapon.damag) end)
for _, ent in ipairs(umg.group("sway")) do ent.sway.sise = 2 end
combat.heal(3, 1)
base.camera.shake("hard")
umg.spwan({})
umg.spawn({ x = "left" })
`
	const declarations = `umg.defineEvent("mine:named", { "name: string" })
components.define("sway", { size = { "number", default = 1 }, speed = { "number", default = 1 } })
umg.on("mine:named", function(name)
    local ent = umg.spawn({ x = 1, sway = { size = 2 }, undeclared = name:upper() })
    ent.anything, ent.x = ent.undeclared, nil
end)
`
	dir := t.TempDir()
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write("umg_mod.json", `{ name: "mine", uses: ["base"] }`)
	write("right.lua", declarations)
	umg(t, dir, "types")
	write("wrong.lua", source)
	var want []string
	for _, line := range "123456789" {
		want = append(want, "wrong.lua:"+string(line))
	}
	if places, output := diagnose(t, dir); !slices.Equal(places, want) {
		t.Errorf("flagged %v, want %v:\n%s", places, want, output)
	}
}
