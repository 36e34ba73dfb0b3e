package tiles

import (
	"math"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/tiles/internal/nav"
)

// steerRows is how many rows a worker steers at a time.
const steerRows = 1024

// steering is the columns of the table whose chasers are being steered.
type steering struct {
	dt          float64
	x, y, speed ecs.View
	vx, vy      []float64
	quarries    []quarry
	// quarryOf has a place in quarries for each row.
	quarryOf []int32
	job      func(worker, chunk int)
}

// quarry is what a run of rows of one size chase.
type quarry struct {
	target ecs.Entity
	radius float64
	goal   nav.Point
	placed bool
	field  *flowField
}

func (t *tiles) steerTable(table *ecs.Table, dt float64) {
	s := &t.chasing.steering
	s.dt = dt
	s.vx, s.vy = table.Column(t.vx.Field("")).Floats(), table.Column(t.vy.Field("")).Floats()
	s.x, s.y = table.Column(t.x.Field("")).View(), table.Column(t.y.Field("")).View()
	s.speed = table.Column(t.chasing.speed).View()

	targets, shapes := table.Column(t.chasing.target).View(), t.hitbox.views(table)
	s.quarries, s.quarryOf = s.quarries[:0], s.quarryOf[:0]
	var q quarry
	for row := range table.Len() {
		target, radius := ecs.EntityOf(targets.At(row)), shapes.half(row)
		if row == 0 || target != q.target || radius != q.radius {
			q = quarry{target: target, radius: radius}
			q.goal, q.placed = t.whereIs(target)
			if q.placed {
				q.field = t.fieldFor(target, radius)
			}
			s.quarries = append(s.quarries, q)
		}
		s.quarryOf = append(s.quarryOf, int32(len(s.quarries)-1))
	}
	chunks := (table.Len() + steerRows - 1) / steerRows
	t.host.Parallel(1+chunks/3, chunks, s.job)
}

func (s *steering) steerChunk(_, chunk int) {
	for row := chunk * steerRows; row < min((chunk+1)*steerRows, len(s.quarryOf)); row++ {
		q := &s.quarries[s.quarryOf[row]]
		p, stride := nav.Point{X: s.x.At(row), Y: s.y.At(row)}, float64(min(s.speed.At(row), farthest)*s.dt)
		var dx, dy float64
		switch {
		case !q.placed || !(math.Abs(p.X)+math.Abs(p.Y) < math.MaxFloat32):
		case q.field == nil:
			dx, dy = nav.Toward(p, q.goal, stride)
		default:
			dx, dy = q.field.Steer(p, q.radius, stride)
		}
		s.vx[row], s.vy[row] = dx/s.dt, dy/s.dt
	}
}
