package widgets

import (
	"math"
	"strings"

	"github.com/umg/umg/internal/media/draw"
)

const cardRadius = 9

// Painter draws the shapes that widgets share.
type Painter struct {
	*draw.Canvas
	Pointer Pointer
	// Ticks is the clock of whatever blinks or drifts.
	Ticks int
}

// Fill paints a box with round corners.
func (ui Painter) Fill(area Box, radius float64, color draw.Color) {
	ui.SetColor(color)
	ui.RoundRect(draw.Fill, area.X, area.Y, area.W, area.H, radius)
}

// Outline paints the edge of a box with round corners.
func (ui Painter) Outline(area Box, radius float64, color draw.Color) {
	ui.SetColor(color)
	ui.SetLineWidth(1.5)
	ui.RoundRect(draw.Outline, area.X, area.Y, area.W, area.H, radius)
}

// Stroke paints a line through points.
func (ui Painter) Stroke(width float64, color draw.Color, points ...float64) {
	ui.SetColor(color)
	ui.SetLineWidth(width)
	ui.Line(points...)
}

// Disc paints a filled circle.
func (ui Painter) Disc(x, y, radius float64, color draw.Color) {
	ui.SetColor(color)
	ui.Circle(draw.Fill, x, y, radius)
}

// Lines paints what [Wrap] returned.
func (ui Painter) Lines(lines []string, x, y float64, style draw.TextStyle, color draw.Color) {
	if len(lines) > 0 {
		ui.SetColor(color)
		ui.Text(strings.Join(lines, "\n"), x, y, style)
	}
}

// Label paints as much of a text as fits on one line, in the middle of an area's height.
func (ui Painter) Label(text string, area Box, style draw.TextStyle, color draw.Color) {
	x := area.X + area.W*float64(style.Align)/2
	y := area.Y + (area.H-HeightOf(1, style))/2
	ui.Lines(Wrap(text, style, area.W, 1), x, math.Round(y), style, color)
}

// Card is the ground of a row.
func (ui Painter) Card(area Box, focused bool) {
	ui.Fill(area, cardRadius, Pick(ui.Pointer.IsIn(area), Surface.Toward(Edge, 0.35), Surface))
	if focused {
		ui.Outline(area, cardRadius, Accent)
	}
}

// Panel is the ground of something that floats over a game, tinted by what it means.
func (ui Painter) Panel(area Box, tone draw.Color) {
	ui.Fill(area, cardRadius, Faded(Backdrop.Toward(tone, 0.18), 0.97))
	ui.Outline(area, cardRadius, Backdrop.Toward(tone, 0.6))
}

// Checkbox has a grey tick for what is included without having been ticked.
func (ui Painter) Checkbox(x, y float64, ticked, included bool) {
	if !ticked && !included {
		ui.Outline(Box{x + 1, y + 1, 18, 18}, 5, Faint)
		return
	}
	ui.Fill(Box{x, y, 20, 20}, 5, Pick(ticked, Accent, Faint))
	ui.Stroke(2.4, Backdrop, x+5, y+10.5, x+8.5, y+14, x+15, y+6.5)
}

// Toggle paints a switch at the right of an area.
func (ui Painter) Toggle(area Box, on bool) {
	_, y := area.Centre()
	ui.Fill(Box{area.Right() - 42, y - 11, 42, 22}, 11, Pick(on, Accent, Edge))
	ui.Disc(area.Right()-Pick(on, 11.0, 31), y, 8, Pick(on, Backdrop, Dim))
}

// Track paints a slider whose knob is a share of the way across an area.
func (ui Painter) Track(area Box, share float64) {
	_, y := area.Centre()
	ui.Fill(Box{area.X, y - 2, area.W, 4}, 2, Edge)
	ui.Fill(Box{area.X, y - 2, area.W * share, 4}, 2, Accent)
	ui.Disc(area.X+area.W*share, y, 7, Bright)
}

// Progress paints a bar. While the share is negative, and so unknown, it sweeps to and fro.
func (ui Painter) Progress(area Box, share float64) {
	ui.Fill(area, area.H/2, Edge)
	if share < 0 {
		area.X += area.W * 0.375 * (1 - math.Cos(float64(ui.Ticks)/20))
		share = 0.25
	}
	area.W = max(area.H, area.W*min(1, share))
	ui.Fill(area, area.H/2, Accent)
}

// Value paints a value in a well.
func (ui Painter) Value(area Box, text string) {
	ui.Fill(area, 6, Backdrop)
	ui.Label(text, area.Inset(8), Centred(BodyText), Bright)
}

// Stepper paints one of several values, between arrows.
func (ui Painter) Stepper(area Box, text string) {
	_, y := area.Centre()
	ui.Fill(area, 6, Backdrop)
	ui.Chevron(area.X+12, y, -1, Dim)
	ui.Chevron(area.Right()-12, y, 1, Dim)
	ui.Label(text, area.Inset(20), Centred(BodyText), Bright)
}

// Chevron paints an arrowhead that points right, or with a direction of -1 left.
func (ui Painter) Chevron(x, y, direction float64, color draw.Color) {
	ui.Stroke(1.6, color, x-2*direction, y-4, x+2*direction, y, x-2*direction, y+4)
}

// Cross paints the sign for closing.
func (ui Painter) Cross(area Box, color draw.Color) {
	x, y := area.Centre()
	ui.Stroke(1.8, color, x-5, y-5, x+5, y+5)
	ui.Stroke(1.8, color, x-5, y+5, x+5, y-5)
}

// PlaySign paints a triangle that points right.
func (ui Painter) PlaySign(area Box, color draw.Color) {
	x, y := area.Centre()
	ui.SetColor(color)
	ui.Polygon(draw.Fill, x-5, y-8, x+8, y, x-5, y+8)
}
