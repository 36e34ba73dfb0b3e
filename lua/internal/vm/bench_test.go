package vm_test

import (
	"math"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/vm"
)

// BenchmarkGuards runs each workload here and on stock gopher-lua by turns, and
// reports how much longer the best run takes here. Runs are short, so that the
// best is one that nothing interrupted.
func BenchmarkGuards(b *testing.B) {
	for _, w := range []struct{ name, text string }{
		{"loop", `local x = 0 for i = 1, 10000 do x = x + i * 0.5 end return x`},
		{"calls", `local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end return fib(17)`},
		{"fields", `local p = { x = 0, y = 0, vx = 1, vy = 2 }
			for _ = 1, 2000 do p.x = p.x + p.vx * 0.5 p.y = p.y + p.vy * 0.5 end return p.x + p.y`},
		{"lists", `local t, sum = {}, 0
			for i = 1, 1000 do t[#t + 1] = i end
			for _ = 1, 3 do for i = 2, #t do t[i] = t[i] - t[i - 1] end end
			for _, v in ipairs(t) do sum = sum + v end return sum`},
		{"strings", `local n = 0
			for i = 1, 200 do local s = "unit " .. i .. ":" .. ("%03d"):format(i) n = n + #s:match("%d+:") + #s:upper() end return n`},
		{"game", `local Unit = {} Unit.__index = Unit
			function Unit:step(dt)
				self.x = self.x + math.cos(self.angle) * dt
				if self.x > 2 then self.hp = math.max(self.hp - 1, 0) end
			end
			local units, kinds, total = {}, {}, 0
			for i = 1, 50 do table.insert(units, setmetatable({ x = 0, angle = i, hp = 100, kind = "k" .. i % 7 }, Unit)) end
			for _ = 1, 20 do
				for _, u in ipairs(units) do u:step(0.25) kinds[u.kind] = (kinds[u.kind] or 0) + u.hp end
				for _, hp in pairs(kinds) do total = total + hp end
			end return total`},
	} {
		b.Run(w.name, func(b *testing.B) { compareWithStock(b, w.text) })
	}
}

func compareWithStock(b *testing.B, text string) {
	m := newWorld(b, vm.Options{}).mod("m")
	ours := m.must(b, "return function() "+text+" end")[0]
	L := lua.NewState()
	defer L.Close()
	stock, err := L.LoadString(text)
	if err != nil {
		b.Fatal(err)
	}
	best, bestStock := math.Inf(1), math.Inf(1)
	for b.Loop() {
		start := time.Now()
		results, err := m.world.Call(m.Sandbox, ours, nil, nil)
		middle := time.Now()
		L.Push(stock)
		L.Call(0, 1)
		best, bestStock = min(best, middle.Sub(start).Seconds()), min(bestStock, time.Since(middle).Seconds())
		if err != nil || results[0] != L.Get(-1) {
			b.Fatalf("got %v, %v; stock gives %v", results, err, L.Get(-1))
		}
		L.Pop(1)
	}
	b.ReportMetric(best*1e9, "ns/op")
	b.ReportMetric(100*(best/bestStock-1), "%-over-stock")
}

func BenchmarkCall(b *testing.B) {
	m := newWorld(b, vm.Options{}).mod("m")
	fn, args := m.must(b, "return function(a) end")[0], []lua.LValue{lua.LTrue}
	for b.Loop() {
		if _, err := m.world.Call(m.Sandbox, fn, args, nil); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkNewSandbox(b *testing.B) {
	for b.Loop() {
		vm.New(vm.Options{}).NewSandbox("m", nil)
	}
}
