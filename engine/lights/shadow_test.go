package lights

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/umg/umg/internal/dev/seeded"
)

type block struct{ centre, half point }

// reach is how far a ray from the light goes before it enters a box, found by slabs.
func (b block) reach(along point) float64 {
	slab := func(centre, half, step float64) (float64, float64) {
		near, far := (centre-half)/step, (centre+half)/step
		return min(near, far), max(near, far)
	}
	inX, outX := slab(b.centre.x, b.half.x, along.x)
	inY, outY := slab(b.centre.y, b.half.y, along.y)
	if in := max(inX, inY); in > 0 && in < min(outX, outY) {
		return in
	}
	return math.Inf(1)
}

// Whole numbers make boxes that touch, overlap, hold the light and lie on the quarters' borders.
func TestTheOutlineIsWhereRaysStop(t *testing.T) {
	const radius = 10
	var s sight
	var m mesh
	rapid.Check(t, func(t *rapid.T) {
		whole := func(low, high int) float64 { return float64(rapid.IntRange(low, high).Draw(t, "number")) }
		blocks := make([]block, rapid.IntRange(0, 25).Draw(t, "count"))
		s.begin(radius)
		for i := range blocks {
			blocks[i] = block{point{whole(-12, 12), whole(-12, 12)}, point{whole(1, 4) / 2, whole(1, 4) / 2}}
			s.addBox(blocks[i].centre, blocks[i].half)
		}
		edges := s.outline()
		for angle := 0.013; angle < 2*math.Pi; angle += 0.05 {
			along := point{math.Cos(angle), math.Sin(angle)}
			want := radius / max(math.Abs(along.x), math.Abs(along.y))
			for _, b := range blocks {
				want = min(want, b.reach(along))
			}
			var got []float64
			for _, e := range edges {
				if e.from.cross(along) > 0 && along.cross(e.to) > 0 {
					got = append(got, e.from.cross(e.to)/(e.from.cross(along)+along.cross(e.to)))
				}
			}
			if len(got) != 1 || math.Abs(got[0]-want) > 1e-6 {
				t.Fatalf("at %v the light reaches %v, want %v", angle, got, want)
			}
		}
		m.begin(point{}, radius, point{1, 0})
		m.fan(edges)
		if got, want := litArea(&m), outlineArea(edges); math.Abs(got-want) > 1e-6 {
			t.Fatalf("the triangles cover %v, and the outline %v", got, want)
		}
	})
}

func outlineArea(edges []edge) (area float64) {
	for _, e := range edges {
		area += e.from.cross(e.to) / 2
	}
	return area
}

// litArea leaves out the bands inside solids, which fade.
func litArea(m *mesh) (area float64) {
	for i := 0; i < len(m.indices); i += 3 {
		a, b, c := m.vertices[m.indices[i]], m.vertices[m.indices[i+1]], m.vertices[m.indices[i+2]]
		if min(a.Color.A, b.Color.A, c.Color.A) > 0 {
			area += math.Abs(point{b.X - a.X, b.Y - a.Y}.cross(point{c.X - a.X, c.Y - a.Y})) / 2
		}
	}
	return area
}
