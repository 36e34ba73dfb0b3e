package session

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/umg/umg/internal/app/menu"
	"github.com/umg/umg/internal/app/netplay/lan"
	"github.com/umg/umg/internal/app/widgets/screentest"
	"github.com/umg/umg/internal/app/window"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/files/filetree/treetest"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/mods"
)

var duet = treetest.Files{
	"umg_mod.json": `{name: "duet", type: "playable", api: 2, players: 2, uses: ["base"]}`,
	"init.lua":     `umg.on("@draw", function() umg.graphics.print(#umg.getPlayers() .. " playing", 9, 9) end)`,
}

// machine is a window that follows its screens.
type machine struct {
	screentest.Player
	first  *Session
	screen window.Screen
}

func newMachine(t *testing.T, hosting *HostOptions, find func(context.Context) ([]lan.Game, error)) *machine {
	s, err := Open(Options{
		Mods:  mod.Request{Targets: []string{duet.Write(t, t.TempDir())}, Bundled: mods.FS},
		Host:  host.Config{Stderr: io.Discard, Script: script.Options{Stdout: io.Discard}},
		Ticks: UntilQuit, Printf: func(string, ...any) {}, Hosting: hosting, FindGames: find,
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	m := &machine{first: s, screen: s.Screen(nil)}
	m.T = t
	m.Draw = func(canvas *draw.Canvas) { m.screen.Draw(canvas, 1) }
	m.Tick = m.tick
	m.Send()
	return m
}

func (m *machine) tick(frame input.Frame) {
	if next := m.screen.Tick(frame); next != nil {
		m.screen = next
	}
}

func (m *machine) fillIn(field, text string) {
	m.ClickOn(field)
	m.Write(text)
	m.Keys("return")
}

func TestHostingAndJoiningFromTheMenu(t *testing.T) {
	t.Setenv("UMG_HOME", t.TempDir())
	ann := newMachine(t, nil, nil)
	ann.Keys("f10")
	ann.ClickOn("Host")
	ann.fillIn("Address", "127.0.0.1:0")
	ann.ClickOn("Start hosting")
	address, key := ann.See("127.0.0.1:").Name, ann.first.hosting.Key
	ann.See(key)

	bob := newMachine(t, nil, func(context.Context) ([]lan.Game, error) {
		return []lan.Game{{Title: "Ann's duet", Address: address}}, nil
	})
	bob.Tick = func(frame input.Frame) {
		bob.tick(frame)
		ann.tick(input.Frame{Levels: ann.Levels})
	}
	ann.Tick = func(frame input.Frame) {
		ann.tick(frame)
		bob.tick(input.Frame{Levels: bob.Levels})
	}
	bob.Keys("f10")
	bob.ClickOn("Join a game")
	bob.ClickOn("Leave")
	bob.fillIn("Your name", "Bob")
	bob.ClickOn("Look on this network")
	bob.ClickOn("Ann's duet")
	bob.Write("guess")
	bob.Keys("return")
	if refusal := bob.See("cannot join").Name; !strings.Contains(refusal, "key") {
		t.Errorf("a wrong key gives %q", refusal)
	}
	bob.fillIn("Key", key)
	bob.ClickOn("Join")
	bob.See("The host has paused")
	ann.See("Bob")
	ann.ClickOn("Play")
	bob.See("2 playing")

	ann.Keys("f10")
	for _, label := range []string{"Guests", "Bob", "Send away"} {
		ann.ClickOn(label)
	}
	bob.See("The game has been stopped")
	if bob.Sees("Load") || bob.Sees("Restart") {
		t.Error("a guest is offered what only the host can do")
	}
	bob.Keys("return return")
	bob.See("Saved as Save 1")
	if bob.first.Finish() == nil {
		t.Error("the first game's Finish says nothing of the second, which was cut short")
	}
}

func TestAGameHostedFromTheLauncherWaitsOnItsInvitation(t *testing.T) {
	t.Setenv("UMG_HOME", t.TempDir())
	ann := newMachine(t, HostOptionsOf(menu.HostRequest{Address: "127.0.0.1:0", Key: "sesame"}), nil)
	ann.See("sesame")
	ann.ClickOn("Stop hosting")
	if ann.first.Ticks != 0 {
		t.Error("the game did not wait")
	}
	ann.ClickOn("Stop")
	ann.Await("the game to go on alone", func() bool { return ann.first.hosting == nil && ann.first.Ticks > 0 })
}
