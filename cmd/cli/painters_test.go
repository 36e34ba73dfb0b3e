package cli_test

import (
	"image"
	"image/color"
	imagedraw "image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/umg/umg/internal/media/draw"
)

// The left half of the view is large images that abut, and the right half a map
// whose tiles are cut from the middle of a red sheet. Only green should show.
const allGreen = `
umg.on("@createWorld", function()
    local map = tiles.new({ columns = 100, rows = 100, size = 16, x = -20, y = -800, tileset = "sheet" })
    tiles.fill(map, 0, 0, 100, 100, 5)
    for i = 0, 5 do
        umg.spawn({ x = -300 - i % 2 * 600, y = math.floor(i / 2) * 600 - 600, image = "large" })
    end
    umg.graphics.setCamera(0.3, 300.4, 1.37, 0.1)
end)
umg.on("drawHud", function() umg.graphics.drawPart("sheet", 16, 16, 16, 16, 100.3, 100.6, 0.5, 2.7, 2.7) end)
`

func TestTheWindowShowsNoCracksOrBleeding(t *testing.T) {
	d, green := startDisplay(t), color.RGBA{G: 255, A: 255}
	dir := filepath.Join(t.TempDir(), "lawn")
	writeFile(t, filepath.Join(dir, "umg_mod.json"), `{ uses: ["base", "tiles"] }`)
	writeFile(t, filepath.Join(dir, "init.lua"), allGreen)
	paint := func(name string, side, border int) {
		img := image.NewRGBA(image.Rect(0, 0, side, side))
		imagedraw.Draw(img, img.Rect, image.NewUniform(color.RGBA{R: 255, A: 255}), image.Point{}, imagedraw.Src)
		imagedraw.Draw(img, img.Rect.Inset(border), image.NewUniform(green), image.Point{}, imagedraw.Src)
		writeFile(t, filepath.Join(dir, "assets", name), "")
		if err := draw.WriteScreenshot(filepath.Join(dir, "assets", name), img); err != nil {
			t.Fatal(err)
		}
	}
	paint("sheet.png", 48, 16)
	paint("large.png", 600, 0)
	frame := d.screenshot(dir)
	for i := range 1280 * 720 {
		if c := frame.RGBAAt(i%1280, i/1280); c != green {
			t.Fatalf("the pixel at %d, %d is %v", i%1280, i/1280, c)
		}
	}
}

func TestTheWindowAndTheSoftwarePainterAgreeOnAMap(t *testing.T) {
	d, dir := startDisplay(t), filepath.Join(t.TempDir(), "sampler")
	if err := os.CopyFS(dir, os.DirFS("../../engine/tiles/testdata/sampler")); err != nil {
		t.Fatal(err)
	}
	writeFile(t, filepath.Join(dir, "play.lua"), `umg.on("@createWorld", function()
		tiles.load("all")
		umg.graphics.setCamera(160.3, 96.2, 3.3, 0.05)
	end)`)
	window, software := d.screenshot(dir), d.screenshot(dir, "--headless")
	differing := 0
	for i, value := range window.Pix {
		if max(value, software.Pix[i])-min(value, software.Pix[i]) > 8 {
			differing++
		}
	}
	// A card rounds corners to a grid, so a few pixels along an edge go to the other side.
	if differing > len(window.Pix)/1000 {
		t.Errorf("%d of %d values differ", differing, len(window.Pix))
	}
}

func (d *display) screenshot(game string, flags ...string) *image.RGBA {
	path := filepath.Join(d.dir, "shot.png")
	d.run("umg", append([]string{"run", game, "--ticks", "2", "--screenshot", path}, flags...)...)
	file, err := os.Open(path)
	if err != nil {
		d.t.Fatal(err)
	}
	defer file.Close()
	frame, err := png.Decode(file)
	if err != nil {
		d.t.Fatal(err)
	}
	return frame.(*image.RGBA)
}
