package render

import (
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/media/draw"
)

// Look is a [native.Look] whose Draw knows its canvas.
type Look struct {
	Component *ecs.Component
	Depths    func(ecs.Entity, []float64) []float64
	Draw      func(native.Pose)
}

// AddLook makes every group that is drawn show a look.
func (r *Renderer) AddLook(look Look) { r.looks = append(r.looks, look) }

// part is what one look draws of one entity at one depth.
type part struct{ look, table, row, index int }

// collectParts holds the parts that sort by y, and returns the others.
func (r *Renderer) collectParts() []item {
	r.parts = r.parts[:0]
	r.covering = r.covering[:0]
	for i, look := range r.looks {
		for table := range r.tables {
			if r.tables[table].table.Has(look.Component) {
				r.collectTable(i, table)
			}
		}
	}
	return r.covering
}

func (r *Renderer) collectTable(look, table int) {
	t := &r.tables[table]
	for row, e := range t.table.Entities() {
		r.depths = append(r.depths[:0], 0)
		if split := r.looks[look].Depths; split != nil {
			r.depths = split(e, r.depths[:0])
		}
		for index, depth := range r.depths {
			it := newItem(t.depth.at(row)+depth, partItem, len(r.parts))
			r.parts = append(r.parts, part{look, table, row, index})
			if t.sortsByY(row) {
				r.byY.hold(t, row, it)
			} else {
				r.covering = append(r.covering, it)
			}
		}
	}
}

func (r *Renderer) drawPart(p part, tint draw.Color) {
	t := &r.tables[p.table]
	style := r.styleAt(t, p.row)
	if style.hidden {
		return
	}
	r.canvas.SetColor(tint.Times(style.color))
	r.canvas.SetAdditive(style.additive)
	e := t.table.Entities()[p.row]
	shown := r.motion.between(e, pose{t.x.at(p.row), t.y.at(p.row), t.rot.at(p.row)}, r.between)
	r.looks[p.look].Draw(native.Pose{Entity: e, Part: p.index, X: shown.x, Y: shown.y, Rot: shown.rot})
}
