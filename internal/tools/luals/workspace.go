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
	for name, text := range files {
		file := filepath.Join(root, filepath.FromSlash(name))
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), atomicfile.WriteBytes(file, []byte(text))); err != nil {
			return false, err
		}
	}
	if err := removeOthers(root, files); err != nil {
		return false, err
	}
	for _, name := range []string{ConfigName, ConfigName + "c"} {
		if _, err := os.Lstat(filepath.Join(dir, name)); !errors.Is(err, fs.ErrNotExist) {
			return false, err
		}
	}
	return true, atomicfile.WriteBytes(filepath.Join(dir, ConfigName), []byte(config))
}

// removeOthers removes the definitions of an earlier run that this one has not replaced.
func removeOthers(root string, kept map[string]string) error {
	return fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if _, isKept := kept[name]; err != nil || isKept || entry.IsDir() {
			return err
		}
		return os.Remove(filepath.Join(root, filepath.FromSlash(name)))
	})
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
