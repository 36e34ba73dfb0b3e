package stage

import (
	"cmp"
	"fmt"
	"math"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/media/audio"
	"github.com/umg/umg/internal/media/input"
)

func (m media) DefineAction(name string, controls []string) (native.Action, error) {
	if len(controls) > 0 {
		if err := m.stage.Input.Define(name, controls...); err != nil {
			return action{}, err
		}
	}
	var each action
	for _, p := range m.stage.Players {
		own, err := p.Input.Action(name)
		if err != nil {
			return action{}, err
		}
		each = append(each, own)
	}
	return each, nil
}

// action is a [native.Action]: each player's, in order.
type action []*input.Action

func (a action) of(player int) *input.Action {
	if player < 1 || player > len(a) {
		return &idle
	}
	return a[player-1]
}

var idle input.Action

func (a action) Value(player int) float64 { return a.of(player).Strength() }
func (a action) Down(player int) bool     { return a.of(player).Down() }
func (a action) Pressed(player int) bool  { return a.of(player).Pressed() }
func (a action) Released(player int) bool { return a.of(player).Released() }

func (m media) Pointer(player int) (at native.Point) {
	s := m.stage
	if player >= 1 && player <= len(s.Players) {
		defer s.As(s.As(s.Players[player-1]))
		at.X, at.Y = s.PointerInWorld()
	}
	return at
}

func (m media) Play(name string, how native.Sound) error {
	options := audio.Options{
		Volume: cmp.Or(how.Volume, 1), Pitch: cmp.Or(how.Pitch, 1),
		Placed: how.Placed, Place: audio.Place{X: how.At.X, Y: how.At.Y},
	}
	audible := options.Volume > 0 && options.Volume <= audio.Loudest && options.Pitch >= 0.01 && options.Pitch <= 16
	if !audible || math.IsNaN(how.At.X+how.At.Y) {
		return fmt.Errorf("cannot play %q as %+v; the volume must be from 0 to %d, the pitch from 0.01 to 16, and the place a number", name, how, audio.Loudest)
	}
	sound, err := m.stage.Assets.Sound(name)
	if err == nil {
		m.stage.PlaySound(sound, options)
	}
	return err
}
