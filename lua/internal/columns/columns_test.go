package columns_test

import (
	"fmt"
	"runtime"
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
		if loop.Refusal != nil || len(loop.Fallbacks) > 0 || loop.Rows < 4000 {
			t.Errorf("line %d: refusal %v, fallbacks %v, %d rows", loop.Line, loop.Refusal, loop.Fallbacks, loop.Rows)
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

func TestRefusalsNameTheLineAndTheReason(t *testing.T) {
	for statement, reason := range map[string]string{
		"print(ent.x)":                        "calls print",
		"ent.x = math.random()":               "calls math.random",
		"local math = {sin = print}":          "makes a table",
		"local sin = print; sin(1)":           "calls sin",
		"ent:removeComponent('x')":            "calls the method removeComponent",
		"total = total + ent.x":               "assigns to total",
		"group.last = ent":                    "assigns to group.last",
		"if ent.x > 3 then break end":         "can end early",
		"for _ = 1, 2 do ent.x = 1 end":       "another loop",
		"::again:: if dt then goto again end": "jumps back",
		"ent.name = 'e' .. i":                 "joins strings",
		"ent.x = group[i].x":                  "looks up a key",
		"ent.image = 'bat'":                   "writes a string",
		"ent.x = ...":                         "uses ...",
	} {
		g := start(t, t.TempDir(), ticking(1, "", "ent.y = 1\n"+statement), script.Options{})
		loop := g.Script.Loops()[0]
		if loop.File != "test/main.lua" || loop.Line != 5 || loop.Refusal == nil || loop.Refusal.Line != 7 || !strings.Contains(loop.Refusal.Reason, reason) {
			t.Errorf("%s: %v is refused with %v, want line 7 and %q", statement, loop.Origin, loop.Refusal, reason)
		}
	}
}

func TestReasonsAreSafeToPrint(t *testing.T) {
	g := playBothWays(t, t.TempDir(), ticking(20, `local name = ("\27"):rep(900)`, "ent[name] = 1"), 1)
	if reason := g.Script.Loops()[0].Fallbacks[0].Reason; strings.Contains(reason, "\x1b") || len(reason) > 1500 {
		t.Errorf("the reason is %q", reason)
	}
}

func TestOnlyLoopsOverGroupsAreReported(t *testing.T) {
	g := start(t, t.TempDir(), `local function make() return umg.group("x") end
local made, held, list, later = make(), { inner = make() }, { 1, 2 }
exposed = make()
umg.on("@load", function() later = umg.group("y") end)
local function never(parameter)
  for _, e in ipairs(made) do print(e) end
  for e in held.inner do print(e) end
  for _, e in ipairs(exposed) do print(e) end
  for _, e in ipairs(later) do print(e) end
  for e in umg.group("z") do print(e) end
  for _, e in ipairs(list) do print(e) end
  for _, e in ipairs(parameter) do print(e) end
  for word in ("a b"):gmatch("%a") do print(word) end
  local made = list
  for _, e in ipairs(made) do print(e) end
end`, script.Options{})
	var lines []int
	for _, loop := range g.Script.Loops() {
		lines = append(lines, loop.Line)
	}
	if got := fmt.Sprint(lines); got != "[6 7 8 9 10]" {
		t.Errorf("reported lines %s", got)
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
		{"math['s' .. 'in'] = math.random", "ent.y = math.sin(3)", "replaced", 0, 2000},
		{"components.define('hp', { 'number', max = 1500 }) umg.on('@load', function() for e in group do e:addComponent('hp', 0) end end)",
			"ent.hp = i == 1501 and i or 1", "out of range", 1500, 1},
	} {
		loops := playBothWays(t, t.TempDir(), ticking(2000, c.setup, c.body), 1).Script.Loops()
		loop := loops[len(loops)-1]
		if len(loop.Fallbacks) != 1 || !strings.Contains(loop.Fallbacks[0].Reason, c.reason) || loop.Rows != c.compiled || interpretedRows(loop) != c.interpreted {
			t.Errorf("%s: refusal %v, %d rows compiled, fallbacks %v", c.body, loop.Refusal, loop.Rows, loop.Fallbacks)
		}
	}
}

func TestSharingAmongCoresChangesNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	const (
		setup = `group:onRemoved(function(e) print(e.id) end) components.define("to", "entity")
			umg.on("@load", function() for i = 1, #group do group[i].to = group[i % 2 == 0 and i - 1 or #group] end end)`
		costly = "ent.x = ent.x + math.tanh(math.log(i)) + math.tanh(math.exp(-i)) + i ^ dt\n"
	)
	for _, rest := range []string{
		"if i % 97 == 0 then ent:delete() end",
		"if i == 7000 then ent.x = ent.missing + 1 end",
		"if i > 8000 then ent.y = i end",
		"if i > 6000 then ent.x = ent.to.x end",
	} {
		loop := playBothWays(t, t.TempDir(), ticking(10_000, setup, costly+rest), 1).Script.Loops()[0]
		if loop.Rows < 6000 {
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
