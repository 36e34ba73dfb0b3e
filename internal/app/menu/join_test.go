package menu_test

import (
	"context"
	"errors"
	"testing"

	"github.com/umg/umg/internal/app/menu"
	"github.com/umg/umg/internal/app/netplay/lan"
	"github.com/umg/umg/internal/app/widgets"
)

func TestJoiningShowsProgressAndCanBeCancelled(t *testing.T) {
	m, p := newMenu(t)
	m.OpenJoin(menu.Joiner{
		Find: func(context.Context) ([]lan.Game, error) { return nil, errors.New("no network") },
		Join: func(ctx context.Context, request menu.JoinRequest, progress widgets.Progress) (func(), error) {
			progress(0.5, "Fetching from "+request.Address+" with "+request.Key)
			<-ctx.Done()
			return nil, ctx.Err()
		},
	})
	p.ClickOn("Look on this network")
	p.See("cannot look for games: no network")
	p.ClickOn("Join")
	p.See("First give the host's address")
	p.ClickOn("Address")
	p.Write(" den:1 ")
	p.Keys("return down down down left return return")
	p.See("a game cannot be joined without its key")
	p.Write("word")
	p.Keys("return")
	p.See("Fetching from den:1 with word")
	p.Keys("pad:b")
	p.See("Join a game")
	if p.Sees("context") {
		t.Error("cancelling is shown as a failure")
	}
}
