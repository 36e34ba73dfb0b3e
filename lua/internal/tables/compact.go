package tables

import (
	"hash/maphash"
	"maps"
	"weak"

	lua "github.com/yuin/gopher-lua"
)

// slack is how many removals a table may have behind it, beyond half its keys.
const slack = 64

// A Compactor frees what removed keys leave behind. It counts each table's
// removals, and rebuilds the table when a new key is set, which is the one time
// that Lua lets a table lose the place of a traversal. When that happens
// depends only on the table's own history.
type Compactor struct {
	seed    maphash.Seed
	ledgers map[uint64]*ledger // by a hash of the address, which keeps no table alive
	sweepAt int
}

type ledger struct {
	table         weak.Pointer[lua.LTable]
	removed, live int
}

// NewCompactor returns a Compactor for the tables of one Lua world.
func NewCompactor() *Compactor {
	return &Compactor{seed: maphash.MakeSeed(), ledgers: map[uint64]*ledger{}}
}

// Remove clears a key that is present.
func (c *Compactor) Remove(t *lua.LTable, key lua.LValue) {
	i, ok := index(key)
	popped := ok && !IsNil(t.RawGetInt(i)) && IsNil(t.RawGetInt(i+1)) && (i == 1 || !IsNil(t.RawGetInt(i-1)))
	Set(t, key, lua.LNil)
	if !popped {
		c.open(t).removed++
	}
}

// Add sets a key that is absent.
func (c *Compactor) Add(t *lua.LTable, key, value lua.LValue) {
	if i, ok := index(key); !ok {
		t.RawSetH(key, value)
	} else if moved := setInt(t, i, value); moved > 0 {
		c.open(t).removed += moved
	} else if i%slack != 0 && !IsNil(t.RawGetInt(i)) {
		return // appending is too common to look up a ledger each time
	}
	if len(c.ledgers) == 0 {
		return
	}
	l := c.ledgers[maphash.Comparable(c.seed, t)]
	if l != nil && l.removed > l.live/2+slack && l.table.Value() == t {
		l.removed, l.live = 0, Rebuild(t)
	}
}

func (c *Compactor) open(t *lua.LTable) *ledger {
	id := maphash.Comparable(c.seed, t)
	if l := c.ledgers[id]; l != nil && l.table.Value() == t {
		return l
	}
	if len(c.ledgers) >= c.sweepAt {
		maps.DeleteFunc(c.ledgers, func(_ uint64, l *ledger) bool { return l.table.Value() == nil })
		c.sweepAt = 2*len(c.ledgers) + 256
	}
	l := &ledger{table: weak.Make(t)}
	c.ledgers[id] = l
	return l
}

// Rebuild stores t afresh, in the same order, and returns its number of keys.
// An index that a constructor put in both parts keeps the list's value.
func Rebuild(t *lua.LTable) (keys int) {
	n, items := Len(t), 0
	for i := 1; i <= n; i++ {
		if !IsNil(t.RawGetInt(i)) {
			items++
		}
	}
	fresh := New(items, 0)
	for k, v := t.Next(lua.LNil); !IsNil(k); k, v = t.Next(k) {
		if s, ok := k.(sparse); ok {
			if isVacancy(v) || !IsNil(t.RawGetInt(int(s))) {
				continue
			}
			SetInt(fresh, int(s), v)
		} else if i, ok := index(k); ok && 2*items >= n {
			fresh.RawSetInt(i, v)
		} else {
			Set(fresh, k, v)
		}
		keys++
	}
	fresh.Metatable = t.Metatable
	*t = *fresh
	return keys
}

// Clear empties t and keeps its metatable. It is safe during a traversal.
func Clear(t *lua.LTable) {
	fresh := New(0, 0)
	fresh.Metatable = t.Metatable
	*t = *fresh
}
