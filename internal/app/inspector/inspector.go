// Package inspector is what F3 shows over a game: frame times, the costliest
// handlers, hitboxes, and the entity under the pointer. It changes nothing that a
// mod can see, and costs nothing while it is closed.
//
// Start at inspector.go. world.go finds hitboxes, and frames.go draws the graph.
package inspector

import (
	"fmt"
	"time"

	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/tools/profile"
)

const (
	key = "f3"
	// refreshTicks is how often the list of handlers changes: slowly enough to read.
	refreshTicks  = 30
	shownHandlers = 8
)

// Inspector is a layer of a window.
type Inspector struct {
	// Game returns the game that is being played, which a reload or a load replaces.
	Game func() *host.Host

	open               bool
	watched            *host.Host
	pointerX, pointerY float64

	recorder  *profile.Recorder
	ticks     int64 // that the recorder has seen
	costliest []row
	frames    frames
}

// Tick takes F3 out of a frame. It runs before the game's tick, when the bus is idle.
func (in *Inspector) Tick(frame *input.Frame) {
	in.pointerX, in.pointerY = frame.X, frame.Y
	if frame.Take(key) {
		in.open = !in.open
		in.costliest = nil
		in.frames = frames{}
	}
	switch {
	case !in.open && in.watched != nil:
		in.watched.Bus.Watch(nil)
		in.watched = nil
	case !in.open:
	case in.ticks == refreshTicks && in.watched == in.Game():
		in.costliest = in.handlerRows()
		fallthrough
	case in.watched != in.Game():
		in.watched = in.Game()
		in.recorder = &profile.Recorder{}
		in.ticks = 0
		in.watched.Bus.Watch(stopwatch{in.recorder, &in.frames})
	}
	in.ticks++
}

func (in *Inspector) handlerRows() (rows []row) {
	costs := in.recorder.BySite()
	for _, cost := range costs[:min(len(costs), shownHandlers)] {
		text := fmt.Sprintf("%6.2f %6.1f  %s ", profile.Milliseconds(cost.Self, in.ticks), float64(cost.Calls)/float64(in.ticks), cost.Event())
		rows = append(rows, row{text, cost.Label()})
	}
	return rows
}

// Draw shows the inspector, if it is open.
func (in *Inspector) Draw(canvas *draw.Canvas) {
	if !in.open {
		return
	}
	game := in.Game()
	in.frames.end(time.Now())
	picked := outlineAndPick(game, canvas, in.pointerX, in.pointerY)

	width, height := canvas.Size()
	interval, work := in.frames.averages()
	rows := append([]row{
		{fmt.Sprintf("%.1f ms a frame, %.2f in handlers", interval, work), "  F3 closes"},
		{fmt.Sprintf("%d entities, tick %d", game.World.Len(), game.Ticks), ""},
		{"", "    ms  calls  each tick"},
	}, in.costliest...)
	left := max(width-margin-timingWidth, 0)
	bottom := panel(canvas, rows, left, margin, timingWidth, height) + padding
	in.frames.draw(canvas, left, bottom, timingWidth)
	if picked != 0 {
		// It keeps to the side that the pointer is not on, below the timings if need be.
		x, y := float64(margin), float64(margin)
		if in.pointerX < margin+entityWidth {
			x, y = max(width-margin-entityWidth, 0), bottom+graphHeight+margin
		}
		panel(canvas, entityRows(game, picked), x, y, entityWidth, height)
	}
}
