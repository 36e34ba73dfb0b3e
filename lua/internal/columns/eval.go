package columns

import (
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/columns/lanes"
	"github.com/umg/umg/lua/internal/vm"
)

// These bound the work of building one program.
const (
	maxNodes    = 10_000
	maxVariants = 32
)

// builder evaluates a body for one archetype, with nodes in place of numbers.
// Both arms of a branch are evaluated, each under the mask of the rows that take it.
type builder struct {
	graph
	*program
	loop  *loop
	world ecs.Store

	line    int
	slots   []local // by term.slot
	columns map[*ecs.Field]*cell
}

// local is a variable of the body, or a label.
type local struct {
	value value
	rows  ref // that declared the variable, or have jumped to the label
}

func (l *loop) build(table *ecs.Table) *program {
	b := &builder{graph: newGraph(), program: &program{table: table}, loop: l, world: l.compiler.world,
		line: l.Line, slots: make([]local, l.body.slots), columns: map[*ecs.Field]*cell{}}
	given := []value{{{kind: kindEntity, when: all, number: b.self()}}}
	if l.body.indexed {
		given = slices.Insert(given, 0, numberValue(b.add(node{op: opPosition})))
	}
	for i := range l.body.variables {
		b.slots[i] = local{nth(given, i), all}
	}
	b.block(l.body.statements)
	b.active = all
	b.finish(&b.graph)
	return b.program
}

func (b *builder) self() ref { return b.add(node{op: opSelf}) }

func nth(values []value, i int) value {
	if i < len(values) {
		return values[i]
	}
	return nilValue
}

// trap leaves the active rows that are in a mask to the interpreter.
func (b *builder) trap(mask ref, format string, args ...any) {
	rows := b.and(b.active, mask)
	if rows != none && !slices.ContainsFunc(b.traps, func(t trap) bool { return t.rows == mask || b.implies(rows, t.rows) }) {
		b.traps = append(b.traps, trap{rows, explain(b.line, format, args...)})
	}
}

// refuse traps every active row, and so has no value to give.
func (b *builder) refuse(format string, args ...any) value {
	b.trap(all, format, args...)
	return nil
}

// under evaluates something for just those active rows that are in a mask.
func (b *builder) under(mask ref, evaluate func() value) value {
	outer := b.active
	defer func() { b.active = outer }()
	if b.active = b.and(outer, mask); b.active == none {
		return nil
	}
	return evaluate()
}

// each evaluates something for each variant of v, and puts the results together.
func (b *builder) each(v value, evaluate func(variant) value) value {
	var out value
	for _, one := range v {
		result := b.under(one.when, func() value { return evaluate(one) })
		if len(out) == 0 && len(v) == 1 {
			return result
		}
		out = b.choose(one.when, result, out)
	}
	return out
}

func (b *builder) block(statements []*term) {
	for _, s := range statements {
		switch b.line = s.line; {
		case s.form == formLabel:
			b.active = b.or(b.active, b.slots[s.slot].rows)
		case b.active != none:
			b.statement(s)
		}
	}
}

func (b *builder) statement(s *term) {
	switch s.form {
	case formDeclare:
		values := b.values(s.lists[1])
		for i, target := range s.lists[0] {
			b.slots[target.slot] = local{nth(values, i), b.active}
		}
	case formAssign:
		b.assign(s.lists[0], s.lists[1])
	case formIf:
		condition, outer := b.truthy(b.value(s.args[0])), b.active
		yes, no := b.and(outer, condition), b.andNot(outer, condition)
		afterYes, afterNo := b.arm(yes, s.lists[0]), b.arm(no, s.lists[1])
		if b.active = outer; afterYes != yes || afterNo != no { // some rows have jumped away
			b.active = b.or(afterYes, afterNo)
		}
	case formGoto:
		label := &b.slots[s.slot]
		label.rows, b.active = b.or(label.rows, b.active), none
	default:
		b.value(s)
	}
}

// arm runs statements for some rows, and returns those that reach the end.
func (b *builder) arm(rows ref, statements []*term) ref {
	b.active = rows
	b.block(statements)
	return b.active
}

// assign evaluates everything first, and then stores from the right, as Lua does.
func (b *builder) assign(targets, expressions []*term) {
	places := make([][]value, len(targets))
	for i, target := range targets {
		places[i] = b.values(target.args)
	}
	values := b.values(expressions)
	for i, target := range slices.Backward(targets) {
		v := nth(values, i)
		if target.form == formIndex {
			b.each(places[i][0], func(object variant) value { return b.write(object, places[i][1], v) })
		} else if variable := &b.slots[target.slot]; variable.rows == b.active {
			variable.value = v
		} else {
			variable.value = b.choose(b.active, v, variable.value)
		}
	}
}

