package draw

import "math"

// maxCircleMeshes bounds the cache. Past it, circles are traced one by one.
const maxCircleMeshes = 64

// Circle draws a circle round its centre.
func (c *Canvas) Circle(mode Mode, x, y, radius float64) {
	radius = math.Abs(radius)
	if !c.Reaches(x, y, radius+c.lineWidth) {
		return
	}
	var centre point
	centre.x, centre.y = c.matrix.Apply(x, y)
	var drawn bool
	if mesh := c.circleMesh(mode, radius); mesh != nil && c.surrounds(centre) {
		drawn = c.place(mesh, centre)
	} else {
		drawn = c.traceCircle(mode, x, y, radius)
	}
	if drawn && c.record.on {
		c.note("circle", "", x, y)
	}
}

func (c *Canvas) traceCircle(mode Mode, x, y, radius float64) bool {
	c.path = c.path[:0]
	c.addArc(x, y, radius, 0, 2*math.Pi)
	return c.finish(mode, true)
}

func (c *Canvas) surrounds(p point) bool {
	return p.x > 0 && p.x < c.width && p.y > 0 && p.y < c.height
}

// circleKey is all that decides a circle's triangles, apart from its place and colour.
type circleKey struct {
	mode              Mode
	blend             Blend
	radius, lineWidth float64
	linear            Matrix
}

// mesh is the triangles of a white shape round pixel 0, 0, and what they are charged.
type mesh struct {
	vertices []Vertex
	indices  []uint32
	pixels   float64
}

// circleCache keeps meshes, as most of a frame's circles are alike, and working out
// the corners takes longer than copying them.
type circleCache struct {
	meshes  map[circleKey]*mesh
	lastKey circleKey
	last    *mesh
}

// trim makes room for the circles of a new frame.
func (cc *circleCache) trim() {
	if cc.meshes == nil || len(cc.meshes) >= maxCircleMeshes {
		*cc = circleCache{meshes: map[circleKey]*mesh{}}
	}
}

// circleMesh returns nil if there is no room for one.
func (c *Canvas) circleMesh(mode Mode, radius float64) *mesh {
	cache := &c.circles
	key := circleKey{mode, c.blend, radius, c.lineWidth, c.matrix}
	key.linear.X, key.linear.Y = 0, 0
	if cache.last != nil && key == cache.lastKey {
		return cache.last
	}
	found := cache.meshes[key]
	if found == nil && len(cache.meshes) < maxCircleMeshes {
		found = c.traceMesh(key)
		cache.meshes[key] = found
	}
	cache.lastKey, cache.last = key, found
	return found
}

// traceMesh draws a circle on a canvas of its own, which borrows a page to save making one.
func (c *Canvas) traceMesh(key circleKey) *mesh {
	scratch := Canvas{surface: c.surface}
	scratch.batch.Page = c.whitePage()
	scratch.NewLayer()
	scratch.blend = key.blend
	scratch.matrix = key.linear
	scratch.lineWidth = key.lineWidth
	before := scratch.pixelsLeft
	scratch.traceCircle(key.mode, 0, 0, key.radius)
	return &mesh{scratch.vertices, scratch.indices, before - scratch.pixelsLeft}
}

// place draws a mesh in the pen's colour, and says whether there was anything to draw.
func (c *Canvas) place(m *mesh, at point) bool {
	if len(m.vertices) == 0 {
		return false
	}
	vertices, indices, first := c.reserve(c.whitePage(), len(m.vertices), len(m.indices), m.pixels)
	if vertices == nil {
		return false
	}
	color := c.vertexColor()
	for i := range m.vertices {
		from := &m.vertices[i]
		vertices[i].set(at.plus(from.point()), whiteCentre, whiteCentre, color.Times(from.Color))
	}
	for i, index := range m.indices {
		indices[i] = first + index
	}
	return true
}
