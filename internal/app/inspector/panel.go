package inspector

import (
	"fmt"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/media/draw"
)

const (
	margin, padding          = 12, 8
	rowHeight                = 15
	timingWidth, entityWidth = 480, 560
)

var (
	font          = draw.TextStyle{Size: 12, Font: draw.Mono}
	panelColor    = draw.Color{R: 0.03, G: 0.04, B: 0.07, A: 0.88}
	faintColor    = draw.Color{R: 0.6, G: 0.72, B: 0.9, A: 1}
	intervalColor = draw.Color{R: 0.25, G: 0.3, B: 0.4, A: 1}
	hitboxColor   = draw.Color{R: 0.3, G: 1, B: 0.45, A: 1}
	slowColor     = draw.Color{R: 1, G: 0.35, B: 0.3, A: 1}
	pickedColor   = draw.Color{R: 1, G: 0.9, B: 0.2, A: 1}
)

// row is a line of a panel: some bright text, and then some faint.
type row struct{ bright, faint string }

// panel draws the rows that fit above the view's lower edge, and returns its own.
func panel(canvas *draw.Canvas, rows []row, x, y, width, viewHeight float64) (bottom float64) {
	if fit := max(int((viewHeight-y-margin-2*padding)/rowHeight), 1); len(rows) > fit {
		rows = append(rows[:fit-1:fit-1], row{"", fmt.Sprintf("and %d more", len(rows)-fit+1)})
	}
	height := float64(len(rows)*rowHeight + 2*padding)
	canvas.SetColor(panelColor)
	canvas.Rect(draw.Fill, x, y, width, height)
	letter, _ := font.Measure("m")
	room := int((width - 2*padding) / letter)
	for i, r := range rows {
		top := y + padding + float64(i*rowHeight)
		bright := clip(r.bright, room)
		canvas.SetColor(draw.White)
		canvas.Text(string(bright), x+padding, top, font)
		canvas.SetColor(faintColor)
		canvas.Text(string(clip(r.faint, room-len(bright))), x+padding+letter*float64(len(bright)), top, font)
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
