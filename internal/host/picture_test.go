package host_test

import (
	"fmt"
	"image"
	"image/color"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
)

// The world's origin is at 160, 90 of this view.
var smallView = input.Frame{Levels: input.Levels{Width: 320, Height: 180}}

func scene(t testing.TB, uses, source string) host.Config {
	dir := filepath.Join(t.TempDir(), "scene")
	writeFiles(t, dir, map[string]string{
		"umg_mod.json": fmt.Sprintf(`{ api: 2, uses: ["base", %s] }`, uses),
		"init.lua":     "local g = umg.graphics g.setBackgroundColor('black') " + source,
	})
	return configOf(t, []string{dir})
}

func startScene(t testing.TB, uses, source string) *host.Host {
	h := start(t, scene(t, uses, source))
	t.Cleanup(h.Close)
	check(t, h.Play(smallView))
	return h
}

func shoot(t *testing.T, h *host.Host, between float64, calm bool) *image.RGBA {
	t.Helper()
	canvas := draw.NewCanvas()
	canvas.Calm = calm
	canvas.Begin(smallView.Width, smallView.Height, 1)
	check(t, h.Draw(canvas, between))
	play(t, h, 0)
	frame, _ := canvas.Rasterize(time.Hour)
	return frame
}

// shade is the least and the most that red, green and blue may be at a point of the view.
type shade struct {
	x, y        int
	least, most [3]byte
}

// about allows for a half that is rounded the other way.
func about(x, y int, r, g, b byte) shade {
	return shade{x, y, [3]byte{max(r, 1) - 1, max(g, 1) - 1, max(b, 1) - 1}, [3]byte{min(r, 254) + 1, min(g, 254) + 1, min(b, 254) + 1}}
}

func grey(x, y int, least, most byte) shade {
	return shade{x, y, [3]byte{least, least, least}, [3]byte{most, most, most}}
}

func wantShades(t *testing.T, frame *image.RGBA, shades ...shade) {
	t.Helper()
	for _, s := range shades {
		got := frame.RGBAAt(s.x, s.y)
		for i, part := range [3]byte{got.R, got.G, got.B} {
			if part < s.least[i] || part > s.most[i] {
				t.Errorf("the pixel at %d, %d is %v, want from %v to %v", s.x, s.y, got, s.least, s.most)
				break
			}
		}
	}
}

const (
	darkRoom  = `g.setBackgroundColor("white") lights.setAmbient("black") `
	square    = `umg.on("drawGround", function() g.rectangle("fill", -10, -10, 20, 20) end) `
	hudCorner = `umg.on("drawHud", function() g.rectangle("fill", 0, 0, 10, 10) end) `
)

func spawning(entities ...string) string {
	return `umg.on("@createWorld", function() umg.spawn({` + strings.Join(entities, "}) umg.spawn({") + `}) end)`
}

