package vm_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/umg/umg/lua/internal/vm"
)

func TestAModCannotAlterAnother(t *testing.T) {
	onBoth(t, func(t *testing.T) {
		w := newWorld(t, vm.Options{})
		victim, vandal := w.mod("victim"), w.mod("vandal")
		victim.Expose("lent", victim.must(t, `secret = 1 return function(f) return f() end`)[0])
		vandal.must(t, `
		assert(not (io or require or dofile or loadfile or package or os.execute or os.getenv("PATH") or string.dump or debug.setmetatable))
		assert(getfenv(lent) == _G and getfenv(print) == _G and not pcall(setfenv, lent, {}))
		lent(function() assert(true) end)
		assert(not loadstring("\27Lua") and loadstring("return secret")() == nil)
		string.upper, math.pi, lent = nil, 3, nil
		getmetatable("").__index = {}
		getmetatable("").__add = error`)
		victim.must(t, `assert(("a"):upper() == "A" and math.pi > 3 and lent and "1" + 1 == 2)`)
		w.mod("later").must(t, `assert(lent and not secret)`)
	})
}

func TestErrorsNameLineCauseAndCure(t *testing.T) {
	goLine := regexp.MustCompile(`:\d+\)$`)
	onBoth(t, func(t *testing.T) {
		for text, want := range map[string]string{
			"local umg = { spawn = print }\numg.spwan()": `m.lua:2: attempt to call field 'spwan' (a nil value); try "spawn"`,
			"pritn(1)":       `m.lua:1: attempt to call global 'pritn' (a nil value); try "print"`,
			"('x'):uper()":   `m.lua:1: attempt to call method 'uper' (a nil value); try "upper"`,
			"x = math.pii*2": `m.lua:1: attempt to perform arithmetic on field 'pii' (a nil value); try "pi"`,
			"local o = setmetatable({}, { __index = { jump = 1 } }) o:jmup()":        `m.lua:1: attempt to call method 'jmup' (a nil value); try "jump"`,
			"local hp\nif hp <= 0 then end":                                          "m.lua:2: attempt to compare nil with number (local 'hp' is nil)",
			"for k in {} do end":                                                     "m.lua:1: attempt to call a table value; loop over pairs(t) or ipairs(t)",
			"local function f()\nreturn refuse()\nend f()":                           "m.lua:2: no 100%",
			"\nassert(pcall(refuse))":                                                "m.lua:2: no 100%",
			"\ncrash()":                                                              "m.lua:2: internal error: runtime error: index out of range [0] with length 0 (in Go, at sandbox_test.go)",
			"local function f() error('yours', 2) end\nf()":                          "m.lua:2: yours",
			"error(setmetatable({}, { __tostring = function() return 'mine' end }))": "m.lua:1: mine",
			"\nerror({})":             "m.lua:2: (error object is a table value)",
			"if a != b then end":      "m.lua:1: 'then' expected near '!'; write ~= for 'not equal'",
			"if a = b then end":       "m.lua:1: 'then' expected near '='; write == to compare",
			"a += 1":                  "m.lua:1: '=' expected near '+'; write x = x + n",
			"function f()\n\nf()":     "m.lua:3: 'end' expected (to close 'function' at line 1) near '<eof>'",
			`p = "C:\mods"`:           `m.lua:1: invalid escape sequence '\m'; write \\ for a backslash`,
			"\xff\xfex\x00":           "m.lua:1: the file is UTF-16; save it as UTF-8",
			"while a do continue end": "m.lua:1: '=' expected near 'end'; Lua has no continue: use 'goto continue' and a ::continue:: label",
		} {
			m := newWorld(t, vm.Options{}).mod("m")
			m.define("refuse", func(c vm.Call) int { c.Raise("no %d%%", 100); return 0 })
			m.define("crash", func(c vm.Call) int { return []int{}[len(c.Args)] })
			if _, err := m.run(text); err == nil || goLine.ReplaceAllString(err.Error(), ")") != want {
				t.Errorf("%s\n got %v\nwant %s", text, err, want)
			}
		}
	})
}

func TestTracebacksCrossTailCallsAndPcall(t *testing.T) {
	onBoth(t, func(t *testing.T) {
		m := newWorld(t, vm.Options{}).mod("m")
		got := m.must(t, `local function last() error("x") end
		local function tail() return last() end
		local function first() tail() end
		local _, trace = xpcall(function() first() end, debug.traceback)
		return trace`)[0].String()
		want := strings.Join([]string{
			"m.lua:1: x\nstack traceback:", "[engine]: in function 'error'", "m.lua:1: in function <m.lua:1>", "m.lua:3: in function 'first'",
			"m.lua:4: in function <m.lua:4>", "[engine]: in function 'xpcall'", "m.lua:4: in main chunk",
		}, "\n\t")
		if got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	})
}

