package host_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/mods"
)

func TestDrawingDoesNotChangeTheGame(t *testing.T) {
	for _, targets := range [][]string{{"arena", "frost"}, {"dogfight"}} {
		if unseen, seen := hashAfterPlay(t, targets, false), hashAfterPlay(t, targets, true); unseen != seen {
			t.Errorf("%v ends as %s, but as %s when it is drawn", targets, unseen, seen)
		}
	}
}

func startGame(t testing.TB, targets ...string) *host.Host {
	game, err := mod.Resolve(mod.Request{Targets: targets, Bundled: mods.FS})
	if err != nil {
		t.Fatal(err)
	}
	h, err := host.Load(host.Config{Mods: game.Mods, Stderr: io.Discard, Autopilot: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(h.Close)
	if err := h.Start(); err != nil {
		t.Fatal(err)
	}
	return h
}

func hashAfterPlay(t *testing.T, targets []string, drawn bool) string {
	h := startGame(t, targets...)
	for tick := range 480 {
		if _ = h.Step(); drawn && tick%8 == 0 {
			_, _ = h.Picture()
		}
	}
	if h.Log.ErrorCount > 0 {
		t.Fatal(h.Log.Errors[0])
	}
	return h.Hash()
}

// BenchmarkLooks prepares a frame of 10,000 entities, all in view.
func BenchmarkLooks(b *testing.B) {
	const count = 10_000
	for _, look := range []struct{ name, components string }{
		{"image", `image = "normalHandgunBullet"`},
		{"circle", `circle = { radius = 4, color = "gold" }`},
		{"ring", `circle = { radius = 4, lineWidth = 1 }`},
		{"text", `text = { value = i % 1000 }`},
		{"nametag", `nametag = {}, controller = "Player"`},
	} {
		b.Run(look.name, func(b *testing.B) {
			path := filepath.Join(b.TempDir(), "looks.lua")
			source := fmt.Sprintf(`umg.on("@createWorld", function()
				for i = 1, %d do umg.spawn({ x = i %% 1200 - 600, y = i %% 701 - 350, %s }) end
			end)`, count, look.components)
			if err := os.WriteFile(path, []byte(source), 0o666); err != nil {
				b.Fatal(err)
			}
			h := startGame(b, path)
			canvas := draw.NewCanvas()
			frame := func() {
				canvas.Begin(1280, 720, 1)
				if err := h.Draw(canvas, 1); err != nil || h.Log.ErrorCount > 0 {
					b.Fatal(err, h.Log.Errors)
				}
			}
			frame() // grows the canvas
			for b.Loop() {
				frame()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/entity")
		})
	}
}
