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

func isOnRight(key string) bool { return twins[key] != "" || strings.HasPrefix(key, "kp") }

func (c *Couch) routeKey(e input.Event) {
	if e.Kind == input.Release {
		c.releaseKey(e)
		return
	}
	if isOnRight(e.Name) && c.owners[rightKeys] == 0 {
		if waiting := c.waiting(); len(waiting) > c.sparePads() {
			c.owners[rightKeys] = waiting[0]
		} else if (e.Name == "rctrl" || e.Name == "rshift") && c.join(rightKeys) {
			c.owners[leftKeys] = 1
			return
		}
	}
	if owner := c.owners[rightKeys]; owner != 0 && isOnRight(e.Name) {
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
