package draw

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"time"

	"github.com/umg/umg/internal/files/atomicfile"
)

// Rasterize paints the frame in software, as the window would. It gives up once
// it has taken longer than limit.
func (c *Canvas) Rasterize(limit time.Duration) (frame *image.RGBA, finished bool) {
	start := time.Now()
	frame = image.NewRGBA(image.Rect(0, 0, int(math.Round(c.width)), int(math.Round(c.height))))
	for at := 0; at < len(frame.Pix); at += 4 {
		blend(frame.Pix[at:], c.background)
	}
	for batch := range c.Batches() {
		within := frame.SubImage(batch.Scissor).(*image.RGBA)
		for v, i := batch.Vertices, batch.Indices; len(i) > 0; i = i[3:] {
			if time.Since(start) > limit {
				return frame, false
			}
			paintTriangle(within, batch.Page.Pixels, [3]*Vertex{&v[i[0]], &v[i[1]], &v[i[2]]})
		}
	}
	return frame, true
}

// WriteScreenshot saves a frame as a PNG file.
func WriteScreenshot(path string, frame image.Image) error {
	var encoded bytes.Buffer
	err := png.Encode(&encoded, frame)
	if err == nil {
		err = atomicfile.WriteBytes(path, encoded.Bytes())
	}
	if err != nil {
		return fmt.Errorf("cannot write the screenshot: %w", err)
	}
	return nil
}

func (v *Vertex) point() point { return point{float64(v.X), float64(v.Y)} }

// readable returns the texels that a vertex's triangle may show.
func (v *Vertex) readable(texture *image.RGBA) image.Rectangle {
	within := image.Rect(int(v.Within[0]), int(v.Within[1]), int(v.Within[2]), int(v.Within[3]))
	if within.Empty() {
		return texture.Rect
	}
	return within
}

// gradient is a value that changes evenly across a triangle.
type gradient struct{ atOrigin, perX, perY float64 }

func gradientOf(t [3]*Vertex, value func(*Vertex) float32) gradient {
	origin, first := t[0].point(), float64(value(t[0]))
	b, c := t[1].point().minus(origin), t[2].point().minus(origin)
	toB, toC := (float64(value(t[1]))-first)/b.cross(c), (float64(value(t[2]))-first)/b.cross(c)
	slope := point{toB*c.y - toC*b.y, toC*b.x - toB*c.x}
	return gradient{first - slope.dot(origin), slope.x, slope.y}
}

func (g gradient) at(p point) float64 { return g.atOrigin + g.perX*p.x + g.perY*p.y }

// paintTriangle paints the pixels whose centres are inside. Those on a shared
// side belong to exactly one triangle.
func paintTriangle(frame, texture *image.RGBA, t [3]*Vertex) {
	corners := [3]point{t[0].point(), t[1].point(), t[2].point()}
	if !(math.Abs(corners[0].turn(corners[1], corners[2])) > 0) {
		return
	}
	u := gradientOf(t, func(v *Vertex) float32 { return v.U })
	v := gradientOf(t, func(v *Vertex) float32 { return v.V })
	r := gradientOf(t, func(v *Vertex) float32 { return v.Color.R })
	g := gradientOf(t, func(v *Vertex) float32 { return v.Color.G })
	b := gradientOf(t, func(v *Vertex) float32 { return v.Color.B })
	a := gradientOf(t, func(v *Vertex) float32 { return v.Color.A })
	// A pixel shows the average of the texels under it, and at most one texel's width of them.
	reach := point{min(math.Hypot(u.perX, u.perY), 1), min(math.Hypot(v.perX, v.perY), 1)}
	top, bottom := pixelsBetween(min(corners[0].y, corners[1].y, corners[2].y), max(corners[0].y, corners[1].y, corners[2].y), frame.Rect.Min.Y, frame.Rect.Max.Y)
	within := t[0].readable(texture)
	var flat *blendTable
	if isFlat(t) && math.Abs(corners[0].turn(corners[1], corners[2])) > blendTableArea {
		flat = newBlendTable(t[0].Color.Times(texel(texture, float64(t[0].U), float64(t[0].V), within)))
	}
	for y := top; y < bottom; y++ {
		from, to := crossings(corners, float64(y)+0.5)
		left, right := pixelsBetween(from, to, frame.Rect.Min.X, frame.Rect.Max.X)
		if flat != nil && left < right {
			flat.apply(frame.Pix[frame.PixOffset(left, y):frame.PixOffset(right, y)])
			continue
		}
		for x := left; x < right; x++ {
			p := point{float64(x) + 0.5, float64(y) + 0.5}
			color := Color{float32(r.at(p)), float32(g.at(p)), float32(b.at(p)), float32(a.at(p))}
			blend(frame.Pix[frame.PixOffset(x, y):], color.Times(sample(texture, point{u.at(p), v.at(p)}, reach, within)))
		}
	}
}

