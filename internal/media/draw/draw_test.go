package draw_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/umg/umg/internal/content/asset"
	_ "github.com/umg/umg/internal/dev/seeded"
	"github.com/umg/umg/internal/media/draw"
)

var (
	red   = color.RGBA{255, 0, 0, 255}
	green = color.RGBA{0, 255, 0, 255}
	black = color.RGBA{0, 0, 0, 255}
)

func newCanvas() *draw.Canvas {
	c := draw.NewCanvas()
	c.Record()
	c.Begin(100, 100, 1)
	return c
}

// flag is red on the left and green on the right.
func flag(width int) *asset.Image {
	pixels := image.NewRGBA(image.Rect(0, 0, width, 2))
	for at := range 2 * width {
		pixels.SetRGBA(at/2, at%2, []color.RGBA{red, green}[at/width])
	}
	return &asset.Image{Name: "flag", Pixels: pixels}
}

// paintedArea counts pixels by their share of full red.
func paintedArea(c *draw.Canvas) (area float64) {
	for pixel := range slices.Chunk(rasterize(c).Pix, 4) {
		area += float64(pixel[0]) / 255
	}
	return area
}

func wantPixels(t *testing.T, c *draw.Canvas, want map[image.Point]color.RGBA) {
	t.Helper()
	frame := rasterize(c)
	for at, shade := range want {
		if got := frame.RGBAAt(at.X, at.Y); got != shade {
			t.Errorf("the pixel at %v is %v, want %v", at, got, shade)
		}
	}
}

func TestShapesCoverTheirArea(t *testing.T) {
	for name, test := range map[string]struct {
		draw func(*draw.Canvas)
		want float64
	}{
		"rectangle": {func(c *draw.Canvas) { c.Rect(draw.Fill, 30, 30, -20, 10) }, 200},
		"vast":      {func(c *draw.Canvas) { c.Rect(draw.Fill, -1e30, -1e30, 2e30, 2e30) }, 10000},
		"outline":   {func(c *draw.Canvas) { c.SetLineWidth(2); c.Rect(draw.Outline, 10, 10, 20, 20) }, 160},
		"rounded":   {func(c *draw.Canvas) { c.RoundRect(draw.Fill, 0, 0, 60, 40, 99) }, 800 + 400*math.Pi},
		"circle":    {func(c *draw.Canvas) { c.Circle(draw.Fill, 50, 50, 30) }, 900 * math.Pi},
		"ring":      {func(c *draw.Canvas) { c.SetLineWidth(3); c.Circle(draw.Outline, 50, 50, 30) }, 180 * math.Pi},
		"slice":     {func(c *draw.Canvas) { c.Arc(draw.Fill, 50, 50, 30, 1, 1+1.5*math.Pi) }, 675 * math.Pi},
		"hairline":  {func(c *draw.Canvas) { c.SetLineWidth(0.5); c.Line(10, 10, 10, 10, 70, 90) }, 50},
		"notched":   {func(c *draw.Canvas) { c.Polygon(draw.Fill, 0, 0, 40, 0, 40, 40, 20, 10, 0, 40) }, 1000},
		"turned": {func(c *draw.Canvas) {
			c.Translate(50, 50)
			c.Rotate(1)
			c.Scale(2, -1)
			c.Rect(draw.Fill, 0, 0, 10, 30)
		}, 600},
		"translucent": {func(c *draw.Canvas) { c.SetColor(draw.Color{R: 1, A: 0.5}); c.Rect(draw.Fill, 0, 0, 50, 50) }, 1250},
		"shaded": {func(c *draw.Canvas) {
			c.Shaded(draw.Corner{Color: draw.White}, draw.Corner{X: 60}, draw.Corner{Y: 60})
		}, 600},
	} {
		c := newCanvas()
		test.draw(c)
		if got := paintedArea(c); math.Abs(got-test.want) > test.want*0.03 || len(c.Drawn()) != 1 {
			t.Errorf("%s: covers %.1f in %d shapes, want %.1f in one", name, got, len(c.Drawn()), test.want)
		}
	}
}

