package columns

import (
	"math"
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/columns/lanes"
	"github.com/umg/umg/lua/internal/vm"
)

// An input is a value that is the same for every row: a literal, or something read from
// outside the loop. Reading one runs no Lua and cannot fail; at worst it is of kindUnknown.
type input struct {
	source
	// These hold for the entry numbered read.
	kind   kind
	value  vm.Value
	number float64   // a number, an entity's id, or a text's; see texts.go
	slot   *vm.Value // where a variable or a table keeps it
	read   int
}

// source says where an input comes from.
type source struct {
	origin      origin
	parent, key *input
	index       int
	kernel      lanes.Op
	typ         *ecs.Type
	component   *ecs.Component
	literal     any // a bool, a string, the bits of a number, or a vm.Object
}

type origin uint8

const (
	fromLiteral  origin = iota
	fromRunning         // the function that the loop is in
	fromRegister        // its local variable at index
	fromUpvalue         // the one at index, of the function parent
	fromGlobals         // the table of them, of the function parent
	fromType            // the component that typ shares
	fromClock
	fromIndex    // parent[key]
	fromRawIndex // rawget(parent, key)
	fromLength   // #parent
	fromKernel   // kernel(parent, key)
)

// entry is what holds from an offer until the interpreter goes on.
type entry struct {
	offer vm.Offer
	group *ecs.Group
	spent cost

	number int
	// watched are the entities that inputs were read from. A row that changes one is trapped.
	watched []ecs.Entity
}

func (e *entry) begin(offer vm.Offer) {
	e.offer = offer
	e.spent = 0
	e.outdate()
}

// outdate has every input read again.
func (e *entry) outdate() {
	e.number++
	e.watched = e.watched[:0]
}

func (e *entry) watch(entity ecs.Entity) {
	if !slices.Contains(e.watched, entity) {
		e.watched = append(e.watched, entity)
	}
}

// input returns the loop's one input for a source, as it is now.
func (l *loop) input(from source) *input {
	in := l.inputs[from]
	if in == nil {
		in = &input{source: from}
		l.inputs[from] = in
	}
	return l.compiler.refresh(in)
}

func (l *loop) literal(v vm.Value) *input {
	from := source{origin: fromLiteral, literal: v.Object()}
	switch v.Kind() {
	case vm.KindBool:
		from.literal = v.Truthy()
	case vm.KindNumber:
		from.literal = math.Float64bits(v.Float())
	case vm.KindString:
		from.literal = v.Text()
		v = l.compiler.vm.Intern(v.Text())
	}
	in := l.input(from)
	in.hold(v)
	return in
}

// variable returns the source of a name that is neither a local of the body nor of an inlined function.
func (l *loop) variable(function *input, name *ast.IdentExpr) source {
	proto := function.value.Function().Proto
	own := proto.Names.Functions[proto.Syntax]
	switch v := proto.Names.Uses[name]; {
	case v == nil:
		globals := l.input(source{origin: fromGlobals, parent: function})
		return source{origin: fromIndex, parent: globals, key: l.literal(vm.String(name.Value))}
	case v.Owner == own:
		return source{origin: fromRegister, index: l.Registers[v]}
	default:
		return source{origin: fromUpvalue, parent: function, index: own.Upvalue(v)}
	}
}

// path returns the input for a name and its fields, or nil for any other expression. If the
// name is a local of the body, it holds what the last iteration left, which is a good guess.
func (l *loop) path(e ast.Expr) *input {
	switch e := e.(type) {
	case *ast.IdentExpr:
		return l.input(l.variable(l.input(source{origin: fromRunning}), e))
	case *ast.AttrGetExpr:
		key, named := e.Key.(*ast.StringExpr)
		object := l.path(e.Object)
		if named && object != nil {
			return l.input(source{origin: fromIndex, parent: object, key: l.literal(vm.String(key.Value))})
		}
	}
	return nil
}

func (in *input) hold(v vm.Value) {
	in.value = v
	in.kind, in.number = classify(v)
}

func (in *input) holdSlot(slot *vm.Value) {
	in.slot = slot
	if slot == nil {
		in.hold(vm.Nil)
	} else {
		in.hold(*slot)
	}
}

// refresh reads an input, once in each entry.
func (c *Compiler) refresh(in *input) *input {
	if in.read != c.entry.number && in.origin != fromLiteral {
		c.read(in)
	}
	return in
}

