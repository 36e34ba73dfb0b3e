package window

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/umg/umg/internal/media/input"
)

// reader gathers input on every frame, and hands it over on every tick, so that
// nothing is lost or repeated when there are more of one than of the other.
type reader struct {
	next    input.Frame
	down    map[string]bool
	altHeld bool
	pads    []ebiten.GamepadID

	// These are by a gamepad's place in readings.
	readings input.Pads
	places   [input.MaxPlayers]ebiten.GamepadID
	padsDown [input.MaxPlayers]uint32 // a bit for each of input.PadButtons
}

// frame returns what has been gathered since it was last called.
func (r *reader) frame() input.Frame {
	frame := r.next
	r.next.Events = nil
	return frame
}

func (r *reader) poll(width, height int, density float64) {
	x, y := ebiten.CursorPositionF()
	r.next.X, r.next.Y = math.Round(x/density), math.Round(y/density)
	r.next.Width, r.next.Height = width, height
	r.next.Density = density
	r.altHeld = ebiten.IsKeyPressed(ebiten.KeyAlt)
	for _, name := range input.Keys {
		key := keys[name]
		r.button(name, inpututil.IsKeyJustPressed(key), ebiten.IsKeyPressed(key))
	}
	for i, name := range input.MouseButtons {
		button := mouseButtons[i]
		r.button(name, inpututil.IsMouseButtonJustPressed(button), ebiten.IsMouseButtonPressed(button))
	}
	for _, letter := range ebiten.AppendInputChars(nil) {
		r.add(input.Event{Kind: input.Text, Name: string(letter)})
	}
	if x, y := ebiten.Wheel(); x != 0 || y != 0 {
		r.add(input.Event{Kind: input.Wheel, X: x, Y: y})
	}
	r.pollPads()
}

func (r *reader) add(e input.Event) { r.next.Events = append(r.next.Events, e) }

// button reports a change. Ebitengine shows a tap within one frame as down for that frame.
func (r *reader) button(name string, justPressed, down bool) {
	if r.down[name] && (justPressed || !down) {
		r.add(input.Event{Kind: input.Release, Name: name})
		delete(r.down, name)
	}
	if down && !r.down[name] {
		r.add(input.Event{Kind: input.Press, Name: name})
		if r.down == nil {
			r.down = map[string]bool{}
		}
		r.down[name] = true
	}
}

// pollPads reads each gamepad, and merges their axes for whatever has one player.
func (r *reader) pollPads() {
	r.pads = ebiten.AppendGamepadIDs(r.pads[:0])
	r.placePads()
	r.next.Pads = &r.readings
	r.next.Axes = [len(r.next.Axes)]float64{}
	for place, id := range r.places {
		pad := &r.readings[place]
		for i, name := range input.PadButtons {
			down := pad.Connected && ebiten.IsStandardGamepadButtonPressed(id, padButtons[name])
			r.padButton(place, i, down)
		}
		if !pad.Connected {
			continue
		}
		for i, x := range padAxes(id) {
			// Rounding keeps a resting stick's jitter out of recordings.
			pad.Axes[i] = math.Round(x*128) / 128
			if math.Abs(pad.Axes[i]) <= 0.05 {
				pad.Axes[i] = 0
			}
			if math.Abs(pad.Axes[i]) > math.Abs(r.next.Axes[i]) {
				r.next.Axes[i] = pad.Axes[i]
			}
		}
	}
}

// placePads frees the places of gamepads that have gone, and gives each new one the first that is free.
func (r *reader) placePads() {
	unplaced := slices.Clone(r.pads)
	for place, id := range r.places {
		if at := slices.Index(unplaced, id); at >= 0 && r.readings[place].Connected {
			unplaced = slices.Delete(unplaced, at, at+1)
		} else {
			r.readings[place] = input.Pad{}
		}
	}
	for place := range r.places {
		if len(unplaced) > 0 && !r.readings[place].Connected {
			r.places[place], unplaced = unplaced[0], unplaced[1:]
			r.readings[place].Connected = true
		}
	}
}

func (r *reader) padButton(place, button int, down bool) {
	bit := uint32(1) << button
	if wasDown := r.padsDown[place]&bit != 0; down == wasDown {
		return
	}
	r.padsDown[place] ^= bit
	e := input.Event{Kind: input.Release, Name: input.PadButtons[button], Pad: place + 1}
	if down {
		e.Kind = input.Press
	}
	r.add(e)
}

// padAxes follows input.AxisNames.
func padAxes(pad ebiten.GamepadID) [6]float64 {
	return [...]float64{
		ebiten.StandardGamepadAxisValue(pad, ebiten.StandardGamepadAxisLeftStickHorizontal),
		ebiten.StandardGamepadAxisValue(pad, ebiten.StandardGamepadAxisLeftStickVertical),
		ebiten.StandardGamepadAxisValue(pad, ebiten.StandardGamepadAxisRightStickHorizontal),
		ebiten.StandardGamepadAxisValue(pad, ebiten.StandardGamepadAxisRightStickVertical),
		ebiten.StandardGamepadButtonValue(pad, ebiten.StandardGamepadButtonFrontBottomLeft),
		ebiten.StandardGamepadButtonValue(pad, ebiten.StandardGamepadButtonFrontBottomRight),
	}
}
