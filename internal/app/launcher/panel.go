package launcher

import "slices"

// row is a line of a panel. One with no press is only read, not used.
type row struct {
	height float64
	chosen bool
	paint  func(ui painter, area box, focused bool)

	enter  func()         // the cursor has come to it
	press  func()         // Space, or a click if there is no click
	click  func(area box) // a click on the row, which is drawn at area
	adjust func(by int)   // Left or Right
	typed  func()         // typing has begun
	reset  func()         // Delete
}

const rowGap = 6

// panel is a list of rows with a cursor. It scrolls by whole rows.
type panel struct {
	area        box
	rows        []row
	top, cursor int
	wheel       float64 // what a touchpad has scrolled short of a row
}

func isControl(r row) bool { return r.press != nil }

func (p *panel) hasControls() bool { return slices.ContainsFunc(p.rows, isControl) }

// fill replaces the rows, keeping the cursor and the scrolling where it can.
func (p *panel) fill(area box, rows []row) {
	p.area, p.rows = area, rows
	if p.cursor >= len(rows) || !isControl(rows[p.cursor]) {
		p.cursor = max(0, slices.IndexFunc(rows, isControl))
	}
	p.top = min(p.top, p.topShowing(len(rows)-1))
}

// topShowing returns the first row in view when the given one is the last.
func (p *panel) topShowing(last int) int {
	room := p.area.height + rowGap
	for i := last; i >= 0; i-- {
		room -= p.rows[i].height + rowGap
		if room < 0 {
			return min(i+1, last)
		}
	}
	return 0
}

// visible yields the index and place of each row in view.
func (p *panel) visible(yield func(int, box) bool) {
	y := p.area.y
	for i := p.top; i < len(p.rows) && y+p.rows[i].height <= p.area.bottom(); i++ {
		if !yield(i, box{p.area.x, y, p.area.width, p.rows[i].height}) {
			return
		}
		y += p.rows[i].height + rowGap
	}
}

func (p *panel) scroll(rows float64) {
	p.wheel += rows
	whole := int(p.wheel)
	p.wheel -= float64(whole)
	p.top = max(0, min(p.top+whole, p.topShowing(len(p.rows)-1)))
}

// moveTo puts the cursor on a row and brings it into view, with its heading.
func (p *panel) moveTo(index int) {
	p.cursor = index
	p.top = min(p.top, index)
	if index > 0 && !isControl(p.rows[index-1]) {
		p.top = min(p.top, index-1)
	}
	p.top = max(p.top, p.topShowing(index))
}

// step moves the cursor over as many controls as it can, up to count.
func (p *panel) step(direction, count int) {
	from := p.cursor
	for i := from + direction; count > 0 && i >= 0 && i < len(p.rows); i += direction {
		if isControl(p.rows[i]) {
			p.moveTo(i)
			count--
		}
	}
	if p.cursor == from {
		p.scroll(float64(direction)) // there may be more to read
	} else {
		call(p.current().enter)
	}
}

func (p *panel) current() row {
	if p.cursor >= len(p.rows) {
		return row{}
	}
	return p.rows[p.cursor]
}

func call(action func()) {
	if action != nil {
		action()
	}
}
