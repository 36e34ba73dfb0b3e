package window

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/umg/umg/internal/app/options"
)

// display is the window's shape as it last was. It tells a change in the options,
// which the window must follow, from one that the player made to the window itself.
type display struct {
	fullscreen    bool
	width, height int
}

func (d *display) agreeWith(o *options.Options) {
	if o.Fullscreen != d.fullscreen {
		ebiten.SetFullscreen(o.Fullscreen)
	} else {
		o.Fullscreen = ebiten.IsFullscreen()
	}
	if o.Width != d.width || o.Height != d.height {
		ebiten.SetWindowSize(o.Width, o.Height)
	} else if width, height := ebiten.WindowSize(); width > 0 && height > 0 && !ebiten.IsWindowMaximized() { // a browser has no size
		o.Width, o.Height = width, height
	}
	*d = display{o.Fullscreen, o.Width, o.Height}
}

// cursorShapes follows input.CursorShapes, of which "none" hides the pointer.
var cursorShapes = map[string]ebiten.CursorShapeType{
	"arrow": ebiten.CursorShapeDefault, "ibeam": ebiten.CursorShapeText, "crosshair": ebiten.CursorShapeCrosshair,
	"hand": ebiten.CursorShapePointer, "sizewe": ebiten.CursorShapeEWResize, "sizens": ebiten.CursorShapeNSResize,
	"sizenesw": ebiten.CursorShapeNESWResize, "sizenwse": ebiten.CursorShapeNWSEResize,
	"sizeall": ebiten.CursorShapeMove, "no": ebiten.CursorShapeNotAllowed,
}

func setCursor(name string) {
	mode := ebiten.CursorModeVisible
	if name == "none" {
		mode = ebiten.CursorModeHidden
	}
	ebiten.SetCursorMode(mode)
	ebiten.SetCursorShape(cursorShapes[name])
}
