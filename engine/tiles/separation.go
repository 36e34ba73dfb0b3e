package tiles

import (
	"math"
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/tiles/internal/crowd"
)

// separating is the separation component. Its push is a hidden part of it, which
// combat adds to the body's move, so that solids stop it and vx and vy are left alone.
type separating struct {
	strength, pushX, pushY *ecs.Field
	group                  *ecs.Group
	crowd                  crowd.Crowd
}

func (t *tiles) declareSeparation() {
	component := t.host.Component(ecs.Spec{
		Name: "separation", Kind: ecs.KindRecord, Doc: "Keeps bodies that have it from piling up. Solids still stop them.",
		Fields: []ecs.Spec{
			{Name: "strength", Kind: ecs.KindNumber, Default: ecs.Number(1), Range: ecs.AtLeast(0),
				Doc: "How quickly it gives way, up to 2. At 0 it stands firm, and others go round it."},
			{Name: "pushX", Kind: ecs.KindNumber, Default: ecs.Number(0), Range: ecs.Finite(), Hidden: true},
			{Name: "pushY", Kind: ecs.KindNumber, Default: ecs.Number(0), Range: ecs.Finite(), Hidden: true},
		},
	})
	component.Brings(t.vx, ecs.Number(0))
	component.Brings(t.vy, ecs.Number(0))
	s := &t.separating
	s.strength = component.Field("strength")
	s.pushX, s.pushY = component.Field("pushX"), component.Field("pushY")
	s.group = native.Must(t.world.Group(component, t.x, t.y, t.vx, t.vy))
	s.crowd.Parallel, s.crowd.Spend = t.host.Parallel, t.host.Spend
	t.space.AddDrift(s.pushX, s.pushY)
	t.host.System("separation", 39, t.separate)
}

// separate is the system.
func (t *tiles) separate(dt float64) {
	s := &t.separating
	bodies := slices.Grow(s.crowd.Bodies[:0], s.group.Len())
	for _, table := range s.group.Tables() {
		x, y := table.Column(t.x.Field("")).View(), table.Column(t.y.Field("")).View()
		vx, vy := table.Column(t.vx.Field("")).View(), table.Column(t.vy.Field("")).View()
		scale, shapes := table.Column(t.speedScale.Field("")).ViewOr(1), t.hitbox.views(table)
		for row := range table.Len() {
			seconds := scale.At(row) * dt
			bodies = bodies[:len(bodies)+1]
			b := &bodies[len(bodies)-1]
			b.X, b.Y = x.At(row), y.At(row)
			b.DX, b.DY = float64(vx.At(row)*seconds), float64(vy.At(row)*seconds)
			b.Radius = shapes.half(row)
			if !(b.Radius+math.Abs(b.DX)+math.Abs(b.DY) < farthest) { // its push could overflow
				*b = crowd.Body{}
			}
		}
	}
	s.crowd.Bodies = bodies
	s.crowd.Press()
	body := 0
	for _, table := range s.group.Tables() {
		if table.Len() == 0 {
			continue
		}
		pushX, pushY := table.Column(s.pushX).Floats(), table.Column(s.pushY).Floats()
		strength := table.Column(s.strength).View()
		for row := range table.Len() {
			pushX[row], pushY[row] = s.crowd.Push(body, strength.At(row))
			body++
		}
	}
}
