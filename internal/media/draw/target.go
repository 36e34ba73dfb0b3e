package draw

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/umg/umg/internal/content/asset"
)

// The limits of a game's targets.
const (
	MaxTargets      = 1024
	MaxTargetSide   = 4096
	MaxTargetPixels = 32 << 20
)

// Target is an image that can be painted on, and keeps its pixels.
type Target struct {
	// Image stays the same when the target changes size. Its pixels may lag behind the card's.
	Image *asset.Image
	// Paintings counts the times that it has been painted on.
	Paintings int

	page *Page
}

// Pixels returns the target as it is now.
func (t *Target) Pixels() *image.RGBA { return t.page.Current() }

// Targets is the targets of one game. The zero value has none.
type Targets struct {
	byName   map[string]*Target
	byPixels map[*image.RGBA]*Target
	pixels   int
}

// Get returns the target with this name and size, which starts transparent if either is new.
func (ts *Targets) Get(name string, width, height int) (t *Target, fresh bool, err error) {
	key, bounds := strings.ToLower(name), image.Rect(0, 0, width, height)
	t, others := ts.byName[key], ts.pixels
	if t != nil {
		others -= len(t.Image.Pixels.Pix) / 4
	}
	switch {
	case min(width, height) < 1 || max(width, height) > MaxTargetSide:
		return nil, false, fmt.Errorf("%.40q cannot be %d by %d pixels; make each side from 1 to %d", name, width, height, MaxTargetSide)
	case t != nil && t.Image.Pixels.Rect == bounds:
		return t, false, nil
	case t == nil && len(ts.byName) >= MaxTargets || others+width*height > MaxTargetPixels:
		return nil, false, fmt.Errorf("with %.40q there would be over %d images made by renderTo, or over %d megapixels of them; use the same names again, or discard some",
			name, MaxTargets, MaxTargetPixels>>20)
	case t == nil:
		t = &Target{Image: &asset.Image{Name: name}}
	default:
		ts.Discard(name)
	}
	if ts.byName == nil {
		ts.byName, ts.byPixels = map[string]*Target{}, map[*image.RGBA]*Target{}
	}
	t.Image.Pixels = image.NewRGBA(bounds)
	t.page = &Page{Pixels: t.Image.Pixels, kept: true, unpaid: true}
	ts.byName[key], ts.byPixels[t.Image.Pixels] = t, t
	ts.pixels += width * height
	return t, true, nil
}

// Discard frees a target, and says whether there was one of that name.
func (ts *Targets) Discard(name string) bool {
	key := strings.ToLower(name)
	t := ts.byName[key]
	if t == nil {
		return false
	}
	t.page.Retired = true
	ts.pixels -= len(t.Image.Pixels.Pix) / 4
	delete(ts.byName, key)
	delete(ts.byPixels, t.Image.Pixels)
	return true
}

// All returns the targets in order of name.
func (ts *Targets) All() (all []*Target) {
	for _, key := range slices.Sorted(maps.Keys(ts.byName)) {
		all = append(all, ts.byName[key])
	}
	return all
}

// Load replaces a target's pixels with as many others.
func (t *Target) Load(pixels io.Reader) error {
	t.page.Changed = t.page.Pixels.Rect
	t.Paintings++
	_, err := io.ReadFull(pixels, t.page.Current().Pix)
	return err
}

// UseTargets tells the canvas which images are targets.
func (c *Canvas) UseTargets(targets *Targets) { c.targets = targets }

// RenderTo calls paint with a fresh pen, on a target whose pixels are each one unit.
func (c *Canvas) RenderTo(t *Target, paint func()) {
	if t.page.unpaid {
		width, height := t.page.size()
		c.charge(pageCost * width * height)
		t.page.unpaid = false
	}
	c.charge(1 << 14) // a change of target stalls the card
	t.Paintings++
	defer func() { t.Paintings++ }()
	c.paintOn(t.page, 1, paint)
}

// Detach lets a finished frame be rasterized on another goroutine. What it paints on
// targets is painted now, within a time limit, and it goes on with copies of them.
func (c *Canvas) Detach(limit time.Duration) {
	copies, painted := map[*Page]*Page{}, false
	for _, b := range c.batches {
		for _, page := range [...]*Page{b.Target, b.Page} {
			if page != nil && page.kept && copies[page] == nil {
				pixels := *page.Current()
				pixels.Pix = bytes.Clone(pixels.Pix)
				copies[page] = &Page{Pixels: &pixels}
			}
		}
		painted = painted || copies[b.Target] != nil
	}
	if painted {
		c.PaintTargets(after(limit))
	}
	for i := range c.batches {
		b := &c.batches[i]
		b.Target, b.Page = cmp.Or(copies[b.Target], b.Target), cmp.Or(copies[b.Page], b.Page)
	}
}

// TargetOf returns the target whose image this is, or nil.
func (c *Canvas) TargetOf(img *image.RGBA) *Target { return c.targets.byPixels[img] }

// regionOf returns where an image is.
func (c *Canvas) regionOf(img *image.RGBA) region {
	if t := c.targets.byPixels[img]; t != nil {
		return t.page.whole()
	}
	return c.atlas.image(img)
}

// Current returns the page's pixels, with whatever the card has painted on them.
func (p *Page) Current() *image.RGBA {
	if p.Fetch != nil {
		p.Fetch()
		p.Fetch = nil
	}
	return p.Pixels
}
