package world

import (
	"maps"
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/vm"
)

// scripting answers what the world asks about Lua.
type scripting struct{ b *Binding }

func (s scripting) Copy(object any) any {
	if table, ok := object.(*vm.Table); ok {
		return (&copier{b: s.b, charge: s.b.Owe}).run(table.Value()).Object()
	}
	return object
}

func (scripting) Index(object any, key string) (v ecs.Value) {
	if table, ok := object.(*vm.Table); ok {
		v, _ = ToValue(nil, key, table.GetString(key)) // only a spec can refuse a value
	}
	return v
}

func (s scripting) NewTable(fields map[string]ecs.Value, items []ecs.Value) ecs.Value {
	table := s.b.TableOf(nil, ecs.List(items...), s.b.FromValue)
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		table.SetString(key, s.b.FromValue(nil, fields[key]))
	}
	return ecs.Any(table)
}

func (scripting) TypeName(object any) string {
	switch object := object.(type) {
	case *Entity:
		return ecs.KindEntity.String()
	case vm.Object:
		return object.Value().Type().String()
	}
	return "Go value"
}

func (s scripting) WantsInit(t *ecs.Type) bool {
	return s.b.entityInit.Heard() || s.b.initOf(t) != nil
}

// Init serves entities that Go spawns, where errors have no Lua caller to reach.
func (s scripting) Init(id ecs.Entity) {
	e := s.b.EntityOf(s.b.World.Ref(id))
	err := s.b.announce(e, nil)
	if err == nil && s.b.initOf(e.Ref.Type()) != nil {
		err = s.b.TypeOf(e.Ref.Type()).initAsCallback(e)
	}
	if err != nil {
		s.b.Report(err)
	}
}

func (t *EntityType) initAsCallback(e *Entity) (err error) {
	if t.initFromGo == nil {
		t.initFromGo, err = t.b.NewCallback(t.init, t.Type.Origin())
	}
	if err == nil {
		t.initFromGo.Run(e.Value())
	}
	return err
}
