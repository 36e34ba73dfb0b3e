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

// Each cell of the view is the corner where four large images meet, magnified, turned and mirrored in its own way.
const greenCorners = `
local g = umg.graphics
umg.on("drawHud", 1, function()
    for n = 0, 47 do
        local x, y = n % 16 * 80, 480 + math.floor(n / 16) * 80
        g.push()
        g.setScissor(x, y, 80, 80)
        g.clear("red")
        g.translate(x + 40 + ({ 0, 0.5, 0.3, 0.4999, 0.502 })[n % 5 + 1], y + 40.5)
        g.rotate(n % 4 == 0 and n / 10 or 0)
        g.scale(({ 1, 1.37, 1 / 3, 25, 0.7, 3, 0.2 })[n % 7 + 1])
        for i = 0, 3 do
            g.draw("large", i % 2 * 600 - 300, i < 2 and -300 or 300, n % 3 * i * math.pi / 2, n % 2 == 0 and i % 2 * 2 - 1 or 1, 1)
        end
        g.pop()
    end
end)
`

func TestTheWindowShowsNoCracksOrBleeding(t *testing.T) {
	d, green := startDisplay(t), color.RGBA{G: 255, A: 255}
	dir := filepath.Join(t.TempDir(), "lawn")
	writeFile(t, filepath.Join(dir, "umg_mod.json"), `{ uses: ["base", "tiles"] }`)
	writeFile(t, filepath.Join(dir, "init.lua"), allGreen+greenCorners)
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
	for _, headless := range []string{"--headless=false", "--headless"} {
		frame := d.screenshot(dir, headless)
		for i := range 1280 * 720 {
			if c := frame.RGBAAt(i%1280, i/1280); c != green {
				t.Fatalf("with %s the pixel at %d, %d is %v", headless, i%1280, i/1280, c)
			}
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
	d.wantAgreement(dir)
}

func TestTheWindowAndTheSoftwarePainterAgreeOnTargetsLightsAndEffects(t *testing.T) {
	d, save := startDisplay(t), filepath.Join(t.TempDir(), "sampler.umgsave")
	window := d.wantAgreement("testdata/window/sampler", "--ticks", "12", "--save", save)
	// The window wrote that save after it had closed, with a target that the card had painted.
	if share := shareThatDiffers(window, d.screenshot("testdata/window/sampler", "--headless", "--load", save, "--ticks", "0")); share > allowedShare {
		t.Errorf("after a load, %.2f%% of the picture differs", 100*share)
	}
	smooth := filepath.Join(t.TempDir(), "smooth")
	writeFile(t, filepath.Join(smooth, "umg_mod.json"), `{ uses: ["sampler"] }`)
	writeFile(t, filepath.Join(smooth, "init.lua"), `
		umg.graphics.setResolution(400, 250, { smooth = true })
		umg.graphics.setEffects({ blur = 0.4, saturation = 0.3, hud = false })`)
	d.wantAgreement("testdata/window/sampler", smooth)
}

// allowedShare allows for a card rounding corners to a grid, so that a few pixels along an edge go to the other side.
const allowedShare = 0.001

// wantAgreement returns the window's picture.
func (d *display) wantAgreement(game string, flags ...string) *image.RGBA {
	d.t.Helper()
	software, window := d.screenshot(game, append(flags, "--headless")...), d.screenshot(game, flags...)
	if share := shareThatDiffers(window, software); share > allowedShare {
		d.t.Errorf("%.2f%% of the picture of %s %v differs", 100*share, game, flags)
	}
	return window
}

func shareThatDiffers(a, b *image.RGBA) float64 {
	differing := 0
	for i, value := range a.Pix {
		if max(value, b.Pix[i])-min(value, b.Pix[i]) > 8 {
			differing++
		}
	}
	return float64(differing) / float64(len(a.Pix))
}

func (d *display) screenshot(game string, flags ...string) *image.RGBA {
	path := filepath.Join(d.dir, "shot.png")
	d.run("umg", append([]string{"run", game, "--ticks", "2", "--screenshot", path}, flags...)...)
	return readPicture(d.t, path)
}

func readPicture(t *testing.T, path string) *image.RGBA {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	frame, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return frame.(*image.RGBA)
}
