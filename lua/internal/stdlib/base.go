package stdlib

import (
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/machine"
	"github.com/umg/umg/lua/internal/tables"
)

const (
	protectCost = 10
	printCost   = 1000 // a write to the terminal
)

func (lib *library) base() functions {
	return functions{
		"assert": lib.assert, "error": lib.error, "pcall": lib.pcall, "xpcall": lib.xpcall,
		"getmetatable": lib.getmetatable, "setmetatable": lib.setmetatable,
		"pairs": lib.pairs, "ipairs": lib.ipairs, "select": lib.pick, "unpack": lib.unpack,
		"rawget": lib.rawget, "rawset": lib.rawset, "rawequal": lib.rawequal,
		"type": lib.typeName, "tonumber": lib.tonumber, "tostring": lib.tostring,
		"newproxy": lib.newproxy, "print": lib.print, "collectgarbage": lib.collectgarbage,
	}
}

func (lib *library) assert(L *lua.LState) int {
	if lua.LVAsBool(lib.value(L, 1)) {
		return L.GetTop()
	}
	if absent(L, 2) {
		lib.m.Raise("assertion failed!")
	}
	return lib.throw(L.Get(2), 1)
}

func (lib *library) error(L *lua.LState) int { return lib.throw(L.Get(1), lib.integerOr(L, 2, 1)) }

// throw raises value. A message gets the file and line of a level of the stack.
func (lib *library) throw(value lua.LValue, level int) int {
	if level > 0 && lua.LVCanConvToString(value) {
		if frame, ok := lib.m.Frame(level); ok {
			message := lib.m.ToString(value)
			lib.m.Reserve(len(message))
			value = lua.LString(frame.Place() + message)
		}
	}
	machine.Throw(value)
	return 0
}

func (lib *library) pcall(L *lua.LState) int {
	lib.m.Charge(protectCost)
	return lib.m.Protect(L, lib.value(L, 1), 2, nil)
}

func (lib *library) xpcall(L *lua.LState) int {
	lib.m.Charge(protectCost)
	return lib.m.Protect(L, L.Get(1), 3, lib.function(L, 2))
}

func (lib *library) pairs(L *lua.LState) int {
	return push(L, lib.m.PairsIterator, lib.container(L, 1).value, lua.LNil)
}

func (lib *library) ipairs(L *lua.LState) int {
	return push(L, lib.m.IPairsIterator, lib.container(L, 1).value, tables.Int(0))
}

func (lib *library) pick(L *lua.LState) int {
	count := L.GetTop() - 1
	lib.m.Charge(count / 2)
	if text, ok := L.Get(1).(lua.LString); ok && strings.HasPrefix(string(text), "#") {
		return push(L, tables.Int(count))
	}
	n := lib.integer(L, 1)
	if n < 0 {
		n += count + 1
	}
	if n < 1 {
		lib.bad(1, "index out of range")
	}
	return max(count-n+1, 0)
}

func (lib *library) unpack(L *lua.LState) int {
	list := lib.container(L, 1)
	first, last := lib.integerOr(L, 2, 1), lib.integerOr(L, 3, list.len())
	count := max(last-first+1, 0)
	if count > machine.MaxResults {
		lib.m.Raise("too many results to unpack: the limit is %d", machine.MaxResults)
	}
	lib.m.Charge(count)
	for i := first; i <= last; i++ {
		L.Push(list.item(i))
	}
	return count
}

func (lib *library) rawget(L *lua.LState) int {
	c := lib.container(L, 1)
	return push(L, c.get(lib.value(L, 2)))
}

func (lib *library) rawset(L *lua.LState) int {
	c := lib.container(L, 1)
	c.set(lib.value(L, 2), lib.value(L, 3))
	return push(L, c.value)
}

func (lib *library) rawequal(L *lua.LState) int {
	return push(L, lua.LBool(L.RawEqual(lib.value(L, 1), lib.value(L, 2))))
}

var typeNames = func() (boxed [lua.LTChannel + 1]lua.LValue) {
	for kind := range boxed {
		boxed[kind] = lua.LString(lua.LValueType(kind).String())
	}
	return boxed
}()

func (lib *library) typeName(L *lua.LState) int {
	v := lib.value(L, 1)
	if machine.AsProxy(v) != nil {
		return push(L, typeNames[lua.LTTable])
	}
	return push(L, typeNames[v.Type()])
}

func (lib *library) tonumber(L *lua.LState) int {
	base := lib.integerOr(L, 2, 10)
	if base == 10 {
		if x, ok := lib.m.ToNumber(lib.value(L, 1)); ok {
			return pushNumber(L, x)
		}
		return push(L, lua.LNil)
	}
	if base < 2 || base > 36 {
		lib.bad(2, "base out of range")
	}
	text := lib.text(L, 1)
	lib.m.Charge(len(text) / 4)
	digits, negative := strings.CutPrefix(strings.ToLower(strings.TrimSpace(text)), "-")
	if !negative {
		digits = strings.TrimPrefix(digits, "+")
	}
	if base == 16 {
		digits = strings.TrimPrefix(digits, "0x")
	}
	n, err := strconv.ParseUint(digits, base, 64)
	switch {
	case err != nil:
		return push(L, lua.LNil)
	case negative:
		return pushNumber(L, -float64(n))
	}
	return pushNumber(L, float64(n))
}

func (lib *library) tostring(L *lua.LState) int {
	v := lib.value(L, 1)
	if method := lib.m.Metamethod(v, "__tostring"); !tables.IsNil(method) {
		return push(L, lib.m.Apply(method, v))
	}
	return pushString(L, lib.m.ToString(v))
}

func (lib *library) print(L *lua.LState) int {
	line := builder{m: lib.m}
	for i := 1; i <= L.GetTop(); i++ {
		if i > 1 {
			line.add("\t")
		}
		line.add(lib.m.ToString(L.Get(i)))
	}
	lib.m.Charge(printCost + line.Len())
	lib.host.Print(line.String())
	return 0
}

// collectgarbage leaves collecting to Go. Its count is an estimate that is the
// same on every run.
func (lib *library) collectgarbage(L *lua.LState) int {
	switch option := lib.textOr(L, 1, "collect"); option {
	case "count":
		return pushNumber(L, float64(lib.m.MemoryInUse())/1024)
	case "step", "isrunning":
		return push(L, lua.LTrue)
	case "collect", "stop", "restart", "setpause", "setstepmul":
	default:
		lib.bad(1, "invalid option '"+option+"'")
	}
	return pushNumber(L, 0)
}
