package columns_test

import (
	"fmt"
	"runtime"
	"sort"
	"strings"
	"testing"

	"github.com/umg/umg/internal/game/script"
)

func TestWeaponBehavioursRunWhollyCompiled(t *testing.T) {
	g := playBothWays(t, t.TempDir(), readFile(t, "testdata/behaviours.lua"), 8)
	loops := g.Script.Loops()
	if len(loops) != 6 || g.output.Len() > 0 {
		t.Fatalf("%d loops, and the output %q", len(loops), &g.output)
	}
	for _, loop := range loops {
		if len(loop.Fallbacks) > 0 || loop.Rows < 4000 {
			t.Errorf("line %d: fallbacks %v, %d rows", loop.Line, loop.Fallbacks, loop.Rows)
		}
	}
}

// ticking is a mod whose loop starts on line 5 and has its body from line 6.
func ticking(count int, setup, body string) string {
	return fmt.Sprintf(`local group, total = umg.group("x"), 0
for i = 1, %d do umg.spawn({ x = i, y = 0 }) end
%s
umg.on("@tick", function(dt, ...)
for i, ent in ipairs(group) do
%s
end end)`, count, setup, body)
}

// Each of these is a kind of thing that people write, and none may cost more than a few rows.
func TestWhatPeopleWriteIsCompiled(t *testing.T) {
	const setup = `local SPEEDS, NEXT, WELLS, MAP, stats, best, who = { 1, 2, 3 }, { a = "b", b = "a" }, { { x = 1 }, { x = 2 } }, {}, { a = 0, b = 0 }, 1e9 ` +
		`for k = 0, 99 do MAP[k] = { k, -k } end local STATES = { a = function(e) e.y = 1 return "b" end, b = function() end } ` +
		`local function clamp(x, low, high) if x < low then return low, true end return math.min(x, high) end function stats:add(x) self.a = self.a + x end ` +
		`umg.on("@load", function() for k = #group, 1, -1 do group[k].state, group[k].home = k % 3 == 0 and "a" or "b", { x = k, k } end end)`
	for _, body := range []string{
		"local y, low = clamp(clamp(i, 5, 900), 9, 50) ent.y = low and -y or y",
		"local function_ = math.sin ent.y = function_(i) stats:add(ent.y)",
		"ent.y = SPEEDS[i % 3 + 1] + (SPEEDS[i] or 0) + MAP[i % 100][i % 2 + 1] + ent.home.x",
		"if ent.state == 'a' then ent.y = 1 end ent.state = NEXT[ent.state]",
		"ent.state = STATES[ent.state](ent) or ent.state",
		"if math.random() < 0.5 then ent.y = math.random(6) end",
		"total = total + ent.x * dt if i % 2 == 0 then total = total - 1 end ent.y = total",
		"stats[ent.state] = stats[ent.state] + 1",
		"if not who or -ent.x < best then best, who = -ent.x, ent end",
		"if who == nil or ent.x > who.x then who = ent end",
		"best = math.min(best, ent.x) if i == 1999 then break end",
		"if i == 1998 then return end",
		"for k = 1, #WELLS do ent.y = ent.y + WELLS[k].x end for _, well in ipairs(WELLS) do ent.y = ent.y * well.x end",
		"for k = 1, i % 7 do if k == 6 then break end ent.y = ent.y + k end",
		"local n = i % 9 while n > 1 do n = n / 2 end ent.y = n",
	} {
		walks := ticking(2000, setup+` umg.on("@draw", function() print(total, best, who, stats.a, stats.b, math.random()) end)`, body)
		counts := strings.Replace(walks, "for i, ent in ipairs(group) do", "for i = 1, #group do local ent = group[i]", 1)
		for _, source := range []string{walks, counts} {
			g := playBothWays(t, t.TempDir(), source, 3)
			if loops := g.Script.Loops(); len(loops) != 1 || loops[0].Rows < 5600 || strings.Contains(g.output.String(), "main.lua") {
				t.Errorf("%s: %#v, and the output %q", body, loops, &g.output)
			}
		}
	}
}

