package tiles_test

import (
	"fmt"
	"image"
	"image/color"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/umg/umg/internal/content/mod"
	_ "github.com/umg/umg/internal/dev/seeded"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/mods"
)

// sampler is a copy of testdata/sampler, which a test may edit.
type sampler struct {
	testing.TB
	dir     string
	printed strings.Builder
}

func newSampler(t testing.TB, script string) *sampler {
	s := &sampler{TB: t, dir: filepath.Join(t.TempDir(), "sampler")}
	s.must(os.CopyFS(s.dir, os.DirFS("testdata/sampler")))
	s.must(os.WriteFile(filepath.Join(s.dir, "play.lua"), []byte(script), 0o600))
	return s
}

func (s *sampler) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// edit takes old and new text by turns.
func (s *sampler) edit(name string, changes ...string) {
	path := filepath.Join(s.dir, "assets", name)
	text, err := os.ReadFile(path)
	s.must(err)
	s.must(os.WriteFile(path, []byte(strings.NewReplacer(changes...).Replace(string(text))), 0o600))
}

func (s *sampler) config() host.Config {
	game, err := mod.Resolve(mod.Request{Targets: []string{s.dir}, Bundled: mods.FS})
	s.must(err)
	config := host.Config{Mods: game.Mods, Stderr: io.Discard}
	config.Script.Stdout = &s.printed
	return config
}

func (s *sampler) start() *host.Host {
	h, err := host.Load(s.config())
	s.must(err)
	s.Cleanup(h.Close)
	s.must(h.Start())
	s.step(h, 1)
	return h
}

func (s *sampler) step(h *host.Host, ticks int) {
	s.Helper()
	for range ticks {
		s.must(h.Step())
	}
	if len(h.Log.Errors) > 0 {
		s.Fatal(h.Log.Errors[0])
	}
}

func (s *sampler) reload(h *host.Host) (*host.Host, error) {
	game, err := h.Snapshot()
	s.must(err)
	return host.Reload(s.config(), game)
}

// look paints a view of 320 by 192, which the sampler's map fills, on a canvas that may have been used before.
func (s *sampler) look(h *host.Host, canvas *draw.Canvas, camera draw.Camera) *image.RGBA {
	h.Stage.SetCamera(camera)
	canvas.Begin(320, 192, 1)
	s.must(h.Draw(canvas, 1))
	s.step(h, 0)
	frame, _ := canvas.Rasterize(time.Minute)
	return frame
}

var wholeMap = draw.Camera{X: 160, Y: 96, Zoom: 1}

func expectPixels(t *testing.T, frame *image.RGBA, want map[image.Point]string) {
	t.Helper()
	for at, shade := range want {
		if c := frame.RGBAAt(at.X, at.Y); fmt.Sprintf("%02x%02x%02x", c.R, c.G, c.B) != shade {
			t.Errorf("the pixel at %v is %v, not #%s", at, c, shade)
		}
	}
}

const loadAll = `umg.on("@createWorld", function() tiles.load("all") end)`

func TestAMapLooksAsItDoesInTiled(t *testing.T) {
	s := newSampler(t, loadAll)
	h, canvas := s.start(), draw.NewCanvas()
	expectPixels(t, s.look(h, canvas, wholeMap), map[image.Point]string{
		{0, 0}: "9696a0", {16, 100}: "3c3c46", {20, 85}: "2878c8",
		{17, 49}: "000000", {49, 62}: "000000", {94, 49}: "000000", // flips
		{227, 35}: "ffffff", {238, 46}: "aa5aaa", // the roof is over the boss, and clear where it is magenta
	})
	s.step(h, 20)
	expectPixels(t, s.look(h, canvas, wholeMap), map[image.Point]string{{20, 85}: "50aae6"})
	s.step(h, 30)
	expectPixels(t, s.look(h, canvas, draw.Camera{X: 150, Y: 96, Zoom: 1}), map[image.Point]string{{30, 85}: "2878c8", {5, 5}: "102030"})
}

func TestXMLAndJSONLookAlike(t *testing.T) {
	var frames []string
	for _, name := range []string{"all", "exported"} {
		s := newSampler(t, strings.Replace(loadAll, "all", name, 1))
		frames = append(frames, string(s.look(s.start(), draw.NewCanvas(), wholeMap).Pix))
	}
	if frames[0] != frames[1] {
		t.Error("they differ")
	}
}

func TestParallaxAndDepth(t *testing.T) {
	s := newSampler(t, loadAll+`
		umg.on("@createWorld", function() umg.spawn({ x = 8, y = 8, circle = { radius = 30, color = "red" }, drawDepth = -5 }) end)`)
	s.edit("maps/all.tmx", `name="ground" width="20" height="12">`,
		`parallaxx="0.5" name="ground" width="20" height="12"><properties><property name="drawDepth" type="int" value="-4"/></properties>`)
	frame := s.look(s.start(), draw.NewCanvas(), draw.Camera{X: 40, Y: 96, Zoom: 1})
	expectPixels(t, frame, map[image.Point]string{{139, 8}: "ff0000", {140, 8}: "9696a0"})
}

const field = `
	umg.on("@createWorld", function()
		local map = tiles.new({ columns = %d, rows = %d, size = 16, x = %d, y = %d, tileset = "checks" })
		tiles.fill(map, 0, 0, 2000, 2000, 5)
	end)`

var green = color.RGBA{G: 255, A: 255}

