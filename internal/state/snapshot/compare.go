package snapshot

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/crc32"
	"strconv"
)

// Difference is a place where two games disagree.
type Difference struct {
	// Where names it as a modder would, such as "entity 7 (arena:slime): component weapon.aim".
	Where string
	// A and B are what each game has there.
	A, B string
}

// FirstDifference compares two states that the same code took in the same way, and
// returns nil if they agree. It finds whatever changes the hash, and also what would
// change it later, such as the ids that new entities will get.
func FirstDifference(a, b *State) *Difference {
	c := &comparison{a: a, b: b, partners: make([]int, len(a.Objects)), taken: make([]bool, len(b.Objects))}
	for _, part := range []func() *Difference{c.time, c.variables, c.tables, c.storage, c.timers, c.gone, c.natives, c.generators, c.files, c.freeIDs} {
		if d := part(); d != nil {
			return d
		}
	}
	return nil
}

// comparison walks two states side by side, pairing each object of one with one of the other.
type comparison struct {
	a, b     *State
	partners []int // from 1
	taken    []bool
	// deleted are pairs of places in [World.Gone].
	deleted [][2]uint64
}

// unequal compares two things that print as they are.
func unequal[T comparable](where string, a, b T) *Difference {
	if a == b {
		return nil
	}
	return &Difference{where, fmt.Sprint(a), fmt.Sprint(b)}
}

// within puts the name of a whole before that of its part.
func (d *Difference) within(format string, args ...any) *Difference {
	d.Where = fmt.Sprintf(format, args...) + d.Where
	return d
}

// byName pairs the items of two lists. It gives a zero item for one that a list lacks.
func byName[T any](a, b []T, name func(T) string, compare func(name string, a, b T) *Difference) *Difference {
	pairs := map[string][2]T{}
	var names []string
	for side, list := range [][]T{a, b} {
		for _, item := range list {
			pair, known := pairs[name(item)]
			if !known {
				names = append(names, name(item))
			}
			pair[side] = item
			pairs[name(item)] = pair
		}
	}
	for _, name := range names {
		if d := compare(name, pairs[name][0], pairs[name][1]); d != nil {
			return d
		}
	}
	return nil
}

func (c *comparison) time() *Difference {
	return cmp.Or(unequal("the tick", c.a.Ticks, c.b.Ticks), unequal("the pause", c.a.Paused, c.b.Paused))
}

// variables compares what only saves have: locals, globals, tasks and late declarations.
func (c *comparison) variables() *Difference {
	if c.a.Script == nil || c.b.Script == nil {
		return nil
	}
	return byName(c.a.roots(), c.b.roots(), func(r root) string { return r.name }, func(name string, a, b root) *Difference {
		if a.value == nil || b.value == nil {
			return &Difference{name, c.a.describeVariable(a.value, c.b, b.value), c.b.describeVariable(b.value, c.a, a.value)}
		}
		if d := c.values(a.value, b.value); d != nil {
			return d.within("%s", name)
		}
		return nil
	})
}

type root struct {
	name  string
	value Value
}

// roots numbers those that share a name, as the tasks from one line do.
func (s *State) roots() (roots []root) {
	counts := map[string]int{}
	for _, value := range s.Script.Required {
		name := s.describeRoot(value)
		counts[name]++
		if counts[name] > 1 {
			name = fmt.Sprintf("%s (number %d)", name, counts[name])
		}
		roots = append(roots, root{name, value})
	}
	return roots
}

// describeVariable words a root that only one of two states has, as a save leaves out
// what play has not changed.
func (s *State) describeVariable(v Value, other *State, otherValue Value) string {
	if v == nil {
		at, _ := Index(otherValue, len(other.Objects))
		if other.Objects[at].Place == 0 {
			return presence(false)
		}
		return "as the mod's files set it"
	}
	at, _ := Index(v, len(s.Objects))
	switch o := &s.Objects[at]; {
	case o.Kind == CellObject && len(o.Items) == 1:
		return s.describe(o.Items[0])
	case o.Change != nil && len(o.Change.Keys) > 0:
		return "changed at the key " + s.describe(o.Change.Keys[0])
	case o.Place != 0:
		return "changed"
	}
	return presence(true)
}

