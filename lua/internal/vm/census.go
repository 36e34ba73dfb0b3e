package vm

import (
	"slices"
	"unsafe"
)

// What values cost in Go's heap, roughly.
const (
	tableBytes       = 80
	itemBytes        = 20 // with its share of the spare room
	fieldBytes       = 24 // in a table that is small enough to share its keys
	keyBytes         = 60 // in a larger one
	stringBytes      = 8
	functionBytes    = 64
	upvalueBytes     = 24
	userdataBytes    = 64
	coroutineBytes   = 700
	carrierBytes     = 16_000
	frameBytes       = 32
	protoBytes       = 500
	instructionBytes = 200 // with its share of the syntax tree

	sharedString = 256 // longer strings are counted once, however often they are held
	censusBytes  = 8   // weighed for the price of one instruction
)

// A census walks every Lua value that can be reached, and weighs each for the mod that
// it was first reached from. A function's upvalues are its author's. Objects that it has
// met carry its mark.
type census struct {
	m     *Machine
	bytes map[*Mod]int64
	total int64
	queue []holding
	mod   *Mod
	// seen has what can carry no mark: long strings and entities.
	seen map[unsafe.Pointer]struct{}
	// weak are the weak tables whose pairs are still to be visited.
	weak []holding
}

type holding struct {
	mod   *Mod
	value Value
}

// MemoryInUse estimates the bytes of all Lua values, and bills the work.
func (m *Machine) MemoryInUse() int64 {
	c := m.takeCensus()
	m.Charge(c.cost())
	return c.total
}

// cost is in instructions.
func (c *census) cost() int { return int(c.total / censusBytes) }

func (m *Machine) takeCensus() *census {
	// Whatever can be reached is marked afresh each time, so marks may come round again.
	m.mark = max(m.mark+1, 1)
	c := &census{m: m, seen: map[unsafe.Pointer]struct{}{}, bytes: map[*Mod]int64{}}
	byName := map[string]*Mod{}
	for _, mod := range m.mods {
		byName[mod.Name] = mod
		mod.Globals.mark = m.mark // so that they are weighed for their own mod, below
	}
	if roots := m.options.Roots; roots != nil {
		roots(func(name string, v Value) {
			c.mod = byName[name]
			c.visit(v)
		})
	}
	c.drain()
	for _, mod := range m.mods {
		c.mod = mod
		c.table(mod.Globals)
		c.visit(mod.StringMeta.Value())
		c.drain()
	}
	for th := m.thread; th != nil; th = th.resumer {
		c.mod = m.mod
		th.mark = 0
		c.visit(th.Value())
	}
	c.drain()
	c.visitWeak()
	return c
}

func (c *census) weigh(bytes int) {
	c.bytes[c.mod] += int64(bytes)
	c.total += int64(bytes)
}

// markOf returns where an object keeps its mark, or nil.
func markOf(v Value) *uint8 {
	switch {
	case v.bits == tagTable:
		return &(*Table)(v.ref).mark
	case v.bits == tagUserdata:
		return &(*Userdata)(v.ref).mark
	case v.bits == tagThread:
		return &(*Thread)(v.ref).mark
	case v.Function() != nil && (!v.Function().IsNative() || len(v.Function().Upvalues) > 0):
		return &v.Function().mark // other natives may be shared by several machines
	}
	return nil
}

func (c *census) firstAt(address unsafe.Pointer) bool {
	known := len(c.seen)
	c.seen[address] = struct{}{}
	return len(c.seen) > known
}

func (c *census) visit(v Value) {
	if bytes := c.note(v); bytes > 0 {
		c.weigh(bytes)
	}
}

// note returns the size of a string, and queues an object that has not been met.
func (c *census) note(v Value) (bytes int) {
	switch mark := markOf(v); {
	case v.IsString():
		// The last byte's address tells a string from a prefix that shares its memory.
		if n := v.textLength(); n < sharedString || c.firstAt(unsafe.Add(v.ref, n-1)) {
			return stringBytes + n
		}
	case mark != nil && *mark != c.m.mark:
		*mark = c.m.mark
		c.queue = append(c.queue, holding{c.mod, v})
	case v.bits == tagCell:
		return c.note((*Cell)(v.ref).Value)
	case v.isRow() && c.firstAt(v.ref):
		c.queue = append(c.queue, holding{c.mod, Value{bits: tagEntity, ref: v.ref}})
	}
	return 0
}

func (c *census) drain() {
	for len(c.queue) > 0 {
		next := c.queue[len(c.queue)-1]
		c.queue = c.queue[:len(c.queue)-1]
		c.mod = next.mod
		switch v := next.value; v.Kind() {
		case KindTable:
			c.table(v.Table())
		case KindFunction:
			c.function(v.Function())
		case KindThread:
			c.thread(v.Thread())
		default:
			c.userdata(v)
		}
	}
}

