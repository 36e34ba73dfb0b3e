package session

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/umg/umg/internal/app/options"
	"github.com/umg/umg/internal/app/widgets/screentest"
	"github.com/umg/umg/internal/app/window"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/save"
)

// shooter leaves an entity for each shot.
const shooter = `umg.on("@tick", function()
    if umg.input.wasPressed("shoot") then umg.spawn({ x = 1 }) end
end)
`

// user has a game's screen before them.
type user struct {
	screentest.Player
	game *player
	next window.Screen
}

func sitAt(t *testing.T, game *player) *user {
	u := &user{game: game}
	u.T = t
	u.Tick = func(frame input.Frame) { u.next = game.screen.Tick(frame) }
	u.Draw = func(canvas *draw.Canvas) { game.screen.Draw(canvas, 1) }
	u.Send()
	return u
}

func newUser(t *testing.T, source string) *user { return sitAt(t, newPlayer(t, source)) }

func (u *user) inMenu() bool { return u.game.screen.menu.IsOpen() }

func (u *user) awaitGame() {
	u.T.Helper()
	u.Await("the game", func() bool { return !u.inMenu() })
}

func (u *user) wantEntities(want int) {
	u.T.Helper()
	if got := u.game.World.Len(); got != want {
		u.T.Errorf("there are %d entities, want %d", got, want)
	}
}

func TestEscapeAndStartOpenTheMenuUnlessTheGameUsesThem(t *testing.T) {
	for source, want := range map[string]string{
		``:                                 "f10 escape pad:start",
		`umg.on("@keypressed", tostring)`:  "f10 escape pad:start",
		`umg.input.wasPressed("pause")`:    "f10",
		`local _ = umg.input.pause`:        "f10",
		`umg.input.define("go", 'escape')`: "f10 pad:start",
		`local _ = { escape = print }`:     "f10 pad:start",
		`umg.on("@keypressed", function(key) if key == "m" then umg.openMenu() end end)`: "f10 escape pad:start m",
	} {
		u := newUser(t, source)
		var opening []string
		for _, control := range []string{"f10", "escape", "pad:start", "m"} {
			u.Keys(control)
			if u.inMenu() {
				opening = append(opening, control)
				u.Keys("f10")
			}
		}
		if got := strings.Join(opening, " "); got != want {
			t.Errorf("in %s the menu opens on %q, want %q", source, got, want)
		}
	}
}

func TestAGamepadReachesTheMenuOfAGameThatUsesStart(t *testing.T) {
	u := newUser(t, `umg.input.wasPressed("pause")`)
	u.Keys("pad:back")
	u.See("Resume")
}

func TestTheMenuPausesAndLetsGoOfKeys(t *testing.T) {
	u := newUser(t, shooter)
	u.Send(input.Event{Kind: input.Press, Name: "d"})
	u.Keys("f10")
	paused := u.game.Ticks
	u.Keys("d down up x space") // the last chooses Resume
	if u.inMenu() || u.game.Ticks != paused {
		t.Errorf("the game went from tick %d to %d", paused, u.game.Ticks)
	}
	u.Send()
	u.wantEntities(0)
	if u.game.Stage.Input.Down("d") {
		t.Error("a key that was released in the menu is still held")
	}
}

func TestAGamepadAloneSavesLoadsAndQuits(t *testing.T) {
	u := newUser(t, shooter)
	u.Keys("pad:a pad:start")
	u.Send()
	u.Axes[1] = 1
	u.Send()
	u.Axes[1] = 0
	u.Keys("pad:a pad:dpdown pad:a pad:dpright pad:a pad:a pad:x pad:start")
	u.See("Saved as qw")
	u.Keys("pad:start pad:a pad:a")
	u.wantEntities(3)
	u.Keys("pad:start pad:dpdown pad:dpright pad:a")
	u.See("qw")
	u.Keys("pad:a")
	u.awaitGame()
	u.wantEntities(1)
	u.Keys("pad:start pad:dpdown pad:dpdown pad:dpdown pad:dpdown pad:dpdown pad:a")
	if u.next != nil {
		t.Error("the game goes on")
	}
}

func TestAMouseAloneReplacesDeletesAndRestarts(t *testing.T) {
	for _, size := range [][2]int{{1280, 720}, {800, 600}, {320, 240}} {
		u := newUser(t, shooter)
		u.Width, u.Height = size[0], size[1]
		u.Keys("space f10")
		for _, label := range []string{"Save as", "Save", "Saved as Save 1", "Save as", "Show keys", "Erase", "1", "Save", "Replace", "Saved as Save 1", "Load", "Delete", "Delete"} {
			u.ClickOn(label)
		}
		u.See("This game has no saves yet")
		u.Keys("mouse4")
		u.ClickOn("Restart")
		u.ClickOn("Restart")
		u.awaitGame()
		u.wantEntities(0)
	}
}

func TestANameThatIsTooLongIsKeptToBeShortened(t *testing.T) {
	for _, letter := range []string{"a", "存"} {
		u := newUser(t, shooter)
		u.Keys("f10")
		u.ClickOn("Save as")
		u.Write(strings.Repeat(letter, 101))
		u.Keys("return")
		u.See("this name has 101 characters")
		u.Keys("backspace return")
		u.See("Saved as")
		if saves := u.game.Saves(); len(saves) != 1 || saves[0].Title != strings.Repeat(letter, 100) {
			t.Errorf("the saves are %v", saves)
		}
	}
}

func TestAStoppedGameIsSavedFromTheMenu(t *testing.T) {
	u := newUser(t, typist)
	u.Keys("a b")
	want := u.game.Hash()
	u.Keys("x")
	u.See("The game has been stopped. The menu")
	u.Keys("escape")
	u.ClickOn("Save as")
	u.Write("Rescued")
	u.Keys("return")
	u.See("Saved as Rescued")
	u.ClickOn("Load")
	u.ClickOn("Rescued")
	u.awaitGame()
	if u.game.Fault() != nil || u.game.Hash() != want {
		t.Errorf("it did not come back as it was: %v", u.game.Fault())
	}
}

