package media

import (
	"image"
	"math"
	"slices"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

const (
	modeParam      = `mode: "fill"|"line"`
	placementParam = "x: number?, y: number?, rot: number?, scaleX: number?, scaleY: number?"
	colorParams    = "red: number|string|number[], green: number?, blue: number?, alpha: number?"
	maxPoints      = 10_000
)

var shapeLibrary = bind.Library{
	Title: "Drawing",
	Doc: "These draw during `@draw` and the events that it calls. Each handler starts with the colour and transform of " +
		"whatever called it, and leaves no change to them behind.",
	Funcs: []bind.Func{
		{Name: "umg.graphics.rectangle", Params: modeParam + ", x: number, y: number, width: number, height: number, radius: number?",
			Doc: "Draws a rectangle from its top left corner. A radius rounds the corners.",
			Go: drawing(func(c bind.Call, canvas *draw.Canvas) {
				canvas.RoundRect(modeArg(c), c.Number(2), c.Number(3), c.Number(4), c.Number(5), c.Number(6))
			})},
		{Name: "umg.graphics.circle", Params: modeParam + ", x: number, y: number, radius: number", Doc: "Draws a circle round its centre.",
			Go: drawing(func(c bind.Call, canvas *draw.Canvas) {
				canvas.Circle(modeArg(c), c.Number(2), c.Number(3), c.Number(4))
			})},
		{Name: "umg.graphics.arc", Params: modeParam + ", x: number, y: number, radius: number, from: number, to: number",
			Doc: "Draws a slice of a disc, or as a line the curve alone, between two angles.",
			Go: drawing(func(c bind.Call, canvas *draw.Canvas) {
				canvas.Arc(modeArg(c), c.Number(2), c.Number(3), c.Number(4), c.Number(5), c.Number(6))
			})},
		{Name: "umg.graphics.line", Params: "...: number|number[]", Doc: "Draws lines through x, y, x, y..., given as arguments or as one list.",
			Go: drawing(func(c bind.Call, canvas *draw.Canvas) { canvas.Line(pointsArg(c, 1, 2)...) })},
		{Name: "umg.graphics.polygon", Params: modeParam + ", ...: number|number[]",
			Doc: "Draws a shape from its corners, given as for `line`. It may be concave, but its sides should not cross.",
			Go:  drawing(func(c bind.Call, canvas *draw.Canvas) { canvas.Polygon(modeArg(c), pointsArg(c, 2, 3)...) })},
		{Name: "umg.graphics.draw", Params: "image: string, " + placementParam, Doc: "Draws an image with its centre at x, y.",
			Go: drawing(func(c bind.Call, canvas *draw.Canvas) { stamp(c, canvas, canvas.Sprite(imageArg(c, 1)), 2) })},
		{Name: "umg.graphics.drawPart", Params: "image: string, left: integer, top: integer, width: integer, height: integer, " + placementParam,
			Doc: "Draws a rectangle of an image's pixels, such as one frame of a sprite sheet, with its centre at x, y.",
			Go:  drawing(drawPart)},
		{Name: "umg.graphics.getImageSize", Params: "image: string", Returns: "integer, integer", Doc: "Returns an image's width and height.",
			Go: func(c bind.Call) int {
				width, height := imageArg(c, 1).Size()
				return c.ReturnNumbers(float64(width), float64(height))
			}},
	},
}

var penLibrary = bind.Library{
	Title: "Colours and transforms",
	Doc:   "A colour is `{ red, green, blue, alpha }`, each from 0 to 1 with alpha optional, or a string such as `\"#ff8800\"` or `\"orange\"`.",
	Funcs: append([]bind.Func{
		{Name: "umg.graphics.setColor", Params: colorParams, Doc: "Sets the colour of shapes and text, and the tint of images.",
			Go: drawing(func(c bind.Call, canvas *draw.Canvas) { canvas.SetColor(colorArg(c)) })},
		{Name: "umg.graphics.getColor", Returns: "number, number, number, number", Doc: "Returns the colour's red, green, blue and alpha.",
			Go: func(c bind.Call) int {
				color := draw.White
				if canvas := c.Stage.Canvas; canvas != nil {
					color = canvas.Color()
				}
				return returnColor(c, color)
			}},
		{Name: "umg.graphics.setBackgroundColor", Params: colorParams, Doc: "Sets the colour behind everything. It can be called at any time, and is not saved.",
			Go: func(c bind.Call) int {
				c.Stage.Background = colorArg(c)
				return 0
			}},
		{Name: "umg.graphics.setLineWidth", Params: "width: number", Doc: "Sets the width of lines and outlines. The default is 1.",
			Go: drawing(func(c bind.Call, canvas *draw.Canvas) { canvas.SetLineWidth(c.Number(1)) })},
		{Name: "umg.graphics.parseColor", Params: "color: string|number[]", Returns: "number, number, number, number", Doc: "Returns a colour's red, green, blue and alpha.",
			Go: func(c bind.Call) int { return returnColor(c, colorArg(c)) }},
		{Name: "umg.graphics.setBlendMode", Params: `mode: "alpha"|"add"|"subtract"|"multiply"|"lighten"|"darken"|"screen"|"replace"|"erase", alphaMode: string?`,
			Doc: "Chooses how what is drawn meets what is behind it. LÖVE's `alphaMode` is not needed, and is ignored.",
			Go: drawing(func(c bind.Call, canvas *draw.Canvas) {
				canvas.SetBlend(draw.Blend(choice(c, "mode", c.Arg(1), draw.BlendNames...)))
			})},
		{Name: "umg.graphics.getBlendMode", Returns: "string", Doc: "Returns the blend mode.",
			Go: func(c bind.Call) int {
				blend := draw.Alpha
				if canvas := c.Stage.Canvas; canvas != nil {
					blend = canvas.Blend()
				}
				return c.Return(vm.String(draw.BlendNames[blend]))
			}},
		{Name: "umg.graphics.setFilter", Params: `filter: "nearest"|"linear"`, Doc: "Chooses whether magnified images keep square pixels, as they do by default, or are blended.",
			Go: drawing(func(c bind.Call, canvas *draw.Canvas) {
				canvas.SetSmooth(choice(c, "filter", c.Arg(1), "nearest", "linear") == 1)
			})},
		{Name: "umg.graphics.push", Doc: "Saves the transform, colour, line width, blend mode, filter and scissor.",
			Go: drawing(func(c bind.Call, canvas *draw.Canvas) { c.Check(canvas.Push()) })},
		{Name: "umg.graphics.pop", Doc: "Restores what the last `push` saved.",
			Go: drawing(func(c bind.Call, canvas *draw.Canvas) { c.Check(canvas.Pop()) })},
		{Name: "umg.graphics.origin", Doc: "Returns to the view's own coordinates, with 0, 0 at the top left.",
			Go: drawing(func(_ bind.Call, canvas *draw.Canvas) { canvas.Origin() })},
		{Name: "umg.graphics.translate", Params: "x: number, y: number", Doc: "Moves the origin.",
			Go: drawing(func(c bind.Call, canvas *draw.Canvas) { canvas.Translate(c.Number(1), c.Number(2)) })},
		{Name: "umg.graphics.rotate", Params: "radians: number", Doc: "Turns clockwise about the origin.",
			Go: drawing(func(c bind.Call, canvas *draw.Canvas) { canvas.Rotate(c.Number(1)) })},
		{Name: "umg.graphics.scale", Params: "x: number, y: number?", Doc: "Magnifies about the origin.",
			Go: drawing(func(c bind.Call, canvas *draw.Canvas) {
				canvas.Scale(c.Number(1), bind.NumberOr(c.Arg(2), c.Number(1)))
			})},
	}, scissorFuncs...),
}

const outsideFrame = "nothing is drawn outside a frame; draw in @draw, drawEntity or drawHud, or inside renderTo"

// drawing makes a function that needs the canvas. Outside a frame it only warns,
// so that a test can call a drawing event.
func drawing(run func(bind.Call, *draw.Canvas)) func(bind.Call) int {
	return func(c bind.Call) int {
		canvas := c.Stage.Canvas
		if canvas == nil {
			c.Log.Warn(&sim.Problem{Origin: c.Origin(), Message: outsideFrame})
			return 0
		}
		run(c, canvas)
		c.Check(canvas.Err())
		return 0
	}
}

// choice returns the position of a word among those allowed; nil gives the first.
func choice(c bind.Call, name string, v vm.Value, allowed ...string) int {
	word, given := v.AsString()
	for i := range allowed {
		if !given || allowed[i] == word {
			return i
		}
	}
	c.Fail("%s cannot be %.40q%s", name, word, hint.TryOrList(word, slices.Clone(allowed)))
	return 0
}

func modeArg(c bind.Call) draw.Mode {
	return draw.Mode(choice(c, "mode", c.Arg(1), "fill", "line"))
}

// pointsArg reads coordinates from the arguments, or from a list, starting at argument first.
func pointsArg(c bind.Call, first, fewest int) []float64 {
	list := c.Arg(first).Table()
	count := len(c.Args) - first + 1
	if list != nil {
		count = list.Len()
	}
	if count%2 != 0 || count < 2*fewest || count > 2*maxPoints {
		c.Fail("got %d coordinates; give an x and a y for each of %d to %d points", count, fewest, maxPoints)
	}
	c.Charge(count)
	points := make([]float64, count)
	for i := range points {
		v := c.Arg(first + i)
		if list != nil {
			v = list.GetInt(i + 1)
		}
		points[i] = bind.NumberOr(v, math.NaN())
		if math.IsNaN(points[i]) {
			c.Fail("coordinate %d must be a number, not %s", i+1, bind.Describe(v))
		}
	}
	return points
}

func stamp(c bind.Call, canvas *draw.Canvas, sprite draw.Sprite, first int) {
	scaleX := bind.NumberOr(c.Arg(first+3), 1)
	canvas.Stamp(&sprite, c.Number(first), c.Number(first+1), c.Number(first+2), scaleX, bind.NumberOr(c.Arg(first+4), scaleX))
}

func drawPart(c bind.Call, canvas *draw.Canvas) {
	img := imageArg(c, 1)
	left, top, width, height := c.Number(2), c.Number(3), c.Number(4), c.Number(5)
	if w, h := img.Size(); min(left, top, width, height) < 0 || left+width > float64(w) || top+height > float64(h) {
		c.Fail("that part is not inside %q, which is %d by %d pixels; count from 0, 0 at its top left", img.Name, w, h)
	}
	stamp(c, canvas, canvas.Sprite(img).Part(image.Rect(int(left), int(top), int(left+width), int(top+height))), 6)
}