func TestFallbacksNameTheLineAndTheReason(t *testing.T) {
	for statement, reason := range map[string]string{
		"tostring(ent.x)":                                            "calls tostring",
		"local math = {sin = print}":                                 "makes a table",
		"ent:removeComponent('z')":                                   "calls the method removeComponent",
		"for _ = 1, 99 do ent.x = 1 end":                             "more than 64 rounds",
		"::again:: if i < 0 then goto again end ent.name = 'e' .. i": "joins strings",
		"ent.image = 'bat'":                                          "gives image",
		"ent.x = ... or 1":                                           "uses ...",
		"seen[i + 99] = true":                                        "adds a key",
	} {
		loop := playBothWays(t, t.TempDir(), ticking(100, "local seen = {}", "ent.y = 1\n"+statement), 1).Script.Loops()[0]
		if loop.File != "test/main.lua" || loop.Line != 5 || len(loop.Fallbacks) == 0 || loop.Fallbacks[0].Line != 7 || !strings.Contains(loop.Fallbacks[0].Reason, reason) {
			t.Errorf("%s: %#v, want line 7 and %q", statement, loop, reason)
		}
	}
}

// The budget counts what compiled code costs, tries included, so it shows a loss without a clock.
func TestALoopThatMostlyLeavesIsBilledAsTheInterpreterIs(t *testing.T) {
	for _, every := range []int{1, 2, 3} {
		source := ticking(20_000, "", fmt.Sprintf("ent.y = ent.y + ent.x * dt if i %% %d == 0 then total = #tostring(dt) end", every))
		fits := func(budget int, interpreted bool) bool {
			g := start(t, t.TempDir(), source, script.Options{Instructions: int64(budget), NoColumns: interpreted})
			defer g.Close()
			return g.Step() == nil && g.output.Len() == 0
		}
		const unit = 20_000
		needed := sort.Search(128, func(units int) bool { return fits((units+1)*unit, true) }) + 1
		if !fits(needed*unit*21/20, false) {
			t.Errorf("with one row in %d leaving, it takes more than the interpreter's %d instructions", every, needed*unit)
		}
	}
}

func TestALoopMayYieldAndBeRunAgainMeanwhile(t *testing.T) {
	g := playBothWays(t, t.TempDir(), `local group = umg.group("x")
for i = 1, 3000 do umg.spawn({ x = i }) end
local function walk(pause)
  local sum = 0
  for ent in group do
    ent.x, sum = ent.x + 1, sum + ent.x
    if pause and ent.x % 700 < 1 then ent:delete() print(sum, debug.traceback()) coroutine.yield() end
  end
  print(sum)
end
local waiting = coroutine.wrap(function() while true do walk(true) end end)
umg.on("@tick", function()
  waiting()
  walk(false)
  for i = 1, 40 do group[i * 7]:delete() end
end)`, 12)
	if loop := g.Script.Loops()[0]; loop.Rows < 30_000 {
		t.Errorf("%#v", loop)
	}
}

// Where a loop goes on must not depend on which other loops have met its entity, and how.
func TestAWaitingLoopWhoseEntityMovesAndLeaves(t *testing.T) {
	g := playBothWays(t, t.TempDir(), `local group, held = umg.group("x"), nil
for i = 1, 100 do umg.spawn({ x = i, y = 0 }) end
local resume = coroutine.wrap(function()
  for ent in group do
    if held then print(ent.x) elseif ent.x == 99 then held = ent coroutine.yield() end
  end
end)
local steps = { resume, function() group[5]:delete() group[6]:delete() end, function() held:delete() end, resume, function() print("end") end }
umg.on("@tick", function()
  for ent in group do ent.y = ent.y + 1 end
  table.remove(steps, 1)()
end)`, 5)
	if output := g.output.String(); output != "end\n" {
		t.Errorf("printed %q", output)
	}
}

