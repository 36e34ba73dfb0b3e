package launcher

import (
	"hash/crc32"
	"strings"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/media/draw"
)

func rgb(hex uint32) draw.Color {
	return draw.Color{R: float32(hex>>16) / 255, G: float32(hex>>8&0xff) / 255, B: float32(hex&0xff) / 255, A: 1}
}

var (
	backdrop, sidebar, surface, edge = rgb(0x0e1119), rgb(0x131824), rgb(0x1c2333), rgb(0x323c54)
	bright, dim, faint               = rgb(0xeef2fa), rgb(0x9ca8c0), rgb(0x76839e)
	accent, good, warning, bad       = rgb(0x5cc8ff), rgb(0x6fdc9c), rgb(0xf2c063), rgb(0xff8080)

	tints = []draw.Color{rgb(0x4fa8ff), rgb(0xff8a50), rgb(0x45d0a0), rgb(0xb085ff), rgb(0xff6f9f), rgb(0xf0c04a), rgb(0x40cfe0)}

	titleText  = draw.TextStyle{Size: 38, Font: draw.Bold}
	strongText = draw.TextStyle{Size: 16, Font: draw.Bold}
	bodyText   = draw.TextStyle{Size: 15}
	smallText  = draw.TextStyle{Size: 13}
	labelText  = draw.TextStyle{Size: 12, Font: draw.Bold}
)

func tintOf(e entry) draw.Color {
	return tints[crc32.ChecksumIEEE([]byte(e.title))%uint32(len(tints))]
}

func faded(color draw.Color, opacity float64) draw.Color {
	color.A = float32(opacity)
	return color
}

func pick[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

func centred(style draw.TextStyle) draw.TextStyle {
	style.Align = draw.Centre
	return style
}

func widthOf(text string, style draw.TextStyle) float64 {
	width, _ := style.Measure(text)
	return width
}

func heightOf(lines []string, style draw.TextStyle) float64 {
	_, height := style.Measure("")
	return height * float64(len(lines))
}

func oneLine(text string) string {
	return strings.NewReplacer("\n", " ", "\t", " ").Replace(hint.Printable(text))
}

// wrap breaks a stranger's text into at most limit lines, ending with an
// ellipsis if there was more.
func wrap(text string, style draw.TextStyle, width float64, limit int) (lines []string) {
	if text == "" {
		return nil
	}
	const longest = 2000 // more than any place here can show
	style.Wrap = width
	for line := range style.Lines(strings.ReplaceAll(hint.Printable(text[:min(len(text), longest)]), "\t", "  ")) {
		if len(lines) == limit {
			last := []rune(lines[limit-1])
			for style.Wrap = 0; len(last) > 0 && widthOf(string(last)+"…", style) > width; {
				last = last[:len(last)-1]
			}
			return append(lines[:limit-1], string(last)+"…")
		}
		lines = append(lines, line)
	}
	return lines
}

// painter draws the launcher's few shapes.
type painter struct {
	*draw.Canvas
	pointer pointer
}

func (ui painter) fill(area box, radius float64, color draw.Color) {
	ui.SetColor(color)
	ui.RoundRect(draw.Fill, area.x, area.y, area.width, area.height, radius)
}

func (ui painter) outline(area box, radius float64, color draw.Color) {
	ui.SetColor(color)
	ui.SetLineWidth(1.5)
	ui.RoundRect(draw.Outline, area.x, area.y, area.width, area.height, radius)
}

func (ui painter) stroke(width float64, color draw.Color, points ...float64) {
	ui.SetColor(color)
	ui.SetLineWidth(width)
	ui.Line(points...)
}

func (ui painter) lines(lines []string, x, y float64, style draw.TextStyle, color draw.Color) {
	if len(lines) > 0 {
		ui.SetColor(color)
		ui.Text(strings.Join(lines, "\n"), x, y, style)
	}
}

// line draws as much of a text as fits on one line.
func (ui painter) line(text string, x, y, width float64, style draw.TextStyle, color draw.Color) {
	ui.lines(wrap(text, style, width, 1), x, y, style, color)
}

func (ui painter) card(area box, focused bool) {
	ui.fill(area, 9, pick(ui.pointer.isIn(area), surface.Toward(edge, 0.35), surface))
	if focused {
		ui.outline(area, 9, accent)
	}
}

// checkbox has a grey tick for what is included without having been ticked.
func (ui painter) checkbox(x, y float64, ticked, included bool) {
	if !ticked && !included {
		ui.outline(box{x + 1, y + 1, 18, 18}, 5, faint)
		return
	}
	ui.fill(box{x, y, 20, 20}, 5, pick(ticked, accent, faint))
	ui.stroke(2.4, backdrop, x+5, y+10.5, x+8.5, y+14, x+15, y+6.5)
}

func (ui painter) toggle(x, y float64, on bool) {
	ui.fill(box{x, y, 42, 22}, 11, pick(on, accent, edge))
	ui.SetColor(pick(on, backdrop, dim))
	ui.Circle(draw.Fill, x+pick(on, 31.0, 11), y+11, 8)
}
