package tables_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	lua "github.com/yuin/gopher-lua"
	"pgregory.net/rapid"

	_ "github.com/umg/umg/internal/dev/seeded"
	"github.com/umg/umg/lua/internal/tables"
)

// A pair is a table and a map that must agree.
type pair struct {
	table     *lua.LTable
	model     map[lua.LValue]lua.LValue
	compactor *tables.Compactor
}

func (p pair) set(key, value lua.LValue) {
	switch _, present := p.model[key]; {
	case present && value == lua.LNil:
		p.compactor.Remove(p.table, key)
	case !present && value != lua.LNil:
		p.compactor.Add(p.table, key, value)
	default:
		tables.Set(p.table, key, value)
	}
	if p.model[key] = value; value == lua.LNil {
		delete(p.model, key)
	}
}

func keysOf(table *lua.LTable) (keys []lua.LValue) {
	for key := range tables.All(table) {
		keys = append(keys, key)
	}
	return keys
}

func (p pair) check(t *rapid.T) {
	keys, rebuilt := keysOf(p.table), tables.New(0, 0)
	if !maps.Equal(maps.Collect(tables.All(p.table)), p.model) || len(keys) != len(p.model) {
		t.Fatalf("holds %v, want %v", keys, p.model)
	}
	for _, key := range keys {
		tables.Set(rebuilt, key, tables.Get(p.table, key))
	}
	if again := keysOf(rebuilt); !slices.Equal(again, keys) {
		t.Fatalf("order %v became %v", keys, again)
	}
	if n := tables.Len(p.table); n > 0 && p.model[lua.LNumber(n)] == nil || p.model[lua.LNumber(n+1)] != nil {
		t.Fatalf("length %d is no border of %v", n, keys)
	}
}

// clearWhileWalking removes keys and takes the length during a traversal.
func (p pair) clearWhileWalking(t *rapid.T, random *rand.Rand) {
	waiting := keysOf(p.table)
	for key := range tables.All(p.table) {
		waiting = slices.DeleteFunc(waiting, func(k lua.LValue) bool { return p.model[k] == nil })
		if len(waiting) == 0 || key != waiting[0] {
			t.Fatalf("visited %v with %v to come", key, waiting)
		}
		for range random.IntN(3) {
			p.set(waiting[random.IntN(2)*random.IntN(len(waiting))], lua.LNil)
		}
		tables.Len(p.table)
		waiting = waiting[1:]
	}
	if slices.ContainsFunc(waiting, func(k lua.LValue) bool { return p.model[k] != nil }) {
		t.Fatalf("missed some of %v", waiting)
	}
}

func TestATableBehavesAsAMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		span := rapid.IntRange(2, 80).Draw(t, "span")
		p := pair{tables.New(0, 0), map[lua.LValue]lua.LValue{}, tables.NewCompactor()}
		for step := range 1000 {
			n := random.IntN(span)
			keys := []lua.LValue{
				lua.LNumber(n), lua.LNumber(n), lua.LNumber(tables.Len(p.table) + 1),
				lua.LNumber(n * 1e7), lua.LNumber(n) / -2, lua.LString(strconv.Itoa(n)),
			}
			p.set(keys[random.IntN(len(keys))], []lua.LValue{lua.LNil, lua.LFalse, lua.LNumber(step)}[random.IntN(3)])
			if step%20 == 0 {
				p.check(t)
			}
			if step%100 == 0 {
				p.clearWhileWalking(t, random)
			}
		}
	})
}
