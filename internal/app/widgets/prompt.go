package widgets

import (
	"strings"

	"github.com/umg/umg/internal/media/input"
)

// Prompt asks for a line of text.
type Prompt struct {
	Title, About string
	Text         string // to begin with
	Verb         string // on the button that accepts it
	// Accept is called once the page has closed. An error opens it again.
	Accept func(text string) error
}

// keyboard is for gamepads and touch screens. It has all that an address needs.
var keyboard = [...][2]string{
	{"1234567890", "!?#&+=@()'"},
	{"qwertyuiop", "QWERTYUIOP"},
	{"asdfghjkl:", "ASDFGHJKL/"},
	{"zxcvbnm.-_", "ZXCVBNM,[]"},
}

type prompt struct {
	Prompt
	dialog            *Dialog
	page              *Page
	editor            Editor
	onScreen, shifted bool
}

// Ask opens a prompt.
func (d *Dialog) Ask(question Prompt) {
	p := &prompt{Prompt: question, dialog: d, editor: Editor{question.Text, true}}
	p.page = &Page{Title: question.Title, Width: 500, Rows: p.rows, Take: p.take}
	p.showKeyboard(d.keys.Pad)
	d.Push(p.page)
}

func (p *prompt) showKeyboard(on bool) {
	p.onScreen = on
	p.page.Hint = "Enter accepts  ·  Esc goes back"
	if p.dialog.keys.Pad {
		p.page.Hint = "A types  ·  X erases  ·  Start accepts  ·  B goes back"
	}
}

func (p *prompt) rows(width float64) (rows []Row) {
	if p.About != "" {
		rows = append(rows, Paragraph(p.About, width, Dim))
	}
	rows = append(rows, Row{Height: 42, Paint: func(ui Painter, area Box, _ bool) {
		p.editor.Paint(ui, Box{area.X, area.Y, area.W, 36})
	}})
	accept := Button{Label: p.Verb, Press: p.accept, Tone: Accent}
	if !p.onScreen {
		return append(rows, Buttons(width, accept, Button{Label: "Show keys", Press: func() { p.showKeyboard(true) }}))
	}
	for _, line := range keyboard {
		var keys []Button
		for letter := range strings.SplitSeq(line[Pick(p.shifted, 1, 0)], "") {
			keys = append(keys, Button{Label: letter, Press: func() { p.editor.Type(letter) }})
		}
		rows = append(rows, Buttons(width, keys...))
	}
	return append(rows, Buttons(width,
		Button{Label: "Shift", Press: func() { p.shifted = !p.shifted }},
		Button{Label: "Space", Press: func() { p.editor.Type(" ") }},
		Button{Label: "Erase", Press: p.editor.Erase},
		accept))
}

func (p *prompt) take(event Event) bool {
	switch {
	case event.Kind == input.Text:
		p.editor.Type(event.Name)
	case event.Key == "backspace" || event.Key == "delete":
		p.editor.Erase()
	case event.Key == "return":
		p.accept()
	case event.FromPad() && !p.onScreen && event.Key != "escape":
		p.showKeyboard(true)
	default:
		return event.Name == "space" // it comes as text too
	}
	return true
}

func (p *prompt) accept() {
	p.dialog.Pop()
	if err := p.Accept(p.editor.Text); err != nil {
		p.dialog.Push(p.page)
		p.dialog.Say(err.Error(), Bad)
	}
}