func (c *Compiler) read(in *input) {
	in.read = c.entry.number
	in.kind, in.value, in.slot = kindUnknown, vm.Nil, nil
	parent := vm.Nil
	if in.parent != nil {
		parent = c.refresh(in.parent).value
	}
	switch in.origin {
	case fromRunning:
		in.hold(c.entry.offer.Fn.Value())
	case fromRegister:
		in.holdSlot(c.entry.offer.Local(in.index))
	case fromUpvalue:
		if fn := parent.Function(); fn != nil && in.index < len(fn.Upvalues) {
			in.holdSlot(&fn.Upvalues[in.index].Value)
		}
	case fromGlobals:
		if fn := parent.Function(); fn != nil && fn.Env != nil {
			in.hold(fn.Env.Value())
		}
	case fromType:
		c.holdComponent(in, in.typ.Get(in.component))
	case fromClock:
		in.hold(vm.Number(c.host.Now()))
	case fromIndex, fromRawIndex:
		c.readIndex(in, parent, c.refresh(in.key))
	case fromLength:
		if length, ok := c.lengthOf(parent); ok {
			in.hold(vm.Int(length))
		}
	case fromKernel:
		in.hold(vm.Number(lanes.Scalar(in.kernel, parent.Float(), c.refresh(in.key).number)))
	}
}

func (c *Compiler) readIndex(in *input, object vm.Value, key *input) {
	if key.kind == kindUnknown || key.kind == kindOpaque {
		return
	}
	if table := object.Table(); table != nil {
		if slot, ok := lookUp(table, key.value, in.origin == fromRawIndex); ok {
			in.holdSlot(slot)
		}
		return
	}
	if key.kind == kindText {
		c.readField(in, object, key.value.Text())
		return
	}
	group, position := c.host.Group(object), key.value.Float()
	if group != nil && position >= 1 && position <= math.MaxInt32 && position == math.Floor(position) {
		in.hold(c.host.EntityValue(group.At(int(position) - 1)))
	}
}

// readField reads from an entity or a record.
func (c *Compiler) readField(in *input, object vm.Value, name string) {
	if ref, record := object.Record(); ref != nil {
		c.entry.watch(ref.Entity())
		if f := visibleField(record, name); f != nil {
			c.holdComponent(in, ref.Field(f))
		}
		return
	}
	ref := object.Entity()
	if ref == nil {
		return
	}
	c.entry.watch(ref.Entity())
	switch component := c.world.Visible(name); {
	case component != nil && !isRecord(component):
		c.holdComponent(in, ref.Get(component))
	case component != nil && ref.Has(component):
		in.hold(vm.Record(ref, component))
	default:
		in.hold(vm.Nil)
	}
}

func (c *Compiler) holdComponent(in *input, v ecs.Value) {
	switch v.Kind() {
	case ecs.KindNil:
		in.hold(vm.Nil)
	case ecs.KindBool:
		in.hold(vm.Bool(v.Truthy()))
	case ecs.KindNumber:
		in.hold(vm.Number(v.Float()))
	case ecs.KindString:
		in.hold(vm.String(v.Text()))
	case ecs.KindEntity:
		in.hold(c.host.EntityValue(v.Entity()))
	default:
		in.kind = kindOpaque
		if object, ok := v.Object().(vm.Object); ok {
			in.hold(object.Value())
		}
	}
}

func (c *Compiler) lengthOf(v vm.Value) (length int, ok bool) {
	if table := v.Table(); table != nil {
		return table.Len(), true
	}
	if group := c.host.Group(v); group != nil {
		return group.Len(), true
	}
	return len(v.Text()), v.IsString()
}

// maxInheritance is how many __index tables are followed.
const maxInheritance = 16

var indexEvent = vm.String("__index")

// lookUp finds table[key], unless that takes a call. The slot is nil if the value is.
func lookUp(table *vm.Table, key vm.Value, raw bool) (slot *vm.Value, ok bool) {
	for range maxInheritance {
		slot = table.Slot(key)
		if slot != nil || raw || table.Metatable() == nil {
			return slot, true
		}
		parent := table.Metatable().Get(indexEvent)
		table = parent.Table()
		if table == nil {
			return nil, parent.IsNil()
		}
	}
	return nil, false
}
