package lua_test

import (
	"math"
	"testing"
	"time"

	"github.com/umg/umg"
	"github.com/umg/umg/engine/native"
)

// Each tick of a workload does its operation this many times.
const operations = 2000

// Every workload sees N entities in group, and as many like them in tables.
// None of the loops has a form that compiles to columns.
const workloadPrelude = `
local N, count = 2000, 0
components.define("wobble", { size = { "number", default = 1.5 } })
umg.defineEntityType("shot", { speed = 3 })
umg.defineEvent("ping", { "target: entity", "amount: number" })
umg.on("ping", function() end)
umg.defineQuestion("cost", "add", { "target: entity" })
umg.answer("cost", function() return 1.5 end)
umg.answer("cost", function() return 2.5 end)
local group, tables, entities = umg.group("px"), {}, {}
for i = 1, N do
  tables[i] = { px = 0.5, py = 0.5, dx = 1.5, dy = 2.5, wobble = { size = 1.5 } }
  entities[i] = umg.spawn(tables[i])
end
local function move(list)
  for i = 1, N do local e = list[i]; e.px = e.px + e.dx * 0.1; e.py = e.py + e.dy * 0.1 end
end
local function swell(list)
  for i = 1, N do local w = list[i].wobble; w.size = w.size + 0.1 end
end
local function walk(list) for _ in ipairs(list) do count = count + 1 end end
local function ping() end
local function each(fn) return function() for i = 1, N do fn(entities[i]) end end end
local function tick(fn, list) umg.on("@tick", function() fn(list) end) end
`

// BenchmarkInterpreted times what mods do to entities outside column loops, by
// turns with the nearest thing in plain Lua.
func BenchmarkInterpreted(b *testing.B) {
	for _, w := range []struct{ name, engine, plain string }{
		{"fields", `tick(move, entities)`, `tick(move, tables)`},
		{"record", `tick(swell, entities)`, `tick(swell, tables)`},
		{"ipairs", `tick(walk, group)`, `tick(walk, tables)`},
		{"for_in", `tick(function() for _ in group do count = count + 1 end end)`, `tick(walk, tables)`},
		{"method", `tick(each(function(e) e:isDeleted() end))`, `tick(each(function(e) ping(e) end))`},
		{"call", `tick(each(function(e) umg.call("ping", e, 1) end))`, `tick(each(function(e) ping(e, 1) end))`},
		{"absent", `tick(each(function(e) return e.speed end))`, `tick(each(function(e) return tables.speed end))`},
		{"ask", `tick(each(function(e) umg.ask("cost", e) end))`, `tick(each(function(e) ping(e) ping(e) end))`},
		{"function", `tick(each(function(e) umg.exists(e) end))`, `tick(each(function(e) ping(e) end))`},
		{"native", `tick(each(function(e) probe.cast(1, 2, 3, 4) end))`, `tick(each(function(e) ping(1, 2, 3, 4) end))`},
		{"native_options", `local o = { with = "solid" } tick(each(function(e) probe.cast(1, 2, 3, 4, o) end))`, `tick(each(function(e) ping(1, 2, 3, 4, e) end))`},
		{"spawn", `tick(each(function() umg.spawn("shot", { a = 1, b = 2 }):delete() end))`, `tick(each(function() ping({ a = 1, b = 2 }) end))`},
		{"dispatch", `for _ = 1, N do umg.on("@tick", ping) end`, `tick(each(ping))`},
	} {
		b.Run(w.name, func(b *testing.B) {
			engine, plain := timer(b, w.engine), timer(b, w.plain)
			best, bestPlain := math.Inf(1), math.Inf(1)
			b.ReportAllocs()
			for b.Loop() {
				best, bestPlain = min(best, engine()), min(bestPlain, plain())
			}
			b.ReportMetric(best/operations, "ns/op")
			b.ReportMetric(best/bestPlain, "x-plain-Lua")
		})
	}
}

// timer loads a workload, and returns a function that times one tick in nanoseconds.
func timer(b *testing.B, workload string) func() float64 {
	path := writeMod(b, b.TempDir(), "workload", `{ native: ["probe"] }`, workloadPrelude+workload)
	game, err := umg.New(umg.Config{Mods: []string{path}, Modules: []native.Module{probe}})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { game.Close() })
	return func() float64 {
		start := time.Now()
		if err := game.Step(); err != nil || len(game.Errors()) > 0 {
			b.Fatal(err, game.Errors())
		}
		return float64(time.Since(start))
	}
}
