package render

import (
	"math"

	"github.com/umg/umg/internal/media/draw"
)

// ySorter puts in order what stands in front of the things above it.
type ySorter struct {
	// sorter has indexes into waiting, keyed by height.
	sorter
	waiting               []item
	figures, spareFigures []figure
	// downX and downY are the direction that points down the view.
	downX, downY float64
}

// figure is an image that is ready to draw. Reading a dozen columns in the order of y
// would miss the cache in each, so they are read in the order of rows, into this.
type figure struct {
	sprite         *draw.Sprite
	at             pose
	scaleX, scaleY float32
	color          draw.Color
	additive       bool
}

func (s *ySorter) begin(canvas *draw.Canvas) {
	_, origin := canvas.ToView(0, 0)
	_, perX := canvas.ToView(1, 0)
	_, perY := canvas.ToView(0, 1)
	length := math.Hypot(perX-origin, perY-origin)
	s.downX, s.downY = (perX-origin)/length, (perY-origin)/length
	s.items = s.items[:0]
	s.waiting = s.waiting[:0]
	s.figures = s.figures[:0]
}

func (t *tableColumns) sortsByY(row int) bool {
	return t.styled.ySort != nil && t.styled.ySort.Float(row) == 1
}

// hold keeps an item of a row back. Ties go by the entity's slot, so that two which
// stand level do not change places when one of them gains a component.
func (s *ySorter) hold(t *tableColumns, row int, it item) {
	height := float32(s.downX*t.x.at(row) + s.downY*t.y.at(row)) // which leaves a key's low bits free
	const slotBits = 1<<24 - 1
	key := sortKey(float64(height))&^slotBits | uint64(t.table.Entities()[row].Slot())
	s.items = append(s.items, item{key: key, index: int32(len(s.waiting))})
	s.waiting = append(s.waiting, it)
}

// release adds the items to the order of depths, from the top of the view down.
func (s *ySorter) release(order *sorter) {
	// In a loop this short the processor waits for many figures at once, as it could not while drawing.
	s.spareFigures = s.spareFigures[:0]
	for _, held := range s.sorted() {
		it := s.waiting[held.index]
		if it.kind == figureItem {
			s.spareFigures = append(s.spareFigures, s.figures[it.index])
			it.index = int32(len(s.spareFigures) - 1)
		}
		order.add(it)
	}
	s.figures, s.spareFigures = s.spareFigures, s.figures
}

// holdFigure is for a row that has nothing to draw but its image.
func (r *Renderer) holdFigure(t *tableColumns, row int, st *style) {
	if st.hidden {
		return
	}
	now := pose{t.x.at(row), t.y.at(row), t.rot.at(row)}
	s, at := r.place(t, row, st, r.motion.between(t.table.Entities()[row], now, r.between))
	if s == nil {
		return
	}
	r.byY.hold(t, row, newItem(t.depth.at(row), figureItem, len(r.byY.figures)))
	r.byY.figures = append(r.byY.figures, figure{&s.Sprite, at, float32(st.scaleX), float32(st.scaleY), st.color, st.additive})
}

func (r *Renderer) drawFigure(f *figure, tint draw.Color) {
	r.canvas.SetColor(tint.Times(f.color))
	r.canvas.SetAdditive(f.additive)
	r.canvas.Stamp(f.sprite, f.at.x, f.at.y, f.at.rot, float64(f.scaleX), float64(f.scaleY))
}
