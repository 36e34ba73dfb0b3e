package widgets

import (
	"math"

	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
)

// Page is one card of a dialog.
type Page struct {
	Title string
	Width float64 // or 0 for the usual
	// Rows is called on every tick.
	Rows func(width float64) []Row

	// Tick, if set, is called while the page is on top.
	Tick func()
	// Take, if set, sees each event first, and says whether it has used it.
	Take func(Event) bool
	// Closed, if set, is called when the page goes for whatever reason.
	Closed func()
	// Hint, if set, replaces the usual help at the foot.
	Hint string
	// Fixed says that the player cannot dismiss the page.
	Fixed bool

	list List
}

// Dialog is a stack of pages, of which the top one shows and takes all input.
type Dialog struct {
	// Scale, if set, points to the player's interface scale.
	Scale *float64
	// Log, if set, is told of each failure that is shown.
	Log func(error)

	pages   []*Page
	view    View
	card    Box
	pointer Pointer
	keys    Keys
	// byKeys says that the pointer has not moved since a key did, and so lights nothing up.
	byKeys bool
	ticks  int
	status string
	tone   draw.Color // of the status
}

const (
	usualWidth, dialogPadding = 440, 22
	headerHeight              = 62
	// The least room that every page fits in.
	leastWidth, leastHeight = 620, 440
)

// IsOpen says whether any page shows.
func (d *Dialog) IsOpen() bool { return len(d.pages) > 0 }

// UsesPad says whether the last press came from a gamepad.
func (d *Dialog) UsesPad() bool { return d.keys.Pad }

func (d *Dialog) top() *Page { return d.pages[len(d.pages)-1] }

// Push opens a page over the others.
func (d *Dialog) Push(page *Page) {
	if !d.IsOpen() {
		d.keys = Keys{Pad: d.keys.Pad}
	}
	d.pages = append(d.pages, page)
	d.status = ""
	d.arrange()
}

// Pop goes back a page.
func (d *Dialog) Pop() {
	page := d.top()
	d.pages = d.pages[:len(d.pages)-1]
	d.status = ""
	d.pointer.LetGo()
	call(page.Closed)
	d.arrange()
}

// Close takes every page away.
func (d *Dialog) Close() {
	for d.IsOpen() {
		d.Pop()
	}
}

// Say puts a message at the foot of the top page.
func (d *Dialog) Say(text string, tone draw.Color) {
	d.status, d.tone = text, tone
	d.arrange()
}

// Fail says and logs a failure, on a page of its own if none is open.
func (d *Dialog) Fail(err error) {
	if d.Log != nil {
		d.Log(err)
	}
	if !d.IsOpen() {
		d.Push(&Page{Title: "That did not work", Rows: func(width float64) []Row { return []Row{Buttons(width, Button{Label: "Close", Press: d.Pop})} }})
	}
	d.Say(err.Error(), Bad)
}

// Confirm asks before something that cannot be undone. The cursor starts on Cancel.
func (d *Dialog) Confirm(title, text, verb string, do func()) {
	d.Push(&Page{Title: title, Rows: func(width float64) []Row {
		agree := Button{Label: verb, Tone: Bad, Press: func() {
			d.Pop()
			do()
		}}
		return []Row{Paragraph(text, width, Dim), Buttons(width, Button{Label: "Cancel", Press: d.Pop}, agree)}
	}})
}

// Follow keeps up with the window, the pointer and the device in use. Call it on
// the ticks when the dialog is closed, so that it opens in the right state.
func (d *Dialog) Follow(frame input.Frame) {
	d.view = NewView(frame.Levels, d.scale(), leastWidth, leastHeight)
	d.pointer.Follow(frame, d.view)
	for _, event := range frame.Events {
		if event.Kind == input.Press {
			d.keys.Pad = Event{event, event.Name}.FromPad()
			d.byKeys = input.MouseButton(event.Name) == 0
		}
	}
}

func (d *Dialog) scale() float64 {
	if d.Scale == nil {
		return 1
	}
	return *d.Scale
}

// View returns the window, in the units of the dialog and of what is drawn beside it.
func (d *Dialog) View() View {
	if d.view.Scale == 0 {
		return NewView(input.Levels{}, d.scale(), leastWidth, leastHeight)
	}
	return d.view
}

