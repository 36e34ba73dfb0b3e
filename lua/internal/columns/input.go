package columns

import (
	"math"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/vm"
)

// kind is a type of value, as finely as the compiler tells them apart.
type kind uint8

const (
	kindNil kind = iota
	kindFalse
	kindTrue
	kindNumber
	kindText
	kindEntity
	kindOther   // a table, a function or a list, say
	kindUnknown // only the interpreter can read it
	kindRecord  // the view of an entity's record

	// loadedKinds are those that can come out of a component.
	loadedKinds = kindUnknown + 1
)

// datum is one Lua value, taken apart.
type datum struct {
	kind   kind
	number float64 // a number, an entity's id, or a text's; see [entry.textID]
	text   string
	object vm.Value
	Object
}

func boolKind(b bool) kind {
	if b {
		return kindTrue
	}
	return kindFalse
}

func (c *Compiler) fromLua(v vm.Value) datum {
	switch v.Kind() {
	case vm.KindNumber:
		return datum{kind: kindNumber, number: v.Float()}
	case vm.KindNil:
		return datum{}
	case vm.KindBool:
		return datum{kind: boolKind(v.Truthy())}
	case vm.KindString:
		return datum{kind: kindText, text: v.Text()}
	case vm.KindUserdata:
		d := datum{kind: kindOther, object: v, Object: c.host.Unwrap(v)}
		if d.Entity != nil {
			d.kind, d.number = kindEntity, float64(d.Entity.Entity())
		}
		if d.Record != nil {
			d.kind = kindRecord
		}
		return d
	}
	return datum{kind: kindOther, object: v}
}

func (c *Compiler) fromComponent(v ecs.Value) datum {
	switch v.Kind() {
	case ecs.KindNumber:
		return datum{kind: kindNumber, number: v.Float()}
	case ecs.KindBool:
		return datum{kind: boolKind(v.Truthy())}
	case ecs.KindString:
		return datum{kind: kindText, text: v.Text()}
	case ecs.KindEntity:
		return c.fromLua(c.host.EntityValue(v.Entity()))
	case ecs.KindList, ecs.KindRecord:
		return datum{kind: kindOther}
	}
	if object, ok := v.Object().(vm.Object); ok {
		return c.fromLua(object.Value())
	}
	return datum{}
}

// source says where a value that is the same for every row comes from.
type source struct {
	how         how
	argument    int
	literalKind kind
	bits        uint64
	literalText string
	shared      *ecs.Component
	typ         *ecs.Type
	parent, key *input
}

func literal(v vm.Value) source {
	s := source{how: fromValue}
	switch v.Kind() {
	case vm.KindNumber:
		s.literalKind, s.bits = kindNumber, math.Float64bits(v.Float())
	case vm.KindString:
		s.literalKind, s.literalText = kindText, v.Text()
	case vm.KindBool:
		s.literalKind = boolKind(v.Truthy())
	}
	return s
}

type how uint8

const (
	fromArgument how = iota // of enter
	fromValue               // a literal
	fromType                // the component that typ shares
	fromClock
	fromGlobals
	fromIndex  // parent[key]
	fromLength // #parent
)

// input is a source and what it held when the loop was last entered. Reading
// one runs no Lua and cannot fail: at worst it is of kindUnknown.
type input struct {
	source
	datum
	entered int
}

func (l *loop) input(s source) *input {
	if l.inputs[s] == nil {
		l.inputs[s] = &input{source: s}
	}
	return l.compiler.refresh(l.inputs[s])
}

// entry is what holds from entering compiled code until leaving it.
type entry struct {
	count int
	call  vm.Call
	texts []*input
	// watched are the entities that inputs were read from. The interpreter takes
	// their rows, after which the inputs are read again.
	watched []ecs.Entity
}

// unknownText is the id of every text in a column that is not also an input.
const unknownText = -1

// textID returns the number that stands for a text: the one that interned
// columns use, if the text is an input and has one.
func (e *entry) textID(text string) float64 {
	for _, known := range e.texts {
		if known.text == text {
			return known.number
		}
	}
	return unknownText
}

