package main

import (
	"encoding/json"
	"sync"

	"github.com/umg/umg/engine/native"
)

// Gauge is a Go object that Lua holds live. Lua reaches only the members that
// installGauges lists, so not Calibration, and not the mutex's Unlock.
type Gauge struct {
	sync.Mutex
	Label       string
	Peak        float64 `doc:"The highest reading so far."`
	Calibration float64
}

// Record notes a reading.
func (g *Gauge) Record(reading float64) {
	g.Lock()
	defer g.Unlock()
	g.Peak = max(g.Peak, reading*g.Calibration)
}

// MarshalBinary and UnmarshalBinary let the gauges that mods hold be saved.
func (g *Gauge) MarshalBinary() ([]byte, error)    { return json.Marshal(g) }
func (g *Gauge) UnmarshalBinary(data []byte) error { return json.Unmarshal(data, g) }

func installGauges(host native.Host) {
	host.Object(&Gauge{}, "Label", "Peak", "Record")
	host.Func(native.Func{Name: "newGauge", Params: []string{"label"}, Doc: "Makes a gauge.",
		Go: func(label string) *Gauge { return &Gauge{Label: label, Calibration: 1} }})
}