func TestIntricateBodiesAreBuiltWithinBounds(t *testing.T) {
	var doubling strings.Builder
	doubling.WriteString("local function f0(x) return x + 1 end ")
	for n := 1; n < 8; n++ {
		fmt.Fprintf(&doubling, "local function f%d(x) if x < 0 then for _ = 1, 60 do x = f%d(x) + f%[2]d(-x) end end return x end ", n, n-1)
	}
	for _, c := range [][2]string{
		{doubling.String(), "ent.y = f7(ent.x)"},
		{"", strings.Repeat("if ent.y == ent.x + 1 then goto continue end ent.y = ent.y + 1 if ent.y < 0 then print(i) end ", 1500) + "::continue::"},
	} {
		if loop := playBothWays(t, t.TempDir(), ticking(20, c[0], c[1]), 1).Script.Loops()[0]; loop.Rows+interpretedRows(loop) == 0 {
			t.Errorf("%.40s was not tried", c[1])
		}
	}
}

func TestReasonsAreSafeToPrint(t *testing.T) {
	g := playBothWays(t, t.TempDir(), ticking(20, `local name = ("\27"):rep(900)`, "ent[name] = 1"), 1)
	if reason := g.Script.Loops()[0].Fallbacks[0].Reason; strings.Contains(reason, "\x1b") || len(reason) > 1500 {
		t.Errorf("the reason is %q", reason)
	}
}

func TestTheInterpreterTakesOnlyTheRowsThatNeedIt(t *testing.T) {
	for _, c := range []struct {
		setup, body, reason   string
		compiled, interpreted int
	}{
		{"", "if i % 700 == 0 then ent.fresh = 1 end", "gives fresh", 1998, 2},
		{"local boss umg.on('@load', function() boss = group[900] end)", "ent.x = ent.x + boss.x", "by another name", 1999, 1},
		{"components.project('y', 'z', function(e) return e.y end)", "ent.y = i", "projection", 0, 2000},
		{"math.sin = math.frexp", "ent.y = math.sin(3)", "calls math.sin", 0, 2000},
		{"local function note(e) total = { e } end", "ent.y = i if i % 100 == 0 then note(ent) end", "makes a table", 1980, 20},
		{"components.define('hp', { 'number', max = 1500 }) umg.on('@load', function() for e in group do e:addComponent('hp', 0) end end)",
			"ent.hp = i == 1501 and i or 1", "out of range", 1500, 1},
	} {
		loops := playBothWays(t, t.TempDir(), ticking(2000, c.setup, c.body), 1).Script.Loops()
		loop := loops[len(loops)-1]
		if len(loop.Fallbacks) != 1 || !strings.Contains(loop.Fallbacks[0].Reason, c.reason) || loop.Rows != c.compiled || interpretedRows(loop) != c.interpreted {
			t.Errorf("%s: %d rows compiled, fallbacks %v", c.body, loop.Rows, loop.Fallbacks)
		}
	}
}

func TestSharingAmongCoresChangesNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	const (
		setup = `group:onRemoved(function(e) print(e.id) end) components.define("to", "entity")
			umg.on("@load", function() for i = 1, #group do group[i].to = group[i % 2 == 0 and i - 1 or #group] group[i].state = "a" .. (i % 5 == 0 and i or "") end end)
			local SIDES = { "left", "right" }`
		costly = "ent.x = ent.x + math.tanh(math.log(i)) + math.tanh(math.exp(-i)) + i ^ dt\n"
	)
	for _, rest := range []string{
		"if i % 97 == 0 then ent:delete() end",
		"if i == 7000 then ent.x = ent.missing + 1 end",
		"if i > 8000 then ent.y = i end",
		"if i > 6000 then ent.x = ent.to.x end",
		"total = total + ent.x if ent.x % 7 > (BEST or 0) then BEST, WHO = ent.x % 7, ent end ent.y = total + math.random() + WHO.id",
		"total = total + ent.x if i == 7000 then print(total) end",
		"ent.state = ent.state == 'a' and SIDES[i % 2 + 1] or 'a'",
	} {
		loops := playBothWays(t, t.TempDir(), ticking(10_000, setup, costly+rest), 1).Script.Loops()
		if loop := loops[len(loops)-1]; loop.Rows < 6000 {
			t.Errorf("%s: only %d rows ran compiled: %v", rest, loop.Rows, loop.Fallbacks)
		}
	}
}

