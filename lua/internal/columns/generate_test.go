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
		"math.clamp(<number>, <number>, 5)", "math.distance(<number>, <number>)", "(<test> and <number> or <number>)", "(<maybe> or <number>)", "<rare number>"},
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
	"text":   {`"out"`, "ent.team", `"red"`, `"slow"`, "NAME", "ent.state", "ent.kind", "w.mode", "(player and player.team)", "(w.around and w.around.team)"},
	"entity": {"ent", "player", "w.around", "ent.target"},
	"any":    {"<number>", "<test>", "<maybe>", "<text>", "<entity>", "nil", "v", "config", "w", "ent.type", "ent.flag"},
	"test": {"(<number> <order> <number>)", "ent.flag", "(<number> <order> <number>)", "(<own> <order> <steady>)", "(ent.hp > 96)", "(ent.hp < 4)", "w.on", "config.on", "true", "false",
		"(not <any>)", "(<test> and <test>)", "(<test> or <test>)", "(<text> == <text>)", `(ent.team ~= "red")`, "(<any> == <any>)", "(<entity> ~= <entity>)",
		`ent:hasComponent("flag")`, `ent:hasComponent("w")`, "ent:isDeleted()", "(w.around ~= nil and w.around:isDeleted())",
		"umg.exists(<entity>)", "flagged:has(<entity>)", "(<maybe> ~= nil)"},
	"order": {"<", ">", "<=", ">=", "==", "~="},
	"place": {"ent.x", "ent.y", "ent.hp", "ent.w.size", "w.size", "w.spare", "a", "b"},
	"block": {"<statement>", "<statement>", "<statement>\n<statement>", "<statement>\n<statement>\n<statement>"},
	"statement": {"<place> = <number>", "<place> = <number>", "<place> = <number>", "<place>, <place> = <number>, <number>", "ent.x, ent.y = ent.y, ent.x",
		"local a = <number>", "local b, v = <number>, <any>", "v = <any>", "a, b = math.normalize(<number>, <number>)", "w.on = not not <test>", "ent.level = floor(<number>) % 7",
		"if <test> then\n<block>\nend", "if <any> then\n<block>\nelse\n<block>\nend", "if <test> then\n<block>\nelseif <test> then\n<block>\nelse\n<block>\nend",
		"do\n<block>\nend", "if <test> then goto continue end", "do\nif <test> then goto skip end\ndo\n<block>\nend\n::skip::\nend",
		"if <test> and <own> > 3 then ent:delete() end", "if <test> then\n<rare statement>\nend"},
	"rare statement": {"ent.flag = <test>", "ent.flag = false", "ent.bonus = <number>", "ent.heat = <number>", "ent.glow = 5", "ent.odd = 2", "ent.speed = 1",
		"ent.level = <number>", "<place> = <any>", `ent.state = "back"`, "w.mode = <text>", "ent.w = nil", "w.typo = 1", "local ent = w.around or ent\n<statement>",
		"if w.around then w.around.hp = 1 end", "ent:shallowDelete()", "if player then player:delete() end", "local K, math = 3, config\n<place> = K + math.speed"},
}

var (
	placeholder = regexp.MustCompile(`<[a-z ]*[a-z]>`)
	heads       = []string{"for i, ent in ipairs(group) do", "for i, ent in pairs(group) do", "for ent in group do local i = 1"}
)

func expand(random *rand.Rand, text string, depth int) string {
	return placeholder.ReplaceAllStringFunc(text, func(name string) string {
		choices := grammar[strings.Trim(name, "<>")]
		if depth <= 0 && placeholder.MatchString(strings.Join(choices[2:], "")) {
			choices = choices[:2]
		}
		return expand(random, choices[random.IntN(len(choices))], depth-1)
	})
}

func generateLoop(random *rand.Rand, statements, depth int) string {
	return fmt.Sprintf("%s\nlocal w, a, b, v = ent.w, ent.x, 2\ndo\n%sent.hp = ent.hp + floor(sin(a + b) * 9)\nend\n::continue::\nend",
		heads[random.IntN(len(heads))], expand(random, strings.Repeat("<statement>\n", statements), depth))
}
