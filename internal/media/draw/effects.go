package draw

import (
	"image"
	"math"
	"sync"
)

// Effects are what is done to a finished picture. The zero value does nothing.
// Each is made of ordinary batches, so the two painters need no code for them.
type Effects struct {
	// Bloom is how strongly colours glow where they are above BloomThreshold.
	Bloom, BloomThreshold float32
	Blur                  float32
	// Grey is 1 less the saturation.
	Grey       float32
	Aberration float32
	Vignette   float32
	Flash      Color
	Scanlines  float32
	// SpareHud has the effects applied before the HUD is drawn.
	SpareHud bool
}

// The limits of the effects that do not end at 1.
const (
	MaxBloom          = 4
	MaxBloomThreshold = 0.95
	// calmFlash is the most opaque that a flash is for a player who has asked for less.
	calmFlash = 0.15
)

// Clamped brings each effect within its limits.
func (e Effects) Clamped() Effects {
	return Effects{
		Bloom: MaxBloom * unit(e.Bloom/MaxBloom), BloomThreshold: min(unit(e.BloomThreshold), MaxBloomThreshold),
		Blur: unit(e.Blur), Grey: unit(e.Grey) - unit(-e.Grey), Aberration: unit(e.Aberration), Vignette: unit(e.Vignette),
		Flash: e.Flash.clamped(), Scanlines: unit(e.Scanlines), SpareHud: e.SpareHud,
	}
}

// Calmed returns the effects for a player who wants less shake and flashing.
func (e Effects) Calmed() Effects {
	e.Flash.A = min(e.Flash.A, calmFlash)
	e.Aberration = 0
	return e
}

// Apply changes all that has been drawn in the view. Scanlines are left for [Canvas.Scanlines].
func (c *Canvas) Apply(e Effects) {
	defer c.Restore(c.Isolate())
	c.resetPen()
	if !c.full && (e.Bloom > 0 || e.Blur > 0 || e.Grey != 0 || e.Aberration > 0) {
		c.repaint(c.lift(), e)
	}
	c.resetPen()
	if e.Vignette > 0 {
		c.SetColor(Color{A: e.Vignette})
		c.SetSmooth(true)
		c.blit(c.regionOf(vignette()), c.whole())
	}
	if e.Flash.A > 0 {
		c.SetColor(e.Flash)
		c.fill(c.whole())
	}
}

// lift moves what has been drawn on the surface to a page of its own. So a frame
// need not know at its start whether it will have effects.
func (c *Canvas) lift() *Page {
	scene := c.takeScratch(c.width, c.height, c.Background())
	for i := range c.batches {
		if b := &c.batches[i]; b.Target == c.target && !c.full {
			b.Target = scene
		}
	}
	c.batch = batchStart{}
	return scene
}

// repaint puts a lifted scene back, with the effects that need to read it.
func (c *Canvas) repaint(scene *Page, e Effects) {
	sharp := scene
	if e.Blur > 0 {
		scene = c.blurred(scene, float64(e.Blur)*c.height/40)
	}
	c.setFilter(Filter{Smooth: true, Grey: e.Grey})
	c.SetBlend(Replace)
	if e.Aberration > 0 {
		c.split(scene, float64(e.Aberration)/50)
	} else {
		c.blit(scene.whole(), c.whole())
	}
	if e.Bloom > 0 {
		glow := c.glow(sharp, e.BloomThreshold)
		c.SetBlend(Screen)
		c.setGain(2 * e.Bloom)
		c.blit(glow.whole(), c.whole())
	}
}

// split draws green and blue a share larger than red, as a poor lens does.
func (c *Canvas) split(scene *Page, share float64) {
	for i, channel := range [...]Color{{R: 1, A: 1}, {G: 1, A: 1}, {B: 1, A: 1}} {
		at := c.whole()
		x, y := at.right*share*float64(i)/4, at.bottom*share*float64(i)/4
		c.SetColor(channel)
		c.blit(scene.whole(), box{-x, -y, at.right + x, at.bottom + y})
		c.SetBlend(Add)
	}
}

var soften = Filter{Smooth: true, Spread: 1}

// blurred halves a page until its texels are about radius pixels wide.
func (c *Canvas) blurred(page *Page, radius float64) *Page {
	width, height := page.size()
	for ; radius > 2; radius /= 2 {
		width, height = width/2, height/2
		page = c.resample(page.whole(), width, height, soften)
	}
	for _, share := range [...]float64{0.5, 0.75} {
		page = c.resample(page.whole(), width, height, Filter{Smooth: true, Spread: float32(radius * share)})
	}
	return page
}

// glowRows is the height at which a glow is widest.
const glowRows = 24

// glow returns what is above a threshold, blurred by a mix of ever wider amounts.
func (c *Canvas) glow(scene *Page, threshold float32) *Page {
	width, height := scene.size()
	bright := c.resample(scene.whole(), width/2, height/2, Filter{Smooth: true})
	c.paintOn(bright, 1, func() {
		c.SetColor(Color{threshold, threshold, threshold, 1})
		c.SetBlend(Subtract)
		c.fill(c.whole())
	})
	// The brightest colour is left with 1 - threshold. Blurring so few shades would show bands.
	stretched := c.takeScratch(width/2, height/2, Color{})
	c.paintOn(stretched, 1, func() {
		c.setGain(1 / (1 - threshold))
		c.blit(bright.whole(), c.whole())
	})
	return c.widen(stretched)
}

// setGain has what is drawn next multiplied, by more than a colour can.
func (c *Canvas) setGain(gain float32) {
	c.SetSmooth(true)
	c.color = Color{gain, gain, gain, 1}
}

func (c *Canvas) widen(page *Page) *Page {
	width, height := page.size()
	if height < glowRows {
		return page
	}
	wider := c.widen(c.resample(page.whole(), width/2, height/2, soften))
	share := float32(0.7)
	if height > softRows/2 {
		share = 1 // so that a glow looks the same in a window of any size
	}
	c.paintOn(page, 1, func() {
		c.setFilter(Filter{Smooth: true, Spread: 0.5})
		c.SetColor(Color{1, 1, 1, share})
		c.blit(wider.whole(), c.whole())
	})
	return page
}

// vignette is clear in the middle, and opaque in the corners.
var vignette = sync.OnceValue(func() *image.RGBA {
	const side = 128
	mask := image.NewRGBA(image.Rect(0, 0, side, side))
	for at := range side * side {
		fromMiddle := point{float64(at%side) + 0.5 - side/2, float64(at/side) + 0.5 - side/2}.length() / (side / math.Sqrt2)
		t := unit(float32(fromMiddle-0.3) / 0.7)
		mask.Pix[4*at+3] = byte(255*t*t*(3-2*t) + 0.5)
	}
	return mask
})

// Scanlines darkens the foot of each row of a view's pixels, or of every three units if those are too thin.
func (c *Canvas) Scanlines(strength float32, r Resolution) {
	if strength <= 0 {
		return
	}
	at, pitch := c.whole(), math.Round(3*c.density)
	if r.Fixed() {
		var scale float64
		at, scale = r.place(c.width, c.height)
		if !r.Smooth && scale >= 2 {
			pitch = scale
		}
	}
	defer c.Restore(c.Isolate())
	c.resetPen()
	c.SetColor(Color{A: strength})
	for foot := at.top + pitch; foot <= at.bottom; foot += max(pitch, 2) {
		c.fill(box{at.left, foot - math.Round(pitch/3), at.right, foot})
	}
}
