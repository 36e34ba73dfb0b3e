package couch_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/umg/umg/internal/app/couch"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/game/stage"
	"github.com/umg/umg/internal/media/input"
)

// room is a game for three, with a couch.
type room struct {
	*testing.T
	couch.Couch
	stage *stage.Stage
	pads  input.Pads
}

func newRoom(t *testing.T, players, pads int) *room {
	game := sim.New(1, 10, io.Discard)
	game.MaxPlayers = 3
	r := &room{T: t, stage: stage.New(game)}
	_ = r.stage.Input.Define("right", "d", "right", "pad:leftx+")
	_ = r.stage.Input.Define("shoot", "space", "pad:a")
	for _, seat := range input.Seats(players, false) {
		r.stage.Join(seat)
	}
	for i := range pads {
		r.pads[i].Connected = true
	}
	return r
}

func (r *room) tick(events ...input.Event) {
	frame := input.Frame{Events: events, Pads: &r.pads}
	for _, pad := range r.pads {
		frame.Axes[0] += pad.Axes[0]
	}
	r.stage.Read(r.Share(frame, r.stage.Players))
	r.stage.CallInputEvents()
}

// expect takes each player's number and the actions that they hold.
func (r *room) expect(want string) {
	r.Helper()
	var got []string
	for _, seat := range r.stage.Seats() {
		got = append(got, fmt.Sprint(seat.Number))
		for _, action := range r.stage.Players[seat.Number-1].Input.Actions() {
			if action.Down() {
				got = append(got, action.Name())
			}
		}
	}
	if strings.Join(got, " ") != want {
		r.Errorf("got %q, want %q", got, want)
	}
}

func press(name string, pad int) input.Event {
	return input.Event{Kind: input.Press, Name: name, Pad: pad}
}

func release(name string) input.Event { return input.Event{Kind: input.Release, Name: name} }

func TestTwoShareAKeyboard(t *testing.T) {
	r := newRoom(t, 2, 0)
	r.tick(press("right", 0), press("space", 0))
	r.expect("1 shoot 2 right")
	r.tick(release("right"), release("space"), press("rctrl", 0), press("d", 0))
	r.expect("1 right 2 shoot")
	r.tick(input.Event{Kind: input.ReleaseAll})
	r.expect("1 2")
}

func TestArrowsAreTheFirstPlayersUntilAnotherJoins(t *testing.T) {
	r := newRoom(t, 1, 0)
	r.tick(press("right", 0))
	r.expect("1 right")
	r.tick(press("rctrl", 0))
	r.expect("1 right 2")
	r.tick(release("right"))
	r.tick(press("right", 0), press("delete", 0))
	r.expect("1 2 right")
	for range 60 {
		r.tick()
	}
	r.expect("1")
}

func TestALoneGamepadIsTheFirstPlayersAndTheNextJoins(t *testing.T) {
	r := newRoom(t, 1, 4)
	r.tick(press("mouse1", 0), press("pad:a", 2))
	r.expect("1 shoot")
	r.tick(press("pad:a", 1), press("pad:a", 3), press("pad:a", 4))
	r.pads[0].Axes[0] = 1
	r.tick()
	r.expect("1 shoot 2 right 3")
}

func TestAnUnpluggedGamepadLeavesItsPlayerToTheNext(t *testing.T) {
	r := newRoom(t, 2, 1)
	r.tick(press("right", 0), press("pad:a", 1))
	r.expect("1 right 2 shoot")
	r.pads = input.Pads{1: {Connected: true}}
	r.tick()
	r.expect("1 right 2")
	r.tick(press("pad:a", 2))
	r.expect("1 right 2 shoot")
}

func TestEachPlayerHasTheirOwnBindings(t *testing.T) {
	r := newRoom(t, 2, 0)
	bind := input.BindEvent("shoot", []string{"m"})
	bind.Player = 2
	r.tick(bind, input.BindEvent("right", []string{"kp6"}))
	r.tick(press("m", 0), press("kp6", 0))
	r.expect("1 right 2 shoot")
}
