package tiled

import (
	"math"
	"slices"

	"github.com/umg/umg/engine/simmath"
)

// Solids are upright boxes, so a shape with slopes or curves becomes a stack of strips.
const (
	// maxStrips is the most that a shape's height is cut into, and leastStrip the thinnest they get.
	maxStrips, leastStrip = 16, 2.0
	maxTileBoxes          = 256
	// maxShapeBoxes keeps a comb from filling the world.
	maxShapeBoxes = 256
	curvePoints   = 32
	// lineWidth is that of a polyline.
	lineWidth = 1.0
)

func (r *reader) readShapes(group *element) (boxes []Box) {
	for _, o := range r.readObjects(group, nil) {
		more, err := o.Boxes()
		if err != nil {
			panic(err)
		}
		boxes = append(boxes, more...)
		if len(boxes) > maxTileBoxes {
			o.failf("this tile's collision shapes come to more than %d boxes; give it fewer or plainer shapes", maxTileBoxes)
		}
	}
	return boxes
}

// Boxes covers the object with boxes, in its layer's coordinates. A tile object
// has its tile's collision shapes, if there are any.
func (o *Object) Boxes() (boxes []Box, err error) {
	for _, outline := range o.outlines() {
		for i, p := range outline {
			outline[i] = o.Place(p)
		}
		if o.Shape == Polyline {
			boxes = appendLine(boxes, outline[0], outline[1])
		} else {
			boxes = appendStrips(boxes, outline)
		}
		if len(boxes) > maxShapeBoxes {
			return nil, o.Errorf("this solid shape comes to more than %d boxes; split it, or give it fewer points", maxShapeBoxes)
		}
	}
	return boxes, nil
}

// outlines returns new polygons, measured from At, or the segments of a polyline.
func (o *Object) outlines() (outlines [][]Point) {
	frame := o.Frame()
	switch o.Shape {
	case Polygon:
		return [][]Point{slices.Clone(o.Points)}
	case Polyline:
		for i := 1; i < len(o.Points); i++ {
			outlines = append(outlines, []Point{o.Points[i-1], o.Points[i]})
		}
		return outlines
	case Ellipse:
		return [][]Point{rounded(frame, Point{frame.W / 2, frame.H / 2})}
	case Capsule:
		radius := min(frame.W, frame.H) / 2
		return [][]Point{rounded(frame, Point{radius, radius})}
	}
	size := o.Tile.size()
	for _, b := range o.Tile.Boxes {
		outline := b.outline()
		for i, p := range outline {
			outline[i] = frame.at(o.GID.flip(Point{p.X / size.X, p.Y / size.Y}))
		}
		outlines = append(outlines, outline)
	}
	if outlines == nil {
		return [][]Point{frame.outline()}
	}
	return outlines
}

func (b Box) outline() []Point {
	c := b.Corners(0)
	return []Point{c[0], c[1], c[3], c[2]}
}

// rounded returns the outline of a box whose corners are quarters of an ellipse.
func rounded(b Box, radius Point) (outline []Point) {
	const perQuarter = curvePoints / 4
	for quarter, corner := range []Point{{1, 1}, {0, 1}, {0, 0}, {1, 0}} {
		inner := Box{b.X + radius.X, b.Y + radius.Y, b.W - float64(2*radius.X), b.H - float64(2*radius.Y)}
		centre := inner.at(corner)
		for step := range perQuarter + 1 {
			angle := float64(quarter*perQuarter+step) / perQuarter * math.Pi / 2
			outline = append(outline, Point{centre.X + float64(radius.X*simmath.Cos(angle)), centre.Y + float64(radius.Y*simmath.Sin(angle))})
		}
	}
	return outline
}

// appendLine adds boxes that meet at their corners, so that nothing passes between them.
func appendLine(boxes []Box, from, to Point) []Box {
	span := Box{from.X, from.Y, to.X - from.X, to.Y - from.Y}
	steps := stripsIn(min(math.Abs(span.W), math.Abs(span.H)))
	for step := range steps {
		start, end := float64(step)/float64(steps), float64(step+1)/float64(steps)
		b := boxRound([]Point{span.at(Point{start, start}), span.at(Point{end, end})})
		boxes = append(boxes, Box{b.X - lineWidth/2, b.Y - lineWidth/2, b.W + lineWidth, b.H + lineWidth})
	}
	return boxes
}

func stripsIn(length float64) int { return int(min(max(math.Ceil(length/leastStrip), 1), maxStrips)) }

// appendStrips cuts a polygon at the levels that cutsOf gives. Each strip is as
// wide as the polygon is at its middle, and grows downward while that stays so.
func appendStrips(boxes []Box, polygon []Point) []Box {
	first := len(boxes)
	cuts := cutsOf(polygon)
	for i := 1; i < len(cuts); i++ {
		top, bottom := cuts[i-1], cuts[i]
		for xs := crossings(polygon, float64((top+bottom)/2)); len(xs) >= 2 && len(boxes) <= maxShapeBoxes; xs = xs[2:] {
			strip := Box{xs[0], top, xs[1] - xs[0], bottom - top}
			above := slices.IndexFunc(boxes[first:], func(b Box) bool { return b.X == strip.X && b.W == strip.W && b.Y+b.H == top })
			if above >= 0 {
				boxes[first+above].H += strip.H
			} else if strip.W > 0 {
				boxes = append(boxes, strip)
			}
		}
	}
	return boxes
}

// cutsOf returns the levels of a polygon's level sides, so that those are exact,
// and even steps besides if any side slopes.
func cutsOf(polygon []Point) (cuts []float64) {
	slopes := false
	for i, from := range polygon {
		to := polygon[(i+1)%len(polygon)]
		if from.Y == to.Y && len(cuts) < maxShapeBoxes {
			cuts = append(cuts, from.Y)
		}
		slopes = slopes || from.X != to.X && from.Y != to.Y
	}
	bounds := boxRound(polygon)
	steps := 1
	if slopes {
		steps = stripsIn(bounds.H)
	}
	for step := range steps + 1 {
		cuts = append(cuts, bounds.at(Point{0, float64(step) / float64(steps)}).Y)
	}
	slices.Sort(cuts)
	return slices.CompactFunc(cuts, func(a, b float64) bool { return math.Abs(a-b) < 1e-6 })
}

// crossings returns where a level line meets the sides of a polygon, from left to right.
func crossings(polygon []Point, y float64) (xs []float64) {
	for i, from := range polygon {
		to := polygon[(i+1)%len(polygon)]
		if (from.Y <= y) != (to.Y <= y) {
			xs = append(xs, from.X+float64((to.X-from.X)*((y-from.Y)/(to.Y-from.Y))))
		}
	}
	slices.Sort(xs)
	return xs
}
