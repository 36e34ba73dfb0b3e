package vm_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// prelude is what generated programs call. Every value that they see is logged.
const prelude = `
local log = {}
local function show(v)
  local kind = type(v)
  return (kind == "table" or kind == "function") and kind or tostring(v)
end
local function out(...)
  for i = 1, select("#", ...) do log[#log + 1] = show((select(i, ...))) end
  log[#log + 1] = "|"
  return ...
end
local function none() end
local function num(v) return type(v) == "number" and v == v and v > -1e9 and v < 1e9 and v + 0 or 3 end
local function str(v) return show(v):sub(1, 12) end
local function dump(t)
  for i = 0, 56 do if t[i] ~= nil then out(i, t[i]) end end
  return out(t.a, t.b, t.c)
end
local kept, fuel = {}, 300
local function keep(f) kept[#kept + 1] = f return f end
local function tired() fuel = fuel - 1 return fuel < 0 end
local T = { 1, 2, a = 3 }
function T:m(...) return out(self == T, ...) end
local Box = {}
local function box(v) return setmetatable({ held = v }, Box) end
local function held(v) if getmetatable(v) == Box then return rawget(v, "held") end return v end
function Box.__add(a, b) return num(out(held(a))) + num(held(b)) end
function Box.__mod(a, b) return (out(held(b), held(a))) end
function Box.__unm(a) return (out(held(a))) end
function Box.__concat(a, b) return (out(str(held(a)) .. str(held(b)))) end
function Box.__eq(a, b) return out(held(a)) == held(b) end
function Box.__lt(a, b) return out(held(a), held(b)) end
function Box.__index(a, key) return out(held(a), key) end
function Box.__newindex(a, key, v) out(held(a), key, v) end
function Box.__call(a, ...) return out(held(a), ...) end
local pause = coroutine.yield
local function yield(...) if coroutine.running() then return pause(...) end return ... end
local function drive(f, ...)
  local co = coroutine.create(f)
  local function step(n, ok, ...)
    if not ok then return out("failed") end
    out(coroutine.status(co), ...)
    if n < 4 and coroutine.status(co) == "suspended" then return step(n + 1, coroutine.resume(co, n, ...)) end
  end
  return step(0, coroutine.resume(co, ...))
end
G1, G2 = 1, nil
`

// A generator writes small programs that end, and whose results Lua defines.
type generator struct {
	*rand.Rand
	variables []string
	labels    []string // that a goto may jump forward to
	inLoop    bool
	varargs   bool
	names     int
}

func generate(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), variables: []string{"G1", "G2", "p", "q", "r"}, varargs: true}
	return prelude + "local p, q, r = 1, 'two', false\n" +
		"out((pcall(function(...)\n" + g.block(3, 6) + "\nend, 7, nil, 9)))\n" +
		"for i = 1, math.min(#kept, 20) do out((pcall(kept[i], i))) end\n" +
		"out(p, q, r, G1, G2) dump(T)\nreturn table.concat(log, ' ')\n"
}

func (g *generator) pick(options ...string) string { return options[g.IntN(len(options))] }

// fresh names a local, at times with a name that is already in use.
func (g *generator) fresh() string {
	if g.IntN(4) == 0 {
		return g.pick("p", "q", "r", "arg")
	}
	return g.unique("v")
}

func (g *generator) unique(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *generator) variable() string {
	recent := g.variables[max(len(g.variables)-6, 0):]
	return g.pick(g.pick(g.variables...), g.pick(recent...))
}

func (g *generator) list(least, most int, item func() string) []string {
	items := make([]string, least+g.IntN(most-least+1))
	for i := range items {
		items[i] = item()
	}
	return items
}

func commas(items []string) string { return strings.Join(items, ", ") }

func (g *generator) values(depth, least int) string {
	return commas(g.list(least, 3, func() string { return g.value(depth) }))
}

// fill expands a template: V is a value, N a number, L a list that may be
// empty, X a variable and B a block.
func (g *generator) fill(depth int, template string) string {
	var text strings.Builder
	for i, part := range strings.Split(template, "$") {
		if i > 0 {
			text.WriteString(g.part(depth-1, part[0]))
			part = part[1:]
		}
		text.WriteString(part)
	}
	return text.String()
}