// blendTableArea is twice the area, in pixels, at which a blendTable pays for its making.
const blendTableArea = 512

// blendTable is what one colour turns each value of a pixel into.
type blendTable [256][4]byte

func newBlendTable(color Color) *blendTable {
	var c blendTable
	for value := range c {
		c[value] = [4]byte{byte(value), byte(value), byte(value)}
		blend(c[value][:], color)
	}
	return &c
}

func (c *blendTable) apply(pixels []byte) {
	for ; len(pixels) >= 4; pixels = pixels[4:] {
		pixels[0] = c[pixels[0]][0]
		pixels[1] = c[pixels[1]][1]
		pixels[2] = c[pixels[2]][2]
	}
}

// isFlat says whether a triangle is of one colour throughout.
func isFlat(t [3]*Vertex) bool {
	same := func(a, b *Vertex) bool { return a.U == b.U && a.V == b.V && a.Color == b.Color }
	return same(t[0], t[1]) && same(t[0], t[2])
}

// pixelsBetween returns the pixels whose centres are from low up to high.
func pixelsBetween(low, high float64, least, limit int) (first, end int) {
	clip := func(x float64) int { return int(min(max(math.Ceil(x-0.5), float64(least)), float64(limit))) }
	return clip(low), clip(high)
}

// crossings returns where a level line enters and leaves a triangle.
func crossings(corners [3]point, y float64) (left, right float64) {
	left, right = math.Inf(1), math.Inf(-1)
	for i, upper := range corners {
		lower := corners[(i+1)%3]
		if upper.y > lower.y {
			upper, lower = lower, upper
		}
		if upper.y <= y && y < lower.y {
			x := upper.x + (lower.x-upper.x)*(y-upper.y)/(lower.y-upper.y)
			left, right = min(left, x), max(right, x)
		}
	}
	return left, right
}

// sample averages the texels in a box that is reach wide, and so touches at most four.
func sample(texture *image.RGBA, at, reach point, within image.Rectangle) Color {
	if reach == (point{}) {
		return texel(texture, at.x, at.y, within)
	}
	low, high := at.minus(reach.times(0.5)), at.plus(reach.times(0.5))
	across := unit(float32((high.x - math.Floor(high.x)) / reach.x))
	down := unit(float32((high.y - math.Floor(high.y)) / reach.y))
	return texel(texture, low.x, low.y, within).Toward(texel(texture, high.x, low.y, within), across).
		Toward(texel(texture, low.x, high.y, within).Toward(texel(texture, high.x, high.y, within), across), down)
}

func texel(texture *image.RGBA, u, v float64, within image.Rectangle) Color {
	x, y := min(max(int(u), within.Min.X), within.Max.X-1), min(max(int(v), within.Min.Y), within.Max.Y-1)
	return fromBytes([4]byte(texture.Pix[texture.PixOffset(x, y):]))
}

// blend lays a colour, multiplied by its alpha, over an opaque pixel.
func blend(pixel []byte, color Color) {
	keep := (1 - color.A) / 255
	for i, part := range [3]float32{color.R, color.G, color.B} {
		pixel[i] = byte(unit(part+float32(pixel[i])*keep)*255 + 0.5)
	}
	pixel[3] = 255
}
