package menu

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/media/draw"
)

// HostRequest says how to let others join. What is empty is chosen by umg.
type HostRequest struct {
	Address, Key string
	Announce     bool
}

// Hosted is a game that others can join.
type Hosted struct {
	Addresses []string
	Key       string
	Guests    func() []Guest
	Remove    func(seat int)
	Stop      func()
}

// Guest is a player at another machine.
type Guest struct {
	Seat    int
	Name    string
	Playing bool
}

// textField is a row whose text a prompt changes.
func (m *Menu) textField(label, about, whenEmpty string, text *string) widgets.Row {
	return widgets.Field(label, cmp.Or(*text, whenEmpty), func() {
		m.Ask(widgets.Prompt{Title: label, About: about, Text: *text, Verb: "Set", Accept: func(typed string) error {
			*text = strings.TrimSpace(typed)
			return nil
		}})
	})
}

// OpenHost asks how to host a game. Nothing listens until start is called.
func (m *Menu) OpenHost(title string, start func(HostRequest)) {
	var request HostRequest
	m.Push(&widgets.Page{Title: "Host " + title, Width: 540, Rows: func(width float64) []widgets.Row {
		return []widgets.Row{
			widgets.Paragraph("Anyone with your address and the key can join, and is sent the game's mods.", width, widgets.Dim),
			m.textField("Address", "A port, as in :7460, or one address of this machine and a port. Leave it empty for the usual.", "usual port", &request.Address),
			m.textField("Key", "The word that guests need. Leave it empty to have one made up.", "made up", &request.Key),
			widgets.Switch("Show it on the local network", &request.Announce),
			widgets.Buttons(width, widgets.Button{Label: "Start hosting", Tone: widgets.Accent, Press: func() { start(request) }}),
		}
	}})
}

// OpenHosted shows what guests need to know, and who has come.
func (m *Menu) OpenHosted(game Hosted) {
	stop := func() {
		m.Confirm("Stop hosting?", "The game ends for your guests, and you go on alone.", "Stop", func() {
			m.Await("Saying goodbye", func(func()) {
				game.Stop()
				m.Close()
			})
		})
	}
	m.Push(&widgets.Page{Title: "Hosting", Width: 540, Hint: "The game is paused for everyone while this shows", Rows: func(width float64) []widgets.Row {
		rows := []widgets.Row{invitation(game.Addresses[0], game.Key)}
		if others := game.Addresses[1:]; len(others) > 0 {
			rows = append(rows, widgets.Paragraph("On other networks: "+strings.Join(others, ", "), width, widgets.Dim))
		}
		rows = append(rows,
			widgets.Buttons(width, widgets.Button{Label: "Play", Tone: widgets.Accent, Press: m.Close}, widgets.Button{Label: "Stop hosting", Press: stop}),
			widgets.Heading("Guests"))
		guests := game.Guests()
		for _, guest := range guests {
			rows = append(rows, m.guestRow(guest, game.Remove))
		}
		if len(guests) == 0 {
			rows = append(rows, widgets.Paragraph("Nobody yet. They can also join while you play.", width, widgets.Dim))
		}
		return rows
	}})
}

// invitation is large enough to read out across a room.
func invitation(address, key string) widgets.Row {
	return widgets.Row{Height: 92, Paint: func(ui widgets.Painter, area widgets.Box, _ bool) {
		ui.Fill(area, 9, widgets.Backdrop)
		for i, line := range [][2]string{{"ADDRESS", address}, {"KEY", key}} {
			y := 10 + 36*float64(i)
			ui.Label(line[0], widgets.Rect(16, y, 80, 36).Within(area), widgets.LabelText, widgets.Faint)
			ui.Label(line[1], widgets.Rect(100, y, area.W-110, 36).Within(area), draw.TextStyle{Size: 22, Font: draw.Mono}, widgets.Bright)
		}
	}}
}

func (m *Menu) guestRow(guest Guest, remove func(seat int)) widgets.Row {
	name := cmp.Or(guest.Name, "A guest")
	remark := fmt.Sprint("player ", guest.Seat, widgets.Pick(guest.Playing, "", ", connecting"))
	return widgets.Item(name, remark, func() {
		m.Confirm("Send "+name+" away?", "They can join again for as long as they have the key.", "Send away", func() { remove(guest.Seat) })
	})
}
