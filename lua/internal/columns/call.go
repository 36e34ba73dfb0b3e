package columns

import (
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/basics/number"
	"github.com/umg/umg/lua/internal/vm"
)

type (
	builtin func(b *builder, args []value) value
	method  func(b *builder, name string, receiver variant, args []value) value
)

// builtins are the functions that compile, by their paths from the globals.
var builtins = map[string]builtin{}

// normalize is the one of them that has several results.
const normalize = "math.normalize"

// methods are those of entities and groups that compile.
var methods = map[string]method{}

func init() {
	for name := range number.Unary {
		builtins["math."+name] = mathFunction(name)
	}
	for name := range number.Binary {
		builtins["math."+name] = mathFunction(name)
	}
	builtins["math.clamp"], builtins["math.round"], builtins["math.distance"] = (*builder).clamp, (*builder).round, (*builder).distance
	builtins[normalize] = func(b *builder, args []value) value { return b.normalize(args, 0) }
	builtins["umg.exists"] = (*builder).exists
	builtins["umg.getWorldTime"] = func(b *builder, _ []value) value { return b.read(source{how: fromClock}) }

	for name, compile := range map[string]method{
		"delete": (*builder).delete, "shallowDelete": (*builder).delete, "isDeleted": (*builder).isDeleted,
		"hasComponent": (*builder).getComponent, "getComponent": (*builder).getComponent,
	} {
		methods[name] = entityMethod(compile)
	}
	methods["has"] = (*builder).groupHas
}

// learnBuiltins notes which function values a mod starts with, as it may replace them.
func (c *Compiler) learnBuiltins(globals *vm.Table) {
	for name := range builtins {
		if fn := lookUp(globals.Value(), name).Function(); fn != nil && fn.IsNative() {
			c.builtins[fn] = name
		}
	}
}

func (b *builder) call(e *term, callee variant, args []value) value {
	in, known := callee.input, b.loop.compiler.builtins
	if in == nil {
		return b.refuse("calls something that is not a pure math function")
	}
	fn := in.object.Function()
	name := known[fn]
	b.assume(func() bool {
		now := in.object.Function()
		return now == fn || known[now] == name
	})
	switch {
	case name == "" || (name == normalize) != (e.name == normalize):
		return b.refuse("calls a function that has replaced %s", e.name)
	case e.slot > 0:
		return b.normalize(args, e.slot)
	}
	return builtins[name](b, args)
}

// ask puts a question to each entity in v. For other values the answer is false.
func (b *builder) ask(question load, v value) value {
	return b.each(v, func(each variant) value {
		if each.kind != kindEntity {
			return b.boolean(none)
		}
		return b.load(question, each.number, b.active)
	})
}

func (b *builder) exists(args []value) value {
	if len(args) != 1 {
		return b.refuse("calls umg.exists with %d arguments", len(args))
	}
	return b.ask(load{question: askExists}, args[0])
}

func (b *builder) groupHas(_ string, receiver variant, args []value) value {
	in := receiver.input
	if in == nil || len(args) != 1 {
		return b.refuse("calls has on something that is not a group")
	}
	group := in.Group
	b.assume(func() bool { return in.Group == group })
	switch {
	case group == nil:
		return b.refuse("calls has on something that is not a group")
	case len(args[0]) == 1 && args[0][0].kind == kindEntity && args[0][0].number == b.self():
		return b.boolean(maskIf(group.Matches(b.table)))
	}
	return b.ask(load{question: askMember, group: group}, args[0])
}

func maskIf(condition bool) ref {
	if condition {
		return all
	}
	return none
}

// entityMethod checks that the receiver is an entity, and that no component hides the method.
func entityMethod(compile method) method {
	return func(b *builder, name string, receiver variant, args []value) value {
		if receiver.kind != kindEntity {
			return b.refuse("calls %s on something that is not an entity", name)
		}
		b.trap(b.rows(b.component(receiver, name), notNil), "calls %s, which some entities have as a component", name)
		return compile(b, name, receiver, args)
	}
}

func notNil(v variant) bool { return v.kind != kindNil }

func (b *builder) getComponent(method string, entity variant, args []value) value {
	name, ok := b.name(nth(args, 0))
	if !ok || len(args) != 1 {
		return b.refuse("calls %s without one fixed name", method)
	}
	v := b.component(entity, name)
	if method == "hasComponent" {
		return b.boolean(b.rows(v, notNil))
	}
	return v
}

func (b *builder) isDeleted(_ string, entity variant, args []value) value {
	switch {
	case len(args) > 0:
		return b.refuse("calls isDeleted with arguments")
	case entity.number == b.self():
		before := b.load(load{question: askDeletedBefore}, entity.number, b.active)
		return b.boolean(b.or(b.truthy(before), b.deleted))
	}
	return b.load(load{question: askDeleted}, entity.number, b.active)
}

func (b *builder) delete(method string, entity variant, args []value) value {
	if entity.number != b.self() || len(args) > 0 {
		return b.refuse("deletes an entity other than the loop's own")
	}
	if method == "delete" {
		b.trapOwners()
	}
	b.deleted, b.changes = b.or(b.deleted, b.active), b.or(b.changes, b.active)
	return nilValue
}

// trapOwners leaves it to the interpreter to delete what may take other entities with it.
func (b *builder) trapOwners() {
	for _, c := range b.world.Components() {
		if c.Spec() != nil {
			continue
		}
		if column := b.table.Column(c.Field("")); column != nil && column.Kind() == ecs.KindAny {
			held := b.load(load{column: column}, none, b.active)
			b.trap(b.rows(held, func(v variant) bool { return v.kind >= kindEntity }),
				"deletes entities that hold a table or an entity in %s, which is deleted with them; use shallowDelete if that is not meant", c.Name())
		}
	}
}
