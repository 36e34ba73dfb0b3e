package vm_test

import (
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/umg/umg/lua/internal/vm"
)

const (
	budget   = "instruction budget exhausted"
	memory   = "out of memory"
	overflow = "stack overflow"
)

// How each runaway ends; "" is without an error.
var endings = map[string]string{
	"coroutine_hoard": memory, "coroutine_hoard_in_sort": "too many coroutines", "format_width": "invalid option",
	"pattern_backtrack": budget, "pattern_long_subject": "", "resume_cycle": "",
	"loop_collectgarbage": budget, "loop_goto": budget, "loop_in_coroutine": budget, "loop_in_gsub": budget,
	"loop_in_pcall": budget, "loop_plain": budget, "loop_slow_instructions": budget, "loop_tail_call": budget,
	"loop_in_comparator": budget, "loop_in_error_handler": budget, "loop_in_metamethod": budget,
	"loop_in_table_move": budget, "loop_in_reader": "string too long", "loop_string_compare": budget,
	"recurse_coroutine": overflow, "recurse_go_callback": overflow, "recurse_index": overflow,
	"recurse_lua": overflow, "recurse_pcall": overflow, "recurse_varargs": overflow, "recurse_mixed": overflow,
	"recurse_error_handler": "error in error handling",
	"source_many_constants": "", "source_long_chain": "statement too long",
	"source_nested_huge": "too many syntax levels", "source_nested_small": "too many syntax levels",
	"string_doubling": "string too long", "string_rep": "string too long", "string_concat_table": "string too long",
	"string_gsub_large": "", "string_hoard": memory, "string_hoard_in_varargs": memory,
	"table_growth": memory, "table_key_churn": budget, "table_sparse_index": "", "table_sparse_many": "",
	"unpack_huge": "too many results",
}

func TestRunawaysEnd(t *testing.T) {
	eachFile(t, "runaway", func(t *testing.T, name, text string) {
		want, known := endings[name]
		limits := vm.Limits{Instructions: 40_000_000, Memory: 256 << 20, Timeout: time.Minute}
		switch {
		case !known:
			t.Fatal("not in the list of endings")
		case want == budget:
			limits.Instructions = 1_000_000
		case want == memory:
			limits.Memory = 32 << 20
			runtime.GC()
		}
		w := newWorld(t, vm.Options{Limits: limits})
		_, err := w.mod(name).run(text)
		if (err == nil) != (want == "") || err != nil && (!strings.Contains(err.Message, want) || err.Line == 0) {
			t.Fatalf("got %.300v, want %q with a line", err, want)
		}
		if _, later := w.mod("next").run("for i = 1, 1000 do end"); (later != nil) != (err != nil && err.Fatal()) {
			t.Errorf("after %v, the next call gave %v", err, later)
		}
	})
}

// caller gives a mod call(fn), which runs fn for another mod and returns its error.
func caller(m, other mod) {
	m.define("call", func(c vm.Call) int {
		if _, err := m.world.Call(other.Mod, c.Arg(1), nil, nil); err != nil {
			return c.Return(vm.String(err.Error()))
		}
		return 0
	})
}

func TestNestedCallsHaveTheirOwnBudget(t *testing.T) {
	onBoth(t, func(t *testing.T) {
		w := newWorld(t, vm.Options{Limits: vm.Limits{Instructions: 100_000}})
		host, guest := w.mod("host"), w.mod("guest")
		caller(host, guest)
		host.must(t, `
		for _ = 1, 5 do assert(call(function() while true do end end):find("host.lua:2: instruction budget")) end
		assert(coroutine.wrap(function() return call(coroutine.yield) end)():find("attempt to yield"))
		local function recurse() failure = call(recurse) or failure end
		recurse()
		assert(failure:find("too many nested"))`)
		_, err := host.run(`for _ = 1, 50 do assert(not call(function() for _ = 1, 10000 do end end)) end`)
		if err == nil || err.Kind != vm.Exhausted || err.Mod != "host" {
			t.Errorf("work done for a caller was not billed to it: %+v", err)
		}
	})
}

func TestTheBudgetIsTheSameEveryTime(t *testing.T) {
	onBoth(t, func(t *testing.T) {
		turns := func() float64 {
			m := newWorld(t, vm.Options{Limits: vm.Limits{Instructions: 200_000}}).mod("m")
			_, _ = m.run(`n = 0 local t = {} while true do n = n + 1 t[tostring({})] = ("x"):rep(n):find("y+") or pcall(error) end`)
			return m.Globals.GetString("n").Float()
		}
		if a, b := turns(), turns(); a != b || a == 0 {
			t.Errorf("stopped after %v turns, then after %v", a, b)
		}
	})
}