func TestPictures(t *testing.T) {
	const lamp, wall = `x = 0, y = 0, light = { radius = 150 }`, `x = 30, y = 0, solid = true, hitbox = { w = 10, h = 40 }`
	for name, test := range map[string]struct {
		source string
		want   []shade
	}{
		"ambient light multiplies the world and not the HUD or the glow": {
			`g.setBackgroundColor("#ff8000") lights.setAmbient({ 0.5, 0.5, 1 })
			umg.on("drawGlow", function() g.rectangle("fill", 0, 0, 5, 5) end)` + hudCorner,
			[]shade{about(100, 100, 128, 64, 0), grey(5, 5, 255, 255), grey(162, 92, 255, 255)}},
		"a light fades to nothing at its radius": {
			darkRoom + spawning(`x = 0, y = 0, light = { radius = 80 }`),
			[]shade{grey(160, 90, 250, 255), grey(200, 90, 100, 130), grey(236, 90, 1, 10), grey(243, 90, 0, 0), grey(225, 155, 0, 0)}},
		"colours add up": {
			darkRoom + spawning(`x = 0, y = 0, light = { color = "red" }`, `x = 0, y = 0, light = { color = { 0, 1, 0, 0.5 } }`),
			[]shade{{160, 90, [3]byte{250, 122, 0}, [3]byte{255, 130, 0}}}},
		"a solid casts a shadow, and its face is lit": {
			darkRoom + spawning(lamp, wall),
			[]shade{grey(220, 90, 0, 0), grey(100, 90, 140, 170), grey(187, 90, 120, 220)}},
		"so does one that is round and moves": {
			darkRoom + spawning(lamp, `x = 0, y = 30, vx = 0, vy = 0, solid = true, hitbox = { radius = 10 }`),
			[]shade{grey(160, 150, 0, 0), grey(178, 150, 0, 10), grey(186, 150, 100, 170)}},
		"so do tiles": {
			darkRoom + `umg.on("@createWorld", function() tiles.fill(tiles.new({ columns = 1, rows = 9, size = 8, x = 20, y = -36, solid = { 1 } }), 0, 0, 1, 9, 1) end)` + spawning(lamp),
			[]shade{grey(220, 90, 0, 0), grey(220, 98, 0, 0), grey(100, 90, 140, 170)}},
		"but not for a light without shadows": {
			darkRoom + spawning(`x = 0, y = 0, light = { radius = 150, shadows = false }`, wall), []shade{grey(220, 90, 140, 170)}},
		"nor if it is translucent, or holds the light": {
			darkRoom + spawning(lamp+`, solid = true, hitbox = { radius = 9 }`, wall+`, translucent = true`), []shade{grey(220, 90, 140, 170)}},
		"a cone points along rot": {
			darkRoom + spawning(`x = 0, y = 0, rot = math.pi / 2, light = { radius = 150, cone = 1 }`),
			[]shade{grey(160, 150, 140, 170), grey(160, 30, 0, 0), grey(220, 90, 0, 0)}},

		"a target is transparent, keeps its pixels, and is an entity's image": {
			`lights.setAmbient("white") g.setBackgroundColor("blue")
			g.renderTo("flag", 20, 20, function() g.setColor(1, 0, 0, 0.5) g.rectangle("fill", 0, 0, 10, 10) end)
			umg.on("@tick", function() g.renderTo("Flag", 20, 20, function() g.rectangle("fill", 10, 10, 10, 10) end) end)` + spawning(`x = 0, y = 0, image = "flag"`),
			[]shade{about(155, 85, 128, 0, 127), about(165, 85, 0, 0, 255), grey(165, 95, 255, 255)}},
		"a new size starts it afresh, and a failure leaves it": {
			`g.renderTo("a", 9, 9, function() g.clear("red") end)
			umg.on("drawHud", function()
				pcall(g.renderTo, "a", 20, 20, function() g.translate(10, 0) g.rectangle("fill", 0, 0, 10, 20) error("stop") end)
				g.draw("a", 10, 10)
			end)`,
			[]shade{grey(5, 5, 0, 0), grey(15, 5, 255, 255)}},
		"a tick draws a group on it, round the camera": {
			`local dots = umg.group("circle", "x", "y")
			umg.on("drawEntity", function() end)
			umg.on("@tick", function()
				umg.spawn({ x = 900, y = 0, circle = {} })
				g.renderTo("map", 40, 40, function() g.applyCamera() g.drawGroup(dots, "drawEntity") end)
			end)
			umg.on("drawHud", function() g.draw("map", 20, 20) end)` + spawning(`x = 10, y = 0, circle = { color = "lime" }`),
			[]shade{about(30, 20, 0, 255, 0), grey(10, 20, 0, 0)}},
		"a mesh blends its corners' colours over an image": {
			`g.renderTo("yellow", 2, 2, function() g.clear("yellow") end)
			local mesh = g.newMesh2d({ { 0, 0 }, { 0, 1 }, { 10, 0, 1, 0, 0, 1, 1 }, { 10, 1, 1, 1, 0, 1, 1 } }, { mode = "strip", image = "yellow" })
			umg.on("drawHud", function() g.drawMesh(mesh, 100, 0, 0, 10, 20) end)`,
			[]shade{about(100, 10, 254, 255, 0), about(199, 10, 1, 255, 0), grey(200, 10, 0, 0)}},

		"a resolution magnifies whole pixels": {
			`g.setResolution(100, 50) lights.setAmbient("white") g.setBackgroundColor("blue")
			umg.on("drawHud", function(width, height) g.rectangle("fill", width - 1.3, height - 1, 5, 5) end)`,
			[]shade{grey(9, 90, 0, 0), about(10, 15, 0, 0, 255), about(306, 163, 0, 0, 255), grey(307, 162, 255, 255), grey(310, 165, 0, 0)}},
		"bloom spreads what is bright": {
			`lights.setAmbient("white") g.setBackgroundColor("#404040") g.setEffects({ bloom = true })` + square,
			[]shade{grey(160, 90, 255, 255), grey(174, 90, 80, 200), grey(300, 170, 64, 64)}},
		"a vignette darkens the corners, HUD and all": {
			`lights.setAmbient("white") umg.on("drawHud", function() g.clear("white") g.setEffects({ vignette = 1 }) end)`,
			[]shade{grey(160, 90, 255, 255), grey(0, 0, 0, 5), grey(0, 90, 50, 150)}},
		"effects can spare the HUD": {
			`lights.setAmbient("white") g.setBackgroundColor("red") g.setEffects({ saturation = 0, blur = 1, hud = false })` + square + hudCorner,
			[]shade{grey(100, 90, 76, 76), grey(172, 90, 90, 200), grey(9, 9, 255, 255), grey(10, 9, 76, 76)}},
		"scanlines follow the view's pixels": {
			`g.setResolution(80, 45) g.setEffects({ scanlines = 1 }) umg.on("drawHud", function() g.clear("white") end)`,
			[]shade{grey(9, 2, 255, 255), grey(9, 3, 0, 0), grey(9, 4, 255, 255)}},
	} {
		t.Run(name, func(t *testing.T) {
			wantShades(t, shoot(t, startScene(t, `"tiles", "lights"`, test.source), 1, false), test.want...)
		})
	}
}

