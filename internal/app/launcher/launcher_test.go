package launcher

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/umg/umg/internal/app/menu"
	"github.com/umg/umg/internal/app/options"
	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/app/widgets/screentest"
	"github.com/umg/umg/internal/app/window"
	"github.com/umg/umg/internal/content/mod"
	_ "github.com/umg/umg/internal/dev/seeded"
	"github.com/umg/umg/internal/files/filetree/treetest"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/save"
)

var sampleMods = treetest.Files{
	"arena/umg_mod.json": `{version: "1.0", type: "playable", description: "Hold out against waves of enemies", settings: {
		lives: {default: 3, min: 1, max: 9, description: "How often you may fall"}, pace: {default: 0.5, min: 0, max: 1},
		mode: {default: "easy", choices: ["easy", "hard"]}, shake: true, pilot: "Ada"}}`,
	"race/umg_mod.json":   `{type: "playable"}`,
	"fire/umg_mod.json":   `{version: "1.5", uses: ["arena"], description: "Burning shots"}`,
	"frost/umg_mod.json":  `{version: "1.2", uses: ["arena"], conflicts: ["fire <2"], description: "Ice weapons", settings: {slow: 2}}`,
	"turbo/umg_mod.json":  `{uses: ["race"]}`,
	"wonky/umg_mod.json":  "{\nuses: [arena]}",
	"common/umg_mod.json": `{type: "base"}`,
}

type game struct {
	window.Screen
	Choice
}

// player lets the launcher catch up after each frame.
type player struct {
	screentest.Player
	launcher *Launcher
	screen   window.Screen
	logged   []string
}

func newOptions(t *testing.T) Options {
	home := t.TempDir()
	return Options{
		Places:          mod.Request{PlayerDir: sampleMods.Write(t, filepath.Join(home, "mods"))},
		PreferencesFile: filepath.Join(home, "launcher.json"),
		Saves:           save.Folder(filepath.Join(home, "saves")),
		Start:           func(choice Choice, _ widgets.Progress) (window.Screen, error) { return &game{Choice: choice}, nil },
		Join:            func(m *menu.Menu, _ func(window.Screen)) { m.Tell("Join", nil) },
		Reveal:          func(string) error { return errors.New("no file manager") },
	}
}

// openHastily gives a player who does not wait for anything.
func openHastily(t testing.TB, o Options) *player {
	p := &player{}
	o.Menu = menu.New(options.Default(), func(err error) { p.logged = append(p.logged, err.Error()) })
	p.launcher = New(o)
	p.Player = screentest.Player{T: t, Draw: func(canvas *draw.Canvas) { p.launcher.Draw(canvas, 0) }}
	p.Tick = func(frame input.Frame) { p.screen = p.launcher.Tick(frame) }
	return p
}

func open(t testing.TB, o Options) *player {
	p := openHastily(t, o)
	p.Tick = func(frame input.Frame) {
		p.screen = p.launcher.Tick(frame)
		for frame.Events = nil; p.launcher.jobs.Len() > 0; time.Sleep(100 * time.Microsecond) {
			p.screen = p.launcher.Tick(frame)
		}
	}
	p.Send()
	return p
}

func (p *player) wantGame(want Choice) {
	p.T.Helper()
	p.Await("the game", func() bool { return p.screen != p.launcher })
	if started, ok := p.screen.(*game); !ok || !reflect.DeepEqual(started.Choice, want) {
		p.T.Errorf("started %+v, want %+v", started, want)
	}
}

func TestKeyboardAloneSetsEverything(t *testing.T) {
	p := open(t, newOptions(t))
	p.Keys("right down space tab")
	p.Write("1e3")
	p.Keys("down right right down left left left down space down space down space backspace")
	p.Write("am B")
	p.Keys("return return")
	p.wantGame(Choice{Targets: []string{"arena", "frost"}, Settings: []string{
		"arena.lives=5", "arena.pace=0.35", "arena.mode=hard", "arena.shake=false", "arena.pilot=Adam B", "frost.slow=1000"}})
}

