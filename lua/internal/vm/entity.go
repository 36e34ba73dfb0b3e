package vm

import (
	"unsafe"

	"github.com/umg/umg/engine/ecs"
)

// An entity, or the view of one of its records, is a row: a tag and the entity's
// ecs.Ref. Neither allocates, and the loop reads and writes their numbers straight
// in the columns. All else goes to the Ref's Script, which must be an EntityScript.

// An EntityScript is the bindings' side of an entity.
type EntityScript interface {
	Object
	Indexer
	// Record returns the Go side of a record's view, the same each time.
	Record(*ecs.Component) Object
}

// Entity returns the value of an entity whose Script is set.
func Entity(ref *ecs.Ref) Value { return Value{bits: tagEntity, ref: unsafe.Pointer(ref)} }

// Record returns the view of a record component of an entity whose Script is set.
func Record(ref *ecs.Ref, c *ecs.Component) Value {
	return Value{bits: tagEntity - 1 - uint64(ref.NumberOf(c)), ref: unsafe.Pointer(ref)}
}

// Entity returns v's entity, or nil if it is none.
func (v Value) Entity() *ecs.Ref {
	if v.bits == tagEntity {
		return (*ecs.Ref)(v.ref)
	}
	return nil
}

// Record returns the entity and the component that v is the view of, or nils.
func (v Value) Record() (*ecs.Ref, *ecs.Component) {
	if !v.isRow() || v.bits == tagEntity {
		return nil, nil
	}
	return (*ecs.Ref)(v.ref), v.record()
}

func (v Value) isRow() bool { return v.bits <= tagEntity && v.bits >= lowestTag }

// record returns the component that a row is the view of, or nil for an entity.
func (v Value) record() *ecs.Component {
	if v.bits == tagEntity {
		return nil
	}
	return (*ecs.Ref)(v.ref).Numbered(int(tagEntity - 1 - v.bits))
}

func (v Value) rowObject() Object {
	script := (*ecs.Ref)(v.ref).Script.(EntityScript)
	if v.bits == tagEntity {
		return script
	}
	return script.Record(v.record())
}

// shortcut returns how a row keeps the name in an instruction, and has the
// instruction remember the name's number for the loop.
func (i *Instruction) shortcut(row Value) *ecs.Shortcut {
	ref := (*ecs.Ref)(row.ref)
	if !i.knows(&row) || i.name == 0 {
		i.view = int16(row.bits)
		i.name = ref.NumberName(row.record(), i.K.text())
	}
	return ref.FindShortcut(i.name)
}

// knows says whether v is of the sort of row that the instruction last met.
func (i *Instruction) knows(v *Value) bool { return v.bits == uint64(i.view) }

// getColumn reads what is plain, but more than the loop can do without a call. Anything
// else of an entity's it asks the bindings for.
func (i *Instruction) getColumn(row Value) (_ Value, ok bool) {
	ref := (*ecs.Ref)(row.ref)
	if row.bits == tagEntity && i.knows(&row) && i.name == 0 {
		// It is most likely a method's name. Only now and then see if it has become a component's.
		i.misses++
		if i.misses != 0 {
			return ref.Script.(EntityScript).Index(i.K), true
		}
	}
	shortcut := i.shortcut(row)
	held := shortcut.Get(ref.Row())
	switch held.Kind() {
	case ecs.KindNumber:
		return Number(held.Float()), true
	case ecs.KindBool:
		return Bool(held.Truthy()), true
	case ecs.KindString:
		return String(held.Text()), true
	case ecs.KindAny:
		if object, ok := held.Object().(Object); ok {
			return object.Value(), true
		}
	}
	if row.bits != tagEntity {
		return Nil, false
	}
	v := ref.Script.(EntityScript).Index(i.K)
	if v.IsNil() {
		shortcut.ReadsNil()
	}
	return v, true
}

// setColumn makes a write that needs no check and changes no archetype.
func (i *Instruction) setColumn(row, value Value) bool {
	ref := (*ecs.Ref)(row.ref)
	s := i.shortcut(row)
	switch value.Kind() {
	case KindNumber:
		return s.Set(ref.Row(), ecs.Number(value.Float()))
	case KindBool:
		return s.Set(ref.Row(), ecs.Bool(value.Truthy()))
	case KindString:
		return s.SetText(ref.Row(), value.text())
	}
	return false
}

func (v Value) exists() bool { return !(*ecs.Ref)(v.ref).Gone() }
