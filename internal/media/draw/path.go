package draw

import (
	"math"
	"slices"
)

// farthest is how many pixels from the view a vertex may lie.
const farthest = 1e9

// point is in pixels.
type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point { return point{p.x * k, p.y * k} }
func (p point) dot(q point) float64   { return p.x*q.x + p.y*q.y }
func (p point) cross(q point) float64 { return p.x*q.y - p.y*q.x }
func (p point) length() float64       { return math.Sqrt(p.dot(p)) }
func (p point) touches(q point) bool  { return math.Abs(p.x-q.x)+math.Abs(p.y-q.y) < 1e-3 }
func (p point) normalTo(q point) point {
	d := q.minus(p)
	return point{d.y, -d.x}.times(1 / d.length())
}
func (p point) turn(q, r point) float64 { return q.minus(p).cross(r.minus(p)) }

// addPoints extends the path, leaving out repeats, which have no direction.
func (c *Canvas) addPoints(points ...float64) {
	for ; len(points) >= 2; points = points[2:] {
		var p point
		p.x, p.y = c.matrix.Apply(points[0], points[1])
		if len(c.path) == 0 || !p.touches(c.path[len(c.path)-1]) {
			c.path = append(c.path, p)
		}
	}
}

// addArc uses enough sides to stay within a quarter of a pixel of the curve.
func (c *Canvas) addArc(x, y, radius, from, to float64) {
	wanted := math.Abs(to-from) * math.Sqrt(math.Abs(radius)*c.matrix.magnification()/2+1)
	sides := 256
	if wanted < 256 {
		sides = int(wanted) + 1
	}
	for i := range sides + 1 {
		sin, cos := roughSincos(from + (to-from)*float64(i)/float64(sides))
		c.addPoints(x+cos*radius, y+sin*radius)
	}
}

// closePath drops a last point that repeats the first.
func (c *Canvas) closePath() {
	if last := len(c.path) - 1; last > 0 && c.path[last].touches(c.path[0]) {
		c.path = c.path[:last]
	}
}

// pathInView says whether the path, widened by margin, can be seen and placed.
func (c *Canvas) pathInView(margin float64) bool {
	low, high := c.path[0], c.path[0]
	for _, p := range c.path[1:] {
		low = point{min(low.x, p.x), min(low.y, p.y)}
		high = point{max(high.x, p.x), max(high.y, p.y)}
	}
	return c.scissor.meets(box{low.x - margin, low.y - margin, high.x + margin, high.y + margin}) &&
		high.x-low.x+high.y-low.y+margin < farthest
}

// pathArea is positive for a path that runs clockwise.
func (c *Canvas) pathArea() (area float64) {
	for i := 2; i < len(c.path); i++ {
		area += c.path[0].turn(c.path[i-1], c.path[i]) / 2
	}
	return area
}

// mitres returns, for each point of the path, the step that moves both its sides
// one pixel to the left. It is good until the next call.
func (c *Canvas) mitres(closed bool) []point {
	last := len(c.path) - 1
	c.steps = slices.Grow(c.steps[:0], last+1)[:last+1]
	closing := c.path[last].normalTo(c.path[0])
	in := closing
	for i, here := range c.path {
		out := closing
		if i < last {
			out = here.normalTo(c.path[i+1])
		}
		switch {
		case !closed && i == 0:
			c.steps[i] = out
		case !closed && i == last:
			c.steps[i] = in
		default:
			c.steps[i] = in.plus(out).times(1 / max(1+in.dot(out), 0.25)) // sharp corners are cut short
		}
		in = out
	}
	return c.steps
}

// stroke draws along the path, fading out over a pixel on each side.
func (c *Canvas) stroke(closed bool) bool {
	width := c.lineWidth * c.matrix.magnification()
	count := len(c.path)
	if count < 2 || !(width > 0) || !c.pathInView(width+1) {
		return false
	}
	sides := count - 1
	if closed {
		sides++
	}
	vertices, indices, first := c.reserve(c.whitePage(), 4*count, 18*sides, 0)
	if vertices == nil {
		return false
	}
	// Four vertices cross the line at each point: clear, solid, solid, clear.
	// A line under a pixel wide is dimmed instead of thinned.
	color := Color{}.Toward(c.vertexColor(), float32(min(width, 1)))
	core := max(width-1, 0) / 2
	for i, out := range c.mitres(closed) {
		p := c.path[i]
		v := vertices[4*i:]
		v[0].set(p.plus(out.times(core+1)), whiteCentre, whiteCentre, Color{})
		v[1].set(p.plus(out.times(core)), whiteCentre, whiteCentre, color)
		v[2].set(p.minus(out.times(core)), whiteCentre, whiteCentre, color)
		v[3].set(p.minus(out.times(core+1)), whiteCentre, whiteCentre, Color{})
	}
	for i := range sides {
		next := (i + 1) % count
		for band := range 3 {
			indices = putBand(indices, first+uint32(4*i+band), first+uint32(4*next+band))
		}
		// A line may cross itself, so each side is paid for.
		length := min(c.path[next].minus(c.path[i]).length(), c.width+c.height)
		c.pixelsLeft -= min(length*(width+1), c.width*c.height)
	}
	return true
}

// putBand joins vertices a and a+1 to b and b+1, and returns the unused indices.
func putBand(indices []uint32, a, b uint32) []uint32 {
	*(*[6]uint32)(indices) = [6]uint32{a, b, a + 1, b, b + 1, a + 1}
	return indices[6:]
}

// fillFan fills a path that can all be seen from its first point. A soft one
// fades out over a pixel.
func (c *Canvas) fillFan(soft bool) bool {
	count, area := len(c.path), c.pathArea()
	if count < 3 || !c.pathInView(1) {
		return false
	}
	soft = soft && c.blend != Replace // which would paint the fade as a dark rim
	rings := 1
	if soft {
		rings = 2
	}
	vertices, indices, first := c.reserve(c.whitePage(), rings*count, 3*(count-2)+6*count*(rings-1), math.Abs(area))
	if vertices == nil {
		return false
	}
	color := c.vertexColor()
	var mitres []point
	if soft {
		mitres = c.mitres(true)
	}
	for i, p := range c.path {
		if soft {
			out := mitres[i].times(math.Copysign(0.5, area))
			vertices[2*i+1].set(p.plus(out), whiteCentre, whiteCentre, Color{})
			indices = putBand(indices, first+uint32(2*i), first+uint32(2*((i+1)%count)))
			p = p.minus(out)
		}
		vertices[rings*i].set(p, whiteCentre, whiteCentre, color)
		if i >= 2 {
			*(*[3]uint32)(indices) = [3]uint32{first, first + uint32(rings*(i-1)), first + uint32(rings*i)}
			indices = indices[3:]
		}
	}
	return true
}
