package lint

import (
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script"
)

// A library is copied in whole and unchanged, with its examples, its specs and its
// fallbacks for other Luas. None of those is a mistake of the mod's.

// foreign are the names that some Lua or host has, and mods do not.
var foreign = strings.Fields(`_ENV arg bit32 dofile ffi gcinfo io jit loadfile ngx rawlen utf8 warn
	coroutine.close math.maxinteger math.mininteger math.mod math.tointeger math.type math.ult
	os.execute os.exit os.remove os.rename os.tmpname package.loadlib
	string.dump string.gfind string.pack string.packsize string.unpack table.pack table.setn table.unpack`)

// isForeign says whether a missing name is a library's use of another Lua's.
func (f *file) isForeign(path string) bool {
	return f.isLibrary && (slices.Contains(foreign, path) || strings.HasPrefix(path, "debug.") || strings.HasPrefix(path, "love."))
}

// require checks a call of it, and notes what it may load.
func (f *file) require(call *ast.FuncCallExpr) {
	name, named := literal(nth(call.Args, 0))
	if !named {
		if joined, ok := nth(call.Args, 0).(*ast.StringConcatOpExpr); ok {
			if prefix, ok := literal(joined.Lhs); ok {
				f.prefixes = append(f.prefixes, strings.ReplaceAll(prefix, "/", "."))
			}
		}
		return
	}
	path, err := f.mod.FindModule(name)
	switch {
	case err == nil:
		f.requires = append(f.requires, path)
	case f.mod.Provides(name), name == "io" && f.isLibrary, f.isAssigned("package.preload." + name):
	case f.isLibrary: // it has loaded, so this is for a feature that the mod may never use
		f.report(script.Note, "file", call, "%v", err)
	default:
		f.report(script.Error, "file", call, "%v", err)
	}
}

// withoutUnusedLibraries leaves out what is in a library's folder, and that nothing leads to.
func withoutUnusedLibraries(files []*file) []*file {
	var work []*file
	use := func(chosen func(*file) bool) {
		for _, f := range files {
			if !f.used && chosen(f) {
				f.used = true
				work = append(work, f)
			}
		}
	}
	use(func(f *file) bool { return f.mod.HasRun(f.path) || !f.isVendored() })
	for ; len(work) > 0; work = work[1:] {
		if user := work[0]; len(user.requires)+len(user.prefixes) > 0 {
			use(user.mayRequire)
		}
	}
	return slices.DeleteFunc(files, func(f *file) bool { return !f.used })
}

func (f *file) isVendored() bool {
	return f.isLibrary || mod.IsSample(f.path)
}

func (f *file) mayRequire(other *file) bool {
	return other.mod == f.mod && (slices.Contains(f.requires, other.path) || !mod.IsSample(other.path) &&
		slices.ContainsFunc(f.prefixes, func(prefix string) bool { return strings.HasPrefix(mod.DottedPath(other.path), prefix) }))
}
