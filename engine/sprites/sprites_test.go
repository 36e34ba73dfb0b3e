package sprites_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/mods"
)

// studio is a mod on disk with the image "strip": three squares of 4 pixels, in red, green and blue.
type studio struct {
	testing.TB
	dir string
}

func newStudio(t testing.TB, script string) *studio {
	s := &studio{t, filepath.Join(t.TempDir(), "studio")}
	strip := image.NewRGBA(image.Rect(0, 0, 12, 4))
	for at := range 12 * 4 {
		strip.Pix[4*at+at%12/4], strip.Pix[4*at+3] = 255, 255
	}
	var encoded bytes.Buffer
	s.must(png.Encode(&encoded, strip))
	s.must(os.MkdirAll(filepath.Join(s.dir, "assets"), 0o700))
	s.write("assets/strip.png", encoded.String())
	s.write("umg_mod.json", `{ api: 2, uses: ["sprites"] }`)
	s.write("init.lua", script)
	return s
}

func (s *studio) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *studio) write(name, text string) {
	s.must(os.WriteFile(filepath.Join(s.dir, name), []byte(text), 0o600))
}

func (s *studio) config() host.Config {
	game, err := mod.Resolve(mod.Request{Targets: []string{s.dir}, Bundled: mods.FS})
	s.must(err)
	return host.Config{Mods: game.Mods, Stderr: io.Discard}
}

func (s *studio) start(ticks int) *host.Host {
	h, err := host.Load(s.config())
	s.must(err)
	s.Cleanup(h.Close)
	s.must(h.Start())
	return s.step(h, ticks)
}

func (s *studio) step(h *host.Host, ticks int) *host.Host {
	s.Helper()
	for range ticks {
		s.must(h.Step())
	}
	if len(h.Log.Errors) > 0 {
		s.Fatal(h.Log.Errors[0])
	}
	return h
}

func (s *studio) resume(h *host.Host) *host.Host {
	resumed, err := host.Resume(s.config(), native.Must(h.Snapshot()))
	s.must(err)
	s.Cleanup(resumed.Close)
	return resumed
}

// look paints 40 by 40 pixels round the world's 0, 0, on black.
func (s *studio) look(h *host.Host, calm bool) *image.RGBA {
	canvas := draw.NewCanvas()
	canvas.Begin(40, 40, 1)
	canvas.Calm = calm
	h.Stage.Background = draw.Color{A: 1}
	s.must(h.Draw(canvas, 1))
	s.step(h, 0)
	frame, _ := canvas.Rasterize(time.Minute)
	return frame
}

// expect takes points of the world.
func (s *studio) expect(frame *image.RGBA, want map[image.Point]string) {
	s.Helper()
	for at, shade := range want {
		if c := frame.RGBAAt(at.X+20, at.Y+20); fmt.Sprintf("%02x%02x%02x", c.R, c.G, c.B) != shade {
			s.Errorf("the pixel at %v is %v, not %s", at, c, shade)
		}
	}
}

const defineStrip = `sprites.define("strip", { image = "strip", width = 4, tags = { once = { loop = false } } }) `

func spawning(components string) string {
	return `umg.on("@createWorld", function() umg.spawn({ x = 0, y = 0, ` + components + ` }) end)`
}

func TestAFrameShowsNothingOfItsNeighbours(t *testing.T) {
	for _, pose := range []string{"x = 0.3", "scale = 2.7", "scale = 5, rot = 0.5", "scale = 0.4, x = 0.2", "scale = 3, scaleX = -1"} {
		s := newStudio(t, defineStrip+spawning(`sprite = { sheet = "strip", frame = 2 }, `+pose))
		frame, green := s.look(s.start(1), false), 0
		for at := 0; at < len(frame.Pix); at += 4 {
			green += int(frame.Pix[at+1])
			if frame.Pix[at] != 0 || frame.Pix[at+2] != 0 {
				t.Fatalf("with %s a pixel is %v", pose, frame.Pix[at:at+4])
			}
		}
		if green == 0 {
			t.Errorf("with %s nothing is drawn", pose)
		}
	}
}

