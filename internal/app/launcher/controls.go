package launcher

import (
	"slices"

	"github.com/umg/umg/internal/media/input"
)

type pointer struct {
	x, y float64
	drag func(x float64) // called each tick until the button is let go
}

func (p pointer) isIn(area box) bool {
	return p.x >= area.x && p.x < area.right() && p.y >= area.y && p.y < area.bottom()
}

// aliases give a gamepad, and the twins of keys, the meaning of one key.
var aliases = map[string]string{
	"kpenter": "return", "rshift": "lshift",
	"pad:dpup": "up", "pad:dpdown": "down", "pad:dpleft": "left", "pad:dpright": "right",
	"pad:a": "space", "pad:b": "escape", "pad:start": "return", "pad:rightshoulder": "tab",
}

var repeating = []string{"up", "down", "left", "right", "backspace", "pageup", "pagedown"}

// The ticks before a held key first repeats, and between repeats.
const repeatDelay, repeatInterval = 24, 4

// keys follows what is held.
type keys struct {
	shift   bool
	held    string
	heldFor int
}

// withRepeats resolves aliases, and adds a press when a held key is due to repeat.
func (k *keys) withRepeats(events []input.Event) (out []input.Event) {
	for _, event := range events {
		if alias, ok := aliases[event.Name]; ok && event.Kind != input.Text {
			event.Name = alias
		}
		switch {
		case event.Kind == input.ReleaseAll:
			*k = keys{}
		case event.Name == "lshift":
			k.shift = event.Kind == input.Press
		case event.Kind == input.Press && event.Name == "tab" && k.shift:
			event.Name = "backtab"
		case event.Kind == input.Press && slices.Contains(repeating, event.Name):
			k.held, k.heldFor = event.Name, 0
		case event.Kind == input.Release && event.Name == k.held:
			k.held = ""
		}
		out = append(out, event)
	}
	k.heldFor++
	if k.held != "" && k.heldFor >= repeatDelay && k.heldFor%repeatInterval == 0 {
		out = append(out, input.Event{Kind: input.Press, Name: k.held})
	}
	return out
}

func (l *Launcher) handle(event input.Event) {
	switch {
	case event.Kind == input.Wheel:
		for i := range l.panels {
			if l.pointer.isIn(l.panels[i].area) {
				l.panels[i].scroll(-event.Y)
			}
		}
	case event.Kind == input.Text:
		l.typeText(event.Name)
	case event.Kind != input.Press:
	case l.editor != nil && l.editWith(event.Name):
	case event.Name == "mouse1":
		l.click()
	default:
		l.press(event.Name)
	}
}

func (l *Launcher) press(key string) {
	focused := &l.panels[l.focus]
	r := focused.current()
	outcome := l.outcome // any key that is used dismisses it
	l.outcome = notice{}
	switch key {
	case "up", "down":
		focused.step(sign(key == "down"), 1)
	case "pageup", "pagedown":
		focused.step(sign(key == "pagedown"), 6)
	case "home", "end":
		focused.step(sign(key == "end"), len(focused.rows))
	case "tab", "backtab":
		l.shiftFocus(sign(key == "tab"))
	case "left", "right":
		if r.adjust != nil {
			r.adjust(sign(key == "right"))
		} else if key == "right" || l.focus != gamesPanel {
			l.shiftFocus(sign(key == "right"))
		}
	case "space":
		call(r.press)
	case "delete":
		call(r.reset)
	case "return":
		l.play()
	case "escape": // only dismisses the outcome
	default:
		l.outcome = outcome
	}
}

func sign(positive bool) int {
	if positive {
		return 1
	}
	return -1
}

// shiftFocus goes round to the next panel that has something to use.
func (l *Launcher) shiftFocus(direction int) {
	for range l.panels {
		l.focus = (l.focus + direction + len(l.panels)) % len(l.panels)
		if l.panels[l.focus].hasControls() {
			return
		}
	}
}

func (l *Launcher) click() {
	if l.pointer.isIn(l.layout.playButton()) {
		l.press("return")
		return
	}
	for index := range l.panels {
		p := &l.panels[index]
		for i, area := range p.visible {
			if r := p.rows[i]; isControl(r) && l.pointer.isIn(area) {
				l.focus = index
				p.cursor = i
				l.outcome = notice{}
				if r.click != nil {
					r.click(area)
				} else {
					r.press()
				}
			}
		}
	}
}
