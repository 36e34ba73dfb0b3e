package host_test

import (
	"io"
	"testing"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/mods"
)

func TestAnIdleTickOfBaseAllocatesNothing(t *testing.T) {
	game, err := mod.Resolve(mod.Request{Targets: []string{"base"}, Bundled: mods.FS})
	if err != nil {
		t.Fatal(err)
	}
	h, err := host.Load(host.Config{Mods: game.Mods, Stderr: io.Discard})
	if err != nil {
		t.Fatal(err)
	}
	defer h.Close()
	_ = h.Start()
	if count := testing.AllocsPerRun(200, func() { _ = h.Step() }); count != 0 || h.Log.ErrorCount != 0 {
		t.Errorf("%v allocations a tick, and %d errors", count, h.Log.ErrorCount)
	}
}