// newField is a map of green tiles about the origin, cut from the middle of a red sheet.
func newField(t testing.TB, columns, rows int, more string) *sampler {
	s := newSampler(t, fmt.Sprintf(field, columns, rows, -8*columns, -8*rows)+more)
	sheet := image.NewRGBA(image.Rect(0, 0, 48, 48))
	for i := range 48 * 48 {
		sheet.SetRGBA(i%48, i/48, color.RGBA{R: 255, A: 255})
		if image.Pt(i%48, i/48).In(image.Rect(16, 16, 32, 32)) {
			sheet.SetRGBA(i%48, i/48, green)
		}
	}
	s.must(draw.WriteScreenshot(filepath.Join(s.dir, "assets", "checks.png"), sheet))
	return s
}

func TestNoCracksOrBleedingFromAnyCamera(t *testing.T) {
	s := newField(t, 1000, 1000, "")
	h, canvas := s.start(), draw.NewCanvas()
	rapid.Check(t, func(t *rapid.T) {
		frame := s.look(h, canvas, draw.Camera{
			X:    float64(rapid.IntRange(-8000, 8000).Draw(t, "x")) / 8,
			Y:    rapid.Float64Range(-1000, 1000).Draw(t, "y"),
			Zoom: rapid.SampledFrom([]float64{0.09, 0.24, 0.3, 0.5, 1, 1.5, 2.7, 100}).Draw(t, "zoom"),
			Rot:  rapid.SampledFrom([]float64{0, 0, 0.3, 2}).Draw(t, "rot"),
		})
		for i := range 320 * 192 {
			if c := frame.RGBAAt(i%320, i/320); c != green {
				t.Fatalf("the pixel at %d, %d is %v", i%320, i/320, c)
			}
		}
	})
}

func TestEditsShowNearAndFar(t *testing.T) {
	s := newField(t, 100, 100, `umg.on("@tick", function()
		tiles.fill(umg.group("tilemap")[1], 45, 45, 10, 10, math.round(umg.getWorldTime() * 60) % 2 == 0 and 1 or 5)
	end)`)
	h, canvas := s.start(), draw.NewCanvas()
	for i, zoom := range []float64{1, 1, 0.1, 0.1, 0.1, 1} {
		expectPixels(t, s.look(h, canvas, draw.Camera{Zoom: zoom}), map[image.Point]string{{160, 96}: []string{"00ff00", "ff0000"}[i%2]})
		s.step(h, 1)
	}
}

const played = loadAll + `
	local maps, slimes = umg.group("tilemap"), umg.group("mood")
	umg.on("@tick", function()
		local map = maps[1]
		if umg.getWorldTime() < 0.02 then
			tiles.set(map, 1, 10, 4)
			local objects = tiles.objects(map)
			objects[1].entity.x, objects[1].entity.health = 50, 2
			objects[2].entity:delete()
			return
		end
		local seen = { tiles.get(map, 1, 10), tiles.get(map, 1, 5), #slimes }
		for _, o in ipairs(tiles.objects(map)) do
			if o.entity then table.insert(seen, ("%s:%g:%g:%s"):format(o.name, o.entity.x, o.entity.health, tostring(o.entity.speed))) end
		end
		print(table.concat(seen, " "))
	end)`

func TestASaveIsTheSameGame(t *testing.T) {
	s := newSampler(t, played)
	h := s.start()
	loaded, err := s.reload(h)
	s.must(err)
	before, after := s.look(h, draw.NewCanvas(), wholeMap), s.look(loaded, draw.NewCanvas(), wholeMap)
	s.step(h, 1)
	s.step(loaded, 1)
	if h.Hash() != loaded.Hash() || string(before.Pix) != string(after.Pix) {
		t.Error("the loaded game differs")
	}
}

func TestAnEditedFileShowsAndPlayIsKept(t *testing.T) {
	s := newSampler(t, played)
	h := s.start()
	s.edit("maps/all.tmx", "2,3,3,3", "2,6,3,3", `value="1.5"`, `value="9"`, `x="224"`, `x="200"`, `type="marker"`, `type="slime"`)
	h, err := s.reload(h)
	s.must(err)
	s.step(h, 1)
	s.edit("maps/all.tmx", `name="start" type="slime"`, `name="start"`, `name="speed"`, `name="pace"`)
	h, err = s.reload(h)
	s.must(err)
	s.step(h, 1)
	if got := s.printed.String(); got != "4 6 3 Ann:50:2:9 Boss:216:50:nil start:100:1:nil\n4 6 2 Ann:50:2:nil Boss:216:50:nil\n" {
		t.Error(got)
	}
	s.edit("maps/all.tmx", `name="health" value="12"`, `name="health" value="lots"`)
	if _, err := s.reload(h); err == nil || !strings.Contains(err.Error(), `all.tmx:69: the slime with id 1: health must be a number`) {
		t.Errorf("a broken map gave %v", err)
	}
}

// BenchmarkDraw makes frames of 1280 by 720 with a camera that moves. All but the last row show as many tiles.
func BenchmarkDraw(b *testing.B) {
	for _, c := range []struct {
		name          string
		columns, rows int
		zoom          float64
	}{{"fills the view", 82, 47, 1}, {"1000 by 1000", 1000, 1000, 1}, {"1000 by 1000, all in view", 1000, 1000, 0.04}} {
		b.Run(c.name, func(b *testing.B) {
			h, canvas := newField(b, c.columns, c.rows, "").start(), draw.NewCanvas()
			frame := func(shift int) {
				h.Stage.SetCamera(draw.Camera{X: float64(shift) + 0.5, Y: 0.5, Zoom: c.zoom})
				canvas.Begin(1280, 720, 1)
				_ = h.Draw(canvas, 1)
			}
			frame(0)
			for i := 0; b.Loop(); i++ {
				frame(i % 8)
			}
		})
	}
}
