package gobind

import (
	"iter"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/vm"
)

const (
	maxCrossingDepth = 200
	crossingCost     = 40 // for each value
)

// A crossing converts the values of one call between a mod and a gopher-lua module. Tables
// are copied, keeping their cycles, and an argument that comes back is itself again. What the
// other side has no form for, such as an entity, passes through it as userdata.
type crossing struct {
	*foreignModule
	ourTables   map[*lua.LTable]*vm.Table
	theirTables map[*vm.Table]*lua.LTable
	lent        []*vm.Table // in the order that they were copied
	depth       int
}

// foreignData is the Go side of the module's userdata.
type foreignData struct{ *lua.LUserData }

func (f *foreignModule) cross() *crossing {
	return &crossing{foreignModule: f, ourTables: map[*lua.LTable]*vm.Table{}, theirTables: map[*vm.Table]*lua.LTable{}}
}

// descend goes into a table, and returns what comes out again.
func (x *crossing) descend() (ascend func()) {
	x.depth++
	if x.depth > maxCrossingDepth {
		x.m.Raise("a table that is given to or by a Go module nests more than %d deep; flatten it", maxCrossingDepth)
	}
	return func() { x.depth-- }
}

func (x *crossing) allTheirs(values []vm.Value) []lua.LValue {
	converted := make([]lua.LValue, len(values))
	for i, v := range values {
		converted[i] = x.theirs(v)
	}
	return converted
}

func (x *crossing) theirs(v vm.Value) lua.LValue {
	x.m.Charge(crossingCost)
	switch v.Kind() {
	case vm.KindNil:
		return lua.LNil
	case vm.KindBool:
		return lua.LBool(v.Truthy())
	case vm.KindNumber:
		return lua.LNumber(v.Float())
	case vm.KindString:
		return lua.LString(v.Text())
	case vm.KindFunction:
		return x.theirFunction(v)
	case vm.KindTable:
		return x.theirTable(v.Table())
	}
	if data, ok := vm.As[foreignData](v); ok {
		return data.LUserData
	}
	return &lua.LUserData{Value: v.Object(), Metatable: lua.LNil}
}

func (x *crossing) theirTable(t *vm.Table) *lua.LTable {
	if known := x.theirTables[t]; known != nil {
		return known
	}
	defer x.descend()()
	copied := x.state.CreateTable(t.Len(), 0)
	x.theirTables[t], x.ourTables[copied] = copied, t
	x.lent = append(x.lent, t)
	for key, v := range t.All() {
		if key.IsNumber() && key.Float() > float64(t.Len()) && key.Float() < float64(lua.MaxArrayIndex) {
			x.m.Charge(int(key.Float())) // gopher-lua pads its list up to such a key
		}
		copied.RawSet(x.theirs(key), x.theirs(v))
	}
	if meta := x.theirMetatables.get(t.Metatable()); meta != nil {
		copied.Metatable = meta
	}
	return copied
}

func (x *crossing) ours(v lua.LValue) vm.Value {
	x.m.Charge(crossingCost)
	switch v := v.(type) {
	case *lua.LFunction:
		return x.ourFunction(v)
	case *lua.LTable:
		return x.ourTable(v).Value()
	case *lua.LUserData:
		return x.ourUserdata(v)
	}
	return fromGopher(v)
}

func (x *crossing) ourTable(t *lua.LTable) *vm.Table {
	if known := x.ourTables[t]; known != nil {
		return known
	}
	defer x.descend()()
	copied := x.m.NewTable(0, 0)
	x.ourTables[t] = copied
	x.fill(copied, t)
	x.m.SetMetatable(copied, x.ourMetatable(t.Metatable))
	return copied
}

func (x *crossing) fill(ours *vm.Table, theirs *lua.LTable) {
	for key, v := range pairs(theirs) {
		x.m.RawSet(ours, x.ours(key), x.ours(v))
	}
}

// pairs walks a table by Next, since ForEach takes the order of a Go map.
func pairs(t *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		for key, v := t.Next(lua.LNil); key != lua.LNil && yield(key, v); key, v = t.Next(key) {
		}
	}
}

func (x *crossing) ourMetatable(v lua.LValue) *vm.Table {
	theirs, ok := v.(*lua.LTable)
	if !ok {
		return nil
	}
	meta := x.ourMetatables.get(theirs)
	if meta == nil {
		meta = x.ourTable(theirs)
		x.ourMetatables.set(theirs, meta)
		x.theirMetatables.set(meta, theirs)
	}
	return meta
}

func (x *crossing) ourUserdata(theirs *lua.LUserData) vm.Value {
	if passing, ok := theirs.Value.(vm.Object); ok {
		return passing.Value()
	}
	data := x.userdata.get(theirs)
	if data == nil {
		data = &vm.Userdata{Data: foreignData{theirs}}
		x.userdata.set(theirs, data)
		data.Meta = x.ourMetatable(theirs.Metatable)
	}
	return data.Value()
}

// writeBack gives the tables that were lent what the module has done to their copies. It
// leaves alone what has not changed, so that a function stays the one that it was.
func (x *crossing) writeBack() {
	for _, t := range x.lent {
		copied := x.theirTables[t]
		for key := range t.All() {
			if key.Kind() <= vm.KindString && copied.RawGet(x.theirs(key)) == lua.LNil {
				t.Set(key, vm.Nil)
			}
		}
		for key, v := range pairs(copied) {
			ourKey := x.ours(key)
			if key.Type() != lua.LTFunction && (v.Type() != lua.LTFunction || t.Get(ourKey).Function() == nil) {
				x.m.RawSet(t, ourKey, x.ours(v))
			}
		}
	}
}
