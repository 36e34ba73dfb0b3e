package draw

import (
	"image"
	"image/color"
	"image/draw"
	"math"
)

const (
	maxThumbnailSide = 256
	// meanSamples is how many texels along each side decide a part's mean colour.
	meanSamples = 32
)

// thumbnail is a mesh at about one texel for each quad, in that quad's mean colour.
type thumbnail = image.RGBA

// thumbnailPlace is where a mesh's thumbnail is in the atlas. It is used again
// when the mesh changes, so that an animated one does not fill the atlas.
type thumbnailPlace struct {
	page  *Page
	at    image.Rectangle
	holds *thumbnail
}

func (c *Canvas) drawThumbnail(m *Mesh) {
	if m.thumbnail == nil {
		if len(m.quads) == 0 {
			m.read()
		}
		m.thumbnail = c.atlas.paintThumbnail(m)
		m.quads = nil
	}
	var corners [4][2]float32
	for i, corner := range m.bounds.corners() {
		corners[i] = [2]float32{float32(corner.x), float32(corner.y)}
	}
	whole := c.atlas.keep(m.thumbnail, &m.place)
	c.stretch(whole, imagePart{}, &corners)
}

func (a *atlas) paintThumbnail(m *Mesh) *thumbnail {
	width, height := m.bounds.right-m.bounds.left, m.bounds.bottom-m.bounds.top
	texels := func(length float64) int { return int(min(max(math.Round(length/m.meanSide), 1), maxThumbnailSide)) }
	picture := image.NewRGBA(image.Rect(0, 0, texels(width), texels(height)))
	toTexels := Scaling(float64(picture.Rect.Dx())/width, float64(picture.Rect.Dy())/height).Times(Translation(-m.bounds.left, -m.bounds.top))
	for i := range m.quads {
		q := &m.quads[i]
		covered := q.box().under(&toTexels)
		left, right := pixelsBetween(covered.left, covered.right, 0, picture.Rect.Dx())
		top, bottom := pixelsBetween(covered.top, covered.bottom, 0, picture.Rect.Dy())
		cover(picture, image.Rect(left, top, right, bottom), a.meanOf(q.imagePart))
	}
	return picture
}

// cover lays a colour over an area, and keeps alpha.
func cover(picture *image.RGBA, area image.Rectangle, over color.RGBA) {
	mix := func(top, under byte) byte { return top + byte(int(under)*int(255-over.A)/255) }
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			was := picture.RGBAAt(x, y)
			picture.SetRGBA(x, y, color.RGBA{mix(over.R, was.R), mix(over.G, was.G), mix(over.B, was.B), mix(over.A, was.A)})
		}
	}
}

func (a *atlas) meanOf(key imagePart) color.RGBA {
	mean, known := a.means[key]
	if known {
		return mean
	}
	part := key.rect()
	var red, green, blue, alpha, count int
	for y := part.Min.Y; y < part.Max.Y; y += (part.Dy() + meanSamples - 1) / meanSamples {
		for x := part.Min.X; x < part.Max.X; x += (part.Dx() + meanSamples - 1) / meanSamples {
			texel := key.image.RGBAAt(x, y)
			red += int(texel.R)
			green += int(texel.G)
			blue += int(texel.B)
			alpha += int(texel.A)
			count++
		}
	}
	mean = color.RGBA{byte(red / count), byte(green / count), byte(blue / count), byte(alpha / count)}
	a.means[key] = mean
	return mean
}

// keep returns where a thumbnail is, copying it there if need be.
func (a *atlas) keep(picture *thumbnail, place *thumbnailPlace) region {
	size := picture.Rect.Size()
	if place.page == nil || place.page.Retired || place.at.Size() != size {
		place.page, place.at = a.place(size)
		place.holds = nil
		a.pixels += (size.X + 2) * (size.Y + 2)
	}
	if place.holds != picture {
		draw.Draw(place.page.Pixels, place.at, picture, image.Point{}, draw.Src)
		place.page.Changed = place.page.Changed.Union(place.at)
		place.holds = picture
	}
	return regionOf(place.page, place.at)
}
