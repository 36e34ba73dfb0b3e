package render

import "math"

// ySorter puts in order the runs and parts of entities that stand in front of those above them.
type ySorter struct {
	sorter
	// downX and downY are the direction that points down the view.
	downX, downY float64
}

func (r *Renderer) beginYSort() {
	_, origin := r.canvas.ToView(0, 0)
	_, perX := r.canvas.ToView(1, 0)
	_, perY := r.canvas.ToView(0, 1)
	length := math.Hypot(perX-origin, perY-origin)
	r.byY.downX, r.byY.downY = (perX-origin)/length, (perY-origin)/length
	r.byY.items = r.byY.items[:0]
}

func (t *tableColumns) sortsByY(row int) bool {
	return t.styled.ySort != nil && t.styled.ySort.Float(row) == 1
}

// addRow breaks ties by the entity's slot, so that two which stand level do not
// change places when one of them gains a component.
func (s *ySorter) addRow(t *tableColumns, row, index int) {
	const slotBits = 1<<24 - 1
	key := sortKey(float64(float32(s.downX*t.x.at(row) + s.downY*t.y.at(row)))) // which leaves the low bits free
	s.items = append(s.items, item{key&^slotBits | uint64(t.table.Entities()[row].Slot()), int32(index)})
}
