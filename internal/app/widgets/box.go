package widgets

import (
	"cmp"

	"github.com/umg/umg/internal/media/input"
)

// Box is an upright rectangle.
type Box struct{ X, Y, W, H float64 }

// Rect makes a box.
func Rect(x, y, w, h float64) Box { return Box{x, y, w, h} }

// Right is the x of the far edge.
func (b Box) Right() float64 { return b.X + b.W }

// Bottom is the y of the far edge.
func (b Box) Bottom() float64 { return b.Y + b.H }

// Centre is the middle point.
func (b Box) Centre() (x, y float64) { return b.X + b.W/2, b.Y + b.H/2 }

// Inset moves every edge inward.
func (b Box) Inset(by float64) Box { return Box{b.X + by, b.Y + by, b.W - 2*by, b.H - 2*by} }

// Within places a box that is measured from the corner of another.
func (b Box) Within(outer Box) Box { return Box{outer.X + b.X, outer.Y + b.Y, b.W, b.H} }

// View is a window in a screen's own units, which are each Scale of the window's.
type View struct{ Width, Height, Scale float64 }

// NewView grows with a large window and with the player's interface scale, but
// never so far that a screen has less than the least room that it needs.
func NewView(window input.Levels, scale, leastWidth, leastHeight float64) View {
	width := float64(cmp.Or(window.Width, input.DefaultWidth))
	height := float64(cmp.Or(window.Height, input.DefaultHeight))
	grown := max(1, min(width/input.DefaultWidth, height/input.DefaultHeight))
	scale = min(grown*cmp.Or(scale, 1), width/leastWidth, height/leastHeight)
	return View{width / scale, height / scale, scale}
}

// Pointer is the mouse, in a view's units.
type Pointer struct {
	X, Y float64
	// inWindow tells a move of the mouse from a change of scale.
	inWindow [2]float64
	drag     func()
}

// IsIn says whether the pointer is over an area.
func (p Pointer) IsIn(area Box) bool {
	return p.X >= area.X && p.X < area.Right() && p.Y >= area.Y && p.Y < area.Bottom()
}

// Follow takes the mouse's place from a frame, goes on with any drag, and says whether it moved.
func (p *Pointer) Follow(frame input.Frame, view View) (moved bool) {
	moved = p.inWindow != [2]float64{frame.X, frame.Y}
	p.inWindow = [2]float64{frame.X, frame.Y}
	p.X, p.Y = frame.X/view.Scale, frame.Y/view.Scale
	if moved {
		call(p.drag)
	}
	return moved
}

// Drag calls follow now, and after each move until LetGo.
func (p *Pointer) Drag(follow func()) {
	p.drag = follow
	follow()
}

// IsDragging says whether a drag is under way.
func (p Pointer) IsDragging() bool { return p.drag != nil }

// LetGo ends a drag.
func (p *Pointer) LetGo() { p.drag = nil }

// Along returns how far across an area the pointer is, from 0 to 1.
func (p Pointer) Along(area Box) float64 { return max(0, min(1, (p.X-area.X)/area.W)) }
