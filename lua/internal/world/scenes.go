package world

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/content/scenefile"
	"github.com/umg/umg/internal/files/jsonfile"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

// sceneByteCost is what reading a scene is billed, in instructions for each byte.
const sceneByteCost = 5

func (b *Binding) sceneLibrary() bind.Library {
	return bind.Library{
		Title: "Scenes",
		Funcs: []bind.Func{
			{Name: "umg.loadScene", Params: "path: string", Returns: "table<string, umg.Entity>", Writes: true, Go: b.loadScene,
				Doc: "Spawns the entities of a JSON file in this mod, and returns them by name. " +
					"Each may have `tags`, `components` and a `type`. A scene with a mistake spawns nothing."},
		},
	}
}

// DeclareScenes adds umg.loadScene.
func (b *Binding) DeclareScenes() {
	b.scenes = native.Must(scenefile.NewLoader(b.World, sceneScript{b}, ecs.Origin{Mod: sim.Engine}))
	b.Declare(b.sceneLibrary())
}

// RebaseScenes lets the entities of a game that has just been loaded follow
// changes to the scenes that they came from.
func (b *Binding) RebaseScenes() {
	for _, err := range b.scenes.Rebase() {
		b.Log.Warn(sim.AsProblem(sim.Engine, err))
	}
}

func (b *Binding) loadScene(c bind.Call) int {
	scene, err := b.scenes.Read(c.Mod.Name, c.String(1))
	c.Check(err)
	for _, doubt := range scene.Warnings {
		c.Log.Warn(&sim.Problem{Origin: ecs.Origin{Mod: c.Mod.Name, File: doubt.File, Line: doubt.Line}, Message: doubt.Message})
	}
	spawned, err := b.scenes.Spawn(scene)
	c.Check(err)
	finish := func(vm.Call) int { return c.Return(b.initScene(c, scene.Names, spawned).Value()) }
	if slices.ContainsFunc(spawned, func(id ecs.Entity) bool { return b.initOf(b.World.Ref(id).Type()) != nil }) {
		return c.Suspendable(finish)
	}
	return finish(c.Call)
}

// initScene returns a scene's entities by name. An init that fails takes them all with it.
func (b *Binding) initScene(c bind.Call, names []string, spawned []ecs.Entity) *vm.Table {
	finished := false
	defer func() {
		if !finished {
			for _, id := range spawned {
				b.World.Delete(id)
			}
		}
	}()
	byName := b.VM.NewTable(0, len(spawned))
	for i, id := range spawned {
		if e := AsEntity(b.EntityValue(id)); e != nil { // one may be gone if an init has yielded
			byName.SetString(names[i], e.Value())
			c.Check(b.announce(e, nil))
			b.runInit(e, nil)
		}
	}
	finished = true
	return byName
}

// sceneScript answers what scenes ask about Lua and mods.
type sceneScript struct{ b *Binding }

func (s sceneScript) Component(name string) (*ecs.Component, error) {
	return s.b.componentNamed(vm.String(name))
}

func (s sceneScript) Type(mod, name string) (*ecs.Type, error) {
	return s.b.findType(s.b.Mod(mod), name)
}

func (s sceneScript) Table(node *jsonfile.Value) ecs.Value {
	return ecs.Any(s.b.fromJSON(node).Object())
}

func (s sceneScript) File(mod, path string) (string, []byte, error) {
	m := s.b.Mod(mod)
	if m == nil {
		return "", nil, fs.ErrNotExist
	}
	data, err := m.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		files, _ := m.Files(".") // without them there is only no suggestion
		return "", nil, fmt.Errorf("mod %s has no file %q%s", mod, path, tryFile(path, files))
	}
	s.b.VM.Charge(sceneByteCost * len(data))
	return m.DisplayPath(path), data, err
}

// tryFile allows for a forgotten folder or extension, as well as a slip.
func tryFile(path string, files []string) string {
	at := slices.IndexFunc(files, func(file string) bool {
		return strings.HasSuffix("/"+file, "/"+path) || strings.HasSuffix("/"+file, "/"+path+".json")
	})
	if at >= 0 {
		return fmt.Sprintf("; try %q", files[at])
	}
	if try := hint.Try(path, files); try != "" {
		return try
	}
	return "; give its path from the mod's folder"
}

func (b *Binding) fromJSON(node *jsonfile.Value) vm.Value {
	switch node.Kind {
	case jsonfile.Null:
		return vm.Nil
	case jsonfile.Bool:
		return vm.Bool(node.Bool)
	case jsonfile.Number:
		return vm.Number(node.Number)
	case jsonfile.String:
		return vm.String(node.Text)
	}
	table := b.VM.NewTable(len(node.Items), len(node.Members))
	for i, item := range node.Items {
		table.SetInt(i+1, b.fromJSON(item))
	}
	for _, member := range node.Members {
		table.SetString(member.Key, b.fromJSON(member.Value))
	}
	return table.Value()
}
