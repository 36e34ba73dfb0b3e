package menu

import (
	"fmt"
	"time"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
)

// Playback is a replay as it is being watched. Places in it count in ticks.
type Playback interface {
	Position() int64
	Length() int64
	Step()
	Seek(position int64) //nolint:govet // it is no io.Seeker
	Seeking() bool
}

var speeds = []float64{0.125, 0.25, 0.5, 1, 2, 4, 8, 16}

const (
	skip = 5 * native.TickRate
	// restTicks is how long the bar stays once a running replay is left alone.
	restTicks = 3 * native.TickRate
)

// ReplayBar is the controls at the foot of a replay.
type ReplayBar struct {
	Playback Playback
	Paused   *bool
	Speed    *float64
	// Scale points to the player's interface scale.
	Scale *float64

	view    widgets.View
	pointer widgets.Pointer
	keys    widgets.Keys
	rested  int
	// goal is where the knob is dragged to or the replay is bound for, so that skips add up.
	goal int64
}

// Tick obeys the player. A replay has its own input, so nothing need be kept from it.
func (b *ReplayBar) Tick(frame *input.Frame) {
	b.view = widgets.NewView(frame.Levels, *b.Scale, 620, 300)
	b.rested++
	if b.pointer.Follow(*frame, b.view) || len(frame.Events) > 0 {
		b.rested = 0
	}
	for _, event := range b.keys.Read(*frame) {
		if event.Kind == input.Release && b.pointer.IsDragging() {
			b.pointer.LetGo()
			b.Playback.Seek(b.goal)
		}
		b.press(event.Key)
	}
}

func (b *ReplayBar) press(key string) {
	switch key {
	case "space":
		*b.Paused = !*b.Paused
	case "left", "right":
		b.seek(b.place() + skip*int64(widgets.Sign(key == "right")))
	case "home", "end":
		b.seek(widgets.Pick(key == "home", 0, b.Playback.Length()))
	case "up", "down":
		*b.Speed = neighbour(speeds, *b.Speed, widgets.Sign(key == "up"))
	case ".", "tab":
		*b.Paused = true
		b.Playback.Step()
	case ",", "backtab":
		*b.Paused = true
		b.seek(b.place() - 1)
	case "mouse1":
		b.click()
	default:
		return
	}
	b.rested = 0
}

// place is where the knob is.
func (b *ReplayBar) place() int64 {
	return widgets.Pick(b.pointer.IsDragging() || b.Playback.Seeking(), b.goal, b.Playback.Position())
}

func (b *ReplayBar) seek(position int64) {
	b.goal = max(0, min(position, b.Playback.Length()))
	b.Playback.Seek(b.goal)
}

// barLayout is the bar and its parts, from left to right.
type barLayout struct{ panel, pause, step, clock, track, speed, hint widgets.Box }

func (b *ReplayBar) layout() barLayout {
	width := min(b.view.Width-24, 900)
	panel := widgets.Rect((b.view.Width-width)/2, b.view.Height-86, width, 74)
	part := func(x, w float64) widgets.Box { return widgets.Rect(x, 10, w, 32).Within(panel) }
	return barLayout{panel, part(10, 70), part(86, 60), part(152, 124), part(290, width-420), part(width-114, 104),
		widgets.Rect(10, 48, width-20, 18).Within(panel)}
}

func (b *ReplayBar) click() {
	switch at := b.layout(); {
	case b.pointer.IsIn(at.pause):
		b.press("space")
	case b.pointer.IsIn(at.step):
		b.press(".")
	case b.pointer.IsIn(at.speed):
		b.press(widgets.Pick(b.pointer.Along(at.speed) > 0.5, "up", "down"))
	case b.pointer.IsIn(at.track.Inset(-8)):
		b.pointer.Drag(func() { b.goal = int64(b.pointer.Along(at.track) * float64(b.Playback.Length())) })
	}
}

// Draw shows the bar, unless the replay has been left to run.
func (b *ReplayBar) Draw(canvas *draw.Canvas) {
	running := !*b.Paused && !b.Playback.Seeking() && b.Playback.Position() < b.Playback.Length()
	if b.view.Scale == 0 || running && b.rested > restTicks {
		return
	}
	ui, at, length := widgets.Painter{Canvas: canvas, Pointer: b.pointer}, b.layout(), b.Playback.Length()
	clock := func(ticks int64) string { return widgets.Clock(time.Duration(ticks) * time.Second / native.TickRate) }
	ui.Scale(b.view.Scale, b.view.Scale)
	ui.Panel(at.panel, widgets.Faint)
	widgets.Button{Label: widgets.Pick(*b.Paused, "Play", "Pause"), Tone: widgets.Accent}.Paint(ui, at.pause, false)
	widgets.Button{Label: "Step"}.Paint(ui, at.step, false)
	ui.Label(clock(b.place())+" / "+clock(length), at.clock, widgets.Centred(widgets.BodyText), widgets.Bright)
	ui.Track(at.track, float64(b.place())/float64(max(length, 1)))
	ui.Stepper(at.speed, fmt.Sprintf("%g×", *b.Speed))
	hint := "Space pauses  ·  ← → skip  ·  ↑ ↓ speed  ·  , and . step"
	if b.keys.Pad {
		hint = "A pauses  ·  ← → skip  ·  ↑ ↓ speed  ·  shoulders step"
	}
	ui.Label(hint, at.hint, widgets.SmallText, widgets.Faint)
	status := fmt.Sprintf(widgets.Pick(b.Playback.Seeking(), "seeking, at tick %d", "tick %d"), b.Playback.Position())
	ui.Label(status, at.hint, widgets.RightAligned(widgets.SmallText), widgets.Dim)
}