func TestLessFlashingTonesDownEffectsAndFlames(t *testing.T) {
	h := startScene(t, "", `g.setEffects({ flash = "red", aberration = 1 })`+hudCorner)
	wantShades(t, shoot(t, h, 1, false), about(100, 100, 255, 0, 0))
	wantShades(t, shoot(t, h, 1, true), about(100, 100, 38, 0, 0), about(9, 9, 255, 217, 217))
	h = startScene(t, `"lights"`, darkRoom+spawning(`x = 0, y = 0, light = { flicker = 1 }`))
	wantShades(t, shoot(t, h, 1, false), grey(160, 90, 0, 240))
	wantShades(t, shoot(t, h, 1, true), grey(160, 90, 250, 255))
}

func TestEffectsAndLightsFollowAnEntityBetweenTicks(t *testing.T) {
	h := startScene(t, `"lights"`, `g.setBackgroundColor("blue") lights.setAmbient("black")
		local runner, ghost
		umg.on("@createWorld", function()
			runner = umg.spawn({ x = -160, y = 0, vx = 4800, vy = 0, circle = { radius = 2 }, light = { radius = 30 } })
			ghost = umg.spawn({ x = -160, y = -50, vx = 4800, vy = 0 })
		end)
		local function x() return runner.x end -- one instruction, which remembers where it finds x
		umg.on("@tick", 1000, function() assert(x() % 80 == 0) end)
		umg.on("drawEffects", function()
			g.setColor("red")
			g.rectangle("fill", x(), 2, 2, 2)
		end)
		umg.on("drawGlow", function()
			g.rectangle("fill", g.getPosition(ghost), -50, 2, 2)
			g.translate(0, 50)
			umg.call("drawEntity", runner)
		end)
		umg.on("drawHud", function() assert(x() % 80 == 0) end)`)
	shoot(t, h, 1, false)
	play(t, h, 1)
	hash := h.Hash()
	frame := shoot(t, h, 0.25, false)
	wantShades(t, frame, grey(100, 90, 240, 255), shade{100, 92, [3]byte{230}, [3]byte{255}}, grey(100, 40, 255, 255), grey(100, 140, 255, 255), grey(160, 90, 0, 0))
	if h.Hash() != hash {
		t.Error("drawing changed the game")
	}
	play(t, h, 1)
}