func TestImagesKeepTheirWayRound(t *testing.T) {
	for _, width := range []int{2, 1000} { // packed, and on a page of its own
		c := newCanvas()
		sprite := c.Sprite(flag(width))
		c.Stamp(&sprite, 20, 20, 0, 20/float64(width), 5)
		c.Stamp(&sprite, 60, 20, math.Pi/2, 20/float64(width), 5)
		part := sprite.Part(image.Rect(width/2, 0, width, 2))
		c.Stamp(&part, 20, 60, 0, 20/float64(width), 5)
		c.SetColor(draw.Color{R: 1, A: 1})
		c.SetAdditive(true)
		c.Rect(draw.Fill, 20, 60, 2, 2)
		wantPixels(t, c, map[image.Point]color.RGBA{
			{10, 15}: red, {29, 24}: green, {9, 20}: black, {30, 20}: black,
			{60, 11}: red, {60, 28}: green, {16, 60}: green, {20, 60}: {255, 255, 0, 255},
		})
	}
}

func TestTilesMeetWithNoSeam(t *testing.T) {
	c := newCanvas()
	sprite := c.Sprite(flag(2))
	for _, y := range []float64{20.3, 40.3} { // they meet within a pixel
		c.Stamp(&sprite, 20, y, 0, 10, 10)
	}
	wantPixels(t, c, map[image.Point]color.RGBA{{15, 29}: red, {15, 30}: red, {15, 31}: red})
}

func TestACachedCircleLooksLikeATracedOne(t *testing.T) {
	picture := func(fillCache bool) []byte {
		c := newCanvas()
		for i := 0; fillCache && i < 100; i++ {
			c.Circle(draw.Outline, 50, 50, float64(100+i)) // it surrounds the view
		}
		c.Rotate(0.2)
		for i := range 24 {
			c.Scale(1+float64(i%2)/50, 1)
			c.SetColor(draw.Color{R: float32(i) / 24, G: 1, A: 0.5})
			c.SetLineWidth(float64(i % 3))
			for mode := range draw.Mode(2) {
				c.Circle(mode, float64(3*i), float64(20+30*mode), float64(i%4*3))
				c.Circle(mode, float64(3*i), 70, float64(i%4*3))
			}
		}
		return rasterize(c).Pix
	}
	cached, traced := picture(false), picture(true)
	for i := range cached {
		if math.Abs(float64(cached[i])-float64(traced[i])) > 1 {
			t.Fatalf("pixel %d has %d, but %d when traced", i/4, cached[i], traced[i])
		}
	}
}

func TestADenseDisplayHasMorePixels(t *testing.T) {
	c := newCanvas()
	c.Begin(100, 100, 2)
	c.Transform(draw.Camera{X: 1000, Y: 1000, Zoom: 2}.Matrix(c.Size()))
	c.Rect(draw.Fill, 1005, 1000, 5, 5)
	if got, drawn := paintedArea(c), c.Drawn()[0]; got != 400 || drawn.ViewX != 60 || drawn.ViewY != 50 {
		t.Errorf("covered %v pixels as %+v, want 400 from 60, 50", got, drawn)
	}
}

func TestTextStaysWithinItsMeasure(t *testing.T) {
	style := draw.TextStyle{Size: 12, Align: draw.Centre, Wrap: 60}
	const text = "Wrap these words\nÿ世 Abcdefghijklmnop"
	var lines []string
	for line := range style.Lines(text) {
		lines = append(lines, line)
	}
	if want := []string{"Wrap", "these", "words", "ÿ世", "Abcdefghij", "klmnop"}; !slices.Equal(lines, want) {
		t.Errorf("wrapped as %q, want %q", lines, want)
	}
	c := newCanvas()
	c.Text(text, 50, 5, style)
	if area := paintedArea(c); area < 300 {
		t.Errorf("the text covers only %v pixels", area)
	}
	width, height := style.Measure(text)
	c.SetColor(draw.Color{A: 1})
	c.Rect(draw.Fill, 49-width/2, 5, width+2, height)
	if area := paintedArea(c); area > 0 {
		t.Errorf("%v pixels lie outside the measure", area)
	}
}