// Tick gives the dialog a frame of input, if it is open.
func (d *Dialog) Tick(frame input.Frame) {
	if !d.IsOpen() {
		return
	}
	d.ticks++
	d.view = NewView(frame.Levels, d.scale(), leastWidth, leastHeight)
	if d.pointer.Follow(frame, d.view) && !d.pointer.IsDragging() {
		d.top().list.Hover(d.pointer)
		d.byKeys = false
	}
	call(d.top().Tick)
	d.arrange()
	for _, event := range d.keys.Read(frame) {
		if d.IsOpen() {
			d.handle(event)
			d.arrange()
		}
	}
}

func (d *Dialog) handle(event Event) {
	page := d.top()
	if event.Key != "" {
		d.byKeys = input.MouseButton(event.Key) == 0
	}
	switch {
	case event.Kind == input.Release || event.Kind == input.ReleaseAll:
		d.pointer.LetGo()
	case page.Take != nil && page.Take(event):
	case event.Kind == input.Wheel:
		page.list.Scroll(-event.Y)
	case event.Key == "escape" || event.Key == "mouse1" && d.pointer.IsIn(d.closeButton()):
		if !page.Fixed {
			d.Pop()
		}
	case event.Key == "mouse1" || event.Key == "mouse2":
		page.list.Click(event.Key, &d.pointer)
	case event.Key == "return":
		page.list.Press("space")
	case event.Key == "tab" || event.Key == "backtab":
		_ = page.list.Press(Pick(event.Key == "tab", "right", "left")) || page.list.Press(Pick(event.Key == "tab", "down", "up"))
	default:
		page.list.Press(event.Key)
	}
}

// arrange sizes the card to its rows, within the view.
func (d *Dialog) arrange() {
	if !d.IsOpen() {
		return
	}
	page, view := d.top(), d.View()
	width := min(Pick(page.Width > 0, page.Width, usualWidth), view.Width-24)
	d.card.W = width
	rows := page.Rows(width - 2*dialogPadding)
	frame := headerHeight + HeightOf(len(d.footLines()), SmallText) + 30
	listHeight := min(HeightOfRows(rows), view.Height-24-frame)
	d.card = Box{math.Round((view.Width - width) / 2), math.Round((view.Height - listHeight - frame) / 2), width, listHeight + frame}
	page.list.Fill(Box{d.card.X + dialogPadding, d.card.Y + headerHeight, width - 2*dialogPadding, listHeight}, rows)
}

func (d *Dialog) closeButton() Box { return Box{d.card.Right() - 50, d.card.Y + 16, 32, 32} }

func (d *Dialog) footLines() []string {
	text := d.status
	switch page := d.top(); {
	case text != "":
	case page.Hint != "" || page.Fixed:
		text = page.Hint
	case d.keys.Pad:
		text = "A chooses  ·  B goes back"
	default:
		text = "Enter chooses  ·  Esc goes back"
	}
	return Wrap(text, SmallText, d.card.W-2*dialogPadding, 8)
}

// Draw shows the top page, if there is one, on a canvas in the window's units.
func (d *Dialog) Draw(canvas *draw.Canvas) {
	if !d.IsOpen() {
		return
	}
	defer canvas.Restore(canvas.Isolate())
	ui, page, view := Painter{canvas, Pick(d.byKeys, Nowhere, d.pointer), d.ticks}, d.top(), d.View()
	ui.Scale(view.Scale, view.Scale)
	ui.Fill(Box{0, 0, view.Width + 1, view.Height + 1}, 0, Faded(Backdrop, 0.72))
	ui.Fill(d.card, 14, Ground)
	ui.Outline(d.card, 14, Edge)
	ui.Label(page.Title, Box{d.card.X + dialogPadding, d.card.Y + 16, d.card.W - 76, 32}, TitleText, Bright)
	if !page.Fixed {
		ui.Cross(d.closeButton(), Pick(ui.Pointer.IsIn(d.closeButton()), Bright, Faint))
	}
	page.list.Draw(ui, true)
	ui.Lines(d.footLines(), page.list.Area.X+2, page.list.Area.Bottom()+14, SmallText, Pick(d.status != "", d.tone, Faint))
}
