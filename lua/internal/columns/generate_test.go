package columns_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

// grammar makes loop bodies for testdata/world.lua. A name in angle brackets is
// replaced by one of its choices; near the depth limit, by one of the first two.
var grammar = map[string][]string{
	"number": {"<own>", "<steady>", "<own>", "<local>", "<local>",
		"(<number> + <number>)", "(<number> - <number>)", "(<number> * <number>)", "(<number> + <number> * <number>)",
		"(<number> / 3)", "(<number> % 2.5)", "(- <number>)", "(<number>) ^ 2", "math.abs(<number>) ^ 0.5",
		"<unary>(<number>)", "<binary>(<number>, <number>)", "math.max(<number>, <number>, <number>)",
		"math.clamp(<number>, <number>, 5)", "math.distance(<number>, <number>)", "(<test> and <number> or <number>)", "(<maybe> or <number>)", "<rare number>",
		"<called>", "<called>", "<looked up>", "<looked up>", "<drawn>", "<outer>"},
	"called": {"roll()", "turret:gap(ent)", "clamp(<number>, -3, <number>)", "(addUp(<number>))", "halve(<number>)", "ent:weigh(<number>)",
		"math.min(turret:gap(ent))", "(select(1, <number>))", "assert(<number>)", "<own function>", "<own function>"},
	"looked up": {"TIERS[ent.tier].speed", "BY_STATE[ent.state]", "(TIERS[ent.tier].boost or 0)", "(BY_STATE[<text>] or 7)", "BIG[ent.level].speed",
		"BIG[floor(<number>) % 30][2]", "ent.data.size", "ent.data.style.speed", "#ent.data", "(marked[<entity>] or 0)", "(config.list[<number>] or 1)",
		"(stats[ent.state] or 0)", "(ent.data.count or 1)", "group[i].hp", "group[1].x", "(who and who.hp or 0)", "WELLS[#WELLS - 1].x"},
	"drawn": {"random()", "math.random(6)", "random(<number>, 10)", "love.math.random()"},
	"outer": {"sum", "count", "stats.count", "same.count", "SCRATCH", "turret.shots", "math.min(best, 9)"},
	"rare number": {"(<number> / <number>)", "(<number> % <number>)", "(<number>) ^ (<number>)", "(<number>) ^ 0.5",
		"math.sqrt(<number>)", "math.log(<number>)", "math.log(<number>, 2)", "math.fmod(<number>, 3)", "math.pow(2, <number>)",
		"math.asin(<number>)", "math.exp(<number>)", "math.huge", "<any>", "sly.k", "player.x", "ent.id", "math.min(<number>)",
		"math.distance(ent, w.around or ent)", "math.distance(<any>, <any>)", "math.distance(config.at, ent)", "math.max(math.normalize(<number>, <maybe>, <maybe>))"},
	"own":    {"ent.x", "ent.y", "ent.hp", "ent.w.size", "w.size", "ent.speed", "ent.stats.mass", "ent.level", `ent["x"]`, "ent.glow"},
	"steady": {"dt", "2", "0", "0.5", "-1", "K", "GRAVITY", "config.speed", "config.drag", "config.list[2]", "math.pi", "#group", "#config.list", "umg.getWorldTime()"},
	"local":  {"a", "b", "i"},
	"unary":  {"sin", "floor", "math.sin", "math.cos", "math.abs", "math.ceil", "math.atan", "math.tanh", "math.rad", "math.round", "math.normalize"},
	"binary": {"math.min", "math.max", "math.atan2"},
	"maybe": {"ent.bonus", "ent.w.spare", "ent.absent", "config.absent", "(player and player.x)", "(player and player.w and player.w.size)",
		"(w.around and w.around.hp)", "(w.around and w.around.x)", "(w.around and w.around.w and w.around.w.size)", "(ent.target and ent.target.hp)",
		`ent:getComponent("bonus")`, "(<test> and <number>)"},
	"text": {`"out"`, "ent.team", `"red"`, `"slow"`, "NAME", "ent.state", "ent.kind", "w.mode", "(player and player.team)", "(w.around and w.around.team)",
		"ent.state", "ent.name", "label", "NEXT[ent.state]", "TIERS[ent.tier].name", "BIG[ent.level].name", "type(<any>)", "(w.around and w.around.state)"},
	"entity": {"ent", "player", "w.around", "ent.target", "who"},
	"any":    {"<number>", "<test>", "<maybe>", "<text>", "<entity>", "nil", "v", "config", "w", "ent.type", "ent.flag", "ent.data", "ent.data.style", "TIERS[ent.tier]"},
	"test": {"(<number> <order> <number>)", "ent.flag", "(<number> <order> <number>)", "(<own> <order> <steady>)", "(ent.hp > 96)", "(ent.hp < 4)", "w.on", "config.on", "true", "false",
		"(not <any>)", "(<test> and <test>)", "(<test> or <test>)", "(<text> == <text>)", `(ent.team ~= "red")`, "(<any> == <any>)", "(<entity> ~= <entity>)",
		`ent:hasComponent("flag")`, `ent:hasComponent("w")`, "ent:isDeleted()", "(w.around ~= nil and w.around:isDeleted())",
		"umg.exists(<entity>)", "flagged:has(<entity>)", "(<maybe> ~= nil)", "(random() < 0.3)", "(ent.data.style == TIERS[2])", "found"},
	"order": {"<", ">", "<=", ">=", "==", "~="},
	"place": {"ent.x", "ent.y", "ent.hp", "ent.w.size", "w.size", "w.spare", "a", "b"},
	"block": {"<statement>", "<statement>", "<statement>\n<statement>", "<statement>\n<statement>\n<statement>"},
	"statement": {"<place> = <number>", "<place> = <number>", "<place> = <number>", "<place>, <place> = <number>, <number>", "ent.x, ent.y = ent.y, ent.x",
		"local a = <number>", "local b, v = <number>, <any>", "v = <any>", "a, b = math.normalize(<number>, <number>)", "w.on = not not <test>", "ent.level = floor(<number>) % 7",
		"if <test> then\n<block>\nend", "if <any> then\n<block>\nelse\n<block>\nend", "if <test> then\n<block>\nelseif <test> then\n<block>\nelse\n<block>\nend",
		"do\n<block>\nend", "if <test> then goto continue end", "do\nif <test> then goto skip end\ndo\n<block>\nend\n::skip::\nend",
		"if <test> and <own> > 3 then ent:delete() end", "if <test> then\n<rare statement>\nend",
		"<reduction>", "<reduction>", "<reduction>", "<reduction>", "<state change>", "<state change>", "<inner loop>", "<inner loop>", "a, v = <called>",
		"if <rarely> then\n<block>\n<exit>\nend", "if <rarely> then <ending> end", "if not <rarely> then\n<block>\nelse\n<exit>\nend"},
	"reduction": {"count = count + 1", "sum = sum + <own>", "sum = <number> + sum - <number>", "sum = sum * 0.5 + <number>", "stats.count = stats.count + 1",
		"same.count = same.count - 2", "turret:fire()", "SCRATCH = <number>", "stats[ent.state] = (stats[ent.state] or 0) + 1", "found = true", "found = <test>",
		"best = math.min(best, <number>)", "stats.most = math.max(<number>, stats.most)", "count, sum = sum, count + <number>", "label = <text>", "who = <entity>",
		"do local d = <number>\nif d <order> best then best, who = d, ent end end", "do local d = <own>\nif <test> and (not who or best > d) then who, best = ent, d end end",
		"if who == nil or ent.hp < who.hp then who = ent end", "if count < 9 then\ncount = count + 1\n<statement>\nend", "config = <test> and config or config"},
	"state change": {`ent.state = "back"`, "ent.state = NEXT[ent.state]", "ent.state = STATES[ent.state](ent, dt) or ent.state", "w.mode = <text> or NAME",
		`ent.team = <test> and "red" or "blue"`, "ent.name, ent.state = ent.state, ent.name", "ent.team = <text>"},
	"inner loop": {"for k = 1, 3 do a = a + k end", "for k = 1, #WELLS do b = b + WELLS[k].pull end", "for i = 1, ent.tier do\n<round>\nend",
		"for i = ent.level, 1, -2 do\n<round>\nend", "for i = K, 2 do\n<round>\nend", "for i, well in ipairs(WELLS) do\na = a + well.x\n<round>\nend",
		"for _, i in ipairs(ent.data) do\n<round>\nend", "for key, i in pairs(BY_STATE) do if key == ent.state then\n<round>\nend end",
		"for other in flagged do\nb = b + other.hp\nif <test> then break end\nend", "do local i = ent.level\nwhile i > 0 do\ni = i - 3\n<round>\nend end",
		"do local n = 0\nrepeat n = n + 1\nlocal done = n > 5 or <test>\nuntil done\na = n end"},
	"round":  {"<statement>", "a = a + i", "if <test> then break end\n<statement>", "do if <test> then goto next end\ndo <statement> end\n::next:: end"},
	"rarely": {"(ent.hp > 96)", "(i % 17 == 0)", "(random() < 0.05)", "(ent.hp < 4)"},
	"exit": {"log[#log + 1] = { ent.x }", "print(i, count, sum, random())", "K = K + #log", "umg.spawn({ x = a, ash = true })", "ent.fresh = i",
		"table.insert(WELLS, 1, table.remove(WELLS))", "group[#group].hp = #log", "stats, label = { count = 1, most = 2 }, label .. 1", "turret = setmetatable({ x = i, shots = 0 }, Turret)"},
	"rare statement": {"ent.flag = <test>", "ent.flag = false", "ent.bonus = <number>", "ent.heat = <number>", "ent.glow = 5", "ent.odd = 2", "ent.speed = 1",
		"ent.level = <number>", "<place> = <any>", `ent.state = "back"`, "w.mode = <text>", "ent.w = nil", "w.typo = 1", "local ent = w.around or ent\n<statement>",
		"if w.around then w.around.hp = 1 end", "ent:shallowDelete()", "if player then player:delete() end", "local K, math = 3, config\n<place> = K + math.speed"},
}