func TestLoopsOverOtherThingsAreUntouched(t *testing.T) {
	g := playBothWays(t, t.TempDir(), `local function double(list) for _, item in ipairs(list) do item.x = item.x * 2 end end
local function drain(f) for item in f do item.x = 0 end end
local points = { { x = 1 }, { x = 2 } }
double(points)
print(points[1].x + points[2].x)
print(pcall(double, 5))
for _, f in ipairs({ true, false, {}, 5 }) do print(pcall(drain, f)) end
print(pcall(drain))`, 0)
	if output := g.output.String(); !strings.HasPrefix(output, "6\n") || strings.Count(output, "false\t") != 6 {
		t.Errorf("printed %q", output)
	}
}

func TestReadingLeavesAConstantColumnConstant(t *testing.T) {
	g := playBothWays(t, t.TempDir(), ticking(2000, "", "ent.x = ent.x + ent.y; if ent.x < 0 then ent.y = 1 end"), 2)
	y := g.World.FindComponent("y")
	group, _ := g.World.Group(y)
	for _, table := range group.Tables() {
		if _, constant := table.Column(y.Field("")).Constant(); !constant {
			t.Error("y was spread out")
		}
	}
}

func TestASteadyLoopAllocatesNoMoreForMoreRows(t *testing.T) {
	allocations := func(count int) float64 {
		g := start(t, t.TempDir(), ticking(count, "", "if ent.x > 9 then ent.y = math.sin(ent.x + ent.y) * dt end"), script.Options{})
		return testing.AllocsPerRun(20, func() { _ = g.Step() })
	}
	if few, many := allocations(100), allocations(20_000); many > few {
		t.Errorf("%v allocations a tick for 20,000 rows, and %v for 100", many, few)
	}
}

func TestTheBudgetAllowsABigLoopAndStopsARunaway(t *testing.T) {
	const count, body = 10_000, "ent.y = math.sin(ent.x) * dt + ent.y"
	// The default budget is 100 instructions for each of a million entities. Loading has its own.
	options := script.Options{Instructions: 5 * count}
	g := start(t, t.TempDir(), ticking(count, "", body), options)
	if _ = g.Step(); g.output.Len() > 0 {
		t.Errorf("one pass: %s", &g.output)
	}
	for _, rows := range []int{0, 1, count} {
		runaway := strings.Replace(ticking(rows, "", body+" end"), "for i, ent", "while true do for i, ent", 1)
		g = start(t, t.TempDir(), runaway, options)
		if err := g.Step(); err != nil || !strings.Contains(g.output.String(), "budget") {
			t.Errorf("endless passes over %d rows: %v, %s", rows, err, &g.output)
		}
	}
}

// BenchmarkTick gives the time for a tick of one loop, from tiny groups to huge ones.
func BenchmarkTick(b *testing.B) {
	const body = `local y = ent.y + dt
if y > 2 then y = y - 2 end
ent.y = y
if y > 1 then ent.x = ent.x * 0.99 else ent.x = ent.x + math.sin(ent.x * 8) * dt end`
	for _, count := range []int{0, 1, 2, 4, 16, 1000, 100_000, 1_000_000} {
		for _, interpreted := range []bool{false, true} {
			if interpreted && count > 1000 {
				continue
			}
			b.Run(fmt.Sprintf("rows=%d/interpreted=%t", count, interpreted), func(b *testing.B) {
				g := start(b, b.TempDir(), ticking(count, "", body), script.Options{NoColumns: interpreted, Memory: 4 << 30})
				defer g.Close()
				for b.Loop() {
					_ = g.Step()
				}
			})
		}
	}
}
