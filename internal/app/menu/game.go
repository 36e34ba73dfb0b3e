package menu

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/state/save"
)

// Game is what the game menu can do to a game. A function that is nil has no entry.
type Game struct {
	Title string
	// ID is the name that the game's bindings are kept under.
	ID string
	// Actions returns those of each player of this machine.
	Actions func() [][]Action
	// Fault is why the game has been stopped, if it has.
	Fault error

	// SaveAs calls done from a later tick, once the file is written.
	SaveAs    func(name string, done func(error))
	SaveTaken func(name string) bool
	// Saves may be called on any goroutine.
	Saves func() []save.Listing
	Load  func(path string) error
	// Loaded is called once the menu has closed on a game that was loaded.
	Loaded  func()
	Restart func() error

	// Host lets others join, Hosted shows who has, and Join leaves this game to ask for another.
	Host         func(HostRequest)
	Hosted, Join func()

	// Entries come after Options.
	Entries []Entry

	ToLauncher, Quit func()
}

// Entry is a further line of the game menu. What Do returns is shown at its foot.
type Entry struct {
	Label string
	Do    func() (string, error)
}

type gamePage struct {
	*Menu
	Game
}

// OpenGame shows the game menu.
func (m *Menu) OpenGame(game Game) {
	p := gamePage{m, game}
	m.Push(&widgets.Page{Title: game.Title, Width: 400, Rows: p.rows, Take: func(event widgets.Event) bool {
		closes := event.Key == "f10" || event.Key != "" && event.Name == "pad:start"
		if closes {
			m.Pop()
		}
		return closes
	}})
}

func (p gamePage) rows(width float64) (rows []widgets.Row) {
	// Entries that belong together share a line, so that all fit a small window.
	line := func(buttons ...widgets.Button) {
		var offered []widgets.Button
		for _, b := range buttons {
			if b.Press != nil {
				offered = append(offered, b)
			}
		}
		if len(offered) > 0 {
			rows = append(rows, widgets.Buttons(width, offered...))
		}
	}
	button := func(label string, offered bool, press func()) widgets.Button {
		return widgets.Button{Label: label, Press: widgets.Pick(offered, press, nil)}
	}
	if p.Fault != nil {
		rows = append(rows, widgets.Paragraph("The game has been stopped: "+firstLine(p.Fault.Error()), width, widgets.Bad))
	} else {
		line(widgets.Button{Label: "Resume", Press: p.Pop, Tone: widgets.Accent})
	}
	line(button("Save as", p.SaveAs != nil, p.askForName), button("Load", p.Load != nil, p.listSaves))
	line(button("Restart", p.Restart != nil, p.askToRestart))
	line(button("Options", true, p.OpenOptions), button("Controls", p.Actions != nil, func() { p.OpenControls(p.ID, p.Actions()) }))
	line(button("Host", p.Host != nil && !inBrowser, func() { p.OpenHost(p.Title, p.Host) }), button("Guests", true, p.Hosted),
		button("Join a game", p.Join != nil, p.askToJoin))
	for _, entry := range p.Entries {
		line(button(entry.Label, true, func() { p.do(entry) }))
	}
	line(button("Quit to launcher", true, p.ToLauncher), button("Quit to desktop", !inBrowser, p.Quit))
	return rows
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

func (p gamePage) do(entry Entry) {
	if outcome, err := entry.Do(); p.Check(err) && outcome != "" {
		p.Say(outcome, widgets.Good)
	}
}

func (p gamePage) askForName() {
	p.Ask(widgets.Prompt{Title: "Save as", About: "Give this save a name.", Verb: "Save", Text: p.freeName(), Accept: func(name string) error {
		switch name = strings.TrimSpace(name); {
		case name == "":
			return errors.New("a save needs a name")
		case utf8.RuneCountInString(name) > save.MaxName:
			return fmt.Errorf("this name has %d characters, and the most is %d", utf8.RuneCountInString(name), save.MaxName)
		case p.SaveTaken(name):
			p.Confirm("Replace "+name+"?", "This game already has a save of that name.", "Replace", func() { p.save(name) })
		default:
			p.save(name)
		}
		return nil
	}})
}

func (p gamePage) freeName() string {
	for number := 1; ; number++ {
		if name := "Save " + strconv.Itoa(number); !p.SaveTaken(name) {
			return name
		}
	}
}

func (p gamePage) save(name string) {
	p.Await("Saving "+name, func(done func()) {
		p.SaveAs(name, func(err error) {
			done()
			if err != nil { // the game has logged it
				p.Say(err.Error(), widgets.Bad)
			} else {
				p.Say("Saved as "+name, widgets.Good)
			}
		})
	})
}

func (p gamePage) listSaves() {
	p.Run(widgets.Task{Title: "Load", Work: func(context.Context, widgets.Progress) (func(), error) {
		saves := SavesOf(p.Saves())
		return func() { p.OpenSaves("Load", saves, p.load, nil) }, nil
	}})
}

func (p gamePage) load(s *Save) {
	p.replaceGame("Loading "+s.Title, func() error { return p.Load(s.Path) }, p.Loaded)
}

func (p gamePage) askToRestart() {
	p.Confirm("Restart?", "A new game begins. Your saves are kept.", "Restart", func() { p.replaceGame("Restarting", p.Restart, func() {}) })
}

func (p gamePage) askToJoin() {
	p.Confirm("Leave this game?", "To join another, you first leave this one, as if you had quit.", "Leave", p.Join)
}

// replaceGame goes back to the game if that works.
func (p gamePage) replaceGame(title string, replace func() error, then func()) {
	p.Await(title, func(done func()) {
		err := replace()
		done()
		if p.Check(err) {
			p.Close()
			then()
		}
	})
}

// Tell shows what the player should know before going on, such as what a load has found.
func (m *Menu) Tell(title string, notes []string) {
	m.Push(&widgets.Page{Title: title, Width: 560, Rows: func(width float64) []widgets.Row {
		var rows []widgets.Row
		for _, note := range notes {
			rows = append(rows, widgets.Paragraph(capitalised(note), width, widgets.Warning))
		}
		return append(rows, widgets.Buttons(width, widgets.Button{Label: "Go on", Press: m.Pop, Tone: widgets.Accent}))
	}})
}
