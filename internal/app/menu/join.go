package menu

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/umg/umg/internal/app/netplay/lan"
	"github.com/umg/umg/internal/app/widgets"
)

// JoinRequest names another's game, and the guest.
type JoinRequest struct{ Address, Key, Name string }

// Joiner reaches other machines. Both functions run on goroutines of their own.
type Joiner struct {
	// Find, if set, lists the games on the local network. It is called only when the player asks.
	Find func(context.Context) ([]lan.Game, error)
	// Join returns what to do once the game has come.
	Join func(context.Context, JoinRequest, widgets.Progress) (enter func(), err error)
}

type joinPage struct {
	*Menu
	Joiner
	key      string
	found    []lan.Game
	searched bool
}

// OpenJoin asks for a game to join. The address and the name are remembered, and the key is not.
func (m *Menu) OpenJoin(joiner Joiner) {
	p := &joinPage{Menu: m, Joiner: joiner}
	m.Push(&widgets.Page{Title: "Join a game", Width: 540, Rows: p.rows, Closed: m.storeOptions})
}

const addressHelp, keyHelp = "As the host's screen shows it, such as 192.168.1.5:7460.", "The word that the host's screen shows."

func (p *joinPage) rows(width float64) []widgets.Row {
	buttons := []widgets.Button{{Label: "Join", Tone: widgets.Accent, Press: p.join}}
	if p.Find != nil && !inBrowser {
		buttons = append(buttons, widgets.Button{Label: "Look on this network", Press: p.search})
	}
	rows := []widgets.Row{
		p.textField("Address", addressHelp, "", &p.Options.Address),
		p.textField("Key", keyHelp, "", &p.key),
		p.textField("Your name", "What the host sees.", "", &p.Options.Name),
		widgets.Buttons(width, buttons...),
	}
	if p.searched {
		rows = append(rows, widgets.Heading("On this network"))
	}
	for _, game := range p.found {
		rows = append(rows, widgets.Item(game.Title, game.Address, func() {
			p.Options.Address = game.Address
			p.askForKey()
		}))
	}
	if p.searched && len(p.found) == 0 {
		rows = append(rows, widgets.Paragraph("No game shows. Its host may have chosen not to show it; ask them for the address.", width, widgets.Dim))
	}
	return rows
}

func (p *joinPage) search() {
	p.Run(widgets.Task{Title: "Looking for games", Cancellable: true, Work: func(ctx context.Context, _ widgets.Progress) (func(), error) {
		found, err := p.Find(ctx)
		if err != nil {
			return nil, fmt.Errorf("cannot look for games: %w; join by address instead", err)
		}
		return func() { p.found, p.searched = found, true }, nil
	}})
}

func (p *joinPage) askForKey() {
	p.Ask(widgets.Prompt{Title: "Key", About: keyHelp, Text: p.key, Verb: "Join", Accept: func(key string) error {
		p.key = strings.TrimSpace(key)
		if p.key == "" {
			return errors.New("a game cannot be joined without its key")
		}
		p.join()
		return nil
	}})
}

func (p *joinPage) join() {
	request := JoinRequest{p.Options.Address, p.key, p.Options.Name}
	switch {
	case request.Address == "":
		p.Say("First give the host's address.", widgets.Warning)
	case request.Key == "":
		p.askForKey()
	default:
		p.Run(widgets.Task{Title: "Joining", Cancellable: true, Work: func(ctx context.Context, progress widgets.Progress) (func(), error) {
			return p.Join(ctx, request, progress)
		}})
	}
}
