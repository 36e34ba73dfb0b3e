package overlay

import (
	"strings"

	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
)

// How many ticks a notice stays, of which the last are spent sliding away.
const noticeTicks, failureTicks, slideTicks = 120, 600, 20

// Notice is a line at the foot of the view that goes away by itself.
type Notice struct {
	// Scale is how many of the window's units make one of the notice's.
	Scale float64

	text  string
	tone  draw.Color
	ticks int
}

// Show replaces the notice.
func (n *Notice) Show(text string) { *n = Notice{n.Scale, text, widgets.Good, noticeTicks} }

// ShowFailure is Show in the colour of errors, and for long enough to read one.
func (n *Notice) ShowFailure(text string) { *n = Notice{n.Scale, text, widgets.Bad, failureTicks} }

// Hide takes the notice away.
func (n *Notice) Hide() { n.ticks = 0 }

// Tick counts down.
func (n *Notice) Tick(*input.Frame) { n.ticks = max(n.ticks-1, 0) }

// Draw shows the notice, if there is one.
func (n *Notice) Draw(canvas *draw.Canvas) {
	if n.ticks == 0 {
		return
	}
	viewWidth, viewHeight := scaled(canvas, n.Scale)
	lines := widgets.Wrap(n.text, widgets.BodyText, min(viewWidth, widest)-2*margin-2*padding, maxLines)
	width, height := widgets.BodyText.Measure(strings.Join(lines, "\n"))
	area := widgets.Rect(viewWidth-margin-padding-width, viewHeight-margin-padding-height, width, height)
	area.Y += (height + 2*padding + margin) * float64(max(slideTicks-n.ticks, 0)) / slideTicks
	ui := widgets.Painter{Canvas: canvas}
	ui.Panel(area.Inset(-padding), n.tone)
	ui.Lines(lines, area.X, area.Y, widgets.BodyText, widgets.Bright)
}
