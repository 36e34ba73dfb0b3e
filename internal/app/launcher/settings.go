package launcher

import (
	"math"
	"slices"
	"strconv"

	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/content/mod"
)

// settingControl is a switch, a list of choices, a slider or a text field.
type settingControl struct {
	mod.Setting
	owner *mod.Mod
	l     *Launcher
}

func (l *Launcher) settingRows(width float64) (rows []widgets.Row) {
	// The game and its add-ons come before the libraries under them.
	for _, m := range slices.Backward(l.selection.mods) {
		if len(m.Settings) > 0 {
			rows = append(rows, widgets.Heading(m.Name+" settings"))
		}
		for _, setting := range m.Settings {
			rows = append(rows, settingControl{setting, m, l}.row(width))
		}
	}
	if len(rows) == 0 && l.selection.mods != nil {
		return []widgets.Row{widgets.Heading("Settings"), widgets.Paragraph("These mods have no settings.", width, widgets.Dim)}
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

func (c settingControl) row(width float64) widgets.Row {
	about := widgets.Wrap(c.Description, widgets.SmallText, width-28, 2)
	r := widgets.Row{Height: 44 + widgets.HeightOf(len(about), widgets.SmallText), Press: c.edit, Click: c.click, Reset: func() { c.set(c.Value) }}
	if c.isSwitch() || len(c.Choices) > 0 {
		r.Press = func() { c.adjust(1) }
	} else {
		r.Typed = c.edit
	}
	if r.Typed == nil || c.isNumber() {
		r.Adjust = c.adjust
	}
	if len(about) > 0 {
		r.Height += 4
	}
	if c.isSlider() {
		r.Height += 16
	}
	r.Paint = func(ui widgets.Painter, area widgets.Box, focused bool) {
		ui.Card(area, focused)
		end := widgets.Pick(c.value() == c.Value, fieldIn(area), resetIn(area)).X
		ui.Label(c.Key, widgets.Rect(area.X+14, area.Y+8, end-area.X-16, 28), widgets.StrongText, widgets.Bright)
		ui.Lines(about, area.X+14, area.Y+39, widgets.SmallText, widgets.Dim)
		c.paint(ui, area)
	}
	return r
}

func fieldIn(area widgets.Box) widgets.Box {
	width := math.Round(min(130, area.W*0.36))
	return widgets.Rect(area.Right()-width-12, area.Y+8, width, 28)
}

func resetIn(area widgets.Box) widgets.Box { return widgets.Rect(fieldIn(area).X-42, area.Y+8, 40, 28) }

func trackIn(area widgets.Box) widgets.Box {
	return widgets.Rect(area.X+20, area.Bottom()-27, area.W-40, 24)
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

func (c settingControl) click(area widgets.Box, pointer *widgets.Pointer) {
	field, track := fieldIn(area), trackIn(area)
	switch {
	case pointer.IsIn(resetIn(area)) && c.value() != c.Value:
		c.set(c.Value)
	case c.isSlider() && pointer.Y >= track.Y:
		pointer.Drag(func() { c.setNumber(c.Min + (c.Max-c.Min)*pointer.Along(track)) })
	case len(c.Choices) > 0 && pointer.IsIn(field):
		c.adjust(widgets.Sign(pointer.Along(field) > 1.0/3))
	case c.isSwitch():
		c.adjust(1)
	case pointer.IsIn(field):
		c.edit()
	}
}

func (c settingControl) paint(ui widgets.Painter, area widgets.Box) {
	value, field := c.value(), fieldIn(area)
	if reset := resetIn(area); value != c.Value {
		ui.Label("reset", reset, widgets.Centred(widgets.SmallText), widgets.Pick(ui.Pointer.IsIn(reset), widgets.Bright, widgets.Accent))
	}
	if c.isSlider() {
		ui.Track(trackIn(area), (value.(float64)-c.Min)/(c.Max-c.Min))
	}
	switch edit := c.l.edit; {
	case c.isSwitch():
		ui.Toggle(field, value == true)
	case edit != nil && edit.control.owner.Name == c.owner.Name && edit.control.Key == c.Key:
		edit.Paint(ui, field)
	case len(c.Choices) > 0:
		ui.Stepper(field, mod.FormatValue(value))
	default:
		ui.Value(field, mod.FormatValue(value))
	}
}
