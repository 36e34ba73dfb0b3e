package host_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

// A grammar maps each symbol to its forms, in which <symbol> stands for any of that symbol's
// and <1-5> for a number in that range. The first form of each leads nowhere.
type grammar map[string][]string

var symbolPattern = regexp.MustCompile(`<([a-z]+|\d+-\d+)>`)

func (g grammar) expand(r *rand.Rand, text string, depth int) string {
	return symbolPattern.ReplaceAllStringFunc(text, func(symbol string) string {
		var low, high int
		if _, err := fmt.Sscanf(symbol, "<%d-%d>", &low, &high); err == nil {
			return fmt.Sprint(low + r.IntN(high-low+1))
		}
		forms := g[strings.Trim(symbol, "<>")]
		if depth <= 0 {
			return g.expand(r, forms[0], 0)
		}
		return g.expand(r, forms[r.IntN(len(forms))], depth-1)
	})
}

// scripted builds on testdata/scripted/prelude.lua. Y waits, and so do the metamethods of a box.
var scripted = grammar{
	"value": {
		"Y(<1-9>)", "a", "b", "gold", "<1-9>", "bump()", "math.random(9)", "select('#', ...)",
		"(<value> + <value>)", "N(<value> * <value>)", "Y(<value>)", "sum(<value>, <value>, ...)", "sum(Y(<value>, <value>))",
		"(function(p, q, ...) return sum(p, q, <value>) end)(<value>, 2)", "tail(<value>)",
		"(<value> > <value> and <value> or <value>)", "#(<value> .. 'x' .. <value> .. <value>)",
		"size({ <value>, <value>, <value> })", "size({ p = <value>, q = <value> })", "size({ <value>, [<value> .. 'k'] = <value>, <value>, Y(1, 2) })",
		"box(<value>).absent", "box(<value>)[<value>]", "box(<value>):plus(<value>)", "(box(<value>) + <value>)", "(-box(<value>))", "box(<value>)(<value>)",
		"#(<value> .. box(<value>) .. box(<value>) .. <value>)", "(box(<value>) < box(<value>) and 1 or <value>)",
		"(box(<value>) <= box(<value>) and <value> or 2)", "(box(<value>) ~= box(<value>) and 3 or 4)",
		"select(2, pcall(sum, <value>, <value>))", "select(2, pcall(function(x) error({ Y(x) }) end, <value>))[1]",
		"select(2, xpcall(function() error(Y(b), 0) end, function(e) return N(e) + a end))", "(function(...) return <value> + a end)(<value>, <value>)",
		"('%d'):format(N(<value>)):len()",
	},
	"step": {
		"a = N(a + <value>)", "note(<value>, a, b)", "a, b = N(<value>), N(a)", "gold = N(gold + <value>)", "total = N(<value>) + total",
		"do local a, c = N(<value>), 0 closures[#closures + 1] = function() c = c + a b = N(b + c) return b end <step> note(c) end",
		"for i = 1, <1-3> do <step> note(i) end", "for i = 2, 1, -Y(1) do <step> b = N(b + i) end",
		"for i, v in ipairs({ 4, 5 }) do <step> note(i, v) end", "for k, v in pairs({ p = 1, q = 2, 7 }) do <step> note(k, v) end",
		"for i in range(2) do <step> note(i) end", "for w in ('ab cd'):gmatch('%a+') do <step> note(w) end",
		"for name in hero:components() do Y() note(name) end", "for i in mobs:ipairs() do Y() if i > 2 then break end end",
		"do local left = 4 for ent in mobs do ent.age = ent.age + Y(1) left = left - 1 if left == 0 then break end end end",
		"if <value> > 4 then <step> else <step> end", "do local n = 0 repeat local m = Y(1) n = n + m until Y(n) > m end",
		"do local n = 0 while Y(n) < 2 do n = n + 1 if n == 1 then goto continue end <step> ::continue:: end end",
		"do local x, y = box(1), box(2) x.p, y[<value>], seen.z = <value>, <value>, 3 note(x.x, y.x) end",
		"note(pcall(function(...) <step> <step> error('stop', 0) end, <value>))", "do <step> <step> end",
	},
	"body": {"function(...) local a, b = <1-9>, <1-9> <step> <step> <step> note('done', a, b) end"},
	"action": {
		"umg.call('game:ping', gold)", "umg.call('game:ping')", "umg.call('game:ping', bag)",
		"handles[#handles + 1] = umg.task(<body>)", "umg.task(<body>)", "umg.task(any(mobs) or hero, <body>)", "coroutines[#coroutines + 1] = coroutine.create(<body>)",
		"local f = any(closures) note(f and f())", "take(closures)", "local h = take(handles) if h then h:cancel() end",
		"local f, g = counter(<1-9>) closures[#closures + 1] = f umg.after(<1-30> / 60, 'game:call', function() note(f(), g()) end)",
		"local n = 0 handles[#handles + 1] = umg.on('game:ping', <0-2>, function() n = n + 1 note('heard', n) end)",
		"local n = gold handles[#handles + 1] = umg.answer('game:worth', function() return n end)", "note(umg.ask('game:worth'))",
		"local at = gold handles[#handles + 1] = mobs:onAdded(function(ent) ent.age = ent.age + at end)",
		"local at = gold handles[#handles + 1] = umg.on('game:touch', { with = { 'mob' } }, function(ent) note(ent.age, at) end)", "umg.call('game:touch', any(mobs))",
		"umg.spawn('game:mob', { act = (counter(2)) })", "umg.spawn('game:mob')", "local m = any(mobs) if m then m:delete() end",
		"local m = any(mobs) if m then m:clone() note(m.age, m.act and m.act()) end", "local m = any(mobs) if m then m.mob = nil end",
		"local p = unique() components.project('mob', 'rank' .. p % 3, function() return { p } end, { priority = p })", "local m = any(mobs) note(m and m.rank1 and m.rank1[1])",
		"local name = 'stat' .. unique() components.define(name, { n = { 'number', default = tick } }) hero[name] = {}",
		"local kind = umg.defineEntityType('late' .. unique(), { mob = true, age = tick, init = function(ent) ent.age = bump() end }) closures[#closures + 1] = function() return kind().age end",
		"local name = 'game:late' .. unique() umg.defineEvent(name) umg.on(name, note) umg.after(0.2, name, 'late')",
		"table.insert(bag, 1, math.random(9))", "take(bag)", "bag['k' .. math.random(4)] = math.random(2) == 1 and tick or nil", "bag.kind = not bag.kind and 'sack' or nil",
		"seen[math.random(20)] = math.random(2) == 1 and tick or nil", "note(size(bag), size(seen))", "chosen = any(upgrades)", "chosen.level = chosen.level + 1",
		"table.insert(upgrades, take(upgrades))", "note(tostring(any(upgrades)), tostring(any(closures)), {})", "weak[any(upgrades)] = tick",
		"note(dice:random(9), steps(), words(), bump())", "gem.carats = tick cuts[#cuts + 1] = tick", "note(require('lib.lazy').next())",
	},
	"shot":   {"<homing> <pierce> <pool> <blast> <frail> <push> <brief>"},
	"homing": {"", "homing = { turnRate = <2-10> },"}, "pierce": {"", "pierce = <2-6>,"}, "pool": {"", "pool = <3-12>,"},
	"blast": {"", "", "explosive = { radius = <20-70>, damage = <2-20> },"}, "frail": {"", "health = <1-20>,"},
	"push": {"", "knockback = <5-60>,"}, "brief": {"", "", "lifetime = <3-15> / 10,"},
	"trait": {
		"", "team = 'red',", "team = 'blue',", "vx = <0-80> - 40, vy = <0-80> - 40,", "invulnerability = { duration = 0.2 },", "contactDamage = { damage = 3, interval = 0.2 },",
	},
	"fighter": {
		"{ x = math.random(-150, 150), y = math.random(-150, 150), health = <20-200>, hitbox = { radius = <6-16> }, <trait> <blast> <brief> " +
			"weapon = { projectileType = 'game:shot<1-3>', trigger = true, aim = <0-6>, speed = <60-400>, fireRateMs = <60-400>, count = <1-3>, spread = 1, damage = <1-8> } }",
	},
	"war": {
		"umg.spawn(<fighter>)", "if shot then shot:clone().vx = 30 end", "if shooter then shooter:clone().x = math.random(-150, 150) end",
		"if shooter then combat.damage(shooter, 1000) end", "if shot then combat.clearVictims(shot) end", "if shot and shooter then shot.projectile.owner = shooter end",
		"if shooter then combat.explode({ x = shooter.x, y = shooter.y, radius = 50, damage = 5, owner = shooter }) end",
		"if shooter then umg.spawn({ x = shooter.x, y = shooter.y, damageZone = { radius = 50, damage = 2, interval = 0.2, duration = 1, owner = shooter } }) end",
		"if shooter then seen.shield = umg.spawn({ x = shooter.x + 20, y = shooter.y, attachedTo = shooter, health = 10, lifetime = 0.2, hitbox = { radius = 5 } }) end",
		"seen.shot = shot",
	},
}

