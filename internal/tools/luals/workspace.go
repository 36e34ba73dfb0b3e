package luals

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/files/atomicfile"
	"github.com/umg/umg/internal/game/script/catalog"
)

const (
	// Folder, inside a workspace, holds all that is generated. Mods and packs leave it out.
	Folder = ".umg/types"
	// ConfigName is the server's settings file.
	ConfigName = ".luarc.json"
)

const config = `{
  "runtime.version": "LuaJIT",
  "runtime.builtin": { "io": "disable", "ffi": "disable", "jit": "disable" },
  "workspace.library": ["` + Folder + `"],
  "workspace.ignoreDir": [".umg"],
  "workspace.checkThirdParty": false,
  "type.weakNilCheck": true,
  "diagnostics.globals": ["client"]
}
`

// Write replaces the definitions under dir. It adds the server's settings unless
// dir has some, and says whether it did.
func Write(dir string, c *catalog.Catalog, mods []*mod.Mod) (configured bool, err error) {
	files, err := generate(c, mods)
	if err != nil {
		return false, err
	}
	root := filepath.Join(dir, filepath.FromSlash(Folder))
	if err := os.RemoveAll(root); err != nil {
		return false, err
	}
	for name, text := range files {
		file := filepath.Join(root, filepath.FromSlash(name))
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(text), 0o666)); err != nil {
			return false, err
		}
	}
	for _, name := range []string{ConfigName, ConfigName + "c"} {
		if _, err := os.Lstat(filepath.Join(dir, name)); !errors.Is(err, fs.ErrNotExist) {
			return false, err
		}
	}
	return true, atomicfile.WriteBytes(filepath.Join(dir, ConfigName), []byte(config))
}

var exposeCall = regexp.MustCompile(`\bumg\.expose\(\s*["'](\w+)["']\s*,`)

// generate returns the files by path. A dependency that exposes something is
// copied, with each umg.expose turned into an assignment, so that the server
// reads its own annotations.
func generate(c *catalog.Catalog, mods []*mod.Mod) (map[string]string, error) {
	files, typed := map[string]string{}, map[string]bool{}
	for _, m := range mods {
		if m.Named || !slices.ContainsFunc(c.Exposed, func(e catalog.Exposed) bool { return e.Owner == m.Name }) {
			continue
		}
		sources, err := m.Sources()
		if err != nil {
			return nil, err
		}
		for _, name := range slices.DeleteFunc(sources, mod.IsTest) {
			text, err := m.ReadFile(name)
			if err != nil {
				return nil, err
			}
			for _, match := range exposeCall.FindAllSubmatch(text, -1) {
				typed[string(match[1])] = true
			}
			files[path.Join("mods", m.Name, name)] = "---@diagnostic disable\n" + string(exposeCall.ReplaceAll(text, []byte("_G.$1 = (")))
		}
	}
	var others strings.Builder
	for _, e := range c.Exposed {
		isDeclared := slices.ContainsFunc(c.Sections, func(s catalog.Section) bool { return s.Native && s.Title == e.Name })
		if !typed[e.Name] && !isDeclared && paramName(e.Name) == e.Name {
			fmt.Fprintf(&others, "\n---Exposed by the mod %s.\n---@type any\n%s = nil\n", e.Owner, e.Name)
		}
	}
	files["umg.lua"] = definitions(c, mods) + others.String()
	files[".gitignore"] = "*\n"
	return files, nil
}
