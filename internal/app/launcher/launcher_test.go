package launcher

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/umg/umg/internal/app/window"
	"github.com/umg/umg/internal/content/mod"
	_ "github.com/umg/umg/internal/dev/seeded"
	"github.com/umg/umg/internal/files/filetree/treetest"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
)

var library = treetest.Files{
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

// player uses a launcher through frames of input and what is drawn.
type player struct {
	t *testing.T
	*Launcher
	levels input.Levels
	screen window.Screen
}

func newOptions(t *testing.T) Options {
	home := t.TempDir()
	return Options{
		Places:          mod.Request{PlayerDir: library.Write(t, filepath.Join(home, "mods"))},
		PreferencesFile: filepath.Join(home, "launcher.json"),
		Saves: []Save{
			{Path: "quick.umgsave", Title: "arena quick save", Written: time.Date(2026, 3, 4, 17, 5, 0, 0, time.UTC), Played: 754 * time.Second, Mods: []string{"arena 1.0.0"}},
			{Path: "bad.umgsave", Title: "torn", Err: errors.New("it is damaged")},
		},
		Start: func(choice Choice, _ func(float64, string)) (window.Screen, error) { return &game{Choice: choice}, nil },
	}
}

func open(t *testing.T, options Options) *player {
	p := &player{t: t, Launcher: New(options)}
	p.send()
	return p
}

func (p *player) send(events ...input.Event) {
	p.screen = p.Tick(input.Frame{Events: events, Levels: p.levels})
}

func (p *player) keys(names string) {
	for name := range strings.FieldsSeq(names) {
		p.send(input.Event{Kind: input.Press, Name: name}, input.Event{Kind: input.Release, Name: name})
	}
}

func (p *player) write(text string) {
	for _, letter := range text {
		p.send(input.Event{Kind: input.Text, Name: string(letter)})
	}
}

func (p *player) frame() *draw.Canvas {
	canvas := draw.NewCanvas()
	canvas.Record()
	canvas.Begin(cmp.Or(p.levels.Width, 1280), cmp.Or(p.levels.Height, 720), 1)
	p.Draw(canvas, 0)
	return canvas
}

// see finds text on the screen, or fails.
func (p *player) see(text string) draw.Drawn {
	p.t.Helper()
	var all []string
	for _, drawn := range p.frame().Drawn() {
		if shown := strings.ReplaceAll(drawn.Name, "\n", " "); drawn.Kind == "text" {
			if all = append(all, shown); strings.HasPrefix(shown, text) {
				return drawn
			}
		}
	}
	p.t.Fatalf("%q is not among %q", text, all)
	return draw.Drawn{}
}

func (p *player) clickOn(text string) {
	p.t.Helper()
	at := p.see(text)
	p.levels.X, p.levels.Y = at.ViewX+2, at.ViewY+4
	p.keys("mouse1")
}

func (p *player) wait() {
	for p.send(); p.task != nil; p.send() {
		time.Sleep(time.Millisecond)
	}
}

func (p *player) wantGame(want Choice) {
	p.t.Helper()
	p.wait()
	if started, ok := p.screen.(*game); !ok || !reflect.DeepEqual(started.Choice, want) {
		p.t.Errorf("started %+v, want %+v", started, want)
	}
}

func TestKeyboardAloneSetsEverything(t *testing.T) {
	p := open(t, newOptions(t))
	p.keys("right down space tab")
	p.write("1e3")
	p.keys("down right right down left left left down space down space down space backspace")
	p.write("am B")
	p.keys("return return")
	p.wantGame(Choice{Targets: []string{"arena", "frost"}, Settings: []string{
		"arena.lives=5", "arena.pace=0.35", "arena.mode=hard", "arena.shake=false", "arena.pilot=Adam B", "frost.slow=1000"}})
}

func TestMouseAloneAtAnySize(t *testing.T) {
	for _, size := range [][2]int{{1280, 720}, {640, 480}, {2560, 1440}} {
		p := open(t, newOptions(t))
		p.levels.Width, p.levels.Height = size[0], size[1]
		p.send()
		p.clickOn("fire")
		p.clickOn("shake")
		p.clickOn("reset")
		p.clickOn("easy")
		at := p.see("How often")
		p.levels.X, p.levels.Y = at.ViewX+10, at.ViewY+30*p.layout.scale
		p.send(input.Event{Kind: input.Press, Name: "mouse1"})
		p.levels.X = 1e4
		p.send()
		p.send(input.Event{Kind: input.Release, Name: "mouse1"})
		p.clickOn("Play")
		p.wantGame(Choice{Targets: []string{"arena", "fire"}, Settings: []string{"arena.lives=9", "arena.mode=hard"}})
	}
}

func TestConflictsAreExplainedAndBlockPlay(t *testing.T) {
	p := open(t, newOptions(t))
	p.see("turbo (race)")
	p.clickOn("fire")
	p.see("Conflicts with fire")
	p.clickOn("frost")
	p.see("frost 1.2.0 conflicts with fire 1.5.0; leave out one of them")
	p.keys("return")
	if p.wait(); p.screen != p.Launcher {
		t.Fatal("it started")
	}
	p.clickOn("fire")
	p.clickOn("wonky")
	p.see(`arena is not a number, true, false or null; if it is text, write "arena"   see wonky/umg_mod.json, line 2`)
	p.keys("space return")
	p.wantGame(Choice{Targets: []string{"arena", "frost"}})
}

func TestABadValueIsRefused(t *testing.T) {
	p := open(t, newOptions(t))
	p.clickOn("3")
	p.write("12")
	p.keys("return")
	p.see("lives must be at most 9, not 12")
	p.keys("escape return")
	p.wantGame(Choice{Targets: []string{"arena"}})
}

func TestSaves(t *testing.T) {
	p := open(t, newOptions(t))
	p.keys("end return")
	p.see("it is damaged")
	p.keys("up")
	p.see("Saved on Wednesday 4 March 2026 at 17:05, after 12:34 of play")
	p.clickOn("Continue")
	p.wantGame(Choice{Save: "quick.umgsave"})
}

func TestChoicesAreRemembered(t *testing.T) {
	options := newOptions(t)
	p := open(t, options)
	p.keys("tab space tab right down right home backtab backtab down tab space")
	p.Leave()
	p = open(t, options)
	p.keys("return")
	p.wantGame(Choice{Targets: []string{"race", "turbo"}})

	// An update drops an add-on and narrows a setting.
	treetest.Files{"arena/umg_mod.json": `{type: "playable", settings: {lives: {default: 1, max: 2}, pace: 0.5}}`}.Write(t, options.Places.PlayerDir)
	os.RemoveAll(filepath.Join(options.Places.PlayerDir, "fire"))
	p = open(t, options)
	p.keys("up return")
	p.wantGame(Choice{Targets: []string{"arena"}, Settings: []string{"arena.pace=0.55"}})

	for _, damaged := range []string{"{", `{"setups": {"arena": null}}`, "null"} {
		treetest.Files{"launcher.json": damaged}.Write(t, filepath.Dir(options.PreferencesFile))
		open(t, options).see("Loads arena")
	}
}

func TestDroppedFiles(t *testing.T) {
	options := newOptions(t)
	nitro := treetest.Files{"nitro-main/umg_mod.json": `{version: "2.0", uses: ["race"]}`}.Zip(t)
	dir := treetest.Files{"nitro-main (1).zip": nitro, "cut.zip": nitro[:40]}.Write(t, t.TempDir())
	packed, err := mod.Resolve(mod.Request{Targets: []string{"frost"}, Settings: []string{"arena.lives=7"}, PlayerDir: options.Places.PlayerDir})
	if err != nil || packed.Pack(filepath.Join(dir, "Friday.umgpack")) != nil {
		t.Fatal(err)
	}
	p := open(t, options)
	drop := func(name string) { p.Drop([]string{filepath.Join(dir, name)}); p.wait() }
	drop("cut.zip")
	p.see("cut.zip was not installed")
	drop("nitro-main (1).zip")
	p.see("Installed nitro 2.0.0")
	p.keys("escape")
	p.see("Loads race, nitro 2.0.0")
	drop("Friday.umgpack")
	p.see("A pack of arena, frost")
	p.see("7")
	p.keys("return")
	p.wantGame(Choice{Targets: []string{filepath.Join(options.Places.PlayerDir, "friday.umgpack")}})
}

func TestLoadingShowsProgressAndThenItsFailure(t *testing.T) {
	options, reached, proceed := newOptions(t), make(chan bool), make(chan bool)
	options.Start = func(_ Choice, progress func(float64, string)) (window.Screen, error) {
		progress(0.5, "arena/init.lua")
		close(reached)
		<-proceed
		return nil, errors.New("arena/init.lua:3: boom")
	}
	p := open(t, options)
	p.keys("return return")
	<-reached
	p.see("Loading arena")
	p.see("arena/init.lua")
	close(proceed)
	p.wait()
	p.see("arena could not start")
	p.see("arena/init.lua:3: boom")
}

func TestLongListsScroll(t *testing.T) {
	options := newOptions(t)
	for _, letter := range "abcdefghijklmnopqrstuvwxyz" {
		treetest.Files{"z" + string(letter) + "/init.lua": ""}.Write(t, options.Places.PlayerDir)
	}
	p := open(t, options)
	p.keys("tab")
	p.send(input.Event{Kind: input.Press, Name: "down"})
	for range repeatDelay + 30*repeatInterval {
		p.send()
	}
	p.send(input.Event{Kind: input.Release, Name: "down"})
	p.clickOn("zz")
	p.send(input.Event{Kind: input.Wheel, Y: 100})
	p.clickOn("fire")
	p.keys("return")
	p.wantGame(Choice{Targets: []string{"arena", "fire", "zz"}})
}

func TestWhateverIsPressedTheChoiceResolves(t *testing.T) {
	full, canvas := newOptions(t), draw.NewCanvas()
	full.PreferencesFile = ""
	keys := slices.Concat(repeating, strings.Fields("tab space delete escape home end mouse1 mouse1 mouse1"))
	rapid.Check(t, func(r *rapid.T) {
		p := open(t, pick(rapid.IntRange(0, 9).Draw(r, "library") == 0, Options{}, full))
		for range 30 {
			p.levels = input.Levels{Width: 1000, Height: 600, X: float64(rapid.IntRange(0, 19).Draw(r, "x") * 50), Y: float64(rapid.IntRange(0, 25).Draw(r, "y") * 20)}
			p.keys(rapid.SampledFrom(keys).Draw(r, "key"))
			p.write(rapid.SampledFrom([]string{"", "", "", "7", "-é"}).Draw(r, "text"))
		}
		canvas.Begin(1000, 600, 1)
		p.Draw(canvas, 0)
		if p.selection.isPlayable() {
			request, choice := full.Places, p.selection.choice()
			request.Targets, request.Settings = choice.Targets, choice.Settings
			if _, err := mod.Resolve(request); err != nil {
				r.Fatalf("%+v: %v", choice, err)
			}
		}
	})
}