func (b *builder) values(expressions []*term) []value {
	values := make([]value, len(expressions))
	for i, e := range expressions {
		values[i] = b.value(e)
	}
	return values
}

func (b *builder) value(e *term) value {
	if len(b.nodes) <= maxNodes {
		if v := b.evaluate(e); len(v) <= maxVariants {
			return v
		}
	}
	return b.refuse("is very intricate; split it into several loops")
}

func (b *builder) evaluate(e *term) value {
	switch e.form {
	case formLiteral:
		return b.read(literal(e.value))
	case formLocal:
		return b.slots[e.slot].value
	case formOuterLocal:
		return b.read(source{how: fromArgument, argument: argLocals + e.slot})
	case formGlobal:
		return b.read(source{how: fromIndex, parent: b.loop.input(source{how: fromGlobals}), key: b.fixed(vm.String(e.name))})
	case formOperator:
		return b.operator(e)
	}
	args := b.values(e.args)
	b.line = e.line
	return b.each(args[0], func(first variant) value {
		switch e.form {
		case formIndex:
			return b.index(first, args[1])
		case formCall:
			return b.call(e, first, args[1:])
		}
		return methods[e.name](b, e.name, first, args[1:])
	})
}

func (b *builder) fixed(v vm.Value) *input { return b.loop.input(literal(v)) }

// read returns an input, and makes the program depend on its kind.
func (b *builder) read(from source) value {
	in := b.loop.input(from)
	if g := (guard{in, in.kind, in.Record}); from.how != fromValue && !slices.Contains(b.guards, g) {
		b.guards = append(b.guards, g)
	}
	v := variant{kind: in.kind, when: all, input: in, record: in.Record}
	switch {
	case in.kind == kindUnknown:
		return b.refuse("reads a value that needs a metamethod, or that is not there; put it in a local before the loop")
	case in.kind == kindNumber && from.how == fromValue:
		v.number = b.constant(in.number)
	case in.kind >= kindNumber && in.kind != kindOther:
		v.number = b.add(node{op: opInput, input: in})
	}
	return value{v}
}

// number returns v, trapping the rows where it is not a number.
func (b *builder) number(v value) ref {
	b.trap(b.rows(v, func(each variant) bool { return each.kind != kindNumber }), "needs a number where some entities have nil or another kind of value")
	if at := slices.IndexFunc(v, isNumber); at >= 0 {
		return v[at].number
	}
	return b.constant(0)
}

var arithmetic = map[string]lanes.Op{"+": lanes.Add, "-": lanes.Subtract, "*": lanes.Multiply, "/": lanes.Divide}

func (b *builder) operator(e *term) value {
	left := b.value(e.args[0])
	right := func() value { return b.value(e.args[1]) }
	switch e.name {
	case "and":
		truthy := b.truthy(left)
		return b.choose(truthy, b.under(truthy, right), filter(left, func(v variant) bool { return !v.isTruthy() }))
	case "or":
		truthy := b.truthy(left)
		return b.choose(truthy, filter(left, variant.isTruthy), b.under(b.not(truthy), right))
	case "not":
		return b.boolean(b.not(b.truthy(left)))
	case "==":
		return b.boolean(b.equal(left, right()))
	case "~=":
		return b.boolean(b.not(b.equal(left, right())))
	case "#":
		return b.each(left, b.length)
	case "negate":
		return numberValue(b.apply(lanes.Negate, b.number(left), none))
	}
	return b.binary(e.name, b.number(left), b.number(right()))
}

func (b *builder) binary(operator string, x, y ref) value {
	switch operator {
	case "<":
		return b.boolean(b.compare(lanes.Less, x, y))
	case ">":
		return b.boolean(b.compare(lanes.Less, y, x))
	case "<=":
		return b.boolean(b.compare(lanes.LessOrEqual, x, y))
	case ">=":
		return b.boolean(b.compare(lanes.LessOrEqual, y, x))
	case "%": // as number.Mod
		whole := b.apply(lanes.Floor, b.apply(lanes.Divide, x, y), none)
		return numberValue(b.apply(lanes.Subtract, x, b.apply(lanes.Multiply, whole, y)))
	case "^":
		return numberValue(b.power(x, y))
	}
	return numberValue(b.apply(arithmetic[operator], x, y))
}

func (b *builder) length(of variant) value {
	if of.input == nil {
		return b.refuse("takes the length of a value that varies by entity; keep the count in a component")
	}
	return b.read(source{how: fromLength, parent: of.input})
}
