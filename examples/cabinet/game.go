package main

import (
	"embed"
	"encoding/json"
	"io/fs"
	"log/slog"
	"time"

	"github.com/umg/umg"
	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/combat"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

//go:embed all:mods
var builtIn embed.FS

func newGame(score *scoreboard, spread bool) (*umg.Host, error) {
	mods := []string{"drift"}
	if spread {
		mods = append(mods, "spread")
	}
	return umg.New(umg.Config{
		Mods:    mods,
		FS:      native.Must(fs.Sub(builtIn, "mods")),
		Modules: []native.Module{{Name: "cabinet", Always: true, Needs: []string{"combat"}, Install: score.install}},
		Limits:  umg.Limits{Entities: 10_000, Timeout: 2 * time.Second},
		Logger:  slog.Default(),
	})
}

// scoreboard is the cabinet's own rule, which no manifest asks for: what dies pays its bounty.
type scoreboard struct {
	// points are those of the game that was last started or loaded.
	points *int
}

func (s *scoreboard) install(host native.Host) error {
	points := new(int)
	host.Keep(native.State{
		Version: 1,
		Save:    func() []byte { return native.Must(json.Marshal(points)) },
		Load: func(_ int, data []byte) error {
			if len(data) == 0 { // a save from before the scoreboard
				return nil
			}
			return json.Unmarshal(data, points)
		},
	})
	bounty := host.Component(ecs.Spec{Name: "bounty", Kind: ecs.KindNumber, Range: &ecs.Range{Max: 1000, Whole: true}})
	died := native.Must(bus.FindEvent[combat.Died](host.Bus(), "died"))
	native.Must(died.On(bus.Options{Filter: native.Must(host.World().Group(bounty))}, func(death combat.Died) {
		*points += int(bounty.Get(death.Target).Float())
	}))
	// A load may yet fail after Install, and leave the old game running.
	for _, begun := range []string{"@createWorld", "@loadWorld"} {
		event := native.Must(bus.FindEvent[struct{}](host.Bus(), begun))
		native.Must(event.On(bus.Options{}, func(struct{}) { s.points = points }))
	}
	return nil
}