func TestMouseAloneAtAnySize(t *testing.T) {
	for _, size := range [][2]int{{1280, 720}, {640, 480}, {2560, 1440}} {
		p := open(t, newOptions(t))
		p.Width, p.Height = size[0], size[1]
		p.Send()
		p.ClickOn("fire")
		p.ClickOn("shake")
		p.ClickOn("reset")
		p.ClickOn("easy")
		at := p.See("How often")
		p.X, p.Y = at.ViewX+10, at.ViewY+30*p.launcher.layout.Scale
		p.Send(input.Event{Kind: input.Press, Name: "mouse1"})
		p.X = 1e4
		p.Send()
		p.Send(input.Event{Kind: input.Release, Name: "mouse1"})
		p.ClickOn("Play")
		p.wantGame(Choice{Targets: []string{"arena", "fire"}, Settings: []string{"arena.lives=9", "arena.mode=hard"}})
	}
}

func TestConflictsAreExplainedAndBlockPlay(t *testing.T) {
	p := open(t, newOptions(t))
	p.See("turbo (race)")
	p.ClickOn("fire")
	p.See("Conflicts with fire")
	p.ClickOn("frost")
	p.See("frost 1.2.0 conflicts with fire 1.5.0; leave out one of them")
	p.Keys("return")
	if p.Sees("Loading") || p.screen != p.launcher {
		t.Fatal("it started")
	}
	p.ClickOn("fire")
	p.ClickOn("wonky")
	p.See(`arena is not a number, true, false or null; if it is text, write "arena"   see wonky/umg_mod.json, line 2`)
	p.Keys("space return")
	p.wantGame(Choice{Targets: []string{"arena", "frost"}})
}

func TestABadValueIsRefused(t *testing.T) {
	p := open(t, newOptions(t))
	p.ClickOn("3")
	p.Write("12")
	p.Keys("return")
	p.See("lives must be at most 9, not 12")
	p.Keys("escape return")
	p.wantGame(Choice{Targets: []string{"arena"}})
}

func TestChoicesAreRemembered(t *testing.T) {
	o := newOptions(t)
	p := open(t, o)
	p.Keys("tab space tab right down right home pad:leftshoulder pad:leftshoulder down tab space")
	p.launcher.Leave()
	p = open(t, o)
	p.Keys("return")
	p.wantGame(Choice{Targets: []string{"race", "turbo"}})

	// An update drops an add-on and narrows a setting.
	treetest.Files{"arena/umg_mod.json": `{type: "playable", settings: {lives: {default: 1, max: 2}, pace: 0.5}}`}.Write(t, o.Places.PlayerDir)
	os.RemoveAll(filepath.Join(o.Places.PlayerDir, "fire"))
	p = open(t, o)
	p.Keys("up return")
	p.wantGame(Choice{Targets: []string{"arena"}, Settings: []string{"arena.pace=0.55"}})

	for _, empty := range []string{`{"setups": {"arena": null}}`, "null"} {
		treetest.Files{"launcher.json": empty}.Write(t, filepath.Dir(o.PreferencesFile))
		open(t, o).See("Loads arena")
	}
	treetest.Files{"launcher.json": "{"}.Write(t, filepath.Dir(o.PreferencesFile))
	open(t, o).See("That did not work")
	if kept, err := os.ReadFile(o.PreferencesFile + ".bak"); string(kept) != "{" {
		t.Errorf("the damaged file was kept as %q: %v", kept, err)
	}
}

func TestDroppedFiles(t *testing.T) {
	o := newOptions(t)
	nitro := treetest.Files{"nitro-main/umg_mod.json": `{version: "2.0", uses: ["race"]}`}.Zip(t)
	dir := treetest.Files{"nitro-main (1).zip": nitro, "cut.zip": nitro[:40]}.Write(t, t.TempDir())
	packed, err := mod.Resolve(mod.Request{Targets: []string{"frost"}, Settings: []string{"arena.lives=7"}, PlayerDir: o.Places.PlayerDir})
	if err != nil || packed.Pack(filepath.Join(dir, "Friday.umgpack")) != nil {
		t.Fatal(err)
	}
	p := open(t, o)
	drop := func(name string) { p.launcher.Drop([]string{filepath.Join(dir, name)}) }
	drop("cut.zip")
	p.See("cut.zip was not installed")
	drop("nitro-main (1).zip")
	p.See("Installed nitro 2.0.0")
	p.Keys("escape")
	p.See("Loads race, nitro 2.0.0")
	drop("Friday.umgpack")
	p.See("A pack of arena, frost")
	p.See("7")
	p.Keys("return")
	p.wantGame(Choice{Targets: []string{filepath.Join(o.Places.PlayerDir, "friday.umgpack")}})
}

