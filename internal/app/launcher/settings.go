package launcher

import (
	"math"
	"slices"
	"strconv"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/media/draw"
)

// settingControl is a switch, a list of choices, a slider or a text field.
type settingControl struct {
	mod.Setting
	owner *mod.Mod
	l     *Launcher
}

func (l *Launcher) settingRows(width float64) (rows []row) {
	// The game and its add-ons come before the libraries under them.
	for _, m := range slices.Backward(l.selection.mods) {
		if len(m.Settings) > 0 {
			rows = append(rows, heading(m.Name+" settings"))
		}
		for _, setting := range m.Settings {
			rows = append(rows, settingControl{setting, m, l}.row(width))
		}
	}
	if len(rows) == 0 && l.selection.mods != nil {
		return []row{heading("Settings"), paragraph("These mods have no settings.", width)}
	}
	return rows
}

func (c settingControl) value() any    { return c.l.selection.value(c.owner, c.Setting) }
func (c settingControl) set(value any) { c.l.selection.set(c.owner, c.Setting, value) }

func (c settingControl) isSwitch() bool { return c.Default == true || c.Default == false }

func (c settingControl) isNumber() bool {
	_, ok := c.Default.(float64)
	return ok && len(c.Choices) == 0
}

func (c settingControl) isSlider() bool {
	return c.isNumber() && c.Min < c.Max && !math.IsInf(c.Max-c.Min, 0)
}

func (c settingControl) row(width float64) row {
	about := wrap(c.Description, smallText, width-28, 2)
	r := row{height: 44 + heightOf(about, smallText), press: c.edit, click: c.click, reset: func() { c.set(c.Value) }}
	if c.isSwitch() || len(c.Choices) > 0 {
		r.press = func() { c.adjust(1) }
	} else {
		r.typed = c.edit
	}
	if r.typed == nil || c.isNumber() {
		r.adjust = c.adjust
	}
	if len(about) > 0 {
		r.height += 4
	}
	if c.isSlider() {
		r.height += 16
	}
	r.paint = func(ui painter, area box, focused bool) {
		ui.card(area, focused)
		ui.line(c.Key, area.x+14, area.y+12, resetIn(area).x-area.x-18, strongText, bright)
		ui.lines(about, area.x+14, area.y+39, smallText, dim)
		c.paint(ui, area)
	}
	return r
}

func fieldIn(area box) box { return box{area.right() - 142, area.y + 8, 130, 28} }
func resetIn(area box) box { return box{fieldIn(area).x - 46, area.y + 8, 42, 28} }
func trackIn(area box) box { return box{area.x + 20, area.bottom() - 26, area.width - 40, 24} }

func (c settingControl) edit() {
	c.l.editor = &editor{control: c, text: mod.FormatValue(c.value()), fresh: true}
}

func (c settingControl) adjust(by int) {
	switch value := c.value(); {
	case len(c.Choices) > 0:
		c.set(c.Choices[(slices.Index(c.Choices, value)+by+len(c.Choices))%len(c.Choices)])
	case c.isSwitch():
		c.set(value == false)
	default:
		c.setNumber(value.(float64) + float64(by)*c.step())
	}
}

// step is a round amount that suits the range, or failing that the default.
func (c settingControl) step() float64 {
	initial := c.Default.(float64)
	span, isWhole := math.Abs(initial), initial == math.Trunc(initial)
	if c.isSlider() {
		span = c.Max - c.Min
		isWhole = isWhole && span > 1 && c.Min == math.Trunc(c.Min) && c.Max == math.Trunc(c.Max)
	}
	step := math.Pow(10, math.Floor(math.Log10(span/20)))
	if 5*step <= span/20 {
		step *= 5
	}
	if isWhole {
		return max(1, step)
	}
	return step
}

func (c settingControl) setNumber(number float64) {
	// Going through text drops the noise of binary fractions, as in 0.30000000000000004.
	text := strconv.FormatFloat(math.Round(number/c.step())*c.step(), 'g', 12, 64)
	number, _ = strconv.ParseFloat(text, 64)
	if number == 0 {
		number = 0 // not -0
	}
	if value, err := c.Parse(mod.FormatValue(max(c.Min, min(c.Max, number)))); err == nil {
		c.set(value)
	}
}

func (c settingControl) click(area box) {
	pointer := &c.l.pointer
	field, track := fieldIn(area), trackIn(area)
	switch {
	case pointer.isIn(resetIn(area)) && c.value() != c.Value:
		c.set(c.Value)
	case c.isSlider() && pointer.y >= track.y:
		pointer.drag = func(x float64) { c.setNumber(c.Min + (c.Max-c.Min)*(x-track.x)/track.width) }
		pointer.drag(pointer.x)
	case len(c.Choices) > 0 && pointer.isIn(field):
		c.adjust(sign(pointer.x > field.x+field.width/3))
	case c.isSwitch():
		c.adjust(1)
	case pointer.isIn(field):
		c.edit()
	}
}

func (c settingControl) paint(ui painter, area box) {
	value, field := c.value(), fieldIn(area)
	if reset := resetIn(area); value != c.Value {
		ui.line("reset", reset.x+4, reset.y+6, reset.width, smallText, pick(ui.pointer.isIn(reset), bright, accent))
	}
	if c.isSlider() {
		track := trackIn(area)
		reach := track.width * (value.(float64) - c.Min) / (c.Max - c.Min)
		ui.fill(box{track.x, track.y + 9, track.width, 4}, 2, edge)
		ui.fill(box{track.x, track.y + 9, reach, 4}, 2, accent)
		ui.SetColor(bright)
		ui.Circle(draw.Fill, track.x+reach, track.y+11, 7)
	}
	if c.isSwitch() {
		ui.toggle(field.right()-42, field.y+3, value == true)
		return
	}
	ui.fill(field, 6, backdrop)
	if e := c.l.editor; e != nil && e.control.owner == c.owner && e.control.Key == c.Key {
		ui.editor(e, field, c.l.ticks)
		return
	}
	room := field.width - 16
	if len(c.Choices) > 0 {
		x, y := field.x+12, field.y+field.height/2
		ui.stroke(1.6, dim, x+2, y-4, x-2, y, x+2, y+4)
		x, room = field.right()-12, field.width-40
		ui.stroke(1.6, dim, x-2, y-4, x+2, y, x-2, y+4)
	}
	ui.line(mod.FormatValue(value), field.x+field.width/2, field.y+5, room, centred(bodyText), bright)
}

// editor shows the end of what has been typed, and a blinking caret.
func (ui painter) editor(e *editor, field box, ticks int) {
	ui.outline(field, 6, accent)
	text := []rune(oneLine(e.text))
	for widthOf(string(text), bodyText) > field.width-18 {
		text = text[1:]
	}
	width := widthOf(string(text), bodyText)
	if e.fresh {
		ui.fill(box{field.x + 7, field.y + 5, width + 2, 18}, 2, accent.Toward(backdrop, 0.6))
	} else if ticks%60 < 36 {
		ui.fill(box{field.x + 9 + width, field.y + 6, 1.5, 16}, 0, bright)
	}
	ui.lines([]string{string(text)}, field.x+8, field.y+5, bodyText, bright)
}
