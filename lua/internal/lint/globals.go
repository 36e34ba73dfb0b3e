package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

// anyMember stands for a key that is worked out at run time.
const anyMember = "*"

// alwaysNil are read by mods of the dialect to learn that they are on the server.
var alwaysNil = []string{"client", "love.graphics"}

func member(path, key string) string {
	switch path {
	case "":
		return ""
	case "_G":
		return key
	}
	return path + "." + key
}

func (f *file) noteAssigned(path string) {
	f.defined[definition{assigned, f.mod.Name, path}] = true
	// A table that mods share gains the member for all of them.
	if root, _, nested := strings.Cut(path, "."); nested && f.Exposed[root].Mod != "" {
		f.defined[definition{exposed, "", path}] = true
	}
}

func (f *file) isAssigned(path string) bool {
	return f.defined[definition{assigned, f.mod.Name, path}] || f.defined[definition{exposed, "", path}]
}

// lookup returns what a dotted path holds now that the game has loaded.
func (f *file) lookup(path string) vm.Value { return bind.Lookup(f.mod.Sandbox.Globals, path) }

func keysOf(table *vm.Table) (keys []string) {
	for key := range table.All() {
		if name, ok := key.AsString(); ok {
			keys = append(keys, name)
		}
	}
	return keys
}

func (f *file) global(at ast.Expr, name string) meaning {
	f.ownGlobals = f.ownGlobals || name == "module" || name == "setfenv" && f.isLibrary
	globals, isProbed := f.mod.Sandbox.Globals, f.defined[definition{probed, f.mod.Name, name}]
	switch {
	case f.surveying, f.defined[definition{assigned, f.mod.Name, name}], f.isTest && name == "test":
	case !f.lookup(name).IsNil():
		if owner := f.exposer(name); owner != "" && !isProbed {
			f.needs(at, "the global "+name, owner)
		}
	case slices.Contains(alwaysNil, name):
		return meaning{path: name, absent: true}
	case f.isAssigned(name), f.isAssigned(anyMember), globals.Metatable() != nil, f.ownGlobals:
	default:
		f.undefined(at, name, isProbed)
		return meaning{path: name, absent: true}
	}
	return meaning{path: name}
}

// exposer returns the mod or native module that gave a global, or "".
func (f *file) exposer(name string) string {
	if slices.ContainsFunc(f.NativeLibraries, func(lib bind.Library) bool { return lib.Title == name }) {
		return name
	}
	if name == "components" { // the engine's stays for those who do not depend on a replacement
		return ""
	}
	return f.Exposed[name].Mod
}

func (f *file) undefined(at ast.Expr, name string, isProbed bool) {
	known := keysOf(f.mod.Sandbox.Globals)
	for _, l := range f.locals {
		known = append(known, l.name)
	}
	cure := hint.Try(name, known)
	switch {
	case f.declares(name), isProbed && (cure == "" || len(name) < shortestSlip):
		return
	case f.isForeign(name):
		return
	case f.mod.HowToShare(name) != "":
		cure = f.mod.HowToShare(name)
	case bind.Substitute(name) != "":
		cure = bind.Substitute(name)
	case cure == "":
		cure = f.mod.HowToGet(name)
	}
	f.report(script.Error, "global", at, "%s is never given a value%s", name, cure)
}

// member checks a read from a global table, and says whether it may be there.
func (f *file) member(at ast.Expr, path, key string) bool {
	table := f.lookup(path).Table()
	full := member(path, key)
	switch {
	case f.surveying || table == nil || f.isAssigned(full) || f.isAssigned(member(path, anyMember)):
	case path == "server.entities" || path == "entities":
		if !f.defined[definition{probed, f.mod.Name, full}] {
			f.entityType(at, key)
		}
	case !table.GetString(key).IsNil():
	case slices.Contains(alwaysNil, full), f.defined[definition{probed, f.mod.Name, full}] && path != "umg.settings":
		return false
	case f.isForeign(full):
		return false
	case f.isFixed(path, table):
		if try := hint.Try(key, keysOf(table)); try != "" || !f.defined[definition{probed, f.mod.Name, full}] {
			f.report(script.Error, "field", at, "%s has no field %q%s", path, key, cmp.Or(bind.Substitute(full), try))
		}
		return false
	case f.isPlain(path, table) && f.mentions[key] == 1 && f.exposer(strings.Split(path, ".")[0]) != "":
		if try := hint.Try(key, keysOf(table)); try != "" {
			f.report(script.Warning, "field", at, "%s has no field %q%s", path, key, try)
		}
	}
	return true
}

// isPlain says whether a table has only the fields that it shows. A mod's copy of an exposed
// one has a metatable of the engine's, which gives only what other mods assign.
func (f *file) isPlain(path string, table *vm.Table) bool {
	if table.Metatable() == nil {
		return true
	}
	index := table.Metatable().GetString("__index").Function()
	return f.exposer(path) != "" && index != nil && index.IsNative()
}

// isFixed says whether a table is the engine's, and so gains no fields as the game goes on.
func (f *file) isFixed(path string, table *vm.Table) bool {
	if path == "umg.settings" {
		return true
	}
	if strings.HasPrefix(path, "umg.storage") || strings.HasPrefix(path, "package.") || f.isAssigned(path) || !f.isPlain(path, table) {
		return false
	}
	root, _, _ := strings.Cut(path, ".")
	owner := f.Exposed[root].Mod
	return owner == "" && !f.isAssigned(root) || f.exposer(root) == root && f.funcsUnder(root)
}

func (f *file) funcsUnder(table string) bool {
	for name := range f.funcs {
		if strings.HasPrefix(name, table+".") {
			return true
		}
	}
	return false
}