func TestASaveKeepsWhatPlayHasDrawnAndSet(t *testing.T) {
	const source = `
		g.renderTo("made", 8, 8, function() g.clear(%q) end)
		umg.on("@createWorld", function()
			g.renderTo("stain", 8, 8, function() g.clear(0, 1, 0, 0.5) end)
			umg.spawn({ x = 0, y = 0, image = "stain" })
			g.setResolution(160, 90)
			g.setEffects({ flash = { 0, 0, 1, 0.2 } })
			lights.setAmbient("white")
		end)
		local framed
		umg.on("drawHud", function()
			if not framed then g.renderTo("once", 8, 8, function() g.clear("white") end) end
			framed = true
			g.draw("made", 4, 4)
			g.draw("once", 14, 4)
		end)`
	h := startScene(t, `"lights"`, fmt.Sprintf(source, "red"))
	shoot(t, h, 1, false)
	game := throughAFile(t, h)
	edited, err := host.Resume(scene(t, `"lights"`, fmt.Sprintf(source, "yellow")), game)
	check(t, err)
	defer edited.Close()
	wantShades(t, shoot(t, edited, 1, false), about(15, 15, 204, 204, 51), about(30, 15, 204, 204, 255), about(160, 90, 0, 102, 51))

	game.Body.Player.Picture.Images[0].Height++
	if _, err := host.Resume(h.Config, game); err == nil || !strings.Contains(err.Error(), "an image") {
		t.Errorf("an image with too few pixels gave %v", err)
	}
}

func TestThePointerIsInTheFixedView(t *testing.T) {
	h := startScene(t, "", `g.setResolution(100, 50)
		umg.on("@resize", function() error("the view is fixed") end)
		umg.on("drawGround", function()
			g.setColor("red")
			local x, y = umg.input.getMouseWorldPosition()
			g.rectangle("fill", x, y, 1, 1)
		end)`)
	frame := smallView
	frame.X, frame.Y = 40, 45
	frame.Density = 1
	h.Stage.Aim(&frame)
	check(t, h.Play(frame))
	if got := shoot(t, h, 1, false).RGBAAt(41, 46); got != (color.RGBA{R: 255, A: 255}) || frame.X != 10 || frame.Y != 10 {
		t.Errorf("the pointer is at %v, %v, and over %v", frame.X, frame.Y, got)
	}
}

// BenchmarkLights prepares a frame of lights that are all in view, in a room of 32-unit tiles of which an eighth are solid.
func BenchmarkLights(b *testing.B) {
	for _, test := range []struct {
		count   int
		radius  int
		shadows bool
	}{{200, 200, true}, {10_000, 30, false}} {
		b.Run(fmt.Sprintf("%d/shadows=%v", test.count, test.shadows), func(b *testing.B) {
			h := startScene(b, `"tiles", "lights"`, fmt.Sprintf(`umg.on("@createWorld", function()
				local map = tiles.new({ columns = 60, rows = 40, size = 32, x = -960, y = -640, solid = { 1 } })
				map.hidden = true
				for _ = 1, 300 do tiles.set(map, math.random(0, 59), math.random(0, 39), 1) end
				for _ = 1, %d do
					umg.spawn({ x = math.random(-640, 640), y = math.random(-360, 360), light = { radius = %d, color = "orange", shadows = %v } })
				end
			end)`, test.count, test.radius, test.shadows))
			canvas := draw.NewCanvas()
			b.ReportAllocs()
			for b.Loop() {
				canvas.Begin(1280, 720, 1)
				check(b, h.Draw(canvas, 0.5))
			}
			play(b, h, 0)
		})
	}
}

// BenchmarkTargetInATick paints a turned image of 256 by 256 pixels.
func BenchmarkTargetInATick(b *testing.B) {
	h := startScene(b, "", `local width, height = g.getImageSize("normalHandgunBullet")
		local function mark() g.draw("normalHandgunBullet", 256, 256, 1, 256 / width, 256 / height) end
		umg.on("@tick", function() g.renderTo("floor", 512, 512, mark) end)`)
	for b.Loop() {
		play(b, h, 1)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/(256*256), "ns/pixel")
}
