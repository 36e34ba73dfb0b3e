package widgets

import "slices"

// Row is a line of a list. One with neither Press nor Cells is only read, not used.
type Row struct {
	Height float64
	Paint  func(ui Painter, area Box, focused bool)

	Enter  func()                           // the cursor has come to it
	Press  func()                           // Space, or a click if there is no Click
	Click  func(area Box, pointer *Pointer) // a click on the row, which is drawn at area
	Adjust func(by int)                     // Left or Right
	Typed  func()                           // typing has begun
	Reset  func()                           // Delete
	More   func()                           // the right button, or the menu key

	// Cells are controls side by side, among which Left and Right move.
	Cells []Cell
}

// Cell is a control within a row.
type Cell struct {
	Area  Box // from the row's corner
	Paint func(ui Painter, area Box, focused bool)
	Press func()
}

func (r Row) isControl() bool { return r.Press != nil || len(r.Cells) > 0 }

const (
	rowGap = 6
	// pageRows is how far Page Up and Page Down go.
	pageRows = 6
)

// List is rows with a cursor. It scrolls by whole rows, and paints only those in view.
type List struct {
	Area Box
	Rows []Row

	top, cursor, cell int
	wheel             float64 // what a touchpad has scrolled short of a row
}

// HeightOfRows is the room that rows need to show without scrolling.
func HeightOfRows(rows []Row) float64 {
	height := 0.0
	for _, r := range rows {
		height += r.Height + rowGap
	}
	return max(0, height-rowGap)
}

// Fill replaces the rows, keeping the cursor and the scrolling where it can.
func (l *List) Fill(area Box, rows []Row) {
	l.Area, l.Rows = area, rows
	l.cursor = max(0, min(l.cursor, len(rows)-1))
	if !l.Current().isControl() {
		l.cursor = max(0, slices.IndexFunc(rows, Row.isControl))
	}
	l.top = min(l.top, l.topShowing(len(rows)-1))
}

// HasControls says whether any row can be used.
func (l *List) HasControls() bool { return slices.ContainsFunc(l.Rows, Row.isControl) }

// Current returns the row at the cursor.
func (l *List) Current() Row {
	if l.cursor >= len(l.Rows) {
		return Row{}
	}
	return l.Rows[l.cursor]
}

// currentCell keeps the cursor's column across rows that have fewer cells.
func (l *List) currentCell() int { return min(l.cell, len(l.Current().Cells)-1) }

// topShowing returns the first row in view when the given one is the last.
func (l *List) topShowing(last int) int {
	room := l.Area.H + rowGap + 0.5
	for i := last; i >= 0; i-- {
		room -= l.Rows[i].Height + rowGap
		if room < 0 {
			return min(i+1, last)
		}
	}
	return 0
}

// visible yields the index and place of each row that is at least partly in view.
func (l *List) visible(yield func(int, Box) bool) {
	y := l.Area.Y
	for i := l.top; i < len(l.Rows) && y < l.Area.Bottom(); i++ {
		if !yield(i, Box{l.Area.X, y, l.Area.W, l.Rows[i].Height}) {
			return
		}
		y += l.Rows[i].Height + rowGap
	}
}

// Scroll moves the rows up by so many, and leaves the cursor.
func (l *List) Scroll(rows float64) {
	l.wheel += rows
	whole := int(l.wheel)
	l.wheel -= float64(whole)
	l.top = max(0, min(l.top+whole, l.topShowing(len(l.Rows)-1)))
}

// MoveTo puts the cursor on a row and brings it into view, with its heading.
func (l *List) MoveTo(index int) {
	l.cursor = index
	l.top = min(l.top, index)
	if index > 0 && !l.Rows[index-1].isControl() {
		l.top = min(l.top, index-1)
	}
	l.top = max(l.top, l.topShowing(index))
}

// step moves the cursor over as many controls as it can, up to count.
func (l *List) step(direction, count int) {
	from := l.cursor
	for i := from + direction; count > 0 && i >= 0 && i < len(l.Rows); i += direction {
		if l.Rows[i].isControl() {
			l.MoveTo(i)
			count--
		}
	}
	if l.cursor == from {
		l.Scroll(float64(direction)) // there may be more to read
	} else {
		call(l.Current().Enter)
	}
}

// Press gives the list an [Event.Key], and says whether it had a use for it.
func (l *List) Press(key string) (used bool) {
	r := l.Current()
	switch key {
	case "up", "down":
		l.step(Sign(key == "down"), 1)
	case "pageup", "pagedown":
		l.step(Sign(key == "pagedown"), pageRows)
	case "home", "end":
		l.step(Sign(key == "end"), len(l.Rows))
	case "left", "right":
		return l.moveAcross(Sign(key == "right"))
	case "space":
		if len(r.Cells) > 0 {
			r.Press = r.Cells[l.currentCell()].Press
		}
		call(r.Press)
	case "delete":
		call(r.Reset)
	case "application":
		call(r.More)
	default:
		return false
	}
	return true
}

func (l *List) moveAcross(direction int) bool {
	r := l.Current()
	if r.Adjust != nil {
		r.Adjust(direction)
		return true
	}
	next := l.currentCell() + direction
	if next < 0 || next >= len(r.Cells) {
		return false
	}
	l.cell = next
	return true
}

// Sign is 1 or -1.
func Sign(positive bool) int { return Pick(positive, 1, -1) }

func call(action func()) {
	if action != nil {
		action()
	}
}
