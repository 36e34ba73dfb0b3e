package overlay

import (
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
)

// Banner shows its text near the top of the view for as long as there is one, with a
// bar of progress unless the share is negative.
type Banner func() (text string, share float64)

// Tick does nothing.
func (Banner) Tick(*input.Frame) {}

// Draw shows the banner.
func (b Banner) Draw(canvas *draw.Canvas) {
	const barHeight = 4
	text, share := b()
	if text == "" {
		return
	}
	text = hint.Printable(text)
	viewWidth, viewHeight := canvas.Size()
	style := draw.TextStyle{Size: 20, Wrap: min(viewWidth, widest) - 2*margin - 2*padding}
	width, height := style.Measure(text)
	left, top := (viewWidth-width)/2, viewHeight/8
	canvas.SetColor(draw.Color{R: 0.1, G: 0.12, B: 0.2, A: 0.94})
	canvas.RoundRect(draw.Fill, left-padding, top-padding, width+2*padding, height+2*padding, 6)
	canvas.SetColor(draw.White)
	canvas.Text(text, left, top, style)
	if share >= 0 {
		canvas.Rect(draw.Fill, left, top+height+(padding-barHeight)/2, width*share, barHeight)
	}
}