func TestProxiesPoseAsTables(t *testing.T) {
	onBoth(t, func(t *testing.T) {
		m := newWorld(t, vm.Options{}).mod("m")
		m.Globals.SetString("p", vm.NewUserdata(m.world.NewTable(0, 0)) /* a *vm.Table has a Proxy's methods */)
		m.must(t, `
		assert(type(p) == "table" and #p == 0 and next(p) == nil)
		table.insert(p, 3) table.insert(p, 1, 9) rawset(p, 3, 5) table.insert(p, 1)
		assert(table.remove(p, 2) == 3 and rawget(p, 2) == 5)
		table.sort(p)
		assert(table.concat(p, ",") == "1,5,9" and select(3, unpack(p)) == 9)
		local sum = 0
		for i, v in ipairs(p) do sum = sum + i * v end
		for i, v in pairs(p) do sum = sum + i * v end
		assert(sum == 76)
		assert(getmetatable(p) == false and not pcall(setmetatable, p, {}))`)
	})
}

func TestNothingShowsAddressesOrMapOrder(t *testing.T) {
	run := func() string {
		w := newWorld(t, vm.Options{})
		w.now = 61.5
		w.mod("m").must(t, `
			for name, v in pairs(_G) do print(name, v) end
			for name in pairs(math) do print(name, {}, math.random(100), coroutine.create(print)) end
			print(collectgarbage("count"), os.clock(), os.time(), os.date("%X"))`)
		return w.printed.String()
	}
	if a, b := run(), run(); a != b || !strings.HasSuffix(a, "\t61.5\t61\t00:01:01\n") {
		t.Errorf("first:\n%s\nsecond:\n%s", a, b)
	}
}

func TestDrawingDoesNotShiftSerialNumbers(t *testing.T) {
	drawing := false
	m := newWorld(t, vm.Options{Drawing: &drawing}).mod("m")
	m.must(t, `a, b = {}, {} assert(tostring(a) == "table: 0x00000001")`)
	drawing = true
	m.must(t, `assert(tostring(a) == "table: 0x00000001" and tostring(b) == "table: 0x80000001")`)
	drawing = false
	m.must(t, `assert(tostring({}) == "table: 0x00000002")`)
}

func TestCallDoesNotAllocate(t *testing.T) {
	m := newWorld(t, vm.Options{}).mod("m")
	fn, args := m.must(t, "return function(a) return a, pcall(type, a) end")[0], []vm.Value{vm.True}
	var results []vm.Value
	if n := testing.AllocsPerRun(100, func() { results, _ = m.world.Call(m.Mod, fn, args, results[:0]) }); n != 0 || len(results) != 3 {
		t.Errorf("%v allocations, results %v", n, results)
	}
}

func TestNoArgumentsPanicTheLibrary(t *testing.T) {
	m := newWorld(t, vm.Options{Limits: vm.Limits{Instructions: 50_000}}).mod("m")
	awkward := m.must(t, `return function()
		return nil, 0, -1, 2, 0 / 0, -1 / 0, 2 ^ 63, "", "%", "%5s%d.", { 3, nil, 1 }, next, coroutine.create(next)
	end`)[0]
	functions := m.must(t, `local all = {}
		for _, library in ipairs({ _G, bit, coroutine, debug, math, os, string, table }) do
			for name, fn in pairs(library) do
				if type(fn) == "function" then all[name .. " " .. tostring(fn)] = fn end
			end
		end
		return all`)[0].Table()
	random := rand.New(rand.NewPCG(1, 1))
	for name, fn := range functions.All() {
		for range 300 {
			values, _ := m.world.Call(m.Mod, awkward, nil, nil)
			args := make([]vm.Value, random.IntN(5))
			for i := range args {
				args[i] = values[random.IntN(len(values))]
			}
			if _, err := m.world.Call(m.Mod, fn, args, nil); err != nil && strings.Contains(err.Error(), "internal error") {
				t.Fatalf("%v with %v: %v", name, args, err)
			}
		}
	}
}

// FuzzRun checks that no text reaches a fault in the compiler or the machine.
func FuzzRun(f *testing.F) {
	for _, text := range []string{
		"local a, b = ... for i = 1, 3 do if a or not b then goto x end ::x:: end return { a, b = #'x' .. 1, [2] = -i % 2 ^ 3 }",
		"local function f(...) return select('#', ...), ('%5s%q'):format(f, 1):gsub('.', f) end repeat local x = f until x",
		"for k, v in pairs(string) do pcall(v, k, 2, 3) end for k, v in pairs(table) do pcall(v, { 1 }, 1, 2) end",
		"local co = coroutine.wrap(function(...) xpcall(coroutine.yield, debug.traceback, ...) end) co(1) co() setfenv(1, {})",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		w := newWorld(t, vm.Options{Limits: vm.Limits{Instructions: 100_000}})
		_, err := w.mod("m").run(text)
		if err != nil && strings.Contains(err.Message, "internal error") && !strings.Contains(text, "internal") {
			t.Fatal(err)
		}
	})
}
