package widgets

import "slices"

// Hover puts the cursor on the control under the pointer, and returns its row's place.
func (l *List) Hover(pointer Pointer) (area Box, found bool) {
	if !pointer.IsIn(l.Area) {
		return area, false
	}
	for i, area := range l.visible {
		r := l.Rows[i]
		cell := slices.IndexFunc(r.Cells, func(c Cell) bool { return pointer.IsIn(c.Area.Within(area)) })
		if cell >= 0 || r.Press != nil && pointer.IsIn(area) {
			l.cursor = i
			l.cell = max(cell, 0)
			return area, true
		}
	}
	return area, false
}

// Click gives the list a press of "mouse1" or "mouse2", and says whether it hit anything.
func (l *List) Click(button string, pointer *Pointer) bool {
	if lastTop := l.topShowing(len(l.Rows) - 1); lastTop > 0 && pointer.IsIn(l.scrollbar().Inset(-5)) {
		pointer.Drag(func() {
			l.top = 0
			l.Scroll(float64(lastTop+1) * (pointer.Y - l.Area.Y) / l.Area.H)
		})
		return true
	}
	area, found := l.Hover(*pointer)
	switch r := l.Current(); {
	case !found:
	case button == "mouse2":
		call(r.More)
	case r.Click != nil:
		r.Click(area, pointer)
	default:
		l.Press("space")
	}
	return found
}

func (l *List) scrollbar() Box { return Box{l.Area.Right() + 6, l.Area.Y, 4, l.Area.H} }
