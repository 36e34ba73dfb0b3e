package host_test

import (
	"io"
	"testing"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/mods"
)

func TestDrawingDoesNotChangeTheGame(t *testing.T) {
	for _, targets := range [][]string{{"arena", "frost"}, {"dogfight"}} {
		if unseen, seen := hashAfterPlay(t, targets, false), hashAfterPlay(t, targets, true); unseen != seen {
			t.Errorf("%v ends as %s, but as %s when it is drawn", targets, unseen, seen)
		}
	}
}

func hashAfterPlay(t *testing.T, targets []string, drawn bool) string {
	game, err := mod.Resolve(mod.Request{Targets: targets, Bundled: mods.FS})
	if err != nil {
		t.Fatal(err)
	}
	h, err := host.Load(host.Config{Mods: game.Mods, Stderr: io.Discard, Autopilot: true})
	if err != nil {
		t.Fatal(err)
	}
	defer h.Close()
	_ = h.Start()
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
