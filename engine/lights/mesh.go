package lights

import (
	"math"

	"github.com/umg/umg/engine/native"
)

// mesh is the triangles of one light.
type mesh struct {
	vertices []native.Vertex
	indices  []uint32

	centre point // in the world
	radius float64
	// axis turns a point into its place on the texture, measured from the middle.
	axis point
}

func (m *mesh) begin(centre point, radius float64, turn point) {
	*m = mesh{m.vertices[:0], m.indices[:0], centre, radius, turn.times(0.5 / radius)}
}

// add returns the index of a new vertex that has a share of the light.
func (m *mesh) add(p point, share float32) uint32 {
	m.vertices = append(m.vertices, native.Vertex{
		X: m.centre.x + p.x, Y: m.centre.y + p.y, U: float32(0.5 + m.axis.dot(p)), V: float32(0.5 + m.axis.cross(p)),
		Color: native.Color{R: 1, G: 1, B: 1, A: share},
	})
	return uint32(len(m.vertices) - 1)
}

func (m *mesh) quad(a, b, c, d uint32) { m.indices = append(m.indices, a, b, c, a, c, d) }

// square is a light that nothing stops.
func (m *mesh) square() {
	r := m.radius
	m.quad(m.add(point{-r, -r}, 1), m.add(point{r, -r}, 1), m.add(point{r, r}, 1), m.add(point{-r, r}, 1))
}

// fan fills an outline, and lets the light a little way into the solids on it.
func (m *mesh) fan(edges []edge) {
	middle := m.add(point{}, 1)
	for i := range edges {
		m.add(edges[i].from, 1)
		m.add(edges[i].to, 1)
	}
	for i := range edges {
		before, after := (i+len(edges)-1)%len(edges), (i+1)%len(edges)
		e, from, to := &edges[i], uint32(2*i+1), uint32(2*i+2)
		// Both sides of a shadow's border use its nearer corner, or a card would leave a crack along it.
		nearFrom, nearTo := from, to
		if end := edges[before].to; end.dot(end) < e.from.dot(e.from) {
			nearFrom = uint32(2*before + 2)
			m.indices = append(m.indices, nearFrom, from, to)
		}
		if start := edges[after].from; start.dot(start) < e.to.dot(e.to) {
			nearTo = uint32(2*after + 1)
			m.indices = append(m.indices, nearFrom, to, nearTo)
		}
		m.indices = append(m.indices, middle, nearFrom, nearTo)
		if e.depth > 0 {
			m.penetrate(&edges[before], e, &edges[after])
		}
	}
}

// penetrate adds a band inside a face, which fades before it is through the solid.
func (m *mesh) penetrate(before, e, after *edge) {
	m.quad(
		m.add(e.from, e.grazing(e.from)), m.add(e.to, e.grazing(e.to)),
		m.add(e.to.plus(mitre(e, e, after)), 0), m.add(e.from.plus(mitre(e, before, e)), 0))
}

// grazing dims a face that is seen edge on, so that it does not light up all at once as the light comes round.
func (f *face) grazing(p point) float32 {
	return float32(math.Sqrt(min(3*f.distance/math.Sqrt(p.dot(p)), 1)))
}

// mitre returns the step into the solid, for e, at the corner between two edges. Bands
// are joined along a wall, round a circle and into a room's corner. Elsewhere they end square.
func mitre(e, first, second *edge) point {
	gap := first.to.plus(second.from.times(-1))
	agreement := first.inward.dot(second.inward)
	joined := gap.dot(gap) < 1e-6 && first.depth > 0 && second.depth > 0
	if joined && (agreement > 0.5 || agreement > -0.5 && first.inward.cross(second.inward) > 0) {
		return first.inward.plus(second.inward).times(min(first.depth, second.depth) / (1 + agreement))
	}
	return e.inward.times(e.depth)
}
