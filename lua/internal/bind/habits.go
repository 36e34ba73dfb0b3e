package bind

import (
	"fmt"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/source"
)

const (
	noFiles    = "mods cannot reach files or native code, so keep data in umg.storage, and read the mod's own files with umg.readFile"
	namedImage = `images are named, not loaded: put bat.png under assets, and write image = "bat" or umg.graphics.draw("bat", x, y)`
	namedSound = `sounds are named, not loaded: put boom.wav under assets, and call umg.audio.play("boom")`
	textStyle  = `give umg.graphics.print a style, such as { size = 24, font = "bold", align = "center", wrap = 300 }`
	viewSize   = "call umg.graphics.getDimensions()"
)

// substitutes say what to write for names that people bring from LÖVE and other Luas.
var substitutes = map[string]string{
	"io": noFiles, "dofile": noFiles, "loadfile": noFiles, "ffi": noFiles, "jit": noFiles,
	"table.unpack": "this is Lua 5.1, so call unpack",
	"table.pack":   `this is Lua 5.1, so write { n = select("#", ...), ... }`,

	"love.filesystem": noFiles,
	"love.graphics":   "draw with umg.graphics, in a handler of @draw or drawHud",
	"love.image":      namedImage,
	"love.audio":      namedSound,
	"love.sound":      namedSound,
	"love.keyboard":   `call umg.input.isKeyDown("w"), or make an action with umg.input.define`,
	"love.mouse":      `call umg.input.getMousePosition() or umg.input.isKeyDown("mouse1")`,
	"love.joystick":   `bind a control such as "pad:a" with umg.input.define`,
	"love.window":     "the window is the player's; for its size, " + viewSize,
	"love.event":      "only the player can quit, and events of your own are made with umg.defineEvent",
	"love.physics":    "give entities a hitbox, vx and vy, and make walls solid",

	"love.timer.getDelta": "handlers of @tick and @update are given dt",

	"umg.graphics.newImage":  namedImage,
	"umg.graphics.newQuad":   "call umg.graphics.drawPart",
	"umg.graphics.newFont":   textStyle,
	"umg.graphics.setFont":   textStyle,
	"umg.graphics.printf":    textStyle,
	"umg.graphics.getWidth":  viewSize,
	"umg.graphics.getHeight": viewSize,
	"umg.graphics.clear":     "call umg.graphics.setBackgroundColor",
	"umg.graphics.ellipse":   "draw a circle after umg.graphics.scale(x, y)",
	"umg.audio.newSource":    namedSound,
}

// loveCallbacks are the functions that LÖVE calls, and the events that stand for them.
var loveCallbacks = [][2]string{
	{"load", "@createWorld"}, {"update", "@tick"}, {"draw", "@draw"}, {"quit", "@quit"}, {"resize", "@resize"},
	{"keypressed", "@keypressed"}, {"keyreleased", "@keyreleased"}, {"textinput", "@textinput"},
	{"mousepressed", "@mousepressed"}, {"mousereleased", "@mousereleased"}, {"mousemoved", "@mousemoved"}, {"wheelmoved", "@wheelmoved"},
}

// Substitute returns the cure for a dotted name that mods do not get, ready to
// end an error message, or "" if it knows none.
func Substitute(path string) string {
	if cure := substitutes[path]; cure != "" {
		return "; " + cure
	}
	return ""
}

// substituteFor is Substitute for a field that an object lacked.
func substituteFor(globals *vm.Table, object vm.Value, name string) string {
	if object.Entity() != nil && (name == "destroy" || name == "remove" || name == "kill") {
		return `; try "delete"`
	}
	if object.Table() == globals {
		return Substitute(name)
	}
	for path := range substitutes {
		if table, ok := strings.CutSuffix(path, "."+name); ok && Lookup(globals, table).Equals(object) {
			return Substitute(path)
		}
	}
	return ""
}

// warnOfCallbacks speaks up for functions such as love.draw, which nothing calls.
func (m *Mod) warnOfCallbacks() {
	for _, table := range []string{"love", "umg"} {
		for _, callback := range loveCallbacks {
			path := table + "." + callback[0]
			if fn := Lookup(m.Sandbox.Globals, path).Function(); fn != nil && !fn.IsNative() {
				m.rt.Log.Warn(&sim.Problem{
					Origin:  ecs.Origin{Mod: m.Name, File: fn.Proto.File, Line: fn.Proto.Line},
					Message: fmt.Sprintf("umg never calls %s; write umg.on(%q, function(...) ... end)", path, callback[1]),
				})
			}
		}
	}
}

// warnOfEncoding speaks up for a file whose strings would be printed and drawn wrongly.
func (m *Mod) warnOfEncoding(path, text string) {
	if line := source.NotUTF8(text); line > 0 {
		m.rt.Log.Warn(&sim.Problem{
			Origin:  ecs.Origin{Mod: m.Name, File: m.DisplayPath(path), Line: line},
			Message: `this text is not UTF-8, and may be Windows-1252; save the file with the encoding UTF-8, or write raw bytes like "\xe9"`,
		})
	}
}

// brightest is the most that a part of a colour is taken to be on purpose, to brighten what it tints.
const brightest = 10

// NoticeBytes warns of a colour that was written from 0 to 255. It warns once,
// since the colour may then pass through other mods' lines in every frame.
func (rt *Runtime) NoticeBytes(color draw.Color, where func() ecs.Origin) draw.Color {
	if max(color.R, color.G, color.B, color.A) > brightest && !rt.warnedOfBytes {
		rt.warnedOfBytes = true
		rt.Log.Warn(&sim.Problem{Origin: where(), Message: fmt.Sprintf(
			`the parts of a colour go from 0 to 1, and one is { %g, %g, %g }; divide them by 255, or write it like "#ff8800"`, color.R, color.G, color.B)})
	}
	return color
}
