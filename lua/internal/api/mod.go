package api

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/lua/internal/vm"
)

// replaceable is the one name of the engine's that a mod may expose, for the
// mods that depend on it.
const replaceable = "components"

const maxExposed = 10_000

// Mod is a mod as Lua sees it.
type Mod struct {
	*mod.Mod
	Sandbox *vm.Sandbox
	Bus     *bus.Dispatcher
	// Storage is umg.storage as the mod first got it, and Entities is server.entities.
	Storage, Entities *lua.LTable

	rt            *Runtime
	random        *rand.PCG
	files         map[string]*file
	ownComponents lua.LValue
}

var modLibrary = Library{
	Title: "Mods",
	Funcs: []Func{
		{Name: "require", Params: "path: string", Returns: "any", Go: require,
			Doc: "Runs a file of this mod, once, and returns its result. The path is dotted and starts at the mod's root."},
		{Name: "umg.expose", Params: "name: string, value: any", Writes: true, Go: expose,
			Doc: "Makes a global for all mods. Each name can be exposed once."},
	},
	Values: []Value{
		{Name: "umg.settings", Type: "table<string, any>", Make: (*Mod).settings,
			Doc: "The values of the settings in this mod's manifest."},
		{Name: "umg.storage", Type: "table", Make: func(m *Mod) lua.LValue { return m.Storage },
			Doc: "This mod's own table, which saves keep. Locals and globals are not saved."},
	},
}

// addMod gives a mod its globals.
func (rt *Runtime) addMod(source *mod.Mod) *Mod {
	m := &Mod{
		Mod: source, Bus: rt.Bus.For(source.Name), Storage: vm.NewTable(0, 0), Entities: vm.NewTable(0, 0),
		rt: rt, files: map[string]*file{},
	}
	m.random = rt.Random.For(m.Name)
	m.Sandbox = rt.VM.NewSandbox(m.Name, m.Generator)
	for _, lib := range rt.Libraries {
		m.Install(lib)
	}
	if rt.reserved == nil {
		rt.reserved = map[string]bool{}
		for name := range Pairs(m.Sandbox.Globals) {
			rt.reserved[name.String()] = true
		}
	}
	for _, earlier := range rt.Mods {
		if earlier.ownComponents != nil && m.DependsOn(earlier.Name) {
			m.Sandbox.Globals.RawSetString(replaceable, earlier.ownComponents)
		}
	}
	rt.Mods = append(rt.Mods, m)
	return m
}

// Generator returns the generator that the mod's dice use now.
func (m *Mod) Generator() *rand.PCG {
	if m.rt.Drawing {
		return m.rt.Random.Drawing
	}
	return m.random
}

// Mod returns a loaded mod by name, or nil.
func (rt *Runtime) Mod(name string) *Mod {
	if at := slices.IndexFunc(rt.Mods, func(m *Mod) bool { return m.Name == name }); at >= 0 {
		return rt.Mods[at]
	}
	return nil
}

// Here returns the line of Lua that is running, or else the type that is being defined.
func (rt *Runtime) Here() ecs.Origin {
	file, line := vm.Where(rt.VM.State())
	if file == "" {
		return rt.defining
	}
	return ecs.Origin{Mod: rt.ModOfFile(file).Name, File: file, Line: line}
}

// ModOfFile returns the mod that a chunk's name belongs to. Code from loadstring
// has no such name, and counts as the running handler's.
func (rt *Runtime) ModOfFile(chunkName string) *Mod {
	folder, _, _ := strings.Cut(chunkName, "/")
	if m := rt.Mod(folder); m != nil {
		return m
	}
	for _, m := range rt.Mods {
		if m.Origin.Form == mod.Script && m.DisplayPath(m.Scripts()[0]) == chunkName {
			return m
		}
	}
	if m := rt.Mod(rt.runningMod()); m != nil {
		return m
	}
	return rt.Mods[len(rt.Mods)-1]
}

func (m *Mod) settings() lua.LValue {
	table := vm.NewTable(0, len(m.Settings))
	var keys []string
	for _, setting := range m.Settings {
		table.RawSetString(setting.Key, ReplyValue(bus.Reply{setting.Value}, 0))
		keys = append(keys, setting.Key)
	}
	table.Metatable = m.rt.metatable(map[string]lua.LGFunction{"__index": func(L *lua.LState) int {
		// Probing for a setting is fair, so only what looks like a slip is an error.
		if name, ok := L.Get(2).(lua.LString); ok && hint.Nearest(string(name), keys) != "" {
			raise(L, unknownField("umg.settings", name, keys))
		}
		return 0
	}})
	return table
}

func expose(c Call) int {
	name, value := c.String(1), c.Arg(2)
	if value == lua.LNil {
		c.Fail("the value of %q is nil; expose it after you have made it", name)
	}
	c.Check(c.Mod.expose(name, value, c.Origin()))
	return 0
}

func (m *Mod) expose(name string, value lua.LValue, origin ecs.Origin) error {
	rt := m.rt
	if earlier, taken := rt.Exposed[name]; taken {
		return fmt.Errorf("%q is already exposed by mod %s (at %s); choose another name", name, earlier.Mod, earlier)
	}
	switch {
	case name == replaceable:
		m.ownComponents = value
		m.Sandbox.Globals.RawSetString(name, value)
	case rt.reserved[name]:
		return fmt.Errorf("%q is one of the engine's globals; choose another name", name)
	case len(rt.Exposed) >= maxExposed:
		return fmt.Errorf("more than %d names are exposed; expose one table that holds them", maxExposed)
	default:
		m.Sandbox.Expose(name, value)
	}
	rt.Exposed[name] = origin
	return nil
}
