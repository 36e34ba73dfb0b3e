package stdlib

import (
	"strconv"
	"strings"

	"github.com/umg/umg/lua/internal/vm"
)

const (
	protectCost = 4
	printCost   = 1000 // a write to the terminal
)

func (lib *library) base() functions {
	return functions{
		"assert": assert, "error": raise, "pcall": pcall, "xpcall": xpcall,
		"getmetatable": lib.getmetatable, "setmetatable": setmetatable,
		"pairs": pairs, "ipairs": ipairs, "select": pick, "unpack": unpack,
		"rawget": rawget, "rawset": rawset, "rawequal": rawequal,
		"type": typeName, "tonumber": tonumber, "tostring": tostring,
		"newproxy": newproxy, "print": lib.print, "collectgarbage": collectgarbage,
	}
}

func assert(c vm.Call) int {
	if valueArg(c, 1).Truthy() {
		return len(c.Args)
	}
	if c.Arg(2).IsNil() {
		return fail(c, vm.String("assertion failed!"), 1)
	}
	return fail(c, c.Arg(2), 1)
}

func raise(c vm.Call) int { return fail(c, c.Arg(1), integerOr(c, 2, 1)) }

// fail raises value. A message gets the file and line of a level of the stack.
func fail(c vm.Call, value vm.Value, level int) int {
	if level > 0 && value.IsText() {
		message := c.NewBuilder()
		message.Add(c.Place(level))
		message.AddText(value)
		value = message.Value()
	}
	return c.Fail(value)
}

func pcall(c vm.Call) int {
	c.Charge(protectCost)
	valueArg(c, 1)
	return c.Protect(2, vm.Nil)
}

func xpcall(c vm.Call) int {
	c.Charge(protectCost)
	return c.Protect(3, functionArg(c, 2).Value())
}

func pairs(c vm.Call) int { return c.Return(c.PairsIterator, containerArg(c, 1).value, vm.Nil) }

func ipairs(c vm.Call) int { return c.Return(c.IPairsIterator, containerArg(c, 1).value, vm.Int(0)) }

func pick(c vm.Call) int {
	count := len(c.Args) - 1
	if strings.HasPrefix(c.Arg(1).Text(), "#") {
		return c.ReturnOne(vm.Int(count))
	}
	n := integerArg(c, 1)
	if n < 0 {
		n += count + 1
	}
	if n < 1 {
		c.BadArgument(1, "index out of range")
	}
	return max(count-n+1, 0)
}

func unpack(c vm.Call) int {
	list := containerArg(c, 1)
	first, last := integerOr(c, 2, 1), integerOr(c, 3, list.len())
	count := max(last-first+1, 0)
	if count > maxResults {
		c.Raise("too many results to unpack: the limit is %d", maxResults)
	}
	c.Charge(count)
	for i := first; i <= last; i++ {
		c.Push(list.item(i))
	}
	return count
}

func rawget(c vm.Call) int { return c.ReturnOne(containerArg(c, 1).get(valueArg(c, 2))) }

func rawset(c vm.Call) int {
	t := containerArg(c, 1)
	t.set(valueArg(c, 2), valueArg(c, 3))
	return c.ReturnOne(t.value)
}

func rawequal(c vm.Call) int {
	c.ChargeBytes(len(c.Arg(1).Text()))
	return c.ReturnOne(vm.Bool(valueArg(c, 1).Equals(valueArg(c, 2))))
}

func typeName(c vm.Call) int { return c.ReturnOne(valueArg(c, 1).TypeName()) }

func tonumber(c vm.Call) int {
	base := integerOr(c, 2, 10)
	if base == 10 {
		if x, ok := c.ToNumber(valueArg(c, 1)); ok {
			return returnNumber(c, x)
		}
		return c.ReturnOne(vm.Nil)
	}
	if base < 2 || base > 36 {
		c.BadArgument(2, "base out of range")
	}
	text := textArg(c, 1)
	c.Charge(10 + len(text)/4)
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
		return c.ReturnOne(vm.Nil)
	case negative:
		return returnNumber(c, -float64(n))
	}
	return returnNumber(c, float64(n))
}

func tostring(c vm.Call) int {
	v := valueArg(c, 1)
	switch {
	case v.IsString():
		return c.ReturnOne(v)
	case v.IsNumber():
		c.Charge(10)
	default:
		if method := c.Metamethod(v, "__tostring"); !method.IsNil() {
			return c.TailCall(method, v)
		}
	}
	return returnString(c, c.ToString(v))
}

func (lib *library) print(c vm.Call) int {
	line := c.NewBuilder()
	for i, v := range c.Args {
		if i > 0 {
			line.Add("\t")
		}
		line.Add(c.ToString(v))
	}
	c.Charge(printCost + len(line.Bytes))
	lib.host.Print(line.Value().Text())
	return 0
}

// collectgarbage leaves freeing to Go. Its count is an estimate that is the same on every run.
func collectgarbage(c vm.Call) int {
	switch option := textOr(c, 1, "collect"); option {
	case "count":
		return returnNumber(c, float64(c.MemoryInUse())/1024)
	case "step", "isrunning":
		return c.ReturnOne(vm.True)
	case "collect":
		c.Collect()
	case "stop", "restart", "setpause", "setstepmul":
	default:
		c.BadArgument(1, "invalid option '"+option+"'")
	}
	return returnNumber(c, 0)
}
