package inspector

import (
	"time"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/tools/profile"
)

const (
	keptFrames  = 120
	graphHeight = 64
	// budget, the length of a tick, is drawn half way up the graph.
	budget = time.Second / native.TickRate
)

// frames is the history behind the graph.
type frames struct {
	past []frame // oldest first
	work time.Duration
	last time.Time

	depth   int
	started time.Time // of the outermost handler
}

// frame is the time from one picture to the next, and how much of it handlers took.
type frame struct{ interval, work time.Duration }

// stopwatch adds the time in handlers up for each frame, beside the recorder.
type stopwatch struct {
	*profile.Recorder
	frames *frames
}

func (s stopwatch) Enter(h *bus.Handler) {
	s.frames.depth++
	if s.frames.depth == 1 {
		s.frames.started = time.Now()
	}
	s.Recorder.Enter(h)
}

func (s stopwatch) Leave(h *bus.Handler) {
	s.Recorder.Leave(h)
	s.frames.depth--
	if s.frames.depth == 0 {
		s.frames.work += time.Since(s.frames.started)
	}
}

func (f *frames) end(now time.Time) {
	if !f.last.IsZero() {
		f.past = append(f.past[max(len(f.past)-keptFrames+1, 0):], frame{now.Sub(f.last), f.work})
	}
	f.last, f.work = now, 0
}

// averages returns milliseconds.
func (f *frames) averages() (interval, work float64) {
	for _, past := range f.past {
		interval += profile.Milliseconds(past.interval, int64(len(f.past)))
		work += profile.Milliseconds(past.work, int64(len(f.past)))
	}
	return interval, work
}

func (f *frames) draw(canvas *draw.Canvas, x, y, width float64) {
	widgets.Painter{Canvas: canvas}.Panel(widgets.Rect(x, y-padding/2, width, graphHeight+padding), widgets.Faint)
	x, width = x+padding, width-2*padding
	step := width / keptFrames
	bar := func(i int, took time.Duration, color draw.Color) {
		height := min(float64(took)/float64(2*budget), 1) * graphHeight
		canvas.SetColor(color)
		canvas.Rect(draw.Fill, x+float64(i)*step, y+graphHeight-height, step, height)
	}
	for i, past := range f.past {
		color := widgets.Good
		if past.work > budget {
			color = widgets.Bad
		}
		bar(i, past.interval, widgets.Edge)
		bar(i, past.work, color)
	}
	canvas.SetColor(widgets.Dim)
	canvas.Line(x, y+graphHeight/2, x+width, y+graphHeight/2)
	canvas.Text("16.7 ms", x+padding, y+graphHeight/2-rowHeight, font)
}
