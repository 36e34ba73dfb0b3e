package umg_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/umg/umg"
)

func TestAnEmbeddedGameSavesAndLoads(t *testing.T) {
	game, err := umg.New(umg.Config{Mods: []string{"arena"}, Autopilot: true})
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(err)
	defer game.Close()
	hashAfter := func(ticks int) string {
		for range ticks {
			must(game.Step())
		}
		return game.Hash()
	}
	path := filepath.Join(t.TempDir(), "game.umgsave")
	saved := hashAfter(30)
	must(game.Save(path))
	later := hashAfter(30)
	must(game.Load(path))
	if game.Hash() != saved || hashAfter(30) != later || saved == later {
		t.Error("the loaded game is not the saved one")
	}

	must(os.Truncate(path, 500))
	if err := game.Load(path); err == nil || !strings.Contains(err.Error(), "cut short") || game.Hash() != later {
		t.Errorf("a failed load gave %v, or changed the game", err)
	}
}
