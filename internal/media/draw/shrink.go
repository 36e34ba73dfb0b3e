package draw

import (
	"image"
	"math"
)

// A painter reads at most two texels each way, so it would skip thin lines of a
// picture that is drawn much smaller than it is. Such a picture is drawn from a
// reduced copy, as with mipmaps, but made on demand and for each axis by itself.

const (
	// mostTexels is how many texels a pixel may span before a copy of half the size is used.
	mostTexels = 1.5
	// largestOwnCopy is the area up to which a part of an image is reduced by itself.
	// A larger one shares the copy of the whole image, as it may be a window that scrolls.
	largestOwnCopy = 256 * 256
	// maxReducedPixels bounds the copies. Past it, pictures are drawn from the original.
	maxReducedPixels = 32 << 20
)

// halvings is how many times a picture is halved in width and in height.
type halvings struct{ x, y uint8 }

// isShrunk says whether so many texels are too many for a side, in pixels.
func isShrunk(texels float64, side point) bool {
	return texels*texels > side.dot(side)*(mostTexels*mostTexels)
}

// halvingsFor takes a part's size in texels, and the sides that it is drawn with in pixels.
func halvingsFor(width, height float64, across, down point) halvings {
	count := func(texels float64, side point) (n uint8) {
		for ; texels > 1 && isShrunk(texels, side); texels /= 2 {
			n++
		}
		return n
	}
	return halvings{count(width, across), count(height, down)}
}

// imagePart is a rectangle of an image, as its left, top, right and bottom.
type imagePart struct {
	image *image.RGBA
	part  [4]uint16
}

func cornersOf(r image.Rectangle) [4]uint16 {
	return [4]uint16{uint16(r.Min.X), uint16(r.Min.Y), uint16(r.Max.X), uint16(r.Max.Y)}
}

func (p imagePart) rect() image.Rectangle {
	return image.Rect(int(p.part[0]), int(p.part[1]), int(p.part[2]), int(p.part[3]))
}

type reductionKey struct {
	imagePart
	halvings
}

// reduced returns a part of an image at a smaller size, or as it is if that cannot be had.
func (c *Canvas) reduced(part imagePart, by halvings, original region) region {
	whole := imagePart{part.image, cornersOf(part.image.Rect)}
	if t := c.targets.byPixels[part.image]; t != nil {
		return part.of(c.halved(t, by).whole())
	}
	source := part
	if size := part.rect().Size(); size.X*size.Y > largestOwnCopy {
		source = whole
	}
	small, ok := c.atlas.reduction(reductionKey{source, by})
	switch {
	case !ok:
		return original
	case source == part:
		return small
	}
	return part.of(small)
}

// of returns the texels that lie wholly in the part, given a reduced copy of all its image.
func (p imagePart) of(small region) region {
	span := func(from, to uint16, side int, low, high float32) (float32, float32) {
		scale := float64(high-low) / float64(side)
		first := min(float32(math.Ceil(float64(from)*scale-1e-6)), high-low-1)
		return low + first, low + max(float32(math.Floor(float64(to)*scale+1e-6)), first+1)
	}
	r := region{page: small.page}
	r.u0, r.u1 = span(p.part[0], p.part[2], p.image.Rect.Dx(), small.u0, small.u1)
	r.v0, r.v1 = span(p.part[1], p.part[3], p.image.Rect.Dy(), small.v0, small.v1)
	return r
}

func (a *atlas) reduction(key reductionKey) (r region, ok bool) {
	r, ok = a.reductions[key]
	if ok || a.reducedPixels > maxReducedPixels {
		return r, ok
	}
	part := key.rect()
	small := average(key.image, part, (part.Dx()-1)>>key.x+1, (part.Dy()-1)>>key.y+1)
	area := len(small.Pix) / 4
	a.reducedPixels += max(area, part.Dx()*part.Dy()/8, 64) // making it costs time too
	r = a.image(small)
	a.pixels -= area
	a.reductions[key] = r
	return r, true
}

// average returns a part of an image at a smaller size. Each texel counts toward one pixel.
func average(img *image.RGBA, part image.Rectangle, width, height int) *image.RGBA {
	small := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		top, bottom := part.Min.Y+y*part.Dy()/height, part.Min.Y+(y+1)*part.Dy()/height
		for x := range width {
			left, right := part.Min.X+x*part.Dx()/width, part.Min.X+(x+1)*part.Dx()/width
			var red, green, blue, alpha int64
			for row := top; row < bottom; row++ {
				for texels := img.Pix[img.PixOffset(left, row):img.PixOffset(right, row)]; len(texels) >= 4; texels = texels[4:] {
					red += int64(texels[0])
					green += int64(texels[1])
					blue += int64(texels[2])
					alpha += int64(texels[3])
				}
			}
			count := int64((right - left) * (bottom - top))
			for i, sum := range [...]int64{red, green, blue, alpha} {
				small.Pix[small.PixOffset(x, y)+i] = byte((sum + count/2) / count)
			}
		}
	}
	return small
}

// halvedKey names a reduced copy of a target as it was at some moment of this frame.
type halvedKey struct {
	page      *Page
	paintings int
	halvings
}

// halved has the painter make the copy, since only it may have the target's pixels.
func (c *Canvas) halved(t *Target, by halvings) *Page {
	key := halvedKey{t.page, t.Paintings, by}
	if by == (halvings{}) {
		return t.page
	} else if page := c.halves[key]; page != nil {
		return page
	}
	step := halvings{min(by.x, 1), min(by.y, 1)}
	larger := c.halved(t, halvings{by.x - step.x, by.y - step.y})
	width, height := larger.size()
	page := c.resample(larger.whole(), width/float64(1+step.x), height/float64(1+step.y), Filter{Smooth: true})
	c.halves[key] = page
	return page
}
