package draw

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/umg/umg/internal/content/asset"
)

const (
	pageSide = 2048
	// largestPacked is the side past which an image is a page to itself.
	largestPacked = 512
	// Every shared page starts with a white square, so that shapes never end a batch.
	whiteSide, whiteCentre = 4, 2
	// The atlas starts afresh past these, which one frame cannot reach by images alone.
	maxAtlasPixels = asset.MaxPixels + maxGlyphPixels
	maxGlyphPixels = 8 << 20
)

// Page is a texture that triangles take their pixels from.
type Page struct {
	Pixels *image.RGBA
	// Changed is the part that the graphics card lacks. Whoever sends it empties it.
	Changed image.Rectangle
	// Retired marks a page that will not be used again.
	Retired bool
	// Fetch is set by a painter that has painted on the card's copy, and brings Pixels up to date.
	Fetch func()
	// Ground is the colour that a page from [Canvas.Scratch] starts each frame with.
	Ground Color

	kept    bool // a target
	unpaid  bool // a target that no frame has been charged for
	shared  bool
	shelves []shelf
	used    int // the height of all shelves
}

// shelf is a row of pictures of about one height.
type shelf struct{ x, y, height int }

// region is a picture's place on a page.
type region struct {
	page           *Page
	u0, v0, u1, v1 float32
}

// atlas packs pictures onto pages as they are first drawn.
type atlas struct {
	pages               []*Page
	open                *Page // the shared page that is being filled
	images              map[*image.RGBA]region
	glyphs              map[glyphKey]glyph
	reductions          map[reductionKey]region
	reducedPixels       int
	means               map[imagePart]color.RGBA
	pixels, glyphPixels int
}

// trim forgets everything once old text and reloaded images have piled up.
func (a *atlas) trim() {
	if a.images != nil && a.pixels <= maxAtlasPixels && a.glyphPixels <= maxGlyphPixels && a.reducedPixels <= maxReducedPixels {
		return
	}
	for _, page := range a.pages {
		page.Retired = true
	}
	*a = atlas{images: map[*image.RGBA]region{}, glyphs: map[glyphKey]glyph{}, means: map[imagePart]color.RGBA{}}
	a.reductions = map[reductionKey]region{}
}

// image returns where img is, packing it if need be.
func (a *atlas) image(img *image.RGBA) region {
	r, packed := a.images[img]
	if packed {
		return r
	}
	size := img.Rect.Size()
	at := img.Rect
	page := &Page{Pixels: img, Changed: at}
	if max(size.X, size.Y) > largestPacked {
		a.pages = append(a.pages, page)
	} else {
		page, at = a.place(size)
		draw.Draw(page.Pixels, at, img, image.Point{}, draw.Src)
	}
	a.pixels += size.X * size.Y
	a.images[img] = regionOf(page, at)
	return a.images[img]
}

func regionOf(page *Page, at image.Rectangle) region {
	return region{page, float32(at.Min.X), float32(at.Min.Y), float32(at.Max.X), float32(at.Max.Y)}
}

// place finds room for a picture and a margin of one pixel.
func (a *atlas) place(size image.Point) (*Page, image.Rectangle) {
	for page := a.sharedPage(); ; page = a.sharedPage() {
		if at, ok := page.fit(size.X+2, size.Y+2); ok {
			page.Changed = page.Changed.Union(at)
			return page, at.Inset(1)
		}
		a.open = nil
	}
}

func (a *atlas) sharedPage() *Page {
	if a.open == nil {
		a.open = &Page{Pixels: image.NewRGBA(image.Rect(0, 0, pageSide, pageSide)), shared: true}
		a.open.Changed, _ = a.open.fit(whiteSide, whiteSide)
		draw.Draw(a.open.Pixels, a.open.Changed, image.White, image.Point{}, draw.Src)
		a.pages = append(a.pages, a.open)
	}
	return a.open
}

func (p *Page) fit(width, height int) (image.Rectangle, bool) {
	shelfHeight := (height + 7) &^ 7
	for i := range p.shelves {
		if s := &p.shelves[i]; s.height == shelfHeight && s.x+width <= pageSide {
			s.x += width
			return image.Rect(s.x-width, s.y, s.x, s.y+height), true
		}
	}
	if p.used+shelfHeight > pageSide {
		return image.Rectangle{}, false
	}
	p.shelves = append(p.shelves, shelf{y: p.used, height: shelfHeight})
	p.used += shelfHeight
	return p.fit(width, height)
}

// whitePage returns a page with the white square: that of the open batch if it can.
func (c *Canvas) whitePage() *Page {
	if page := c.batch.Page; page != nil && page.shared {
		return page
	}
	return c.atlas.sharedPage()
}

// white returns a region that is one white point.
func (c *Canvas) white() region {
	return region{c.whitePage(), whiteCentre, whiteCentre, whiteCentre, whiteCentre}
}
