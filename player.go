package umg

import (
	"fmt"
	"math"
	"slices"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/media/input"
)

// Player feeds one player's input, which the next [Host.Step] takes in order. What is
// held stays so until it is let go. A method that fails feeds nothing.
type Player struct {
	host   *Host
	number int
}

// Player returns a player by number, from 1. Only a game whose manifest has players has more than one.
func (h *Host) Player(number int) Player { return Player{h, number} }

// Press puts down a key or a button, such as "space", "mouse1" or "pad:a".
func (p Player) Press(button string) error { return p.push(input.Press, button) }

// Release lets a key or a button up. A press and a release before one step are a tap.
func (p Player) Release(button string) error { return p.push(input.Release, button) }

func (p Player) push(kind input.Kind, button string) error {
	if err := input.CheckControl(button); err != nil {
		return err
	}
	if !input.IsKey(button) && input.MouseButton(button) == 0 && !slices.Contains(input.PadButtons, button) {
		return fmt.Errorf("%q is part of an axis; use Tilt", button)
	}
	return p.feed(input.Event{Kind: kind, Name: button})
}

// Hold holds an action, whatever it is bound to, as hard as strength says: from 0, which lets go, to 1.
func (p Player) Hold(action string, strength float64) error {
	if err := p.host.checkOpen(); err != nil {
		return err
	}
	if _, err := p.host.game.Stage.Input.Action(action); err != nil {
		return err
	}
	return p.feed(input.Event{Kind: input.Hold, Name: action, X: strength})
}

// Tilt sets a gamepad's axis, such as "pad:leftx". A stick's goes from -1 to 1, and a trigger's from 0.
func (p Player) Tilt(axis string, value float64) error {
	at := slices.Index(input.AxisNames[:], axis)
	if at < 0 {
		return fmt.Errorf("no axis %.40q%s", axis, hint.TryOrList(axis, input.AxisNames[:]))
	}
	return p.feed(input.Event{Kind: input.Tilt, X: value, Y: float64(at)})
}

// Point moves the pointer to a place in the view.
func (p Player) Point(x, y float64) error { return p.feed(input.Event{Kind: input.Point, X: x, Y: y}) }

// Scroll turns the mouse wheel; y is positive away from the player.
func (p Player) Scroll(x, y float64) error { return p.feed(input.Event{Kind: input.Wheel, X: x, Y: y}) }

// Type types text, a character at a time. It presses no key.
func (p Player) Type(text string) error {
	for _, letter := range text {
		if err := p.feed(input.Event{Kind: input.Text, Name: string(letter)}); err != nil {
			return err
		}
	}
	return nil
}

// Resize changes the size of the player's view. Player 1's is that of [Host.Frame].
func (p Player) Resize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > input.MaxSide {
		return fmt.Errorf("a view's sides must be from 1 to %d, not %d and %d", input.MaxSide, width, height)
	}
	return p.feed(input.Event{Kind: input.Resize, X: float64(width), Y: float64(height)})
}

// Join brings the player into a game whose manifest has players, unless they are in it.
func (p Player) Join() error { return p.seat(input.Join) }

// Leave takes the player out again.
func (p Player) Leave() error { return p.seat(input.Leave) }

func (p Player) seat(kind input.Kind) error {
	if p.host.checkOpen() == nil && p.host.game.MaxPlayers == 0 {
		return fmt.Errorf("player %d cannot join or leave a game for one; put players in its manifest", p.number)
	}
	return p.feed(input.Event{Kind: kind})
}

func (p Player) feed(e input.Event) error {
	if err := p.host.checkOpen(); err != nil {
		return err
	}
	if places := len(p.host.game.Stage.Players); p.number < 1 || p.number > places {
		return fmt.Errorf("there is no player %d; this game's are numbered from 1 to %d", p.number, places)
	}
	if math.IsNaN(e.X) || math.IsNaN(e.Y) {
		return fmt.Errorf("player %d was fed NaN; give a number", p.number)
	}
	e.Player = p.number
	p.host.events = append(p.host.events, e)
	return nil
}
