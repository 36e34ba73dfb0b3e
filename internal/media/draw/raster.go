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
	overdue := after(limit)
	frame = image.NewRGBA(image.Rect(0, 0, int(math.Round(c.width)), int(math.Round(c.height))))
	flood(frame, c.background)
	finished = c.paint(frame, overdue)
	for at := 3; at < len(frame.Pix); at += 4 {
		frame.Pix[at] = 255
	}
	return frame, finished
}

func after(limit time.Duration) (overdue func() bool) {
	start := time.Now()
	return func() bool { return time.Since(start) > limit }
}

// PaintTargets is Rasterize for the targets alone. It gives up once overdue says so.
func (c *Canvas) PaintTargets(overdue func() bool) { c.paint(&image.RGBA{}, overdue) }

func (c *Canvas) paint(frame *image.RGBA, overdue func() bool) (finished bool) {
	for page := range c.Scratch() {
		if page.Pixels.Pix == nil {
			page.Pixels = image.NewRGBA(page.Pixels.Rect)
		}
		page.Fetch = nil
		flood(page.Pixels, page.Ground)
	}
	for batch := range c.Batches() {
		on := frame
		if batch.Target != nil {
			on = batch.Target.Current()
		} else if frame.Rect.Empty() {
			continue
		}
		within, texture := on.SubImage(batch.Scissor).(*image.RGBA), batch.Page.Current()
		for v, i := batch.Vertices, batch.Indices; len(i) > 0; i = i[3:] {
			if overdue() {
				return false
			}
			painted := paintTriangle(within, texture, &batch.Setup, [3]*Vertex{&v[i[0]], &v[i[1]], &v[i[2]]})
			if batch.Target != nil {
				batch.Target.Changed = batch.Target.Changed.Union(painted)
			}
		}
	}
	return true
}

func flood(picture *image.RGBA, color Color) {
	pixel := color.bytes()
	for done := copy(picture.Pix, pixel[:]); done < len(picture.Pix); done *= 2 {
		copy(picture.Pix[done:], picture.Pix[:done])
	}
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
// side belong to exactly one triangle. It returns the box round them.
func paintTriangle(frame, texture *image.RGBA, setup *Setup, t [3]*Vertex) (painted image.Rectangle) {
	corners := [3]point{t[0].point(), t[1].point(), t[2].point()}
	if !(math.Abs(corners[0].turn(corners[1], corners[2])) > 0) {
		return painted
	}
	u := gradientOf(t, func(v *Vertex) float32 { return v.U })
	v := gradientOf(t, func(v *Vertex) float32 { return v.V })
	r := gradientOf(t, func(v *Vertex) float32 { return v.Color.R })
	g := gradientOf(t, func(v *Vertex) float32 { return v.Color.G })
	b := gradientOf(t, func(v *Vertex) float32 { return v.Color.B })
	a := gradientOf(t, func(v *Vertex) float32 { return v.Color.A })
	read := sampler{texture, t[0].readable(texture), point{1, 1}, setup.Filter}
	if !read.Smooth {
		read.reach = point{min(math.Hypot(u.perX, u.perY), 1), min(math.Hypot(v.perX, v.perY), 1)}
	}
	top, bottom := pixelsBetween(min(corners[0].y, corners[1].y, corners[2].y), max(corners[0].y, corners[1].y, corners[2].y), frame.Rect.Min.Y, frame.Rect.Max.Y)
	var flat *blendTable
	if isFlat(t) && math.Abs(corners[0].turn(corners[1], corners[2])) > blendTableArea {
		flat = newBlendTable(setup.Blend, t[0].Color.Times(read.filtered(point{float64(t[0].U), float64(t[0].V)})).clamped())
	}
	for y := top; y < bottom; y++ {
		from, to := crossings(corners, float64(y)+0.5)
		left, right := pixelsBetween(from, to, frame.Rect.Min.X, frame.Rect.Max.X)
		if left >= right {
			continue
		}
		painted = painted.Union(image.Rect(left, y, right, y+1))
		if flat != nil {
			flat.apply(frame.Pix[frame.PixOffset(left, y):frame.PixOffset(right, y)])
			continue
		}
		for x := left; x < right; x++ {
			p := point{float64(x) + 0.5, float64(y) + 0.5}
			color := Color{float32(r.at(p)), float32(g.at(p)), float32(b.at(p)), float32(a.at(p))}
			setup.Blend.apply(frame.Pix[frame.PixOffset(x, y):], color.Times(read.filtered(point{u.at(p), v.at(p)})).clamped())
		}
	}
	return painted
}

// blendTableArea is twice the area, in pixels, at which a blendTable pays for its making.
const blendTableArea = 512

// blendTable is what one colour turns each value of a pixel into.
type blendTable [256][4]byte

func newBlendTable(blend Blend, color Color) *blendTable {
	var c blendTable
	for value := range c {
		c[value] = [4]byte{byte(value), byte(value), byte(value), byte(value)}
		blend.apply(c[value][:], color)
	}
	return &c
}

func (c *blendTable) apply(pixels []byte) {
	for ; len(pixels) >= 4; pixels = pixels[4:] {
		pixels[0] = c[pixels[0]][0]
		pixels[1] = c[pixels[1]][1]
		pixels[2] = c[pixels[2]][2]
		pixels[3] = c[pixels[3]][3]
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
