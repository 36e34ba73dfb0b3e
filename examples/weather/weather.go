package main

import (
	"errors"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

// weatherModule is switched on by a mod whose manifest has native: ["weather"].
var weatherModule = native.Module{Name: "weather", Needs: []string{"combat"}, Install: install}

// Strike is the arguments of "weather:struck".
type Strike struct {
	Target ecs.Entity
	Volts  float64 `doc:"How hard it was hit."`
}

type weather struct {
	host     native.Host
	sail, vx *ecs.Field
	wind     *ecs.Field
	ships    *ecs.Group
	winds    *ecs.Group
	struck   *bus.Event[Strike]
}

func install(host native.Host) error {
	world := host.World()
	vx := world.FindComponent("vx")
	sail := host.Component(ecs.Spec{Name: "sail", Kind: ecs.KindRecord, Doc: "Catches the wind.", Fields: []ecs.Spec{
		{Name: "area", Kind: ecs.KindNumber, Default: ecs.Number(1), Range: ecs.AtLeast(0)},
	}})
	wind := host.Component(ecs.Spec{Name: "wind", Kind: ecs.KindNumber, Range: ecs.Finite(), Doc: "Blows every sail to the right."})
	w := &weather{
		host: host, sail: sail.Field("area"), vx: vx.Field(""), wind: wind.Field(""),
		ships:  native.Must(world.Group(sail, vx)),
		winds:  native.Must(world.Group(wind)),
		struck: native.Must(bus.DefineEvent[Strike](host.Bus(), "weather:struck", "Lightning has hit something.")),
	}
	host.System("wind", 35, w.blow)
	host.Func(native.Func{Name: "strike", Params: []string{"target", "bolts"}, Writes: true, Go: w.strike,
		Doc: "Hits an entity with lightning, and returns the volts."})
	host.Func(native.Func{Name: "eachShip", Params: []string{"visit"}, Go: w.eachShip, Doc: "Calls a function for everything with a sail."})
	installGauges(host)
	return nil
}

// blow is the hot loop: it works on columns, and never enters Lua.
func (w *weather) blow(dt float64) {
	push := 0.0
	for i := range w.winds.Len() {
		push += float64(w.wind.Float(w.winds.At(i)) * dt)
	}
	for _, table := range w.ships.Tables() {
		area, vx := table.Column(w.sail), table.Column(w.vx).Floats()
		for row := range table.Len() {
			vx[row] += float64(push * area.Float(row))
		}
	}
}

func (w *weather) strike(target ecs.Entity, bolts uint8) (float64, error) {
	if w.host.World().Deleted(target) {
		return 0, errors.New("the target has been deleted")
	}
	volts := float64(bolts) * (1 + w.host.Random().Float64())
	w.struck.Call(Strike{target, volts})
	return volts, nil
}

func (w *weather) eachShip(visit func(ecs.Entity) error) error {
	for i := range w.ships.Len() {
		if err := visit(w.ships.At(i)); err != nil {
			return err
		}
	}
	return nil
}
