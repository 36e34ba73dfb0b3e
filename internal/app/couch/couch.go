// Package couch shares one machine's keyboard and gamepads among a game's players.
//
// The mouse and the left of the keyboard are player 1's. A gamepad, or the right of
// the keyboard, goes at its first use to a player who has nothing to play with, or
// else brings in a new one.
//
// Start at couch.go. keyboard.go has the two parts of the keyboard.
package couch

import (
	"slices"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/game/stage"
	"github.com/umg/umg/internal/media/input"
)

// A device is a gamepad by its [input.Event.Pad], or a part of the keyboard.
type device int

const (
	leftKeys  device = 0
	rightKeys device = input.MaxPlayers + 1
)

// leaveTicks is how long a device's leaving button must be held.
const leaveTicks = native.TickRate

// Couch knows who holds what. Its zero value is ready.
type Couch struct {
	// owners has a player's number for each device, or 0.
	owners [rightKeys + 1]int
	// leaving counts the ticks for which each has held its leaving button.
	leaving [rightKeys + 1]int
	// pressed has what each key that is down on the right was sent as.
	pressed map[string]input.Event

	// The rest is for one call of Share.
	players []*stage.Player
	present [input.MaxPlayers + 1]bool
	pads    input.Pads
	events  []input.Event
}

// Share turns a window's frame into one with each player's input.
func (c *Couch) Share(frame input.Frame, players []*stage.Player) input.Frame {
	c.begin(frame, players)
	for _, e := range frame.Events {
		c.route(e)
	}
	for i, pad := range c.pads {
		if pad.Tilted() && c.owners[i+1] == 0 {
			c.owners[i+1] = c.emptyHanded()
		}
	}
	c.countLeaving()
	if slices.ContainsFunc(c.pads[:], func(pad input.Pad) bool { return pad.Connected }) { // or else they are a touch screen's
		frame.Axes = c.axesOf(1)
	}
	for _, p := range players[1:] {
		if c.present[p.Number] {
			levels := input.Levels{Axes: c.axesOf(p.Number), Width: frame.Width, Height: frame.Height, Autopilot: frame.Autopilot}
			c.events = levels.AppendChanges(c.events, p.Number, p.Input.Levels())
		}
	}
	frame.Events, frame.Pads = c.events, nil
	return frame
}

// begin takes devices from players who have gone, as after a load, and players from gamepads that have.
func (c *Couch) begin(frame input.Frame, players []*stage.Player) {
	c.players, c.events = players, nil
	for _, p := range players {
		c.present[p.Number] = p.Present
	}
	c.pads = input.Pads{}
	if frame.Pads != nil {
		c.pads = *frame.Pads
	}
	for d, owner := range c.owners {
		unplugged := frame.Pads != nil && device(d).isPad() && !c.pads[d-1].Connected
		if unplugged && owner != 0 {
			c.events = append(c.events, input.Event{Kind: input.ReleaseAll, Player: owner})
		}
		if unplugged || !c.present[owner] {
			c.owners[d] = 0
		}
	}
	if frame.Axes == (input.Levels{}).Axes { // a menu may have taken them
		for i := range c.pads {
			c.pads[i].Axes = frame.Axes
		}
	}
}

func (d device) isPad() bool { return d != leftKeys && d != rightKeys }

func (c *Couch) route(e input.Event) {
	switch {
	case e.Player != 0:
		c.events = append(c.events, e)
	case e.Kind == input.ReleaseAll:
		clear(c.leaving[:])
		for _, p := range c.players {
			c.send(e, p.Number)
		}
	case e.Pad != 0:
		c.routePad(e)
	case (e.Kind == input.Press || e.Kind == input.Release) && input.IsKey(e.Name):
		c.routeKey(e)
	default:
		c.send(e, 1)
	}
}

func (c *Couch) send(e input.Event, player int) {
	e.Pad = 0
	if player > 1 {
		e.Player = player
	}
	c.events = append(c.events, e)
}

func (c *Couch) routePad(e input.Event) {
	pad := device(e.Pad)
	if c.owners[pad] == 0 && e.Kind == input.Press {
		c.owners[pad] = c.emptyHanded()
		if c.owners[pad] == 0 {
			c.join(pad)
			return
		}
	}
	if c.owners[pad] != 0 {
		c.noteLeaving(pad, e, "pad:back")
		c.send(e, c.owners[pad])
	}
}

// waiting lists the players but the first who have no device.
func (c *Couch) waiting() (numbers []int) {
	for _, p := range c.players[1:] {
		if c.present[p.Number] && !slices.Contains(c.owners[:], p.Number) {
			numbers = append(numbers, p.Number)
		}
	}
	return numbers
}

// emptyHanded returns a player with no device, or 0. Player 1 comes last, as they can have the keyboard.
func (c *Couch) emptyHanded() int {
	if waiting := c.waiting(); len(waiting) > 0 {
		return waiting[0]
	}
	if !slices.Contains(c.owners[:], 1) {
		return 1
	}
	return 0
}

// join gives a device to a new player, and says whether there was room.
func (c *Couch) join(d device) bool {
	for _, p := range c.players {
		if !c.present[p.Number] {
			c.present[p.Number], c.owners[d] = true, p.Number
			c.events = append(c.events, input.JoinEvent(input.Seat{Number: p.Number}))
			return true
		}
	}
	return false
}

func (c *Couch) noteLeaving(d device, e input.Event, button string) {
	if e.Name != button {
		return
	}
	c.leaving[d] = 0
	if e.Kind == input.Press {
		c.leaving[d] = 1
	}
}

func (c *Couch) countLeaving() {
	for d, owner := range c.owners {
		switch {
		case owner <= 1:
			c.leaving[d] = 0
		case c.leaving[d] >= leaveTicks:
			c.present[owner], c.owners[d] = false, 0
			c.events = append(c.events, input.Event{Kind: input.Leave, Player: owner})
		case c.leaving[d] > 0:
			c.leaving[d]++
		}
	}
}

// PadOf returns a player's gamepad as in [input.Event], or 0.
func (c *Couch) PadOf(player int) int { return slices.Index(c.owners[1:rightKeys], player) + 1 }

func (c *Couch) axesOf(player int) (axes [len(input.AxisNames)]float64) {
	if pad := c.PadOf(player); pad != 0 {
		return c.pads[pad-1].Axes
	}
	return axes
}
