package window

import (
	"maps"
	"slices"
	"testing"
	"time"
	"unsafe"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
)

func TestVerticesAreLaidOutAlike(t *testing.T) {
	ours := draw.Vertex{X: 1, Y: 2, U: 3, V: 4, Color: draw.Color{R: 5, G: 6, B: 7, A: 8}, Within: [4]float32{9, 10, 11, 12}}
	want := ebiten.Vertex{DstX: 1, DstY: 2, SrcX: 3, SrcY: 4, ColorR: 5, ColorG: 6, ColorB: 7, ColorA: 8,
		Custom0: 9, Custom1: 10, Custom2: 11, Custom3: 12}
	if got := *(*ebiten.Vertex)(unsafe.Pointer(&ours)); got != want {
		t.Errorf("got %+v", got)
	}
}

func TestEveryControlHasItsOwnSource(t *testing.T) {
	seenKeys, seenButtons := map[ebiten.Key]bool{}, map[ebiten.StandardGamepadButton]bool{}
	for _, name := range input.Keys {
		if key, ok := keys[name]; !ok || seenKeys[key] {
			t.Errorf("the key %q has none", name)
		}
		seenKeys[keys[name]] = true
	}
	for _, name := range input.PadButtons {
		if button, ok := padButtons[name]; !ok || seenButtons[button] {
			t.Errorf("the button %q has none", name)
		}
		seenButtons[padButtons[name]] = true
	}
}

func TestTapsBetweenTicksAreKept(t *testing.T) {
	var r reader
	r.button("a", true, true)
	r.button("a", true, true)
	r.button("a", false, true)
	r.button("a", false, false)
	down, up := input.Event{Kind: input.Press, Name: "a"}, input.Event{Kind: input.Release, Name: "a"}
	if first, second := r.frame(), r.frame(); !slices.Equal(first.Events, []input.Event{down, up, down, up}) || second.Events != nil {
		t.Errorf("got %v, then %v", first.Events, second.Events)
	}
}

// pace simulates ten seconds of frames, and returns the ticks and the longest wait for a frame.
func pace(frame, tick time.Duration) (ticks int, longest time.Duration) {
	var p pacer
	clock := time.Unix(1, 0)
	for end := clock.Add(10 * time.Second); clock.Before(end); {
		start := clock
		p.run(func() time.Time { return clock }, func() bool {
			ticks, clock = ticks+1, clock.Add(tick)
			return true
		})
		clock, longest = clock.Add(frame), max(longest, clock.Sub(start))
	}
	return ticks, longest
}

func TestTicksKeepTimeAtAnyFrameRate(t *testing.T) {
	for _, rate := range []time.Duration{10, 30, 60, 75, 144, 1000} {
		if ticks, _ := pace(time.Second/rate, time.Microsecond); ticks < 594 || ticks > 601 {
			t.Errorf("%d frames a second gave %d ticks in ten seconds", rate, ticks)
		}
	}
}

func TestSlowTicksDoNotPileUp(t *testing.T) {
	if _, longest := pace(time.Millisecond, 25*time.Millisecond); longest > 50*time.Millisecond {
		t.Errorf("a frame waited %v", longest)
	}
}

func TestALongStallIsNotMadeUpFor(t *testing.T) {
	if ticks, _ := pace(9*time.Second, 0); ticks != 1+int(maxLag/tickLength) {
		t.Errorf("two frames, 9 s apart, played %d ticks", ticks)
	}
}

// diary is an attendant that writes down what it is told.
type diary []string

func (d *diary) FocusLost()             { *d = append(*d, "focus") }
func (d *diary) PadLost(name string)    { *d = append(*d, "lost "+name) }
func (d *diary) DeviceFailed(err error) { *d = append(*d, err.Error()[:len(`the gamepad "odd"`)]) }

func TestEachChangeOfDevicesIsToldOnce(t *testing.T) {
	type pads = map[ebiten.GamepadID]gamepad
	good, odd := gamepad{"good", "1", true}, gamepad{"odd", "2", false}
	var d devices
	var told diary
	d.report(false, nil, &told)
	d.report(true, pads{0: good, 1: odd}, &told)
	d.report(true, pads{0: good, 1: odd}, &told)
	d.report(false, pads{0: good}, &told)
	d.report(false, pads{0: odd}, &told) // an id is used again at once
	if want := (diary{`the gamepad "odd"`, "focus", "lost good", `the gamepad "odd"`}); !slices.Equal(told, want) {
		t.Errorf("told %q", told)
	}
}

func TestEveryKeyAndCursorHasAName(t *testing.T) {
	named := slices.Collect(maps.Values(keys))
	for key := range ebiten.KeyMax + 1 {
		eitherSide := slices.Contains([]ebiten.Key{ebiten.KeyAlt, ebiten.KeyControl, ebiten.KeyShift, ebiten.KeyMeta}, key)
		if !eitherSide && !slices.Contains(named, key) {
			t.Errorf("no mod can hear of %v", key)
		}
	}
	for _, name := range input.CursorShapes {
		if _, ok := cursorShapes[name]; !ok && name != "none" {
			t.Errorf("the cursor %q has no shape", name)
		}
	}
}
