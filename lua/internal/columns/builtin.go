package columns

import (
	"maps"
	"math/rand/v2"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/vm"
)

// A builtin is a native function that compiles.
type builtin func(b *builder, args []value) []value

// single makes a builtin of something that has one result.
func single(compile func(*builder, []value) value) builtin {
	return func(b *builder, args []value) []value { return []value{compile(b, args)} }
}

// AddMod notes the functions that a mod starts with, before its code can replace any. Its
// generator of random numbers is asked for on each use.
func (c *Compiler) AddMod(globals *vm.Table, generator func() *rand.PCG) {
	random := func(b *builder, args []value) []value { return b.random(generator, args) }
	clock := single(func(b *builder, _ []value) value { return b.read(source{origin: fromClock}) })
	builtins := map[string]builtin{
		"math.clamp": single((*builder).clamp), "math.round": single((*builder).round),
		"math.distance": single((*builder).distance), "math.normalize": (*builder).normalize,
		"math.random": random, "love.math.random": random,
		"umg.getWorldTime": clock, "umg.exists": single((*builder).exists),
		"type": single((*builder).typeName), "assert": (*builder).assert,
		"ipairs": iteration(c.vm.IPairsIterator, vm.Int(0)), "pairs": iteration(c.vm.PairsIterator, vm.Nil),
	}
	maps.Copy(builtins, mathFunctions)
	for path, compile := range builtins {
		if fn := follow(globals, path).Function(); fn != nil {
			c.builtins[fn] = compile
		}
	}
}

// follow reads a dotted path through tables.
func follow(table *vm.Table, path string) (v vm.Value) {
	for key := range strings.SplitSeq(path, ".") {
		if table == nil {
			return vm.Nil
		}
		v = table.GetString(key)
		table = v.Table()
	}
	return v
}

// iteration is pairs or ipairs, which only an inner loop can make use of.
func iteration(iterator, start vm.Value) builtin {
	return func(b *builder, args []value) []value {
		subject := nth(args, 0)
		b.each(subject, func(each variant) value {
			if each.kind != kindObject {
				return b.exit("has an inner loop over what is neither a table nor a group")
			}
			if b.groupOf(each) == nil {
				b.load(load{question: askLength}, each.number, none) // which only a table can answer
			}
			return nil
		})
		return []value{b.literal(iterator), subject, b.literal(start)}
	}
}

func (b *builder) assert(args []value) []value {
	b.trap(b.not(b.truthy(nth(args, 0))), "fails an assertion")
	return args
}

var typeNames = map[kind]string{kindNil: "nil", kindFalse: "boolean", kindTrue: "boolean", kindNumber: "number", kindText: "string"}

func (b *builder) typeName(args []value) value {
	if len(args) == 0 {
		return b.fail("calls type with no argument")
	}
	return b.each(args[0], func(each variant) value {
		if each.kind == kindObject {
			return b.load(load{question: askType}, each.number, none)
		}
		if name := typeNames[each.kind]; name != "" {
			return b.literal(vm.String(name))
		}
		return b.fail("asks for the type of an entity, a record or a list")
	})
}

// ask puts a question to each entity in v. For other values the answer is false.
func (b *builder) ask(question load, v value) value {
	return b.each(v, func(each variant) value {
		if each.kind != kindEntity {
			return b.boolean(none)
		}
		return b.load(question, each.number, none)
	})
}

func (b *builder) exists(args []value) value {
	if len(args) != 1 {
		return b.fail("calls umg.exists with %d arguments", len(args))
	}
	return b.ask(load{question: askExists}, args[0])
}

// callEngineMethod calls a method that an entity or a group does not hold itself.
func (b *builder) callEngineMethod(receiver variant, name string, args []value) []value {
	b.spend(2 * interpretedCall)
	group := b.groupOf(receiver)
	switch entity := receiver.kind == kindEntity; {
	case group != nil && name == "has" && len(args) == 1:
		return []value{b.has(group, args[0])}
	case entity && (name == "hasComponent" || name == "getComponent") && len(args) == 1:
		return []value{b.getComponent(receiver, name, args[0])}
	case entity && name == "isDeleted" && len(args) == 0:
		return []value{b.isDeleted(receiver)}
	case entity && (name == "delete" || name == "shallowDelete") && len(args) == 0:
		b.delete(receiver, name == "delete")
	default:
		b.exit("calls the method %s", name)
	}
	return nil
}

func (b *builder) has(group *ecs.Group, v value) value {
	if len(v) == 1 && v[0].kind == kindEntity && v[0].number == b.self() {
		return b.boolean(maskIf(group.Matches(b.table)))
	}
	return b.ask(load{question: askMember, group: group}, v)
}

func (b *builder) getComponent(entity variant, method string, names value) value {
	v := b.each(names, func(each variant) value {
		name, ok := b.name(each)
		if !ok {
			return b.exit("calls %s with a name that differs from entity to entity", method)
		}
		return b.component(entity, name)
	})
	if method == "hasComponent" {
		return b.boolean(b.rows(v, isNot(kindNil)))
	}
	return v
}

func (b *builder) isDeleted(entity variant) value {
	if entity.number != b.self() {
		return b.load(load{question: askDeleted}, entity.number, none)
	}
	before := b.load(load{question: askDeletedBefore}, entity.number, none)
	return b.boolean(b.or(b.truthy(before), b.deleted.rows))
}

func (b *builder) delete(entity variant, deeply bool) {
	if entity.number != b.self() {
		b.exit("deletes an entity other than its own")
		return
	}
	if deeply {
		b.trapOwners()
	}
	b.mark(&b.deleted)
	b.mark(&b.changes)
}

// trapOwners leaves it to the interpreter to delete what may take other entities with it.
func (b *builder) trapOwners() {
	for _, c := range b.world.Components() {
		if c.Spec() != nil {
			continue
		}
		if column := b.table.Column(c.Field("")); column != nil && column.Kind() == ecs.KindAny {
			held := b.load(load{column: column}, none, none)
			b.trap(b.rows(held, func(v variant) bool { return v.kind >= kindEntity }),
				"deletes entities that hold a table or an entity in %s, which is deleted with them; use shallowDelete if that is not meant", c.Name())
		}
	}
}
