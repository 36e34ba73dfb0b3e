package launcher

import (
	"fmt"

	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/content/mod"
)

// settingEdit is a setting's value as it is being typed.
type settingEdit struct {
	widgets.Editor
	control settingControl
}

// edit lets the value be typed in its place, or with a gamepad on a page that has keys.
func (c settingControl) edit() {
	text := mod.FormatValue(c.value())
	if c.l.keys.Pad {
		c.l.menu.Ask(widgets.Prompt{Title: c.Key, About: c.Description, Text: text, Verb: "Set", Accept: c.setText})
		return
	}
	c.l.edit = &settingEdit{widgets.Editor{Text: text, Fresh: true}, c}
}

func (c settingControl) setText(text string) error {
	value, err := c.Parse(text)
	if err != nil {
		return fmt.Errorf("%s %w", c.Key, err)
	}
	c.set(value)
	return nil
}

// editWith gives a key to the editor, and reports whether that was the end of it.
// A key that moves on keeps the value first, unless the value is refused.
func (l *Launcher) editWith(key string) (used bool) {
	switch key {
	case "escape":
		l.edit, l.outcome = nil, notice{}
	case "backspace":
		l.edit.Erase()
	case "return":
		l.keepEdit()
	case "tab", "backtab", "up", "down", "mouse1":
		return !l.keepEdit()
	}
	return true
}

func (l *Launcher) keepEdit() bool {
	c := l.edit.control
	if err := c.setText(l.edit.Text); err != nil {
		l.outcome = notice{widgets.Bad, err.Error(), "Type another value, or press Esc to keep " + mod.FormatValue(c.value()) + "."}
		return false
	}
	l.edit, l.outcome = nil, notice{}
	return true
}
