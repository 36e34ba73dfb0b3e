// Package widgets is what the engine's own screens are made of: the launcher,
// the game menu, the overlays and the inspector. Each widget works with a mouse,
// a keyboard or a gamepad, and needs no window.
//
// A screen keeps its own data, and describes itself afresh as rows whenever that
// may have changed. Only the cursor and the scrolling are kept here.
//
// Start at list.go, then dialog.go. rows.go has the usual rows, painter.go their
// shapes, and keys.go gives all devices one vocabulary.
package widgets

import "github.com/umg/umg/internal/media/draw"

// The colours: grounds from dark to light, letters from light to dark, and meanings.
var (
	Backdrop, Ground, Surface, Edge = RGB(0x0e1119), RGB(0x131824), RGB(0x1c2333), RGB(0x323c54)
	Bright, Dim, Faint              = RGB(0xeef2fa), RGB(0x9ca8c0), RGB(0x76839e)
	Accent, Good, Warning, Bad      = RGB(0x5cc8ff), RGB(0x6fdc9c), RGB(0xf2c063), RGB(0xff8080)
)

// The styles of text.
var (
	TitleText  = draw.TextStyle{Size: 22, Font: draw.Bold}
	StrongText = draw.TextStyle{Size: 16, Font: draw.Bold}
	BodyText   = draw.TextStyle{Size: 15}
	SmallText  = draw.TextStyle{Size: 13}
	LabelText  = draw.TextStyle{Size: 12, Font: draw.Bold}
)

// RGB makes a colour of 0xRRGGBB.
func RGB(hex uint32) draw.Color {
	return draw.Color{R: float32(hex>>16) / 255, G: float32(hex>>8&0xff) / 255, B: float32(hex&0xff) / 255, A: 1}
}

// Faded gives a colour another opacity.
func Faded(color draw.Color, opacity float64) draw.Color {
	color.A = float32(opacity)
	return color
}

// Pick chooses between two looks.
func Pick[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
