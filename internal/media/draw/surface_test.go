package draw_test

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/content/asset"
	"github.com/umg/umg/internal/media/draw"
)

func newTarget(t *testing.T, c *draw.Canvas, width, height int) *draw.Target {
	targets := &draw.Targets{}
	c.UseTargets(targets)
	target, _, err := targets.Get("target", width, height)
	if err != nil {
		t.Fatal(err)
	}
	return target
}

func stamp(c *draw.Canvas, img *asset.Image, x, y, scale float64) {
	sprite := c.Sprite(img)
	c.Stamp(&sprite, x, y, 0, scale, scale)
}

func TestAScissorKeepsExactlyWhatARectangleWouldCover(t *testing.T) {
	c, img := draw.NewCanvas(), flag(4)
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.SliceOfN(rapid.IntRange(-20, 160), 8, 8).Draw(t, "quarters")
		at := func(i int) float64 { return float64(n[i]) / 4 }
		density := rapid.SampledFrom([]float64{1, 1.5, 2}).Draw(t, "density")
		scene := func() {
			c.Rotate(0.3)
			c.Circle(draw.Fill, 20, 10, 12)
			stamp(c, img, 15, 20, 6)
			c.Line(0, 0, 40, 25)
			c.Text("Ab", 2, 2, draw.TextStyle{})
		}
		picture := func(paint func()) *image.RGBA {
			c.Begin(32, 32, density)
			paint()
			return rasterize(c)
		}
		first := picture(func() { c.Rect(draw.Fill, at(0), at(1), max(at(2), 0), max(at(3), 0)) })
		second := picture(func() { c.Rect(draw.Fill, at(4), at(5), max(at(6), 0), max(at(7), 0)) })
		whole := picture(scene)
		clipped := picture(func() {
			c.SetScissor(at(0), at(1), at(2), at(3))
			c.IntersectScissor(at(4), at(5), at(6), at(7))
			scene()
		})
		for i, got := range clipped.Pix {
			if want := min(whole.Pix[i], first.Pix[i], second.Pix[i]); got != want {
				t.Fatalf("pixel %d has %d, want %d", i/4, got, want)
			}
		}
	})
}

func TestPopRestoresTheScissorAndTheBlend(t *testing.T) {
	c := newCanvas()
	_ = c.Push()
	c.SetScissor(0, 0, 10, 10)
	c.SetBlend(draw.Multiply)
	c.Rect(draw.Fill, 0, 0, 100, 100)
	_ = c.Pop()
	c.Rect(draw.Fill, 0, 0, 20, 20)
	if area := paintedArea(c); area != 400 {
		t.Errorf("%v pixels are painted", area)
	}
}

func TestBlendsKeepAlphaOnATargetAndNotOnTheFrame(t *testing.T) {
	// Half of (1, 0.2, 0) meets (0.2, 0.4, 0.8) at an alpha of 0.8.
	for name, want := range map[string]color.RGBA{
		"alpha": {148, 67, 82, 230}, "add": {169, 108, 163, 204}, "subtract": {0, 57, 163, 204},
		"multiply": {41, 49, 82, 204}, "lighten": {128, 82, 163, 204}, "darken": {41, 82, 128, 204},
		"screen": {148, 99, 163, 230}, "replace": {128, 26, 0, 128}, "erase": {21, 41, 82, 102},
	} {
		c := newCanvas()
		paint := func() {
			c.Clear(draw.Color{R: 0.2, G: 0.4, B: 0.8, A: 0.8})
			c.SetBlend(draw.Blend(slices.Index(draw.BlendNames, name)))
			c.SetColor(draw.Color{R: 1, G: 0.2, A: 0.5})
			c.Rect(draw.Fill, 0, 0, 4, 4)
		}
		target := newTarget(t, c, 4, 4)
		c.RenderTo(target, paint)
		paint()
		onFrame, onTarget := rasterize(c).RGBAAt(1, 1), target.Pixels().RGBAAt(1, 1)
		if !near(onTarget, want) || !near(onFrame, color.RGBA{want.R, want.G, want.B, 255}) {
			t.Errorf("%s gives %v on a target and %v on the frame, want %v", name, onTarget, onFrame, want)
		}
	}
}

// near allows for a half that is rounded the other way.
func near(a, b color.RGBA) bool {
	gap := func(p, q byte) byte { return max(p, q) - min(p, q) }
	return max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B), gap(a.A, b.A)) <= 1
}

func TestATargetIsSeenAsItWasWhenItWasDrawn(t *testing.T) {
	c := newCanvas()
	target := newTarget(t, c, 8, 8)
	c.Translate(50, 0)
	for i, shade := range []draw.Color{{R: 1, A: 1}, {G: 1, A: 1}} {
		c.RenderTo(target, func() { c.Clear(shade) })
		stamp(c, target.Image, 0, float64(10+20*i), 1)
		stamp(c, target.Image, 20, float64(10+20*i), 0.25)
	}
	wantPixels(t, c, map[image.Point]color.RGBA{{50, 10}: red, {70, 10}: red, {50, 30}: green, {70, 30}: green, {2, 2}: black})
}

