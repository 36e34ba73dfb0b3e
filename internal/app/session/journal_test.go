package session

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/save"
	"github.com/umg/umg/mods"
)

// typist keeps all its input, and runs out of memory on x.
const typist = `
local state, hoard = umg.storage, {}
umg.on("@keypressed", function(key)
    state.typed = (state.typed or "") .. key
    while key == "x" do hoard[#hoard + 1] = ("x"):rep(100000) .. #hoard end
end)
umg.on("@tick", function() umg.spawn({ x = umg.input.getMousePosition(), y = math.random() }) end)
`

// player plays a session through its window's screen, with no display.
type player struct {
	*Session
	screen *gameScreen
	notes  strings.Builder
}

func newPlayer(t *testing.T, source string) *player {
	dir := t.TempDir()
	t.Setenv("UMG_HOME", dir)
	path := filepath.Join(dir, "game.lua")
	if err := os.WriteFile(path, []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	p := &player{}
	var err error
	p.Session, err = Open(Options{
		Mods:     mod.Request{Targets: []string{path}, Bundled: mods.FS},
		Host:     host.Config{Stderr: io.Discard, Script: script.Options{Stdout: io.Discard, Memory: 16 << 20}},
		Ticks:    UntilQuit,
		Autosave: time.Second,
		Printf:   func(format string, args ...any) { fmt.Fprintf(&p.notes, format+"\n", args...) },
	})
	if err != nil {
		t.Fatal(err)
	}
	p.screen = p.Session.screen()
	t.Cleanup(p.Close)
	return p
}

// play taps a key, and goes on for some ticks while the pointer moves in steps.
func (p *player) play(key string, ticks int) {
	canvas := draw.NewCanvas()
	for i := range ticks {
		frame := input.Frame{Levels: input.Levels{X: float64(i / 4)}}
		if i == 0 {
			frame.Events = []input.Event{{Kind: input.Press, Name: key}, {Kind: input.Release, Name: key}}
		}
		p.screen.Tick(frame)
		canvas.Begin(640, 480, 1)
		p.screen.Draw(canvas, 1)
	}
}

// crash ends the run with a limit, and returns the game in the autosave.
func (p *player) crash(t *testing.T) *host.Host {
	config := p.NextConfig()
	p.play("x", 3)
	if !p.screen.errors.Saving {
		t.Error("the window does not say that the game will be saved")
	}
	if p.Finish() == nil {
		t.Fatal("the run did not fail")
	}
	game, err := save.Read(p.autosaver.slot.path)
	if err != nil {
		t.Fatal(err)
	}
	h, err := host.Resume(config, game)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(h.Close)
	return h
}

func TestAWindowSavesTheLastWholeTick(t *testing.T) {
	for name, play := range map[string]func(*player){
		"from the start": func(p *player) { p.play("a", 70) },
		"from a quick load": func(p *player) {
			p.play("a", 70)
			p.play("f5", 10)
			p.play("f9", 10)
		},
		"from an autosave": func(p *player) {
			p.journal.work = maxReplayTime
			p.play("a", 60)
			p.play("c", 10)
			p.writer.wait()
			if p.journal.steps != 10 {
				t.Errorf("the journal has %d steps, want the 10 since the autosave", p.journal.steps)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlayer(t, typist)
			play(p)
			p.play("b", 15)
			want := p.Hash()
			if saved := p.crash(t); saved.Hash() != want {
				t.Errorf("the save, of tick %d, is another game\n%s", saved.Ticks, &p.notes)
			}
		})
	}
}

func TestAGameThatGoesAnotherWayIsNotSaved(t *testing.T) {
	p := newPlayer(t, typist+`
umg.on("@draw", function() state.drawn = true end)
umg.on("@tick", function() if state.drawn then math.random() end end)`)
	p.play("a", 70)
	if saved := p.crash(t); saved.Ticks != 60 || !strings.Contains(p.notes.String(), "went another way; the file is as it was") {
		t.Errorf("the save is of tick %d, want the autosave of tick 60\n%s", saved.Ticks, &p.notes)
	}
}