func TestFailuresAreSaidInTheMenuAndTheLog(t *testing.T) {
	u := newUser(t, shooter)
	u.Keys("f5 f10")
	u.game.writer.wait()
	if err := os.WriteFile(u.game.shelf.Quick(), []byte("UMGSAVE\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	u.ClickOn("Load")
	u.ClickOn("cannot be loaded")
	u.See("cannot load")
	if !strings.Contains(u.game.notes.String(), "error: cannot load") {
		t.Errorf("the log has:\n%s", &u.game.notes)
	}
}

func TestABrowserIsHandedSavesAndReports(t *testing.T) {
	u, files := newUser(t, shooter), map[string][]byte{}
	u.game.options.Download = func(name string, data []byte) { files[name[strings.LastIndex(name, "."):]] = data }
	u.Keys("f10")
	u.ClickOn("Download save")
	u.ClickOn("Save a bug report")
	if !bytes.HasPrefix(files[save.Extension], []byte("UMGSAVE")) || !bytes.HasPrefix(files[".zip"], []byte("PK")) {
		t.Errorf("%d files were handed over", len(files))
	}
}

func TestRebindingChangesOnlyWhichKeyActs(t *testing.T) {
	plain := newUser(t, shooter)
	plain.Keys("f10 f10 space x space")

	u := newUser(t, shooter)
	u.Keys("f10")
	u.ClickOn("Controls")
	u.ClickOn("Space")
	u.Keys("f5")
	u.See("F5 saves in every game")
	u.Keys("w")
	u.See(`W is bound to "Up" too`)
	u.See(`W is bound to "Shoot" too`)
	u.Keys("return x")
	if u.Sees("W is bound") || u.Sees("Pad A is bound") {
		t.Error("a conflict shows where there is none, or where the game's author meant it")
	}
	u.Keys("escape escape x space x")
	u.wantEntities(2)
	if u.game.Hash() != plain.game.Hash() {
		t.Error("the same actions made another world")
	}

	kept, err := options.Load()
	if got := kept.BindingsOf("game", 0)["shoot"]; err != nil || !slices.Contains(got, "x") {
		t.Errorf("the file has %q (%v)", got, err)
	}
	// A save does not bring back the bindings of its time.
	u.Keys("f5 f10")
	for _, label := range []string{"Controls", "Restore all", "Restore"} {
		u.ClickOn(label)
	}
	u.Keys("escape escape f9 x space")
	u.wantEntities(3)
}

func TestTheGamePausesWhenThePlayerIsAway(t *testing.T) {
	u := newUser(t, shooter)
	g := u.game.screen
	pauses := func(happen func()) bool {
		defer g.menu.Close()
		happen()
		return u.inMenu()
	}
	unplug := func() { g.PadLost("Pad") }
	if !pauses(g.FocusLost) || pauses(unplug) {
		t.Error("it must pause for the focus, and not for a gamepad that nobody holds")
	}
	u.Keys("pad:a")
	u.game.options.Player.PauseWhenAway = false
	if pauses(g.FocusLost) || !pauses(unplug) {
		t.Error("it must pause for a gamepad in use, and not for the focus once that is switched off")
	}
	u.See(`the gamepad "Pad" has been disconnected`)
}

func TestRumbleAndTheCursorReachTheWindow(t *testing.T) {
	u := newUser(t, `umg.on("@tick", function()
        if umg.input.wasPressed("shoot") then
            umg.input.rumble(2, 0.5, 0.25)
            umg.graphics.setCursor("crosshair")
        end
    end)`)
	g := u.game.screen
	u.Keys("f5 pad:a")
	want := []window.Rumble{{Strong: 1, Weak: 0.25, Length: time.Second / 2}}
	if got := g.TakeRumbles(); !slices.Equal(got, want) || g.TakeRumbles() != nil {
		t.Errorf("the rumbles are %v", got)
	}
	var cursors []string
	for _, key := range []string{"f10", "f10", "f9", "space", "f5", "f9"} {
		u.Keys(key)
		cursors = append(cursors, g.Cursor())
	}
	if got := strings.Join(cursors, ","); got != ",crosshair,,crosshair,crosshair,crosshair" {
		t.Errorf("the cursors are %s", got)
	}
}

func TestTheReplayBar(t *testing.T) {
	recorded := newPlayer(t, shooter)
	recorded.play("space", 1200)
	if err := recorded.Finish(); err != nil {
		t.Fatal(err)
	}
	folder, _ := save.PlayerFolder()
	o := *recorded.options
	o.OpenFile(folder.Replays()[0])
	s, err := Open(o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	u := sitAt(t, &player{Session: s, screen: s.screen()})
	for _, step := range [][2]string{{"space", "tick 1"}, {". pad:rightshoulder", "tick 3"}, {"right right", "tick 603"}, {", left", "tick 302"}, {"up pad:dpup", "4×"}} {
		u.Keys(step[0])
		u.Await(step[1], func() bool { return !s.playback.Seeking() && u.See(step[1]).Name == step[1] })
	}
	u.PointAt("0:05 / 0:20")
	u.X += 200
	u.Send(input.Event{Kind: input.Press, Name: "mouse1"})
	u.X = 0
	u.Send(input.Event{Kind: input.Release, Name: "mouse1"})
	u.See("tick 0")
	u.ClickOn("Play")
	u.Await("the end", func() bool { return s.playback.Position() == 1200 })
	u.See("0:20 / 0:20")
	u.wantEntities(1)
}