func (c *census) table(t *Table) {
	perKey := fieldBytes
	if len(t.shape.keys) > maxComputedKeys || t.shape.hasSparse {
		perKey = keyBytes
	}
	bytes := tableBytes + t.Len()*itemBytes + len(t.shape.keys)*perKey
	if t.meta != nil {
		c.note(t.meta.Value())
	}
	if keys, values := t.weakness(); keys || values {
		c.weak = append(c.weak, holding{c.mod, t.Value()})
		c.weigh(bytes)
		return
	}
	for _, item := range t.Items() {
		bytes += c.note(item)
	}
	for slot, value := range t.fieldValues() {
		if !value.IsNil() {
			bytes += c.note(value) + c.noteKey(t.shape.keys[slot])
		}
	}
	c.weigh(bytes)
}

// noteKey leaves out short names, which most tables share.
func (c *census) noteKey(key Value) int {
	if key.IsString() && key.textLength() <= 16 {
		return 0
	}
	return c.note(key)
}

func (c *census) function(fn *Function) {
	if !fn.IsNative() {
		c.mod = fn.Proto.Mod
		c.visit(fn.Env.Value())
		c.code(fn.Proto)
	}
	c.weigh(functionBytes + len(fn.Upvalues)*upvalueBytes)
	for _, cell := range fn.Upvalues {
		c.visit(cell.Value)
	}
}

func (c *census) code(p *Proto) {
	if p.mark == c.m.mark {
		return
	}
	p.mark = c.m.mark
	c.weigh(protoBytes + len(p.Code)*instructionBytes)
	c.visit(String(p.Source))
	for k := range p.Code {
		c.visit(p.Code[k].K)
	}
	for _, inner := range p.Protos {
		c.code(inner)
	}
}

func (c *census) userdata(v Value) {
	c.weigh(userdataBytes)
	if u := v.Userdata(); u != nil && u.Meta != nil {
		c.note(u.Meta.Value())
	}
	if large, ok := v.Data().(interface{ Bytes() int }); ok {
		c.weigh(large.Bytes())
	}
	if holder, ok := v.Data().(Holder); ok {
		holder.EachValue(c.visit)
	}
}

func (c *census) thread(th *Thread) {
	c.weigh(coroutineBytes + th.depth*frameBytes)
	if th.carrier != nil {
		c.weigh(carrierBytes)
	}
	if th.frames == nil {
		return
	}
	for _, v := range th.stack[:min(th.free(), len(th.stack))] {
		c.weigh(valueSize + c.note(v))
	}
}

// reached says whether a weak table must keep v: it is no object, or one that is alive.
func (c *census) reached(v Value) bool {
	if mark := markOf(v); mark != nil {
		return *mark == c.m.mark
	}
	if !v.isRow() {
		return true
	}
	_, seen := c.seen[v.ref]
	return seen || v.exists()
}

// visitWeak follows the strong half of each weak table. A value counts only if its weak
// key is alive, so one that leads back to its key does not keep it.
func (c *census) visitWeak() {
	const maxRounds = 8 // a longer chain of such values is simply kept
	for round, done := 0, 0; ; round++ {
		for _, held := range c.weak {
			c.mod = held.mod
			c.weakPairs(held.value.Table(), round >= maxRounds, round == 0 || done < len(c.weak))
		}
		done = len(c.weak)
		if len(c.queue) == 0 {
			return
		}
		c.drain()
	}
}

func (c *census) weakPairs(t *Table, keepAll, weigh bool) {
	weakKeys, weakValues := t.weakness()
	for key, value := range t.All() {
		bytes := 0
		if !weakKeys || key.IsString() {
			bytes += c.noteKey(key)
		}
		if value.IsString() || !weakValues && (keepAll || !weakKeys || c.reached(key)) {
			bytes += c.note(value)
		}
		if weigh {
			c.weigh(bytes)
		}
	}
}

// Collect takes out of weak tables whatever nothing else leads to. Nothing leaves them at
// any other time, so what a mod finds in one is the same on every run.
func (m *Machine) Collect() {
	if len(m.weak) == 0 {
		return
	}
	c := m.takeCensus()
	m.weak = slices.DeleteFunc(m.weak, func(t *Table) bool {
		weakKeys, weakValues := t.weakness()
		if t.mark != m.mark || !weakKeys && !weakValues {
			t.weak = false
			return true
		}
		for key, value := range t.All() {
			if weakKeys && !c.reached(key) || weakValues && !c.reached(value) {
				t.Set(key, Nil)
			}
		}
		return false
	})
	m.Charge(c.cost())
}
