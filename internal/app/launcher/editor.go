package launcher

import (
	"unicode/utf8"

	"github.com/umg/umg/internal/content/mod"
)

const longestValue = 200

// editor is a setting's value as it is being typed.
type editor struct {
	control settingControl
	text    string
	fresh   bool // the text is still the old value, which typing replaces
}

func (l *Launcher) typeText(text string) {
	// Space opens the editor, and is not itself the first letter.
	if text == " " && (l.editor == nil || l.editor.fresh) {
		return
	}
	if l.editor == nil {
		call(l.panels[l.focus].current().typed)
	}
	if e := l.editor; e != nil && len(e.text) < longestValue {
		if e.fresh {
			e.text, e.fresh = "", false
		}
		e.text += text
	}
}

// editWith gives a key to the editor, and reports whether that was the end of it.
// A key that moves on keeps the value first, unless the value is refused.
func (l *Launcher) editWith(key string) (used bool) {
	e := l.editor
	switch key {
	case "escape":
		l.editor, l.outcome = nil, notice{}
	case "backspace":
		_, size := utf8.DecodeLastRuneInString(e.text)
		e.text, e.fresh = e.text[:len(e.text)-size], false
	case "return":
		l.keepEdit()
	case "tab", "backtab", "up", "down", "mouse1":
		return !l.keepEdit()
	}
	return true
}

func (l *Launcher) keepEdit() bool {
	c := l.editor.control
	value, err := c.Parse(l.editor.text)
	if err != nil {
		l.outcome = notice{color: bad, title: c.Key + " " + err.Error(), text: "Type another value, or press Esc to keep " + mod.FormatValue(c.value()) + "."}
		return false
	}
	c.set(value)
	l.editor, l.outcome = nil, notice{}
	return true
}
