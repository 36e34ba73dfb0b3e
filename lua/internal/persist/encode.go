package persist

import (
	"math"
	"unsafe"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/events"
	"github.com/umg/umg/lua/internal/persist/baseline"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/world"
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
	// saver is nil unless this is for a save.
	saver *saver
	// charge bills a mod for the work, and textBytes is the length of all strings.
	charge    func(instructions int)
	textBytes int

	numbers map[any]snapshot.Value
	// Long strings are found by where they are, and failing that by what they say.
	texts   map[span]snapshot.Value
	strings map[string]snapshot.Value
	met     []vm.Value
	// objects are those of described, which is met without the tables in flat.
	objects   []snapshot.Object
	described []vm.Value
	flat      flatTables

	timerNumbers map[*bus.Timer]uint64
	gone         []*ecs.Ref
	goneTaken    int
	views        map[ecs.Value]*place
	detached     []detachedView
}

func (k *Keeper) newEncoder(mode mode) *encoder {
	k.nameDefinitions()
	return &encoder{
		Keeper: k, mode: mode, charge: func(int) {},
		numbers: map[any]snapshot.Value{}, strings: map[string]snapshot.Value{},
		texts: map[span]snapshot.Value{}, timerNumbers: map[*bus.Timer]uint64{},
	}
}

// Encode implements entities.Encoder.
func (e *encoder) Encode(object any) snapshot.Value {
	switch object := object.(type) {
	case vm.Object:
		return e.value(object.Value())
	case string:
		return e.text(object)
	}
	return e.value(vm.NewUserdata(object))
}

// NextGone implements entities.Encoder.
func (e *encoder) NextGone() (*ecs.Ref, bool) {
	e.finish()
	if e.goneTaken == len(e.gone) {
		return nil, false
	}
	e.goneTaken++
	return e.gone[e.goneTaken-1], true
}

func (e *encoder) finish() {
	for number := len(e.objects) + len(e.flat.tables); number < len(e.met); number++ {
		v := e.met[number]
		var described snapshot.Object
		switch {
		case e.isFlat(v.Table()):
			e.copyFlat(v.Table(), number)
			continue
		case e.saver != nil:
			described = e.saver.describe(number)
		default:
			described = e.describe(v)
		}
		e.objects = append(e.objects, described)
		e.described = append(e.described, v)
		e.charge(objectCost + valueCost*(len(described.Items)+len(described.Pairs)))
	}
}

func (e *encoder) value(v vm.Value) snapshot.Value {
	if saved, ok := scalar(v); ok {
		return saved
	}
	if v.IsString() {
		return e.text(v.Text())
	}
	return e.reference(v)
}

// scalar encodes nil, a boolean or a number.
func scalar(v vm.Value) (_ snapshot.Value, ok bool) {
	switch v.Kind() {
	case vm.KindNil:
		return nil, true
	case vm.KindBool:
		return v.Truthy(), true
	case vm.KindNumber:
		return v.Float(), true
	}
	return nil, false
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
		if e.strings[text] == nil {
			e.strings[text] = e.meet(vm.String(text))
		}
		e.texts[at] = e.strings[text]
	}
	return e.texts[at]
}

func (e *encoder) reference(v vm.Value) snapshot.Value {
	id := baseline.Identity(v)
	reference := e.numbers[id]
	if reference == nil {
		reference = e.meet(v)
		e.numbers[id] = reference
	}
	return reference
}

// ready returns a reference to an object that is described already.
func (e *encoder) ready(o snapshot.Object) snapshot.Value { return e.meet(vm.NewUserdata(o)) }

// meet gives v the next number, and puts it on the work list.
func (e *encoder) meet(v vm.Value) snapshot.Value {
	e.met = append(e.met, v)
	if e.saver != nil {
		e.saver.viaCode = append(e.saver.viaCode, e.saver.inCode)
	}
	return snapshot.Reference(len(e.met) - 1)
}

func (e *encoder) values(values []vm.Value) []snapshot.Value {
	saved := make([]snapshot.Value, len(values))
	for i, v := range values {
		saved[i] = e.value(v)
	}
	return saved
}

func (e *encoder) describe(v vm.Value) snapshot.Object {
	object := v.Object()
	if original, ok := e.standIns[object]; ok && (e.mode == inWorld || v.Kind() != vm.KindUserdata) {
		return original
	}
	name, named := e.names.byValue[object]
	switch kind := v.Kind(); {
	case named && kind == vm.KindFunction:
		return snapshot.Object{Kind: snapshot.NamedFunction, Name: name}
	case named:
		return snapshot.Object{Kind: snapshot.NamedTable, Name: name}
	case kind == vm.KindString:
		return snapshot.Object{Kind: snapshot.StringObject, Name: v.Text()}
	case kind == vm.KindTable:
		return e.table(v.Table())
	case kind == vm.KindUserdata:
		return e.userdata(v)
	}
	return snapshot.Object{Kind: snapshot.Opaque, Name: "a " + v.Type().String()}
}

// table keeps the holes of the list, as they decide its length.
func (e *encoder) table(t *vm.Table) snapshot.Object {
	saved := snapshot.Object{Items: make([]snapshot.Value, t.Len())}
	for i := range saved.Items {
		saved.Items[i] = e.value(t.GetInt(i + 1))
	}
	for key, v := range t.All() {
		if n, ok := key.AsNumber(); !ok || n < 1 || n > float64(len(saved.Items)) || n != math.Trunc(n) {
			saved.Pairs = append(saved.Pairs, e.value(key), e.value(v))
		}
	}
	saved.Metatable = e.value(baseline.MetatableOf(t))
	return saved
}

func (e *encoder) userdata(data vm.Value) snapshot.Object {
	switch v := data.Data().(type) {
	case *world.Entity:
		return e.entity(v)
	case *world.Group:
		saved := snapshot.Object{Kind: snapshot.GroupObject}
		for _, name := range v.Members.Names() {
			saved.Items = append(saved.Items, name)
		}
		return saved
	case *world.EntityType:
		return snapshot.Object{Kind: snapshot.TypeObject, Name: v.Type.Name()}
	case snapshot.Object:
		return v
	case *world.Record:
		if e.mode != inWorld {
			return e.copyOfView(v.Component.Spec(), v.Entity.Ref.Get(v.Component))
		}
		return snapshot.Object{Kind: snapshot.RecordView, Name: v.Component.Name(), Items: []snapshot.Value{e.value(v.Entity.Value())}}
	case *world.Nested:
		return e.nested(v)
	case events.Timer:
		if e.mode != inWorld {
			return snapshot.Object{Kind: snapshot.Opaque, Name: v.Class().Noun}
		}
		return snapshot.Object{Kind: snapshot.TimerObject, ID: e.timerNumbers[v.Timer]}
	case Custom:
		if items := v.Saved(); items != nil {
			return snapshot.Object{Kind: snapshot.CustomObject, Name: v.Class().Name, Items: items}
		}
		return snapshot.Object{Kind: snapshot.Opaque, Name: v.Class().Noun + " whose MarshalBinary has failed"}
	case bind.Object:
		return snapshot.Object{Kind: snapshot.Opaque, Name: v.Class().Noun}
	}
	return snapshot.Object{Kind: snapshot.Opaque, Name: "a Go value"}
}

func (e *encoder) entity(entity *world.Entity) snapshot.Object {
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