func (c *Compiler) refresh(in *input) *input {
	e := &c.entry
	if in.entered == e.count {
		return in
	}
	in.entered = e.count
	switch in.how {
	case fromArgument:
		in.datum = c.fromLua(e.call.Arg(in.argument))
	case fromValue:
		in.datum = datum{kind: in.literalKind, number: math.Float64frombits(in.bits), text: in.literalText}
	case fromGlobals:
		frame, _ := c.vm.Frame(nil, 1)
		in.datum = c.fromLua(frame.Fn.Env.Value())
	case fromType:
		in.datum = c.fromComponent(in.typ.Get(in.shared))
	case fromClock:
		in.datum = datum{kind: kindNumber, number: c.host.Now()}
	case fromIndex:
		in.datum = c.index(&c.refresh(in.parent).datum, &c.refresh(in.key).datum)
	case fromLength:
		in.datum = length(&c.refresh(in.parent).datum)
	}
	return in
}

// nameText gives an input that is a text its id for this entry.
func (c *Compiler) nameText(in *input) {
	e := &c.entry
	if in.number = e.textID(in.text); in.number != unknownText {
		return
	}
	var interned bool
	if in.number, interned = c.world.FindInterned(in.text); !interned {
		in.number = float64(unknownText - 1 - len(e.texts))
	}
	e.texts = append(e.texts, in)
}

func (c *Compiler) index(object, key *datum) datum {
	if table := object.object.Table(); table != nil && (key.kind == kindText || key.kind == kindNumber) {
		return c.indexTable(table, key)
	}
	if object.Entity == nil || key.kind != kindText {
		return datum{kind: kindUnknown}
	}
	ref := object.Entity
	c.entry.watch(ref.Entity())
	if object.Record != nil {
		if f := visibleField(object.Record, key.text); f != nil {
			return c.fromComponent(ref.Field(f))
		}
		return datum{kind: kindUnknown}
	}
	component := c.world.FindComponent(key.text)
	switch {
	case component == nil:
		return datum{}
	case !isRecord(component):
		return c.fromComponent(ref.Get(component))
	case !ref.Has(component):
		return datum{}
	}
	return datum{kind: kindRecord, number: object.number, Object: Object{Entity: ref, Record: component}}
}

func (e *entry) watch(entity ecs.Entity) {
	if last := len(e.watched) - 1; last < 0 || e.watched[last] != entity {
		e.watched = append(e.watched, entity)
	}
}

// maxInheritance is how many __index tables are followed.
const maxInheritance = 16

func (c *Compiler) indexTable(table *vm.Table, key *datum) datum {
	for range maxInheritance {
		var v vm.Value
		if key.kind == kindText {
			v = table.GetString(key.text)
		} else {
			v = table.Get(vm.Number(key.number))
		}
		meta := table.Metatable()
		if meta == nil || !v.IsNil() {
			return c.fromLua(v)
		}
		parent := meta.GetString("__index")
		if parent.IsNil() {
			return datum{}
		}
		if table = parent.Table(); table == nil {
			break
		}
	}
	return datum{kind: kindUnknown}
}

func length(of *datum) datum {
	if table := of.object.Table(); table != nil {
		return datum{kind: kindNumber, number: float64(table.Len())}
	}
	if of.Group != nil {
		return datum{kind: kindNumber, number: float64(of.Group.Len())}
	}
	return datum{kind: kindUnknown}
}

func isRecord(c *ecs.Component) bool { return c.Spec() != nil && c.Spec().Kind == ecs.KindRecord }

// visibleField returns a field of a record, or nil if mods cannot see one of that name.
func visibleField(record *ecs.Component, name string) *ecs.Field {
	if f := record.Field(name); f != nil && !f.Spec().Hidden {
		return f
	}
	return nil
}

// guard is what a program assumed of an input.
type guard struct {
	input  *input
	kind   kind
	record *ecs.Component
}

// holds reads a program's inputs, and says whether they are as it assumed.
func (c *Compiler) holds(p *program) bool {
	for _, g := range p.guards {
		in := c.refresh(g.input)
		if in.kind != g.kind || in.Record != g.record {
			return false
		}
	}
	for _, assumed := range p.assumptions {
		if !assumed() {
			return false
		}
	}
	for _, in := range p.texts {
		c.nameText(c.refresh(in))
	}
	return true
}