func (g *generator) part(depth int, kind byte) string {
	switch kind {
	case 'V':
		return g.value(depth)
	case 'N':
		return g.number(depth)
	case 'L':
		return g.values(depth, 0)
	case 'X':
		return g.variable()
	}
	return g.block(depth, 3)
}

func (g *generator) number(depth int) string {
	if depth <= 0 {
		return g.fill(0, g.pick("0", "1", "2", "-1", "0.1", "2.5", "010", "0x10", "1e3", "num($X)", "num($X)"))
	}
	return g.fill(depth, g.pick("($N + $N)", "($N - $N)", "$N * $N", "num($N / $N)", "num($N % $N)", "(- $N)",
		"($N) ^ 2", "num($V)", "#str($V)", "('3' + $N)", "select('#', $V, $V)"))
}

func (g *generator) value(depth int) string {
	if g.varargs && g.IntN(10) == 0 {
		return g.pick("...", "(...)")
	}
	if depth <= 0 {
		return g.fill(0, g.pick("$X", "$X", "$X", "$X", "nil", "true", "false", "'s'", "$N", "T.a", "T[1]"))
	}
	switch g.IntN(14) {
	case 0:
		return "keep(" + g.function(depth) + ")"
	case 1:
		return "dump" + g.constructor(depth)
	case 2:
		return g.fill(depth, g.pick("(box($V) + $N)", "($N % box($V))", "(-box($V))", "(str($X) .. box($V) .. $N)", "(box($V) == box($V))",
			"(box($V) < box($V))", "(box($V) >= box($V))", "box($V).key", "box($V)[$N]", "box($V)($L)", "yield($L)", "(yield($L))"))
	case 3:
		return g.fill(depth, g.pick("str($V):sub(-3, 9)", "str($V):upper():rep(2, '-'):reverse()", "str($V):byte(1, 3)", "str($V):find('[aeiou]+()')",
			"str($V):match('^(%a?)(.-)(%d*)e?')", "str($V):gsub('%w', out, 2)", "('%5.1f|%-4s|%q'):format(num($V), str($X), str($V))",
			"unpack({ $L }, 1, 3)", "select(-1, 0, $V)", "table.concat({ str($V), $N }, ',')", "tonumber(str($V))"))
	}
	return g.fill(depth, g.pick("$X", "$N", "$V and $V", "$V or $V", "($V and $V or $V)", "$X and $V and $V", "not $V",
		"($V == $V)", "($V ~= $V)", "($N < $N)", "($N >= $N)", "(str($V) .. $N .. str($X))", "(str($V) <= str($V))",
		"out($L)", "(out($L))", "none()", "T:m($L)", "({ $V })[1]", "select(2, 0, $V)"))
}

func (g *generator) constructor(depth int) string {
	var fields []string
	if g.IntN(4) == 0 {
		fields = g.list(47, 51, func() string { return g.pick("1", "2", g.variable()) })
	}
	keys := []string{"a = ", "b = ", "c = ", "[0] = ", "[99] = "}
	for i := range g.IntN(5) {
		fields = append(fields, g.pick("", keys[i])+g.value(depth-1))
	}
	return "{" + commas(fields) + "}"
}

func (g *generator) function(depth int) string {
	inner := &generator{Rand: g.Rand, names: g.names + 1000, varargs: g.IntN(2) == 0}
	parameters := g.list(0, 2, g.fresh)
	inner.variables = append(append(inner.variables, g.variables...), parameters...)
	if inner.varargs {
		parameters = append(parameters, "...")
	}
	return fmt.Sprintf("function(%s) if tired() then return end %s\nreturn %s end",
		commas(parameters), inner.statements(depth-1, 2), inner.values(depth-1, 0))
}

func (g *generator) statements(depth, most int) string {
	return strings.Join(g.list(1, most, func() string { return g.statement(depth) + ";" }), "\n")
}

func (g *generator) block(depth, most int, locals ...string) string {
	outer := g.variables
	g.variables = append(g.variables, locals...)
	defer func() { g.variables = outer }()
	return g.statements(depth, most) + g.fill(0, " out($X, $X);")
}

