package couch

import (
	"cmp"
	"strings"

	"github.com/umg/umg/internal/media/input"
)

// twins are the keys on the right of the keyboard, each with the one on the left
// that it stands for if its player has not bound it. So a game that was written for
// the left hand needs no second set of controls.
var twins = map[string]string{
	"up": "w", "left": "a", "down": "s", "right": "d",
	"rctrl": "space", "rshift": "lshift", "ralt": "lctrl", "/": "e", ".": "q", ",": "r", "'": "f",
	"return": "return", "delete": "delete",
}

// isOnRight goes by the players' own choices first. The second is the one who has the right, or would get it.
func (c *Couch) isOnRight(key string) bool {
	second := c.owners[rightKeys]
	if waiting := c.waiting(); second == 0 && len(waiting) > 0 {
		second = waiting[0]
	}
	switch {
	case second != 0 && c.players[second-1].Input.HasChosen(key):
		return true
	case c.players[0].Input.HasChosen(key):
		return false
	}
	return twins[key] != "" || strings.HasPrefix(key, "kp")
}

func (c *Couch) routeKey(e input.Event) {
	if e.Kind == input.Release {
		c.releaseKey(e)
		return
	}
	onRight := c.isOnRight(e.Name)
	if onRight && c.owners[rightKeys] == 0 {
		if waiting := c.waiting(); len(waiting) > c.sparePads() {
			c.owners[rightKeys] = waiting[0]
		} else if (e.Name == "rctrl" || e.Name == "rshift") && c.join(rightKeys) {
			c.owners[leftKeys] = 1
			return
		}
	}
	if owner := c.owners[rightKeys]; owner != 0 && onRight {
		c.pressOnRight(e, owner)
		return
	}
	c.owners[leftKeys] = 1
	c.send(e, 1)
}

func (c *Couch) sparePads() (count int) {
	for i, pad := range c.pads {
		if pad.Connected && c.owners[i+1] == 0 {
			count++
		}
	}
	return count
}

func (c *Couch) pressOnRight(e input.Event, owner int) {
	c.noteLeaving(rightKeys, e, "delete")
	key := e.Name
	if !c.players[owner-1].Input.Binds(key) {
		e.Name = cmp.Or(twins[key], key)
	}
	e.Player = owner
	if c.pressed == nil {
		c.pressed = map[string]input.Event{}
	}
	c.pressed[key] = e
	c.send(e, owner)
}

// releaseKey lets go of what the press was sent as, whoever has the key by now.
func (c *Couch) releaseKey(e input.Event) {
	c.noteLeaving(rightKeys, e, "delete")
	if sent, ok := c.pressed[e.Name]; ok {
		delete(c.pressed, e.Name)
		e.Name, e.Player = sent.Name, sent.Player
	}
	c.events = append(c.events, e)
}
