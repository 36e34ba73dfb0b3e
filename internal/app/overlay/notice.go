package overlay

import (
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
)

// How many ticks a notice stays, of which the last are spent fading.
const noticeTicks, failureTicks, fadeTicks = 120, 600, 20

var noticeColor = draw.Color{R: 0.05, G: 0.16, B: 0.1, A: 0.92}

// Notice is a line at the foot of the view that goes away by itself.
type Notice struct {
	text  string
	color draw.Color
	ticks int
}

// Show replaces the notice.
func (n *Notice) Show(text string) { *n = Notice{hint.Printable(text), noticeColor, noticeTicks} }

// ShowFailure is Show in the colour of errors, and for long enough to read one.
func (n *Notice) ShowFailure(text string) {
	*n = Notice{hint.Printable(text), panelColor, failureTicks}
}

// Tick counts down.
func (n *Notice) Tick(*input.Frame) { n.ticks = max(n.ticks-1, 0) }

// Draw shows the notice, if there is one.
func (n *Notice) Draw(canvas *draw.Canvas) {
	if n.ticks == 0 {
		return
	}
	viewWidth, viewHeight := canvas.Size()
	style := draw.TextStyle{Size: 15, Wrap: min(viewWidth, widest) - 2*margin - 2*padding}
	width, height := style.Measure(n.text)
	left := viewWidth - margin - width - 2*padding
	top := viewHeight - margin - height - 2*padding
	panel, letters := n.color, draw.White
	if n.ticks < fadeTicks {
		letters.A = letters.A / fadeTicks * float32(n.ticks)
		panel.A *= letters.A
	}
	canvas.SetColor(panel)
	canvas.RoundRect(draw.Fill, left, top, width+2*padding, height+2*padding, 6)
	canvas.SetColor(letters)
	canvas.Text(n.text, left+padding, top+padding, style)
}
