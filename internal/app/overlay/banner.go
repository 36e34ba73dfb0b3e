package overlay

import (
	"strings"

	"github.com/umg/umg/internal/app/widgets"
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
	const barRoom = 14
	text, share := b()
	if text == "" {
		return
	}
	viewWidth, viewHeight := canvas.Size()
	ui, style := widgets.Painter{Canvas: canvas}, draw.TextStyle{Size: 20}
	lines := widgets.Wrap(text, style, min(viewWidth, widest)-2*margin-2*padding, maxLines)
	width, height := style.Measure(strings.Join(lines, "\n"))
	area := widgets.Rect((viewWidth-width)/2, viewHeight/8, width, height+widgets.Pick(share >= 0, barRoom, 0.0))
	ui.Panel(area.Inset(-padding), widgets.Accent)
	ui.Lines(lines, area.X, area.Y, style, widgets.Bright)
	if share >= 0 {
		ui.Progress(widgets.Rect(area.X, area.Bottom()-6, width, 6), share)
	}
}