// generateGame returns what follows the prelude.
func generateGame(r *rand.Rand) string {
	const depth = 6
	lines := []string{"umg.defineEvent('game:touch')", "local tick, unique = 0, counter(1)"}
	every := func(action string) {
		lines = append(lines, "umg.on('@tick', function() if tick % <3-17> == 0 then "+action+" end end)")
	}
	// The files run at each load, so their own task must wait before it prints.
	lines = append(lines, "umg.on('@tick', function() tick = tick + 1 end)", "umg.task(function() umg.wait(); (<body>)() end)")
	every("umg.call('game:ping', tick)")
	for range 14 {
		every("<action>")
	}
	if r.IntN(2) == 0 {
		for i := range 3 {
			lines = append(lines, fmt.Sprintf("umg.defineEntityType('game:shot%d', { projectile = {}, effectiveRange = { base = <200-900> }, <shot> })", i+1))
		}
		lines = append(lines, "umg.on('damaged', function() gold = gold + 1 end)",
			"umg.on('@createWorld', function() umg.spawn({ x = 0, y = 0, solid = true, hitbox = { w = 10, h = 80 } }) "+strings.Repeat("umg.spawn(<fighter>) ", 5)+"end)")
		for range 5 {
			every("local shot, shooter = any(shots), any(shooters) <war>")
		}
	}
	return scripted.expand(r, strings.Join(lines, "\n"), depth)
}
