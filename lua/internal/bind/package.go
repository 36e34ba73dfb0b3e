package bind

import (
	"strings"

	"github.com/umg/umg/lua/internal/vm"
)

const defaultPath = "./?.lua;./?/init.lua"

// packages is one mod's package library. It reaches that mod's files and no others.
type packages struct {
	table *vm.Table
	// loaded stays what require uses, even if package.loaded is assigned to, as in Lua.
	loaded       *vm.Table
	fileSearcher vm.Value

	unwritten string // the start of the console's next line
}

// openPackages offers the mod the globals package and module, and the libraries that are only offered.
func (m *Mod) openPackages() {
	machine, p := m.rt.VM, &m.packages
	native := func(name, params string, body func(Call) int) vm.Value {
		return m.rt.NewFunction(m, Func{Name: name, Params: params, Go: body})
	}
	p.table, p.loaded = machine.NewTable(0, 0), m.Sandbox.Modules
	p.fileSearcher = native("require", "name: string", searchFiles)
	loaders := machine.NewList(native("require", "name: string", searchPreload), p.fileSearcher).Value()
	p.table.SetString("config", vm.String("/\n;\n?\n!\n-\n"))
	p.table.SetString("cpath", vm.String(""))
	p.table.SetString("loaded", p.loaded.Value())
	p.table.SetString("loaders", loaders)
	p.table.SetString("path", vm.String(defaultPath))
	p.table.SetString("preload", machine.NewTable(0, 0).Value())
	p.table.SetString("searchers", loaders)
	p.table.SetString("searchpath", native("package.searchpath", "name: string, path: string, sep: string?, rep: string?", searchpath))
	p.table.SetString("seeall", native("package.seeall", "module: table", seeall))
	p.loaded.SetString("package", p.table.Value())
	p.loaded.SetString(consoleName, m.newConsole())
	for name := range p.loaded.All() {
		if m.ModuleFile(name.Text()) != "" { // a file of the mod's own comes before a standard module
			p.loaded.Set(name, vm.Nil)
		}
	}
	m.Sandbox.Offer("package", p.table.Value())
	m.Sandbox.Offer("module", native("module", "name: string, ...: any", module))
	for _, lib := range m.rt.Libraries {
		if lib.Offered != "" {
			m.offer(lib)
		}
	}
}

// offeredPrefix lists an offered library in package.loaded from the start, so that a save can name its functions.
const offeredPrefix = "umg.offered."

func (m *Mod) offer(lib Library) {
	root := m.rt.VM.NewTable(0, 1)
	m.fill(root, lib)
	table := root.GetString(lib.Offered)
	m.packages.loaded.SetString(offeredPrefix+lib.Offered, table)
	m.Sandbox.Offer(lib.Offered, table)
}

// record lists what a module returned, and returns what require then gives. A module that
// returns nothing may have listed itself.
func (p *packages) record(name string, result vm.Value) vm.Value {
	if result.IsNil() {
		result = p.loaded.GetString(name)
		if !result.Truthy() {
			result = vm.True
		}
	}
	p.loaded.SetString(name, result)
	return result
}

func searchPreload(c Call) int {
	preload := c.Mod.packages.table.GetString("preload")
	if preload.Table() == nil {
		c.Fail("'package.preload' must be a table")
	}
	return c.Return(c.Index(preload, c.Arg(1)))
}

func searchFiles(c Call) int {
	m, name := c.Mod, c.String(1)
	c.Charge(searchCost)
	path, err := m.FindModule(name)
	if err != nil {
		return c.Return(vm.String("\n\t" + err.Error()))
	}
	return c.Return(vm.NewNative("require", func(c vm.Call) int {
		return c.Suspendable(func(c vm.Call) int { return c.Return(m.loadFile(c, name, path)) })
	}).Value())
}

func searchpath(c Call) int {
	stem, separator, replacement := c.String(1), ".", "/"
	if !c.Arg(3).IsNil() {
		separator = c.String(3)
	}
	if !c.Arg(4).IsNil() {
		replacement = c.String(4)
	}
	if separator != "" {
		c.ReserveString(len(stem) + strings.Count(stem, separator)*len(replacement))
		stem = strings.ReplaceAll(stem, separator, replacement)
	}
	file, tried := c.Mod.searchPath(stem, c.String(2))
	if file == "" {
		return c.Return(vm.Nil, vm.String(tried))
	}
	return c.Return(vm.String(file))
}

func seeall(c Call) int {
	t := c.Arg(1).Table()
	if t == nil {
		c.Fail("a plain table expected, got %s", Describe(c.Arg(1)))
	}
	if t.Metatable() == nil {
		c.SetMetatable(t, c.NewTable(0, 1))
	}
	t.Metatable().SetString("__index", c.Mod.Sandbox.Globals.Value())
	return 0
}

// module makes a table, under a dotted name among the globals, the environment of its caller.
func module(c Call) int {
	m, name := c.Mod, c.String(1)
	caller, ok := c.Frame(nil, 1)
	if !ok || caller.Fn.Proto.Mod != m.Sandbox.Mod {
		c.Fail("call it from the top of one of this mod's files")
	}
	t := m.packages.loaded.GetString(name).Table()
	if t == nil {
		t = globalTable(c, name)
		m.packages.loaded.SetString(name, t.Value())
	}
	if t.GetString("_NAME").IsNil() {
		t.SetString("_M", t.Value())
		t.SetString("_NAME", c.Arg(1))
		t.SetString("_PACKAGE", vm.String(name[:strings.LastIndex(name, ".")+1]))
	}
	caller.Fn.Env = t
	for _, option := range c.From(2) {
		c.Invoke(option, t.Value())
	}
	return 0
}

// globalTable returns the table at a dotted path, and makes those on the way that are missing.
func globalTable(c Call, path string) *vm.Table {
	t := c.Mod.Sandbox.Globals
	for part := range strings.SplitSeq(path, ".") {
		c.Charge(bindingCost)
		if t.GetString(part).IsNil() {
			t.SetString(part, c.NewTable(0, 0).Value())
		}
		t = t.GetString(part).Table()
		if t == nil {
			c.Fail("name conflict for module '%s'", path)
		}
	}
	return t
}
