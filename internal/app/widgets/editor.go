package widgets

import (
	"strings"
	"unicode/utf8"

	"github.com/umg/umg/internal/basics/hint"
)

// longestText is in characters, so that every script gets as many.
const longestText = 200

// Editor is a line as it is being typed.
type Editor struct {
	Text string
	// Fresh says that the text is still the old value, which typing replaces.
	Fresh bool
}

// Type adds letters. A space cannot come first, since it may be the press that began the editing.
func (e *Editor) Type(letters string) {
	switch {
	case letters == " " && (e.Fresh || e.Text == ""):
	case e.Fresh:
		*e = Editor{Text: letters}
	case utf8.RuneCountInString(e.Text) < longestText:
		e.Text += letters
	}
}

// Erase takes away the last letter.
func (e *Editor) Erase() {
	_, size := utf8.DecodeLastRuneInString(e.Text)
	*e = Editor{Text: e.Text[:len(e.Text)-size]}
}

// Paint shows the end of what has been typed, and a blinking caret.
func (e *Editor) Paint(ui Painter, field Box) {
	ui.Fill(field, 6, Backdrop)
	ui.Outline(field, 6, Accent)
	text := strings.NewReplacer("\n", " ", "\t", " ").Replace(hint.Printable(e.Text))
	width := WidthOf(text, BodyText)
	x := field.X + 8 + min(0, field.W-18-width)
	_, y := field.Centre()
	defer ui.Restore(ui.Isolate())
	ui.Clip(field.X+4, field.Y, field.W-8, field.H)
	if e.Fresh && text != "" {
		ui.Fill(Box{x - 1, y - 9, width + 2, 18}, 2, Accent.Toward(Backdrop, 0.6))
	} else if ui.Ticks%60 < 36 {
		ui.Fill(Box{x + 1 + width, y - 8, 1.5, 16}, 0, Bright)
	}
	ui.Lines([]string{text}, x, y-9, BodyText, Bright)
}
