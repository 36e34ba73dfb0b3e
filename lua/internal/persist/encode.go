package persist

import (
	"unsafe"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/api"
	"github.com/umg/umg/lua/internal/vm"
)

// mode says how entities are encoded.
type mode uint8

const (
	inWorld mode = iota // beside the world that they are in
	asCopies
	asIDs
)

// encoder numbers objects as it meets them, and describes them in that order
// from a work list, as mods choose the depth. It never fails: what cannot be
// saved is described as opaque.
type encoder struct {
	*Keeper
	mode mode
	// charge bills a mod for the work, and textBytes is the length of all strings.
	charge    func(instructions int)
	textBytes int

	numbers map[lua.LValue]snapshot.Value
	texts   map[span]snapshot.Value
	met     []lua.LValue
	objects []snapshot.Object

	timerNumbers map[*bus.Timer]uint64
	gone         []*ecs.Ref
	goneTaken    int
	views        map[ecs.Value]*place
}

func (k *Keeper) newEncoder(mode mode) *encoder {
	k.nameDefinitions()
	return &encoder{
		Keeper: k, mode: mode, charge: func(int) {},
		numbers: map[lua.LValue]snapshot.Value{}, texts: map[span]snapshot.Value{}, timerNumbers: map[*bus.Timer]uint64{},
	}
}

// Encode implements entities.Encoder.
func (e *encoder) Encode(object any) snapshot.Value {
	switch object := object.(type) {
	case lua.LValue:
		return e.value(object)
	case string:
		return e.text(object)
	}
	return e.value(&lua.LUserData{Value: object})
}

// NextGone implements entities.Encoder.
func (e *encoder) NextGone() (*ecs.Ref, bool) {
	if e.finish(); e.goneTaken == len(e.gone) {
		return nil, false
	}
	e.goneTaken++
	return e.gone[e.goneTaken-1], true
}

func (e *encoder) finish() {
	for len(e.objects) < len(e.met) {
		v := e.met[len(e.objects)]
		described := e.describe(v)
		if e.mode == inWorld {
			described.Home = e.names.homes[v]
		}
		e.objects = append(e.objects, described)
		e.charge(objectCost + valueCost*(len(described.Items)+len(described.Pairs)))
	}
}

func (e *encoder) value(v lua.LValue) snapshot.Value {
	switch v := v.(type) {
	case nil, *lua.LNilType:
		return nil
	case lua.LBool:
		return bool(v)
	case lua.LNumber:
		return float64(v)
	case lua.LString:
		return e.text(string(v))
	}
	return e.reference(v)
}

// span is where a string's bytes are.
type span struct {
	start  *byte
	length int
}

// text reads a long string once, however many hold it.
func (e *encoder) text(text string) snapshot.Value {
	if len(text) <= snapshot.ShortString {
		e.textBytes += len(text)
		return text
	}
	at := span{unsafe.StringData(text), len(text)}
	if e.texts[at] == nil {
		e.textBytes += len(text)
		e.texts[at] = e.reference(lua.LString(text))
	}
	return e.texts[at]
}

func (e *encoder) reference(v lua.LValue) snapshot.Value {
	reference, met := e.numbers[v]
	if !met {
		reference = snapshot.Reference(len(e.met))
		e.numbers[v], e.met = reference, append(e.met, v)
	}
	return reference
}

func (e *encoder) values(values []lua.LValue) []snapshot.Value {
	saved := make([]snapshot.Value, len(values))
	for i, v := range values {
		saved[i] = e.value(v)
	}
	return saved
}

func (e *encoder) describe(v lua.LValue) snapshot.Object {
	if original, ok := e.standIns[v]; ok && (e.mode == inWorld || v.Type() != lua.LTUserData) {
		return original
	}
	if name, ok := e.names.byValue[v]; ok && v.Type() == lua.LTFunction {
		return snapshot.Object{Kind: snapshot.NamedFunction, Name: name}
	} else if ok {
		return snapshot.Object{Kind: snapshot.NamedTable, Name: name}
	}
	switch v := v.(type) {
	case lua.LString:
		return snapshot.Object{Kind: snapshot.StringObject, Name: string(v)}
	case *lua.LTable:
		return e.table(v)
	case *lua.LUserData:
		return e.userdata(v)
	}
	return snapshot.Object{Kind: snapshot.Opaque, Name: "a " + vm.TypeName(v)}
}

// table keeps the holes of the list, as they decide its length.
func (e *encoder) table(t *lua.LTable) snapshot.Object {
	saved := snapshot.Object{Items: make([]snapshot.Value, vm.Len(t))}
	for i := range saved.Items {
		saved.Items[i] = e.value(vm.GetInt(t, i+1))
	}
	for key, v := range vm.All(t) {
		if n, ok := key.(lua.LNumber); !ok || n < 1 || n > lua.LNumber(len(saved.Items)) || n != lua.LNumber(int(n)) {
			saved.Pairs = append(saved.Pairs, e.value(key), e.value(v))
		}
	}
	saved.Metatable = e.value(t.Metatable)
	return saved
}

func (e *encoder) userdata(data *lua.LUserData) snapshot.Object {
	switch v := data.Value.(type) {
	case *api.Entity:
		return e.entity(v)
	case *api.Group:
		saved := snapshot.Object{Kind: snapshot.GroupObject}
		for _, name := range v.Members.Names() {
			saved.Items = append(saved.Items, name)
		}
		return saved
	case *api.EntityType:
		return snapshot.Object{Kind: snapshot.TypeObject, Name: v.Type.Name()}
	case snapshot.Object:
		return v
	case *api.Record:
		if e.mode != inWorld {
			return e.copyOfView(v.Component.Spec(), v.Entity.Ref.Get(v.Component))
		}
		return snapshot.Object{Kind: snapshot.RecordView, Name: v.Component.Name(), Items: []snapshot.Value{e.value(v.Entity.Value())}}
	case *api.Nested:
		return e.nested(v)
	case api.Timer:
		if e.mode != inWorld {
			return snapshot.Object{Kind: snapshot.Opaque, Name: v.Class().Noun}
		}
		return snapshot.Object{Kind: snapshot.TimerObject, ID: e.timerNumbers[v.Timer]}
	case Custom:
		return snapshot.Object{Kind: snapshot.CustomObject, Name: v.Class().Name, Items: v.Saved()}
	case api.Object:
		return snapshot.Object{Kind: snapshot.Opaque, Name: v.Class().Noun}
	}
	return snapshot.Object{Kind: snapshot.Opaque, Name: "a Go value"}
}

func (e *encoder) entity(entity *api.Entity) snapshot.Object {
	id := entity.Ref.Entity()
	if e.mode == asCopies {
		return e.entityCopy(entity)
	}
	if e.mode == asIDs || e.rt.World.Exists(id) {
		return snapshot.Object{Kind: snapshot.EntityObject, ID: uint64(id)}
	}
	e.gone = append(e.gone, entity.Ref)
	return snapshot.Object{Kind: snapshot.GoneObject, ID: uint64(len(e.gone) - 1)}
}
