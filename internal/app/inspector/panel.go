package inspector

import (
	"fmt"

	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/media/draw"
)

const (
	margin, padding          = 12, 8
	rowHeight                = 15
	timingWidth, entityWidth = 480, 560
)

var font = draw.TextStyle{Size: 12, Font: draw.Mono}

// row is a line of a panel: some bright text, and then some faint.
type row struct{ bright, faint string }

// panel draws the rows that fit above the view's lower edge, and returns its own.
func panel(canvas *draw.Canvas, rows []row, x, y, width, viewHeight float64) (bottom float64) {
	if fit := max(int((viewHeight-y-margin-2*padding)/rowHeight), 1); len(rows) > fit {
		rows = append(rows[:fit-1:fit-1], row{"", fmt.Sprintf("and %d more", len(rows)-fit+1)})
	}
	height := float64(len(rows)*rowHeight + 2*padding)
	ui := widgets.Painter{Canvas: canvas}
	ui.Panel(widgets.Rect(x, y, width, height), widgets.Faint)
	letter, _ := font.Measure("m")
	room := int((width - 2*padding) / letter)
	for i, r := range rows {
		top := y + padding + float64(i*rowHeight)
		bright := clip(r.bright, room)
		ui.Lines([]string{string(bright)}, x+padding, top, font, widgets.Bright)
		ui.Lines([]string{string(clip(r.faint, room-len(bright)))}, x+padding+letter*float64(len(bright)), top, font, widgets.Dim)
	}
	return y + height
}

func clip(text string, room int) []rune {
	letters := []rune(hint.Printable(text))
	switch {
	case len(letters) <= room:
		return letters
	case room == 0:
		return nil
	}
	return append(letters[:room-1], '…')
}
