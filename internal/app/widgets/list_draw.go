package widgets

// Draw paints the rows in view, and a scrollbar if there are more.
func (l *List) Draw(ui Painter, focused bool) {
	if lastTop := l.topShowing(len(l.Rows) - 1); lastTop > 0 {
		thumb := l.scrollbar()
		thumb.H = max(24, l.Area.H*float64(len(l.Rows)-lastTop)/float64(len(l.Rows)))
		thumb.Y += (l.Area.H - thumb.H) * float64(l.top) / float64(lastTop)
		ui.Fill(thumb, 2, Edge)
	}
	defer ui.Restore(ui.Isolate())
	clip := l.Area.Inset(-2) // room for the outline of the focus
	ui.Clip(clip.X, clip.Y, clip.W, clip.H)
	if !ui.Pointer.IsIn(l.Area) {
		ui.Pointer = Nowhere
	}
	for i, area := range l.visible {
		r, current := l.Rows[i], focused && i == l.cursor
		if r.Paint != nil {
			r.Paint(ui, area, current)
		}
		for j, cell := range r.Cells {
			cell.Paint(ui, cell.Area.Within(area), current && j == l.currentCell())
		}
	}
}

// Nowhere is a pointer that is over nothing, for what lies under a dialog.
var Nowhere = Pointer{X: -1e6}