func TestSpritesShapesAndTextShareABatch(t *testing.T) {
	c := newCanvas()
	for range 10 {
		sprite := c.Sprite(flag(4))
		c.Stamp(&sprite, 5, 5, 0, 1, 1)
		c.Circle(draw.Fill, 5, 5, 5)
		c.Text("hi", 5, 5, draw.TextStyle{})
	}
	if batches := slices.Collect(c.Batches()); len(batches) != 1 {
		t.Errorf("got %d batches", len(batches))
	}
}

func TestAFullFrameLeavesRoomForAnOverlay(t *testing.T) {
	c := draw.NewCanvas()
	c.Begin(2000, 2000, 1)
	for range 501 {
		c.Rect(draw.Fill, 0, 0, 2000, 2000)
	}
	if c.Err() == nil {
		t.Fatal("the view was covered 501 times")
	}
	c.NewLayer()
	c.Record()
	if c.Rect(draw.Fill, 0, 0, 9, 9); c.Err() != nil || len(c.Drawn()) != 1 {
		t.Errorf("a new layer drew %v: %v", c.Drawn(), c.Err())
	}
}

func TestIsolatedDrawingLeavesNoTrace(t *testing.T) {
	c := newCanvas()
	_ = c.Push()
	c.Translate(5, 5)
	mark := c.Isolate()
	if c.Pop() == nil {
		t.Error("popped what was pushed outside")
	}
	_ = c.Push()
	c.Scale(9, 9)
	c.Restore(mark)
	if x, _ := c.ToView(1, 1); x != 6 || c.Pop() != nil || c.Pop() == nil {
		t.Errorf("x is %v, or the stack has changed", x)
	}
}

func TestWildNumbersGiveSoundTriangles(t *testing.T) {
	numbers := rapid.SliceOfN(rapid.OneOf(rapid.Float64Range(-200, 200),
		rapid.SampledFrom([]float64{0, 1, 50, 1e-30, 1e8, -1e300, math.Inf(1), math.NaN()})), 12, 12)
	c, img := newCanvas(), flag(2)
	rapid.Check(t, func(t *rapid.T) {
		n, mode := numbers.Draw(t, "numbers"), draw.Mode(rapid.IntRange(0, 1).Draw(t, "mode"))
		c.Begin(40, 40, 1)
		c.SetLineWidth(n[10])
		c.Scale(n[11], 1)
		sprite := c.Sprite(img)
		c.Stamp(&sprite, n[0], n[1], n[2], n[3], n[4])
		c.RoundRect(mode, n[0], n[1], n[2], n[3], n[4])
		c.Arc(mode, n[0], n[1], n[2], n[3], n[4])
		c.Polygon(mode, n...)
		c.Line(n...)
		c.Text("a b", n[0], n[1], draw.TextStyle{Size: n[2], Wrap: n[3]})
		rasterize(c)
		for batch := range c.Batches() {
			for _, i := range batch.Indices {
				if v := batch.Vertices[i]; math.IsNaN(float64(0*v.X + 0*v.Y)) {
					t.Fatalf("a vertex is at %v, %v", v.X, v.Y)
				}
			}
		}
	})
}

func TestParseColor(t *testing.T) {
	for text, want := range map[string]draw.Color{"#f00": {R: 1, A: 1}, "#00FF00": {G: 1, A: 1}, "#0000ff33": {B: 1, A: 0.2}, "red": {R: 1, A: 1}, "rde": {}, "#12345": {}, "#ggg": {}} {
		if got, err := draw.ParseColor(text); got != want || (err != nil) != (want == draw.Color{}) {
			t.Errorf("%s gives %v, %v", text, got, err)
		}
	}
}

func rasterize(c *draw.Canvas) *image.RGBA {
	frame, _ := c.Rasterize(time.Hour)
	return frame
}
