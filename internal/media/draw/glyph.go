package draw

import (
	"image"
	"image/draw"
	"math"

	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"

	"github.com/umg/umg/internal/content/fontfile"
	"github.com/umg/umg/internal/media/typeset"
)

const (
	// phases is how many starting points within a pixel a letter is drawn for.
	phases        = 3
	largestLetter = 128
	// glyphReach is how many ems a glyph may stray from its pen, so that the largest fits a page.
	glyphReach = 7.5
)

// letterSize rounds a size in pixels to one of a few, so that zooming does not fill the atlas.
func letterSize(pixels float64) int {
	switch {
	case pixels <= 40:
		return max(1, int(math.Round(pixels)))
	case pixels < largestLetter:
		return int(math.Ceil(pixels/8)) * 8
	}
	return largestLetter
}

// glyphKey has no padding, so that a map hashes it as one word.
type glyphKey struct {
	face        uint32
	id          uint16
	size, phase uint8
}

// glyph is a letter's picture, with its centre measured from the pen's place on the baseline.
type glyph struct {
	region
	centre, half point
}

// glyph returns a picture, painting it into the atlas if need be.
func (c *Canvas) glyph(face *typeset.Face, key glyphKey) glyph {
	a := &c.atlas
	g, packed := a.glyphs[key]
	if packed {
		return g
	}
	outline, whole := face.Outline(key.id)
	if !whole {
		c.charge(1 << 20) // finding that out may have taken long
	}
	bounds := scaleOutline(outline, face, key)
	c.charge(float64(len(outline) * (bounds.Dx() + bounds.Dy())))
	if !bounds.Empty() && !c.full {
		rim := bounds.Inset(-1) // a clear rim lets scaled letters fade out
		page, at := a.place(rim.Size())
		draw.Draw(page.Pixels, at.Inset(1), fillOutline(outline, bounds), image.Point{}, draw.Src)
		half := point{float64(rim.Dx()) / 2, float64(rim.Dy()) / 2}
		g = glyph{regionOf(page, at), point{float64(rim.Min.X), float64(rim.Min.Y)}.plus(half), half}
		a.glyphPixels += rim.Dx() * rim.Dy()
	}
	if !c.full {
		a.glyphs[key] = g
		a.glyphPixels += 16 // so that blank glyphs cannot pile up either
	}
	return g
}

// scaleOutline changes an outline from ems to pixels, and returns the pixels that it touches.
func scaleOutline(outline []fontfile.Segment, face *typeset.Face, key glyphKey) (bounds image.Rectangle) {
	size := int(key.size)
	shift := opentype.SegmentPoint{X: float32(key.phase) / phases}
	// A face of pixels is sharp only at whole multiples, so it gives up a little size for that.
	if face.Grid > 0 && size%face.Grid <= size/5 {
		shift.X = float32(size % face.Grid / 2)
		size -= size % face.Grid
	}
	for i := range outline {
		points := outline[i].ArgsSlice()
		for j, p := range points {
			x := min(max(p.X, -glyphReach), glyphReach)*float32(size) + shift.X
			y := min(max(p.Y, -glyphReach), glyphReach) * float32(size)
			points[j] = opentype.SegmentPoint{X: x, Y: y}
			left, top := int(math.Floor(float64(x))), int(math.Floor(float64(y)))
			bounds = bounds.Union(image.Rect(left, top, left+1, top+1))
		}
	}
	return bounds
}

func fillOutline(outline []fontfile.Segment, bounds image.Rectangle) *image.Alpha {
	r := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	r.DrawOp = draw.Src
	left, top := float32(bounds.Min.X), float32(bounds.Min.Y)
	for _, segment := range outline {
		p := segment.Args
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			r.ClosePath()
			r.MoveTo(p[0].X-left, p[0].Y-top)
		case opentype.SegmentOpLineTo:
			r.LineTo(p[0].X-left, p[0].Y-top)
		case opentype.SegmentOpQuadTo:
			r.QuadTo(p[0].X-left, p[0].Y-top, p[1].X-left, p[1].Y-top)
		case opentype.SegmentOpCubeTo:
			r.CubeTo(p[0].X-left, p[0].Y-top, p[1].X-left, p[1].Y-top, p[2].X-left, p[2].Y-top)
		}
	}
	r.ClosePath()
	mask := image.NewAlpha(r.Bounds())
	r.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask
}
