package draw3d

import (
	"math"

	"github.com/umg/umg/internal/media/draw"
)

// thinnest is the least radius, in the view, of a glow or a beam. Finer ones
// would flicker between pixels, so they are dimmed instead.
const thinnest = 1.5

// rim is the corners of a disc, with the first repeated.
var rim = func() (points [25][2]float64) {
	for i := range points {
		points[i][0], points[i][1] = math.Sincos(2 * math.Pi * float64(i%24) / 24)
	}
	return points
}()

func (s *Scene) paintFace(canvas *draw.Canvas, corners []corner) {
	s.flat = s.flat[:0]
	for _, c := range corners {
		x, y, _ := s.camera.flatten(c.at)
		s.flat = append(s.flat, draw.Corner{X: x, Y: y, Color: c.color})
	}
	canvas.Shaded(s.flat...)
}

// spot returns a point of light in the view, and its radius there.
func (s *Scene) spot(c corner, radius float64) (draw.Corner, float64) {
	x, y, scale := s.camera.flatten(c.at)
	radius *= scale
	if radius < thinnest {
		c.color.A *= float32(radius / thinnest)
	}
	widest := 4 * (s.camera.centreX + s.camera.centreY)
	return draw.Corner{X: x, Y: y, Color: c.color}, min(max(radius, thinnest), widest)
}

// paintGlow piles up cones of light, which together fall off in a curve.
func (s *Scene) paintGlow(canvas *draw.Canvas, c corner, radius float64) {
	centre, radius := s.spot(c, radius)
	if radius < 6 {
		s.paintCone(canvas, centre, radius, 1, 4)
		return
	}
	s.paintCone(canvas, centre, radius, 0.2, 1)
	s.paintCone(canvas, centre, radius*0.65, 0.5, 1)
	s.paintCone(canvas, centre, radius*0.35, 0.7, 2)
}

func (s *Scene) paintCone(canvas *draw.Canvas, centre draw.Corner, radius float64, strength float32, stride int) {
	centre.Color.A *= strength
	s.flat = append(s.flat[:0], centre)
	for i := 0; i < len(rim); i += stride {
		s.flat = append(s.flat, draw.Corner{X: centre.X + rim[i][0]*radius, Y: centre.Y + rim[i][1]*radius})
	}
	canvas.Shaded(s.flat...)
}

// paintBeam draws a band on each side of the line, fading outward.
func (s *Scene) paintBeam(canvas *draw.Canvas, from, to corner, radius float64) {
	if from.at.Z < to.at.Z { // a fan from the narrow end is bright all the way
		from, to = to, from
	}
	a, radiusA := s.spot(from, radius)
	b, radiusB := s.spot(to, radius)
	length := math.Hypot(b.X-a.X, b.Y-a.Y)
	if !(length > 0) {
		return
	}
	for _, side := range [...]float64{-1, 1} {
		outX, outY := side*(a.Y-b.Y)/length, side*(b.X-a.X)/length
		canvas.Shaded(a, b,
			draw.Corner{X: b.X + outX*radiusB, Y: b.Y + outY*radiusB},
			draw.Corner{X: a.X + outX*radiusA, Y: a.Y + outY*radiusA})
	}
}