func TestATargetIsNotDrawnOnItself(t *testing.T) {
	c := newCanvas()
	target := newTarget(t, c, 8, 8)
	c.RenderTo(target, func() { stamp(c, target.Image, 4, 4, 1) })
	if err := c.Err(); err == nil || !strings.Contains(err.Error(), "itself") || len(slices.Collect(c.Batches())) > 0 {
		t.Errorf("got %v", err)
	}
}

func TestADetachedFramePaintsItsTargetsOnceAndThenLeavesThemAlone(t *testing.T) {
	c := newCanvas()
	target := newTarget(t, c, 8, 8)
	c.RenderTo(target, func() {
		c.SetColor(draw.Color{R: 0.2, A: 1})
		c.SetAdditive(true)
		c.Rect(draw.Fill, 0, 0, 8, 8)
	})
	stamp(c, target.Image, 4, 4, 1)
	c.Detach(time.Hour)
	painted := target.Pixels().RGBAAt(1, 1)
	clear(target.Pixels().Pix)
	wantPixels(t, c, map[image.Point]color.RGBA{{1, 1}: {51, 0, 0, 255}})
	if later := target.Pixels().RGBAAt(1, 1); painted.R != 51 || later.R != 0 {
		t.Errorf("the target had %v, and then %v", painted, later)
	}
}

// striped is black, with a green column in every 33 and a red frame a quarter of its side thick.
func striped(side int) *asset.Image {
	pixels := image.NewRGBA(image.Rect(0, 0, side, side))
	for at := range side * side {
		p, shade := image.Pt(at%side, at/side), black
		if !p.In(pixels.Rect.Inset(side / 4)) {
			shade = red
		} else if p.X%33 == 0 {
			shade = green
		}
		pixels.SetRGBA(p.X, p.Y, shade)
	}
	return &asset.Image{Pixels: pixels}
}

func TestShrinkingDropsNoLineAndLetsNoNeighbourIn(t *testing.T) {
	for _, side := range []int{404, 1204} { // a part with a copy of its own, and one that shares the image's
		img := striped(side)
		part := img.Pixels.Rect.Inset(side / 4)
		lines := (part.Max.X-1)/33 - (part.Min.X-1)/33
		for _, scale := range []float64{0.5, 0.3, 0.19, 0.125} {
			width := float64(part.Dx()) * scale
			for name, paint := range map[string]func(*draw.Canvas){
				"sprite": func(c *draw.Canvas) {
					sprite := c.Sprite(img).Part(part)
					c.Stamp(&sprite, 5.3+width/2, 5, 0, scale, 0.04)
				},
				"quad": func(c *draw.Canvas) {
					c.Quad(native.Quad{Image: img.Pixels, Part: part, Corners: [4]native.Point{{X: 5}, {X: 5 + width}, {X: 5, Y: 9}, {X: 5 + width, Y: 9}}})
				},
			} {
				c := draw.NewCanvas()
				c.Begin(320, 10, 1)
				paint(c)
				frame, seen := rasterize(c), 0
				for x := 1; x < 320; x++ {
					if frame.RGBAAt(x, 5).G > 0 && frame.RGBAAt(x-1, 5).G == 0 {
						seen++
					}
				}
				if bled := paintedArea(c); seen != lines || bled > 0 {
					t.Errorf("a %s from %d at %v shows %d of %d lines, and %v pixels of its neighbours", name, side, scale, seen, lines, bled)
				}
			}
		}
	}
}

func TestAResolutionIsScaledByWholeStepsWhereItCanBe(t *testing.T) {
	for _, test := range []struct {
		resolution draw.Resolution
		density    float64
		want       image.Rectangle
	}{
		{draw.Resolution{Width: 30, Height: 20}, 1, image.Rect(5, 20, 95, 80)},
		{draw.Resolution{Width: 30, Height: 20}, 1.5, image.Rect(0, 25, 150, 125)},
		{draw.Resolution{Width: 40, Height: 20, Smooth: true}, 1, image.Rect(0, 25, 100, 75)},
		{draw.Resolution{Width: 200, Height: 400}, 1, image.Rect(25, 0, 75, 100)},
	} {
		c, r := draw.NewCanvas(), test.resolution
		c.Begin(100, 100, test.density)
		c.InView(r, func() {
			c.Rect(draw.Fill, -500, -500, 1000, 1000)
			c.SetColor(draw.Color{G: 1, A: 1})
			c.Rect(draw.Fill, 0, 0, float64(r.Width)/2, 500)
		})
		at := test.want
		wantPixels(t, c, map[image.Point]color.RGBA{at.Min: green, at.Max.Sub(image.Pt(1, 1)): {255, 255, 255, 255}})
		toWindow := r.ToWindow(100, 100, test.density)
		x, y := toWindow.Apply(float64(r.Width), float64(r.Height))
		if area := paintedArea(c); area != float64(at.Dx()*at.Dy()/2) || image.Pt(int(x*test.density+0.5), int(y*test.density+0.5)) != at.Max {
			t.Errorf("%+v has %v white pixels and its corner at %v, %v; want half of %v", r, area, x, y, at)
		}
	}
}
