package machine

import (
	"reflect"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/tables"
)

// What values cost in Go's heap, roughly.
const (
	tableBytes     = 176
	itemBytes      = 24
	hashBytes      = 400 // for having any key outside the list
	keyBytes       = 130
	numberBytes    = 8
	stringBytes    = 16
	functionBytes  = 64
	upvalueBytes   = 56
	userdataBytes  = 64
	coroutineBytes = 20_000 // once started
	opcodeBytes    = 80     // with its share of ops and names

	sharedString = 256 // longer strings are counted once, however often they are held
	censusBytes  = 16  // weighed for the price of one instruction
)

// A census walks every Lua value that can be reached, and weighs each for the
// mod that it was first reached from. A function's upvalues are its author's.
type census struct {
	seen  map[uintptr]struct{} // by address, which is far quicker than by value
	bytes map[*Mod]int64
	total int64
	queue []holding
	mod   *Mod
}

type holding struct {
	mod   *Mod
	value lua.LValue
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
	c := &census{seen: map[uintptr]struct{}{}, bytes: map[*Mod]int64{}}
	byName := map[string]*Mod{}
	for _, mod := range m.mods {
		byName[mod.Name] = mod
		c.first(mod.Globals)
	}
	if m.Roots != nil {
		m.Roots(func(name string, v lua.LValue) {
			c.mod = byName[name]
			c.visit(v)
		})
	}
	c.drain()
	for _, mod := range m.mods {
		c.mod = mod
		c.table(mod.Globals)
		c.visit(mod.StringMeta)
		c.drain()
	}
	c.mod = m.mod
	c.stacks(m.thread)
	for _, co := range m.started {
		if co.Status == "running" || co.Status == "normal" {
			c.visit(co)
		}
	}
	c.drain()
	return c
}

func (c *census) weigh(bytes int) {
	c.bytes[c.mod] += int64(bytes)
	c.total += int64(bytes)
}

// first reports whether the object is met for the first time.
func (c *census) first(object any) bool {
	return c.firstAt(reflect.ValueOf(object).Pointer())
}

func (c *census) firstAt(address uintptr) bool {
	known := len(c.seen)
	c.seen[address] = struct{}{}
	return len(c.seen) > known
}

func (c *census) visit(v lua.LValue) {
	if bytes := c.note(v); bytes > 0 {
		c.weigh(bytes)
	}
}

// note returns the size of a plain value, and queues any other.
func (c *census) note(v lua.LValue) (bytes int) {
	switch text := v.(type) {
	case lua.LNumber:
		return numberBytes
	case lua.LString:
		// The last byte's address tells a string from a prefix that shares its memory.
		if len(text) < sharedString || c.firstAt(reflect.ValueOf(v).Pointer()+uintptr(len(text)-1)) {
			return stringBytes + len(text)
		}
	case *lua.LTable, *lua.LFunction, *lua.LUserData, *Coroutine:
		if c.first(v) {
			c.queue = append(c.queue, holding{c.mod, v})
		}
	}
	return 0
}

func (c *census) drain() {
	for len(c.queue) > 0 {
		next := c.queue[len(c.queue)-1]
		c.queue, c.mod = c.queue[:len(c.queue)-1], next.mod
		switch v := next.value.(type) {
		case *lua.LTable:
			c.table(v)
		case *lua.LFunction:
			c.function(v)
		case *lua.LUserData:
			c.weigh(userdataBytes + c.note(v.Metatable))
			if holder, ok := v.Value.(Holder); ok {
				holder.EachValue(c.visit)
			}
		case *Coroutine:
			c.coroutine(v)
		}
	}
}

func (c *census) table(t *lua.LTable) {
	n := t.Len()
	bytes, keys := tableBytes+n*itemBytes+c.note(t.Metatable), -n
	for i := 1; i <= n; i++ {
		if tables.IsNil(t.RawGetInt(i)) {
			keys++
		}
	}
	t.ForEach(func(key, value lua.LValue) {
		keys++
		bytes += c.note(value)
		if _, ok := key.(lua.LNumber); !ok {
			bytes += c.note(key)
		}
	})
	if keys > 0 {
		bytes += hashBytes + keys*keyBytes
	}
	c.weigh(bytes)
}

func (c *census) function(fn *lua.LFunction) {
	if owner := OwnerOf(fn); owner != nil {
		c.mod = owner
		c.visit(fn.Env)
		c.code(fn.Proto)
	}
	c.weigh(functionBytes + len(fn.Upvalues)*upvalueBytes)
	for _, upvalue := range fn.Upvalues {
		c.visit(upvalue.Value())
	}
}

func (c *census) code(proto *lua.FunctionProto) {
	if !c.first(proto) {
		return
	}
	c.weigh(hashBytes + len(proto.Code)*opcodeBytes)
	for _, constant := range proto.Constants {
		if o, ok := constant.(interface{ constants() [3]lua.LValue }); ok {
			for _, v := range o.constants() {
				c.visit(v)
			}
		}
		c.visit(constant)
	}
	for _, inner := range proto.FunctionPrototypes {
		c.code(inner)
	}
}

func (o *op) constants() [3]lua.LValue {
	return [...]lua.LValue{o.B.Constant, o.C.Constant, o.D.Constant}
}

func (c *census) coroutine(co *Coroutine) {
	c.mod = co.mod
	c.weigh(tableBytes)
	c.visit(co.fn)
	if co.top != nil && co.base.parent == nil {
		c.weigh(coroutineBytes * (1 + co.nesting))
		c.stacks(co.top)
	}
}

// stacks visits every slot of t and its parents. GetLocal reaches the slots
// under the innermost frame, varargs too, when given numbers below one.
func (c *census) stacks(t *thread) {
	for ; t != nil; t = t.parent {
		for i := t.L.GetTop(); i > 0; i-- {
			c.visit(t.L.Get(i))
		}
		frame, running := t.L.GetStack(0)
		for slot := 0; running; slot-- {
			name, v := t.L.GetLocal(frame, slot)
			c.weigh(itemBytes + c.note(v))
			running = name != "" && v != floor
		}
	}
}
