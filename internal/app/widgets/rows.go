package widgets

import (
	"fmt"
	"math"
	"strings"

	"github.com/umg/umg/internal/media/draw"
)

const (
	rowHeight  = 42
	rowPadding = 14
)

// Heading names the rows below it.
func Heading(title string) Row {
	return Row{Height: 28, Paint: func(ui Painter, area Box, _ bool) {
		ui.Label(strings.ToUpper(title), Box{area.X + 2, area.Y + 8, area.W, 18}, LabelText, Faint)
	}}
}

// Paragraph is text to read.
func Paragraph(text string, width float64, color draw.Color) Row {
	lines := Wrap(text, SmallText, width-4, 12)
	return Row{Height: HeightOf(len(lines), SmallText) + 4, Paint: func(ui Painter, area Box, _ bool) {
		ui.Lines(lines, area.X+2, area.Y, SmallText, color)
	}}
}

// labelled is a card with a name on the left, and whatever control paints in an area on the right.
func labelled(label string, press func(), control func(Painter, Box)) Row {
	return Row{Height: rowHeight, Press: press, Paint: func(ui Painter, area Box, focused bool) {
		ui.Card(area, focused)
		ui.Label(label, Box{area.X + rowPadding, area.Y, controlIn(area).X - area.X - rowPadding, area.H}, BodyText, Bright)
		control(ui, controlIn(area))
	}}
}

func controlIn(area Box) Box {
	width := math.Round(area.W * 0.42)
	return Box{area.Right() - width - 10, area.Y + 7, width, area.H - 14}
}

// Item is a line of a menu, with a remark at its end.
func Item(label, remark string, press func()) Row {
	return Row{Height: rowHeight, Press: press, Paint: func(ui Painter, area Box, focused bool) {
		ui.Card(area, focused)
		inner := area.Inset(rowPadding)
		remarkWidth := min(WidthOf(remark, SmallText)+8, inner.W/2)
		ui.Label(label, Box{inner.X, inner.Y, inner.W - remarkWidth, inner.H}, StrongText, Bright)
		ui.Label(remark, Box{inner.Right() - remarkWidth, inner.Y, remarkWidth, inner.H}, RightAligned(SmallText), Dim)
	}}
}

// Switch turns something on and off.
func Switch(label string, on *bool) Row {
	r := labelled(label, func() { *on = !*on }, func(ui Painter, area Box) { ui.Toggle(area, *on) })
	r.Adjust = func(by int) { *on = by > 0 }
	return r
}

// Slider sets a share from 0 to 1, in twentieths.
func Slider(label string, share *float64) Row {
	const steps = 20
	set := func(to float64) { *share = math.Round(max(0, min(1, to))*steps) / steps }
	trackIn := func(control Box) Box { return Box{control.X + 8, control.Y, control.W - 62, control.H} }
	r := labelled(label, func() {}, func(ui Painter, area Box) {
		ui.Track(trackIn(area), *share)
		ui.Label(fmt.Sprintf("%.0f%%", *share*100), area, RightAligned(SmallText), Dim)
	})
	r.Adjust = func(by int) { set(*share + float64(by)/steps) }
	r.Click = func(area Box, pointer *Pointer) {
		if control := controlIn(area); pointer.X >= control.X {
			pointer.Drag(func() { set(pointer.Along(trackIn(control))) })
		}
	}
	return r
}

// Choice steps through a few values.
func Choice(label, value string, adjust func(by int)) Row {
	r := labelled(label, func() { adjust(1) }, func(ui Painter, area Box) { ui.Stepper(area, value) })
	r.Adjust = adjust
	r.Click = func(area Box, pointer *Pointer) {
		control := controlIn(area)
		adjust(Sign(!pointer.IsIn(control) || pointer.Along(control) > 1.0/3))
	}
	return r
}

// Field shows a value that a press lets the player change.
func Field(label, value string, press func()) Row {
	return labelled(label, press, func(ui Painter, area Box) { ui.Value(area, value) })
}

// Button is an action with a name. One with a tone stands out in that colour.
type Button struct {
	Label string
	Press func()
	Tone  draw.Color
}

// Width is the room that the button would like.
func (b Button) Width() float64 { return math.Ceil(WidthOf(b.Label, BodyText)) + 28 }

// Cell places the button in a row.
func (b Button) Cell(area Box) Cell { return Cell{Area: area, Press: b.Press, Paint: b.Paint} }

// Paint draws the button.
func (b Button) Paint(ui Painter, area Box, focused bool) {
	face, letters := Surface.Toward(Edge, 0.5), Bright
	if b.Tone.A > 0 {
		face, letters = Surface.Toward(b.Tone, 0.2), b.Tone
	}
	ui.Fill(area, 7, Pick(ui.Pointer.IsIn(area), face.Toward(Bright, 0.1), face))
	if focused {
		ui.Outline(area, 7, Accent)
	}
	ui.Label(b.Label, area.Inset(3), Centred(BodyText), letters)
}

// Buttons share a row's width equally.
func Buttons(width float64, buttons ...Button) Row {
	r := Row{Height: 38}
	each := (width + rowGap) / float64(len(buttons))
	for i, b := range buttons {
		r.Cells = append(r.Cells, b.Cell(Box{each * float64(i), 0, each - rowGap, r.Height}))
	}
	return r
}

// Toolbar is buttons of their own widths, which shrink together if need be.
func Toolbar(width float64, buttons ...Button) Row {
	r := Row{Height: 32}
	wanted := 0.0
	for _, b := range buttons {
		wanted += b.Width() + rowGap
	}
	x, squeeze := 0.0, min(1, (width+rowGap)/wanted)
	for _, b := range buttons {
		each := (b.Width() + rowGap) * squeeze
		r.Cells = append(r.Cells, b.Cell(Box{x, 0, each - rowGap, r.Height}))
		x += each
	}
	return r
}