func (g *generator) statement(depth int) string {
	switch choice := g.IntN(16); {
	case choice < 3:
		names := g.list(1, 3, g.fresh)
		text := "local " + commas(names) + " = " + g.values(min(depth, 2), 1)
		g.variables = append(g.variables, names...)
		return text
	case choice < 7:
		return g.assignment(depth)
	case choice < 9:
		return g.jump()
	case depth <= 0:
		return g.fill(1, "out($L)")
	case choice < 12:
		return g.loop(depth)
	case choice == 12:
		return g.closure(depth)
	}
	return g.fill(depth, g.pick("if $V then $B end", "if $V then $B else $B end", "if false then $B end",
		"if $V then $B elseif $V then $B else $B end", "do $B end"))
}

func (g *generator) assignment(depth int) string {
	var targets []string
	for _, target := range g.list(1, 3, func() string { return g.pick(g.variable(), g.variable(), "T.a", "T.b", "T[1]", "T[7]") }) {
		if !strings.Contains(" "+commas(targets)+",", " "+target+",") {
			targets = append(targets, target)
		}
	}
	return commas(targets) + " = " + g.values(min(depth, 2), 1)
}

func (g *generator) jump() string {
	jumps := []string{"out()", g.pick("out(1)", "out(2)", "out(3)", "error('stop')", "out(yield(4))", "return "+g.values(1, 0))}
	if g.inLoop {
		jumps = append(jumps, "break", "break")
	}
	for _, label := range g.labels {
		jumps = append(jumps, "goto "+label, "goto "+label)
	}
	return g.fill(2, "if $V then ") + g.pick(jumps...) + " end"
}

// closure calls functions in the ways that move a frame or unwind one.
func (g *generator) closure(depth int) string {
	switch g.IntN(8) {
	case 5, 6:
		return "drive(" + g.function(depth) + g.fill(2, ", $V) out(yield($L))")
	case 7:
		return g.fill(2, "box($V).key, T.c = $V, $V")
	case 0:
		return "out((pcall(" + g.function(depth) + g.fill(1, ", $V)))")
	case 1:
		return "out((coroutine.resume(coroutine.create(" + g.function(depth) + g.fill(1, "), $V)))")
	case 2:
		counter := g.variable()
		return fmt.Sprintf("keep(function() %s = num(%[1]s) + 1 out(%[1]s) end)%s", counter, g.pick("", "()"))
	case 3:
		return "do local f = " + g.function(depth) + g.fill(1, " out(f($L)) end")
	}
	name := g.fresh()
	text := "local " + name + " = " + g.function(depth) + " keep(" + name + ")"
	g.variables = append(g.variables, name)
	return text
}

func (g *generator) loop(depth int) string {
	defer func(labels []string, inLoop bool) { g.labels, g.inLoop = labels, inLoop }(g.labels, g.inLoop)
	next, done, i, v := g.unique("next"), g.unique("done"), g.unique("i"), g.fresh()
	start := g.value(1)
	g.labels = append(g.labels, done, next)
	kind := g.IntN(6)
	g.inLoop = g.inLoop || kind < 5
	body := func(locals ...string) string { return g.block(depth-1, 3, locals...) + " ::" + next + "::" }
	var loop string
	switch kind {
	case 0:
		loop = "for " + v + " = " + g.pick("1, 3", "3, 1, -1", "0.3, 0.55, 0.1", "'1', '2'", "1, 0") + " do " + body(v) + " end"
	case 1:
		loop = "for _, " + v + " in " + g.pick("ipairs({ 4, 5, 6 })", "next, { 8 }", "pairs({ a = 1 })", "('ab'):gmatch('.')",
			"coroutine.wrap(function() pause(1, 'x') pause(2, 'y') end)") + " do " + body(v) + " end"
	case 2, 3:
		loop = fmt.Sprintf("while %s < 3 do %[1]s = %[1]s + 1 %s end", i, body())
	case 4:
		loop = fmt.Sprintf("repeat %s = %[1]s + 1 local %s = %[1]s do %[3]s end keep(function() out(%[2]s) end) until %[1]s > 2 or %[2]s == 2", i, v, body(v))
	default:
		loop = fmt.Sprintf("::%s:: %[1]s = %[1]s + 1 local %s = %[1]s do %[3]s end if %[1]s < 3 then goto %[1]s end", i, v, body(v))
	}
	return fmt.Sprintf("do local %s = 0 out(%s) do %s end ::%s:: end", i, start, loop, done)
}
