package media

import (
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/game/stage"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

var textLibrary = bind.Library{
	Title: "Text",
	Doc:   "Text is UTF-8, in any script. A letter that a font lacks is taken from another.",
	Funcs: []bind.Func{
		{Name: "umg.graphics.print", Params: "text: string|number, x: number?, y: number?, style: umg.TextStyle?",
			Doc: "Draws text with the top of its first line at y.",
			Go: drawing(func(c bind.Call, canvas *draw.Canvas) {
				text, style := styledText(c, 4)
				canvas.Text(text, c.Number(2), c.Number(3), style)
			})},
		{Name: "umg.graphics.measure", Params: "text: string|number, style: umg.TextStyle?", Returns: "number, number",
			Doc: "Returns the width and height that `print` would take.",
			Go: func(c bind.Call) int {
				text, style := styledText(c, 2)
				return c.ReturnNumbers(style.Measure(text))
			}},
	},
	Classes: []*bind.Class{{Name: "umg.TextStyle", Noun: "a table of options", Plain: true, Doc: "How text looks.", Fields: []bind.Field{
		{Name: "size", Type: "number?", Doc: "The height of the font. The default is 16."},
		{Name: "font", Type: "string?", Doc: "`\"regular\"`, `\"bold\"`, `\"mono\"`, or the name of a TTF or OTF file under `assets/`."},
		{Name: "align", Type: `"left"|"center"|"right"?`, Doc: "Which part of each line is at x."},
		{Name: "wrap", Type: "number?", Doc: "The width at which lines are broken."},
		{Name: "lineHeight", Type: "number?", Doc: "How many times `size` a line takes. The default is 1.25."},
	}}},
}

// styledText reads the first argument as text, and another as its style.
func styledText(c bind.Call, styleAt int) (string, draw.TextStyle) {
	text := c.ToString(c.Arg(1))
	c.Charge(2 * len(text))
	name, _ := c.Option(styleAt, "font").AsString()
	font, err := c.Stage.Font(name)
	if err != nil {
		c.Fail("style.font: %v", err)
	}
	style := draw.TextStyle{
		Font:       font,
		Size:       positiveOption(c, "style.size", c.Option(styleAt, "size")),
		LineHeight: positiveOption(c, "style.lineHeight", c.Option(styleAt, "lineHeight")),
		Wrap:       bind.NumberOr(c.Option(styleAt, "wrap"), 0),
		Align:      draw.Align(choice(c, "style.align", c.Option(styleAt, "align"), "left", "center", "right")),
	}
	c.Check(style.Check(text))
	return text, style
}

// positiveOption returns 0 for nil.
func positiveOption(c bind.Call, name string, v vm.Value) float64 {
	x := bind.NumberOr(v, 0)
	if x <= 0 && !v.IsNil() {
		c.Fail("%s must be above 0, not %s", name, bind.Describe(v))
	}
	return x
}

// fontSpec is the type of a component that names a font.
func fontSpec(s *stage.Stage) ecs.Spec {
	return ecs.Spec{Kind: ecs.KindString, Check: func(name ecs.Value) error {
		_, err := s.Font(name.Text())
		return isWrong(err)
	}}
}
