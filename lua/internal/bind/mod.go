package bind

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/sandbox"
)

// Mod is a mod as Lua sees it.
type Mod struct {
	*mod.Mod
	Sandbox *sandbox.Sandbox
	Bus     *bus.Dispatcher
	// Storage is umg.storage as the mod first got it, and Entities is server.entities.
	Storage, Entities *vm.Table
	// Players lists what umg.player gives the mod.
	Players *vm.Table

	rt            *Runtime
	random        *rand.PCG
	files         map[string]*file
	packages      packages
	chunks        map[string]*vm.Proto
	paths         map[*vm.Proto]string
	ownComponents vm.Value // what it exposed as replaceable, or nil
}

// ModLibrary is how a mod reaches its own files and data, and other mods.
var ModLibrary = Library{
	Title: "Mods",
	Funcs: []Func{
		{Name: "require", Params: "path: string", Returns: "any", Go: require,
			Doc: "Runs a file of this mod, once, and returns its result. The path is dotted, and starts at the mod's root or follows `package.path`."},
		{Name: "umg.expose", Params: "name: string, value: any", Writes: true, Declares: true, Go: expose,
			Doc: "Makes a global for all mods. Each name can be exposed once."},
	},
	Values: []Value{
		{Name: "umg.settings", Type: "table<string, any>", Make: (*Mod).settings,
			Doc: "The values of the settings in this mod's manifest."},
		{Name: "umg.storage", Type: "table", Make: func(m *Mod) vm.Value { return m.Storage.Value() },
			Doc: "This mod's own table, which saves keep. At `api: 1`, locals and globals are not saved."},
	},
}

// AddMod gives a mod its globals.
func (rt *Runtime) AddMod(source *mod.Mod) *Mod {
	m := &Mod{
		Mod:           source,
		Bus:           rt.Bus.For(source.Name),
		Storage:       rt.VM.NewTable(0, 0),
		Entities:      rt.VM.NewTable(0, 0),
		Players:       rt.VM.NewTable(0, 0),
		rt:            rt,
		random:        rt.Random.For(source.Name),
		files:         map[string]*file{},
		chunks:        map[string]*vm.Proto{},
		paths:         map[*vm.Proto]string{},
		ownComponents: vm.Nil,
	}
	m.Sandbox = rt.sandboxes.Add(m.Name, m.Generator)
	m.Sandbox.Uses = m.DependsOn
	for _, lib := range rt.Libraries {
		if lib.Offered == "" {
			m.Install(lib)
		}
	}
	if rt.ModAdded != nil {
		rt.ModAdded(m)
	}
	if rt.reserved == nil {
		rt.reserved = map[string]bool{}
		for name := range m.Sandbox.Globals.All() {
			rt.reserved[name.Text()] = true
		}
	}
	m.openPackages() // after that, as mods may expose its names
	for _, earlier := range rt.Mods {
		if !earlier.ownComponents.IsNil() && m.DependsOn(earlier.Name) {
			m.Sandbox.Globals.SetString(replaceable, earlier.ownComponents)
		}
	}
	for _, e := range rt.exports {
		e.giveTo(m)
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
	file, line := rt.VM.Where()
	if file == "" {
		return rt.Defining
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
	if m := rt.Mod(rt.RunningMod()); m != nil {
		return m
	}
	return rt.Mods[len(rt.Mods)-1]
}

func (m *Mod) settings() vm.Value {
	rt := m.rt
	table := rt.VM.NewTable(0, len(m.Settings))
	var keys []string
	for _, setting := range m.Settings {
		table.SetString(setting.Key, ReplyValue(bus.Reply{setting.Value}, 0))
		keys = append(keys, setting.Key)
	}
	rt.VM.SetMetatable(table, rt.onMiss(func(name string) {
		// Probing for a setting is fair, so only what looks like a slip is an error.
		if hint.Nearest(name, keys) != "" {
			rt.RaiseIf(UnknownField("umg.settings", vm.String(name), keys))
		}
	}))
	return table.Value()
}