func (c *comparison) storage() *Difference {
	return byName(c.a.Storage, c.b.Storage, func(s Storage) string { return s.Mod }, func(mod string, a, b Storage) *Difference {
		if d := cmp.Or(c.values(a.Current, b.Current), c.values(a.Given, b.Given)); d != nil {
			return d.within("mod %s: umg.storage", mod)
		}
		return nil
	})
}

func (c *comparison) timers() *Difference {
	describe := func(timers []Timer, i int) string {
		if i >= len(timers) {
			return "none"
		}
		return fmt.Sprintf("%q of mod %s in %d ticks", timers[i].Event, timers[i].Mod, timers[i].Wait)
	}
	for i := range max(len(c.a.Timers), len(c.b.Timers)) {
		if d := unequal("", describe(c.a.Timers, i), describe(c.b.Timers, i)); d != nil {
			return d.within("delayed call %d", i+1)
		}
		timer := c.a.Timers[i]
		if d := c.values(timer.Arguments, c.b.Timers[i].Arguments); d != nil {
			return d.within("mod %s: delayed call of %q: arguments", timer.Mod, timer.Event)
		}
	}
	return nil
}

func (c *comparison) natives() *Difference {
	return byName(c.a.Natives, c.b.Natives, func(n Native) string { return n.Name }, func(name string, a, b Native) *Difference {
		describe := func(n Native) string {
			return fmt.Sprintf("version %d, %d bytes with the sum %08x", n.Version, len(n.Data), crc32.ChecksumIEEE(n.Data))
		}
		return unequal("native module "+name+": its private state", describe(a), describe(b))
	})
}

func (c *comparison) generators() *Difference {
	return byName(c.a.Generators, c.b.Generators, func(g Generator) string { return g.Owner }, func(owner string, a, b Generator) *Difference {
		const shown = 4 // bytes, of which the last change most
		if bytes.Equal(a.State, b.State) {
			return nil
		}
		describe := func(state []byte) string { return fmt.Sprintf("at %x", state[max(len(state)-shown, 0):]) }
		return &Difference{"mod " + owner + ": the generator of math.random", describe(a.State), describe(b.State)}
	})
}

func (c *comparison) files() *Difference {
	name := func(f File) string { return fmt.Sprintf("mod %s: save file %q", f.Mod, f.Path) }
	return byName(c.a.Files, c.b.Files, name, func(where string, a, b File) *Difference {
		if a.Mod != b.Mod {
			return &Difference{where, presence(a.Mod != ""), presence(b.Mod != "")}
		}
		if d := DifferentTexts(a.Data, b.Data); d != nil {
			return d.within("%s", where)
		}
		return nil
	})
}

func (c *comparison) freeIDs() *Difference {
	a, b := c.a.World.Free, c.b.World.Free
	if bytes.Equal(a, b) {
		return nil
	}
	next := func(free Words, i int) string {
		if i > free.Len() {
			return "a new one"
		}
		return strconv.FormatUint(free.At(free.Len()-i), 10)
	}
	for i := 1; i <= max(a.Len(), b.Len()); i++ {
		if d := unequal("the id of an entity yet to be spawned", next(a, i), next(b, i)); d != nil {
			return d
		}
	}
	return nil
}

func presence(present bool) string {
	if present {
		return "present"
	}
	return "missing"
}

// shownText is how much of a string a difference quotes.
const shownText = 60

// DifferentTexts quotes two strings round the first byte in which they differ, or returns nil.
func DifferentTexts(a, b string) *Difference {
	if a == b {
		return nil
	}
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	from := max(same-shownText/2, 0)
	return &Difference{A: quoted(a, from), B: quoted(b, from)}
}

func quoted(text string, from int) string {
	end := min(from+shownText, len(text))
	shown := strconv.Quote(text[from:end])
	if from > 0 {
		shown = "..." + shown
	}
	if end < len(text) {
		shown += "..."
	}
	return shown
}