func TestMarginAndSpacing(t *testing.T) {
	s := newStudio(t, `sprites.define("dots", { image = "strip", width = 2, height = 2, margin = 1, spacing = 2 })`+spawning(`sprite = { sheet = "dots" }`))
	h := s.start(1)
	for _, shade := range []string{"ff0000", "00ff00", "0000ff", "ff0000"} {
		s.expect(s.look(h, false), map[image.Point]string{{-1, -1}: shade, {0, 0}: shade, {1, 1}: "000000"})
		s.step(h, 6)
	}
}

func TestAFlashWhitensUnlessThePlayerWantsCalm(t *testing.T) {
	s := newStudio(t, spawning(`image = "strip", flash = { duration = 1 }`))
	h := s.start(1)
	s.expect(s.look(h, false), map[image.Point]string{{-5, 0}: "ffffff", {0, 0}: "ffffff", {0, 3}: "000000"})
	s.expect(s.look(h, true), map[image.Point]string{{-5, 0}: "ff4040", {0, 0}: "40ff40"})
	s = newStudio(t, spawning(`image = "strip", opacity = 0.5, flash = { color = "blue" }`))
	s.expect(s.look(s.start(1), false), map[image.Point]string{{-5, 0}: "000080"})
}

func TestImagesThatAModDrawsAnimateAndFlash(t *testing.T) {
	s := newStudio(t, `local g = umg.graphics
		local function square(name, x) g.renderTo(name, 8, 4, function() g.clear() g.setColor("red") g.rectangle("fill", x, 0, 4, 4) end) end
		umg.on("@load", function() square("made", 0) sprites.define("made", { image = "made", width = 4 }) end)
		umg.on("@createWorld", function()
			umg.spawn({ x = 0, y = 0, image = "made", flash = { duration = 9 } })
			umg.spawn({ x = 0, y = 10, sprite = { sheet = "made" } })
			umg.task(function() umg.wait(0.05) square("made", 4) end)
		end)`)
	h := s.start(1)
	s.expect(s.look(h, false), map[image.Point]string{{-2, 0}: "ffffff", {2, 0}: "000000", {0, 10}: "ff0000"})
	s.expect(s.look(s.step(h, 6), false), map[image.Point]string{{-2, 0}: "000000", {2, 0}: "ffffff", {0, 10}: "000000"})
}

const trimmedExport = `{ "frames": [{ "frame": { "x": 4, "y": 0, "w": 4, "h": 4 }, "duration": 50,
	"spriteSourceSize": { "x": 12, "y": 0, "w": 4, "h": 4 }, "sourceSize": { "w": 16, "h": 16 } }],
	"meta": { "image": "C:\\art\\strip.png" } }`

func TestATrimmedFrameKeepsItsPlace(t *testing.T) {
	for components, corner := range map[string]image.Point{"": {4, -8}, "scaleX = -1": {-8, -8}, "origin = { x = 0, y = 0 }": {12, 0}} {
		s := newStudio(t, spawning(`sprite = { sheet = "hero" }, `+components))
		s.write("assets/hero.json", trimmedExport)
		s.expect(s.look(s.start(1), false), map[image.Point]string{corner: "00ff00", corner.Add(image.Pt(3, 3)): "00ff00", {0, 0}: "000000"})
	}
}

func TestAFileWinsOverItsExportAndCanBeRetimed(t *testing.T) {
	s := newStudio(t, `sprites.define("torch", { sheet = "torch", tags = { burn = { loop = false, fps = 60 } } })
		umg.on("animationEnded", function(ent) assert(ent.sprite.frame == 4) ent:delete() end)`+spawning(`sprite = { sheet = "torch", tag = "burn" }`))
	s.write("assets/torch.aseprite", string(native.Must(os.ReadFile("../../examples/meadow/assets/torch.aseprite"))))
	s.write("assets/torch.json", trimmedExport)
	h := s.start(4)
	if before := h.World.Len(); before != 1 || s.step(h, 1).World.Len() != 0 {
		t.Error("there and back over three frames did not take five ticks")
	}
}

