package tiled

import (
	"math"

	"github.com/umg/umg/engine/simmath"
)

// Box is an upright rectangle, from its top left corner.
type Box struct{ X, Y, W, H float64 }

// Centre returns the middle of the box.
func (b Box) Centre() Point { return b.at(Point{0.5, 0.5}) }

// at returns the point that is at shares of the box's width and height.
func (b Box) at(share Point) Point {
	return Point{b.X + float64(share.X*b.W), b.Y + float64(share.Y*b.H)}
}

// Corners returns where the top left, top right, bottom left and bottom right of
// an image go, if it fills the box with the flips of gid.
func (b Box) Corners(gid GID) (corners [4]Point) {
	for i := range corners {
		corners[i] = b.at(gid.flip(Point{float64(i % 2), float64(i / 2)}))
	}
	return corners
}

// flip moves a point of the unit square.
func (g GID) flip(share Point) Point {
	if g&FlipDiagonal != 0 {
		share = Point{share.Y, share.X}
	}
	if g&FlipX != 0 {
		share.X = 1 - share.X
	}
	if g&FlipY != 0 {
		share.Y = 1 - share.Y
	}
	return share
}

func (t *Tile) size() Point { return Point{float64(t.Part.Dx()), float64(t.Part.Dy())} }

// fit returns where the tile's image lies when it is given a room.
func (t *Tile) fit(room Box) Box {
	size := t.size()
	scale := Point{room.W / size.X, room.H / size.Y}
	if t.Set.KeepsAspect {
		least := min(scale.X, scale.Y)
		scale = Point{least, least}
		w, h := float64(size.X*least), float64(size.Y*least)
		room = Box{room.X + float64((room.W-w)/2), room.Y + float64((room.H-h)/2), w, h}
	}
	room.X += float64(t.Set.Offset.X * scale.X)
	room.Y += float64(t.Set.Offset.Y * scale.Y)
	return room
}

// InCell returns where the tile's image lies, from the top left corner of a cell of this size.
func (t *Tile) InCell(cell Point) Box {
	size := t.size()
	if t.Set.FitsCell {
		size = cell
	}
	return t.fit(Box{0, cell.Y - size.Y, size.X, size.Y})
}

// Turned returns the box that an image of this box fills with the flips of gid.
// When its sides change places, its bottom left corner stays.
func (b Box) Turned(gid GID) Box {
	if gid&FlipDiagonal == 0 {
		return b
	}
	return Box{b.X, b.Y + b.H - b.W, b.H, b.W}
}

// Frame returns the object's box before it is turned, measured from At.
func (o *Object) Frame() Box {
	switch o.Shape {
	case TileShape:
		return o.FrameOf(&o.Tile)
	case Polygon, Polyline:
		return boxRound(o.Points)
	}
	return Box{0, 0, o.Size.X, o.Size.Y}
}

// FrameOf is Frame for a tile object that is showing a frame of its animation.
func (o *Object) FrameOf(shown *Tile) Box {
	anchor := o.Tile.Set.Anchor
	return shown.fit(Box{float64(-anchor.X * o.Size.X), float64(-anchor.Y * o.Size.Y), o.Size.X, o.Size.Y})
}

// Radians returns how far the object is turned.
func (o *Object) Radians() float64 { return o.Degrees / 180 * math.Pi }

// Place turns a point that is measured from At into one of the object's layer.
func (o *Object) Place(p Point) Point {
	sin, cos := 0.0, 1.0
	if o.Degrees != 0 {
		sin, cos = simmath.Sin(o.Radians()), simmath.Cos(o.Radians())
	}
	if math.Mod(o.Degrees, 90) == 0 {
		sin, cos = math.Round(sin), math.Round(cos)
	}
	return Point{o.At.X + float64(p.X*cos) - float64(p.Y*sin), o.At.Y + float64(p.X*sin) + float64(p.Y*cos)}
}

func boxRound(points []Point) Box {
	if len(points) == 0 {
		return Box{}
	}
	low, high := points[0], points[0]
	for _, p := range points {
		low = Point{min(low.X, p.X), min(low.Y, p.Y)}
		high = Point{max(high.X, p.X), max(high.Y, p.Y)}
	}
	return Box{low.X, low.Y, high.X - low.X, high.Y - low.Y}
}