func TestAWatchTimesManyCallsAndBlamesTheSlowest(t *testing.T) {
	w := newWorld(t, vm.Options{Limits: vm.Limits{Timeout: 60 * time.Millisecond}})
	slow, quick := w.mod("slow"), w.mod("quick")
	slow.define("nap", func(vm.Call) int { time.Sleep(10 * time.Millisecond); return 0 })
	w.Watch()
	defer w.Unwatch()
	for i := 0; i < 100 && w.Fatal() == nil; i++ {
		_, _ = slow.run("nap() for _ = 1, 5000 do end")
		_, _ = quick.run("for _ = 1, 5000 do end")
	}
	if _, err := quick.run(""); err == nil || err.Kind != vm.TimedOut || err.Mod != "slow" {
		t.Errorf("got %+v", err)
	}
}

func TestMemoryIsBlamedOnItsHolder(t *testing.T) {
	onBoth(t, func(t *testing.T) {
		runtime.GC()
		held := vm.Nil
		w := newWorld(t, vm.Options{
			Limits: vm.Limits{Memory: 16 << 20},
			Roots:  func(visit func(string, vm.Value)) { visit("hoarder", held) },
		})
		busy, hoarder := w.mod("busy"), w.mod("hoarder")
		columns := make([]byte, 64<<20)
		busy.must(t, `local page, t = ("x"):rep(1e6), {} for i = 1, 100 do t[i] = page local _ = page .. i end`)
		runtime.KeepAlive(columns)

		held = hoarder.must(t, `local t = {} for i = 1, 14 do t[i] = ("x"):rep(1e6) end return t`)[0]
		// A census waits for the heap to grow, and Lua is only just past its limit, so a collection could put it off for ever.
		defer debug.SetGCPercent(debug.SetGCPercent(-1))
		_, err := busy.run(`local mine = ("y"):rep(4e6) while true do local _ = mine .. "garbage" end`)
		if err == nil || err.Kind != vm.OutOfMemory || err.Mod != "hoarder" {
			t.Errorf("got %+v", err)
		}
	})
}

func TestAbandonedCoroutinesAreEnded(t *testing.T) {
	before := runtime.NumGoroutine()
	w := newWorld(t, vm.Options{})
	w.mod("m").must(t, `
		local function task()
			local self = {}
			self.step = coroutine.wrap(function() table.foreach({ self }, coroutine.yield) return "alive" end)
			self.step()
			return self
		end
		local function holding(...)
			for _ = 1, 10500 do task() end
			return (...).step()
		end
		assert(holding(task()) == "alive")`)
	w.Close()
	for i := 0; i < 1000 && runtime.NumGoroutine() > before; i++ {
		time.Sleep(time.Millisecond)
	}
	if left := runtime.NumGoroutine() - before; left > 0 {
		t.Errorf("%d goroutines outlive Close", left)
	}
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestTablesTakeProportionateMemory(t *testing.T) {
	for _, c := range []struct {
		build string
		most  int64
	}{
		{`for i = 1, 1000 do local r = {} r.a = 1 t[i] = r end`, 1000 * 1000},
		{`for i = 1, 1000 do t[i] = { [130000] = true } end`, 1000 * 1000},
		{`for i = 1, 1000 do t[i] = { i, i } end`, 1000 * 300},
		{`for i = 160 * 160, 1, -1 do t[i] = true end`, 160 * 160 * 24},
		{`for i = 1, 100000 do t["e" .. i] = true t["e" .. i - 1] = nil end`, 100_000},
		{`for i = 1, 100000 do t[i] = i t[i - 10] = nil end`, 100_000},
		{`local page = ("x"):rep(1e6) for i = 1, 20 do t[i] = (page .. i):sub(-5) end`, 100_000},
	} {
		m := newWorld(t, vm.Options{}).mod("m")
		before := liveBytes()
		m.must(t, "t = {} "+c.build)
		if grown := liveBytes() - before; grown > c.most {
			t.Errorf("%s keeps %d bytes, want at most %d", c.build, grown, c.most)
		}
		runtime.KeepAlive(m)
	}
}