func TestLoadingShowsProgressAndThenItsFailure(t *testing.T) {
	o, reached, proceed := newOptions(t), make(chan bool), make(chan bool)
	o.Start = func(_ Choice, progress func(float64, string)) (window.Screen, error) {
		progress(0.5, "arena/init.lua")
		close(reached)
		<-proceed
		return nil, errors.New("arena/init.lua:3: boom")
	}
	p := open(t, o)
	p.Keys("return return")
	<-reached
	p.See("Loading arena")
	p.See("arena/init.lua")
	close(proceed)
	p.See("arena could not start")
	p.See("arena/init.lua:3: boom")
}

func TestLongListsScroll(t *testing.T) {
	o := newOptions(t)
	for _, letter := range "abcdefghijklmnopqrstuvwxyz" {
		treetest.Files{"z" + string(letter) + "/init.lua": ""}.Write(t, o.Places.PlayerDir)
	}
	p := open(t, o)
	p.Keys("tab")
	p.Send(input.Event{Kind: input.Press, Name: "down"})
	for range 200 {
		p.Send()
	}
	p.Send(input.Event{Kind: input.Release, Name: "down"})
	p.ClickOn("zz")
	p.Send(input.Event{Kind: input.Wheel, Y: 100})
	p.ClickOn("fire")
	p.Keys("return")
	p.wantGame(Choice{Targets: []string{"arena", "fire", "zz"}})
}

func TestWhateverIsPressedTheChoiceResolves(t *testing.T) {
	full := newOptions(t)
	full.PreferencesFile = ""
	full.Places = mod.Request{Dirs: []string{full.Places.PlayerDir}} // so that nothing can be removed
	keys := strings.Fields("up down left right backspace pageup pagedown tab space delete escape home end mouse1 mouse1 mouse1")
	rapid.Check(t, func(r *rapid.T) {
		p := open(t, widgets.Pick(rapid.IntRange(0, 9).Draw(r, "library") == 0, Options{Join: full.Join}, full))
		for range 30 {
			p.Levels = input.Levels{Width: 800, Height: 600, X: float64(rapid.IntRange(0, 15).Draw(r, "x") * 50), Y: float64(rapid.IntRange(0, 25).Draw(r, "y") * 20)}
			p.Keys(rapid.SampledFrom(keys).Draw(r, "key"))
			p.Write(rapid.SampledFrom([]string{"", "", "", "7", "-é"}).Draw(r, "text"))
		}
		p.Look()
		if p.launcher.selection.isPlayable() {
			request, choice := full.Places, p.launcher.selection.choice()
			request.Targets, request.Settings = choice.Targets, choice.Settings
			if _, err := mod.Resolve(request); err != nil {
				r.Fatalf("%+v: %v", choice, err)
			}
		}
	})
}

func TestOnlyAGameForSeveralCanBeHosted(t *testing.T) {
	o := newOptions(t)
	treetest.Files{"race/umg_mod.json": `{type: "playable", title: "Grand Prix", players: 2}`}.Write(t, o.Places.PlayerDir)
	p := open(t, o)
	if p.Sees("Host") {
		t.Error("the arena is for one")
	}
	for _, label := range []string{"Grand Prix", "turbo", "Host", "Show it on the local network", "Start hosting"} {
		p.ClickOn(label)
	}
	p.wantGame(Choice{Targets: []string{"race", "turbo"}, Host: &menu.HostRequest{Announce: true}})
}