var (
	placeholder = regexp.MustCompile(`<[a-z ]*[a-z]>`)
	heads       = []string{"for i, ent in ipairs(group) do", "for i, ent in pairs(group) do", "for ent in group do local i = 1",
		"for i = 1, #group do local ent = group[i]", "local n = #group - 2 for i = 3, n do local ent = group[i]"}
)

// A generator expands the grammar, with some choices of its own.
type generator struct {
	*rand.Rand
	own map[string][]string
}

func (g generator) expand(text string, depth int) string {
	return placeholder.ReplaceAllStringFunc(text, func(name string) string {
		name = strings.Trim(name, "<>")
		choices := append(g.own[name], grammar[name]...)
		if depth <= 0 && len(choices) > 2 && placeholder.MatchString(strings.Join(choices[2:], "")) {
			choices = choices[:2]
		}
		return g.expand(choices[g.IntN(len(choices))], depth-1)
	})
}

func generateLoop(random *rand.Rand, statements, depth int) string {
	g := generator{random, map[string][]string{
		"own function": {"(helper(ent, a, <number>, dt) or 0)", "tally(1)"},
		"ending":       {"break", "return count, i"},
	}}
	return fmt.Sprintf("%s\nlocal w, a, b, v = ent.w, ent.x, 2\ndo\n%sent.hp = ent.hp + floor(sin(a + b) * 9)\nend\n::continue::\nend",
		heads[random.IntN(len(heads))], g.expand(strings.Repeat("<statement>\n", statements), depth))
}

// generateHelper makes the body of a function that the loop may call.
func generateHelper(random *rand.Rand, depth int) string {
	g := generator{random, map[string][]string{
		"own function": {"roll()"},
		"ending":       {"return", "return <number>, <any>"},
	}}
	return g.expand("do\n<statement>\nif <test> then <ending> end\n<statement>\nend\n::continue::\nreturn a", depth)
}
