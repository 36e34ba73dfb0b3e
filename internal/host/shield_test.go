package host_test

import (
	"io"
	"testing"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/mods"
)

// BenchmarkShield is what a game with `players` adds to each frame, in a crowded arena.
func BenchmarkShield(b *testing.B) {
	found := native.Must(mod.Resolve(mod.Request{Targets: []string{"arena"}, Bundled: mods.FS, Settings: []string{"arena.firstWave=10"}}))
	h := native.Must(host.Load(host.Config{Mods: found.Mods, Autopilot: true, Stderr: io.Discard, Script: script.Options{Stdout: io.Discard}}))
	defer h.Close()
	_ = h.Start()
	for range 600 {
		_ = h.Step()
	}
	for b.Loop() {
		h.Script.Shielded(func() {})
	}
	b.ReportMetric(float64(h.World.Len()), "entities")
}
