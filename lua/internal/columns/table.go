package columns

import (
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/columns/lanes"
	"github.com/umg/umg/lua/internal/vm"
)

// maxKeys is the size up to which a table is taken apart into a branch for each key. That
// is quicker than looking each row up, and tells which functions may be called.
const maxKeys = 16

// indexTable is object[key], or rawget if that is how it is read.
func (b *builder) indexTable(object, key variant, how origin) value {
	b.spend(interpretedField - interpretedOperator)
	if object.input != nil {
		if steady := b.steady(key); steady != nil {
			return b.read(source{origin: how, parent: object.input, key: steady})
		}
		if key.kind == kindNumber && key.number == b.position() && b.isWalked(object.input) {
			return b.selfValue()
		}
		if keys, few := b.keysOf(object); few {
			return b.each(b.match(key, keys), func(known variant) value { return b.indexTable(object, known, how) })
		}
	}
	if key.kind < kindNumber || key.kind > kindObject {
		return b.fail("looks something up by nil, a boolean, a record or a list")
	}
	question := askIndex
	if how == fromRawIndex {
		question = askRawIndex
	}
	return b.load(load{question: question, key: key.kind}, object.number, key.number)
}

// isWalked says whether an input is the loop's own group, and makes the program depend on that.
func (b *builder) isWalked(in *input) bool {
	c := b.loop.compiler
	holds := func() bool { return c.host.Group(in.value) == c.entry.group }
	if !holds() {
		return false
	}
	b.assumeOnce(in, "walked", holds)
	return true
}

// groupOf returns the group that a variant is for every row, or nil. The program depends on which.
func (b *builder) groupOf(v variant) *ecs.Group {
	if v.input == nil || v.kind != kindObject {
		return nil
	}
	host := b.loop.compiler.host
	group := host.Group(v.input.value)
	if group != nil {
		b.assumeOnce(v.input, "group", func() bool { return host.Group(v.input.value) == group })
	}
	return group
}

// keysOf returns the keys of a small table, and makes the program depend on them and their order.
func (b *builder) keysOf(object variant) (keys []vm.Value, few bool) {
	in := object.input
	if in == nil || in.value.Table() == nil || in.value.Table().Metatable() != nil {
		return nil, false
	}
	for key := range in.value.Table().All() {
		if k, _ := classify(key); len(keys) == maxKeys || k != kindNumber && k != kindText {
			return nil, false
		}
		keys = append(keys, key)
	}
	b.assumeOnce(in, "keys", func() bool { return hasKeys(in.value.Table(), keys) })
	return keys, true
}

func hasKeys(table *vm.Table, keys []vm.Value) bool {
	if table == nil || table.Metatable() != nil {
		return false
	}
	for key := range table.All() {
		if len(keys) == 0 || !key.Equals(keys[0]) {
			return false
		}
		keys = keys[1:]
	}
	return len(keys) == 0
}

// match splits a key that differs from row to row into some literals, and nil for the rest.
func (b *builder) match(key variant, literals []vm.Value) value {
	var split value
	rest := all
	for _, literal := range literals {
		known := b.literal(literal)[0]
		if known.kind == key.kind {
			known.when = b.compare(lanes.Equal, key.number, known.number)
			split = append(split, known)
			rest = b.andNot(rest, known.when)
		}
	}
	return append(split, variant{kind: kindNil, when: rest})
}

// assignInTable is object[key] = v, where that can be treated as an outer variable.
func (b *builder) assignInTable(object, key variant, v value) {
	if object.input == nil {
		b.exit("writes inside a table that each entity has for itself; declare the component as a record")
		return
	}
	steady := b.steady(key)
	if steady == nil {
		keys, few := b.keysOf(object)
		if !few {
			b.exit("writes to a big table, by a key that differs from entity to entity")
			return
		}
		b.each(b.match(key, keys), func(known variant) value {
			b.assignInTable(object, known, v)
			return nil
		})
		return
	}
	// Other lookups depend on a metatable's fields, and do not know of carried variables.
	if name, _ := b.name(key); object.input.value.Table() == nil || strings.HasPrefix(name, "__") {
		b.exit("writes to an engine object or a metatable")
		return
	}
	b.assumeOnce(object.input, "table", func() bool { return object.input.value.Table() != nil })
	b.assignOuter(source{origin: fromIndex, parent: object.input, key: steady}, v)
}