func TestASpriteTakesThePlaceOfATiledObjectsTile(t *testing.T) {
	s := newStudio(t, defineStrip+`umg.defineEntityType("bat", { sprite = { sheet = "strip", frame = 3 } })
		umg.on("@createWorld", function() tiles.load("cave") end)`)
	s.write("umg_mod.json", `{ uses: ["sprites", "tiles"] }`)
	s.write("assets/cave.tmx", `<map orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="4">
		<tileset firstgid="1" name="s" tilewidth="4" tileheight="4" tilecount="3" columns="3"><image source="strip.png" width="12" height="4"/></tileset>
		<objectgroup><object id="1" type="bat" gid="1" x="0" y="12" width="12" height="12"/></objectgroup></map>`)
	s.expect(s.look(s.start(1), false), map[image.Point]string{{6, 6}: "0000ff", {1, 1}: "000000"})
}

func TestBrokenFilesAreNamed(t *testing.T) {
	s := newStudio(t, "")
	s.write("assets/a.ase", "hello")
	s.write("assets/b.json", strings.Replace(trimmedExport, "strip", "gone", 1))
	s.write("assets/c.json", strings.Replace(trimmedExport, `"meta":`, `"meta"`, 1))
	s.write("assets/items.json", `{ not a sheet`)
	const want = `[studio/assets/a.ase: this is not an Aseprite file; in Aseprite, use File > Save As ` +
		`studio/assets/b.json: its image is missing; put "gone.png" beside it studio/assets/c.json:3: this is not JSON`
	if problems := s.start(0).Stage.Assets.Verify(); len(problems) != 3 || !strings.HasPrefix(fmt.Sprint(problems), want) {
		t.Errorf("got %v", problems)
	}
}

func TestALoadedGamePlaysOnAlike(t *testing.T) {
	s := newStudio(t, defineStrip+`umg.on("@createWorld", function()
		sprites.define("late", { sheet = "strip", fps = 7 })
		umg.spawn({ x = -9, y = 0, sprite = { sheet = "late", speed = 1.3 }, flash = { color = { 1, 0, 1 }, duration = 0.3 } })
		umg.spawn({ x = 9, y = 0, sprite = { sheet = "strip", tag = "once" } })
	end)
	umg.on("animationEnded", function(ent) ent.y = ent.y + 5 end)`)
	h := s.start(1)
	for range 5 {
		resumed := s.step(s.resume(h), 7)
		s.step(h, 7)
		if !bytes.Equal(s.look(h, false).Pix, s.look(resumed, false).Pix) {
			t.Fatalf("the pictures differ in tick %d", h.Ticks)
		}
		h = resumed
	}
	s.expect(s.look(h, false), map[image.Point]string{{9, 5}: "0000ff"})
}

func TestASaveOutlivesItsSheet(t *testing.T) {
	s := newStudio(t, defineStrip+spawning(`sprite = { sheet = "strip", tag = "once", frame = 3 }`))
	h := s.start(1)
	s.write("init.lua", `sprites.define("strip", { image = "strip", width = 4, height = 4, spacing = 20 })`)
	s.expect(s.look(s.step(s.resume(h), 9), false), map[image.Point]string{{0, 0}: "ff0000"})
	s.write("init.lua", "")
	resumed := s.step(s.resume(h), 9)
	if got := s.look(resumed, false).RGBAAt(21, 17); got != (color.RGBA{255, 0, 255, 255}) {
		t.Errorf("a missing sheet is drawn as %v, not as the placeholder", got)
	}
	if len(resumed.Log.Warnings) != 1 || !strings.Contains(resumed.Log.Warnings[0].Message, `no sprite sheet "strip"`) {
		t.Errorf("the warnings are %v", resumed.Log.Warnings)
	}
}

func TestTheNamesAreFreeWithoutTheMod(t *testing.T) {
	s := newStudio(t, `assert(sprites == nil) components.define("origin", { x = "number", y = "number" })`+
		spawning(`image = "strip", sprite = "goblin", origin = { x = 300, y = 200 }, flash = 3, ySort = "yes"`))
	s.write("umg_mod.json", `{ uses: ["base"] }`)
	s.expect(s.look(s.start(9), false), map[image.Point]string{{-5, 0}: "ff0000", {0, 0}: "00ff00"})
}
