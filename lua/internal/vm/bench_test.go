package vm_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/umg/umg/lua/internal/vm"
)

// hostless stands in for the engine, with entities as plain tables.
const hostless = `local members, handlers = {}, {}
	umg = {
		group = function() return members end,
		spawn = function(ent) members[#members + 1] = ent end,
		on = function(event, handler) handlers[event] = handler end,
	}
	return function()
		if handlers["@createWorld"] then handlers["@createWorld"]() end
		return function() handlers["@tick"](1 / 60) end
	end`

// repeat times a function that takes no arguments.
func (m mod) repeat(b *testing.B, fn vm.Value) {
	b.ReportAllocs()
	for b.Loop() {
		if _, err := m.world.Call(m.Mod, fn, nil, nil); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkPlain plays ticks of the workloads of ordinary Lua on the machine alone, for profiling.
func BenchmarkPlain(b *testing.B) {
	paths, _ := filepath.Glob("../../../bench/plain/*.lua")
	for _, path := range paths {
		b.Run(strings.TrimSuffix(filepath.Base(path), ".lua"), func(b *testing.B) {
			text, err := os.ReadFile(path)
			if err != nil {
				b.Fatal(err)
			}
			m := newWorld(b, vm.Options{}).mod("m")
			m.Globals.SetString("start", m.must(b, hostless)[0])
			m.must(b, string(text))
			m.repeat(b, m.must(b, "return start()")[0])
		})
	}
}

func BenchmarkResumeAndYield(b *testing.B) {
	const switches = 1000
	m := newWorld(b, vm.Options{}).mod("m")
	m.repeat(b, m.must(b, `local co = coroutine.create(function() while true do coroutine.yield() end end)
		return function() for _ = 1, 1000 do coroutine.resume(co) end end`)[0])
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/switches, "ns/switch")
}

func BenchmarkSuspendedCoroutine(b *testing.B) {
	const count = 10_000
	for b.Loop() {
		m := newWorld(b, vm.Options{}).mod("m")
		before := liveBytes()
		m.must(b, `local function wait(ticks) for _ = 1, ticks do coroutine.yield() end end
			local function script() while true do wait(5) end end
			all = {}
			for i = 1, 10000 do all[i] = coroutine.create(script) coroutine.resume(all[i]) end`)
		b.ReportMetric(float64(liveBytes()-before)/count, "bytes/coroutine")
		runtime.KeepAlive(m)
	}
}

func BenchmarkCall(b *testing.B) {
	m := newWorld(b, vm.Options{}).mod("m")
	m.repeat(b, m.must(b, "return function() end")[0])
}
