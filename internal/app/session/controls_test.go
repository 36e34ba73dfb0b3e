package session

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image/png"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/umg/umg/internal/app/logfile"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/files/filetree/treetest"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/save"
	"github.com/umg/umg/mods"
)

// desk opens sessions as a window would, in one player's folder, and drives them with no screen.
type desk struct {
	*testing.T
	options Options
	log     logfile.Log
}

func newDesk(t *testing.T, manifest, source string) *desk {
	t.Setenv("UMG_HOME", t.TempDir())
	dir := treetest.Files{"game/umg_mod.json": manifest, "game/init.lua": source}.Write(t, t.TempDir())
	d := &desk{T: t}
	d.options = Options{
		Mods:  mod.Request{Targets: []string{filepath.Join(dir, "game")}, Bundled: mods.FS},
		Host:  host.Config{Stderr: &d.log, Script: script.Options{Stdout: io.Discard, Memory: 16 << 20, Timeout: time.Minute}},
		Ticks: UntilQuit, Autosave: time.Minute, Log: &d.log,
		Printf: func(format string, args ...any) { fmt.Fprintf(&d.log, format+"\n", args...) },
	}
	return d
}

func (d *desk) check(err error) {
	d.Helper()
	if err != nil {
		d.Fatalf("%v\n%s", err, d.log.Tail())
	}
}

func (d *desk) open(file string) *Session {
	d.Helper()
	options := d.options
	if file != "" && !options.OpenFile(file) {
		d.Fatal(file, "is not known")
	}
	s, err := Open(options)
	d.check(err)
	d.Cleanup(s.Close)
	return s
}

// verify plays a replay to its end, and returns the hash there.
func (d *desk) verify(file string) string {
	d.Helper()
	s := d.open(file)
	for s.canTick() {
		s.tick(input.Frame{})
	}
	hash := s.Hash()
	d.check(s.playback.end())
	return hash
}

func (d *desk) saveAs(s *Session, name string) {
	d.Helper()
	s.SaveAs(name, d.check)
	s.writer.wait()
}

// tap presses a key, and lets some 60ths of a second pass.
func tap(s *Session, key string, frames int) {
	s.Advance(input.Frame{Events: []input.Event{{Kind: input.Press, Name: key}, {Kind: input.Release, Name: key}}})
	for range frames - 1 {
		s.Advance(input.Frame{})
	}
}

func lastReplay() string {
	folder, _ := save.PlayerFolder()
	return folder.Replays()[0]
}

const plain = `{ uses: ["base"] }`

func TestSlowMotionSpreadsTicksAndLosesNoInput(t *testing.T) {
	d := newDesk(t, plain, `
umg.setTimeScale(0.25)
umg.on("@keypressed", function(key)
    umg.progress.typed = (umg.progress.typed or "") .. key
    if key == "m" then umg.openMenu() elseif key == "q" then umg.quit() end
end)`)
	s := d.open("")
	for _, key := range strings.Split("abcdefgm", "") {
		tap(s, key, 1)
	}
	if s.Ticks != 2 || !bytes.Contains(s.Progress()["game"], []byte("abcdefgm")) {
		t.Errorf("8 frames gave %d ticks, and the game heard %q", s.Ticks, s.Progress()["game"])
	}
	if !s.TakeMenuRequest() || s.TakeMenuRequest() {
		t.Error("the menu is not asked for exactly once")
	}
	tap(s, "q", 40)
	if !s.Ended() || s.Ticks != 3 {
		t.Errorf("umg.quit left the game at tick %d", s.Ticks)
	}
	d.check(s.Finish())
	if got := d.open("").Progress()["game"]; !bytes.Contains(got, []byte("abcdefgmq")) {
		t.Errorf("the next run has the progress %q", got)
	}
}

func TestNamedSavesAreListedWithWhatAPlayerKnowsThemBy(t *testing.T) {
	d := newDesk(t, plain, typist+`umg.graphics.setBackgroundColor("#ff0000")`)
	s := d.open("")
	tap(s, "a", 130)
	names := []string{"Boss", "boss", "../../con", "a/b", "a?b", "日本語", strings.Repeat("é", save.MaxName), "Boss"}
	for _, name := range names {
		d.saveAs(s, name)
	}
	listed := map[string]save.Listing{}
	for _, l := range s.Saves() {
		listed[l.Title] = l
	}
	for _, name := range names {
		if l := listed[name]; l.Path != s.Shelf().Named(name) || l.Played != 2*time.Second || time.Since(l.Written) > time.Hour {
			t.Errorf("%q is listed as %v, %v, %v", name, l.Path, l.Played, l.Written)
		}
	}
	picture, err := png.Decode(bytes.NewReader(listed["Boss"].Header.Thumbnail))
	d.check(err)
	if red, green, _, _ := picture.At(5, 5).RGBA(); picture.Bounds().Dx() != save.ThumbnailWidth || red != math.MaxUint16 || green != 0 {
		t.Errorf("the thumbnail is %v, with %v in its corner", picture.Bounds(), picture.At(5, 5))
	}
	s.SaveAs(" ", func(refusal error) { err = refusal })
	if err == nil {
		t.Error("a save may have no name")
	}
}

func TestTheLastRunsReplayFollowsLoadsAndRestarts(t *testing.T) {
	d := newDesk(t, plain, typist+`
umg.on("@tick", function() umg.progress.ticks = (umg.progress.ticks or 0) + 1 umg.storage.seen = umg.progress.ticks end)`)
	first := d.open("")
	tap(first, "a", 10)
	d.check(first.Finish())
	first.Close()

	s := d.open("")
	tap(s, "a", 45)
	d.saveAs(s, "here")
	d.check(s.Restart())
	tap(s, "b", 30)
	d.check(s.LoadSave(s.Shelf().Named("here")))
	tap(s, "c", 20)
	want := s.Hash()
	d.check(s.Finish())
	if got := d.verify(lastReplay()); got != want {
		t.Errorf("the replay ends on %s, want %s", got, want)
	}
}

func TestAGameThatALimitHasStoppedCanBeSavedReportedAndLoaded(t *testing.T) {
	d := newDesk(t, plain, typist)
	s := d.open("")
	tap(s, "a", 40)
	want := s.Hash()
	tap(s, "x", 2)
	if s.Fault() == nil {
		t.Fatal("the game goes on")
	}
	d.saveAs(s, "rescued")
	report, err := s.BugReport()
	d.check(err)
	d.check(s.LoadSave(s.Shelf().Named("rescued")))
	if s.Fault() != nil || s.Hash() != want {
		t.Errorf("the save is of tick %d, with the fault %v", s.Ticks, s.Fault())
	}
	tap(s, "b", 5)
	want = s.Hash()
	_ = s.Finish() // which fails, for the fault
	if got := d.verify(lastReplay()); got != want {
		t.Errorf("the replay from the load ends on %s, want %s", got, want)
	}

	replayed := d.open(report)
	tap(replayed, "", 60)
	if replayed.Fault() == nil || replayed.Ticks != 41 {
		t.Errorf("the report's replay is at tick %d, with the fault %v", replayed.Ticks, replayed.Fault())
	}
	archive, err := zip.OpenReader(report)
	d.check(err)
	defer archive.Close()
	for name, want := range map[string]string{"umg.log": "memory", "mods.txt": "base 1."} {
		if text, _ := fs.ReadFile(archive, name); !bytes.Contains(text, []byte(want)) {
			t.Errorf("%s lacks %q:\n%s", name, want, text)
		}
	}
}

func TestWhereDeathIsFinalOnlyLeavingSaves(t *testing.T) {
	d := newDesk(t, `{ uses: ["base"], quickSave: false }`, typist)
	s := d.open("")
	frame := input.Frame{Events: []input.Event{{Kind: input.Press, Name: "f5"}}}
	quickKeys{s}.Tick(&frame)
	tap(s, "a", minAutosaveTicks)
	d.check(s.Finish())
	if s.CanSave() || !frame.Pressed("f5") || len(s.Saves()) != 1 {
		t.Fatalf("F5 was taken, or the saves are not just the autosave: %v", s.Saves())
	}
	continued := d.open(NewestSave(d.options))
	tap(continued, "b", 3)
	d.check(continued.Finish())
	if saves := s.Saves(); len(saves) != 1 || saves[0].Header.Ticks != minAutosaveTicks+3 {
		t.Error("leaving a continued run at once does not save it")
	}
}

func TestAPackHasNewSeedsAndItsOldSaves(t *testing.T) {
	d := newDesk(t, plain, typist)
	game, err := mod.Resolve(d.options.Mods)
	d.check(err)
	pack := filepath.Join(t.TempDir(), "friday.umgpack")
	d.check(game.Pack(pack))
	d.options.Mods.Targets, d.options.DefaultSeed = []string{pack}, true
	s := d.open("")
	tap(s, "a", 7)
	folder, _ := save.PlayerFolder()
	d.check(os.MkdirAll(string(folder), 0o777))
	d.check(s.Save(filepath.Join(string(folder), "game-quick.umgsave"))) // where the first release put it
	s.Close()

	again := d.open("")
	seed := again.Config.Seed
	again.quickLoad()
	if again.Ticks != 7 || len(again.Saves()) != 1 || again.Config.Seed == seed {
		t.Errorf("tick %d, the seeds %d and %d, and the saves %v", again.Ticks, seed, again.Config.Seed, again.Saves())
	}
}

func TestSeekingGivesTheWorldOfThatStep(t *testing.T) {
	const counter = `
local count = 0
umg.on("@createWorld", function() umg.storage.ent = umg.spawn({ x = 0 }) end)
umg.on("@tick", function()
    count = count + math.random(10)
    umg.storage.ent.x = count
end)`
	for name, c := range map[string]struct {
		manifest, more string
		keyframes      bool
	}{
		"by keyframes":                  {`{ api: 2 }`, "", true},
		"where a save loses locals":     {`{}`, "", false},
		"where a load changes the game": {`{ api: 2 }`, ` umg.on("@loadWorld", function() count = 0 end)`, false},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, c.manifest, counter+c.more)
			d.options.Record = filepath.Join(t.TempDir(), "a.umgreplay")
			recorded := d.open("")
			hashes := []string{recorded.Hash()}
			for range 3 * keyframeSteps {
				recorded.Advance(input.Frame{})
				hashes = append(hashes, recorded.Hash())
			}
			d.check(recorded.Finish())
			path := d.options.Record
			d.options.Record = ""
			s := d.open(path)
			p := s.Playback()
			for range hashes {
				s.Advance(input.Frame{})
				s.writer.wait()
			}
			p.Paused = true
			for _, step := range []int64{keyframeSteps + 35, 0, p.Length() + 9, 17, 2*keyframeSteps + 100, keyframeSteps} {
				for p.Seek(step); p.Seeking(); {
					s.Advance(input.Frame{})
				}
				s.Advance(input.Frame{})
				if step = min(step, p.Length()); p.Position() != step || s.Hash() != hashes[step] {
					t.Errorf("a seek to %d got to %d, or to another world", step, p.Position())
				}
			}
			p.Step()
			s.Advance(input.Frame{})
			if p.Position() != keyframeSteps+1 || p.resumed != c.keyframes || s.Ended() {
				t.Errorf("a step got to %d; from a keyframe: %v", p.Position(), p.resumed)
			}
			d.check(s.Finish())
		})
	}
}

func TestKeyframesThinOutToStayWithinTheirMemory(t *testing.T) {
	k := keyframes{gap: keyframeSteps}
	file := make([]byte, keyframeMemory/10)
	for step := k.gap; step < 1000*keyframeSteps; step += k.gap {
		frame := keyframe{file: file}
		frame.cursor.Position = step
		k.add(frame)
	}
	if k.size() > keyframeMemory || len(k.all) < 5 || k.before(300*keyframeSteps) == nil {
		t.Errorf("%d keyframes of %d bytes, from step %d", len(k.all), k.size(), k.all[0].cursor.Position)
	}
}

func TestProgressReachesTheDiskWhileTheGameRuns(t *testing.T) {
	for name, wait := range map[string]func(*Session){
		"between autosaves": func(s *Session) {
			s.options.Autosave = time.Second
			s.Advance(input.Frame{})
		},
		"in slow motion": func(s *Session) {
			s.SetTimeScale(0.01)
			s.Advance(input.Frame{})
		},
		"in the menu": (*Session).Idle,
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, plain, `umg.on("@tick", function() umg.progress.won = true end)`)
			s := d.open("")
			tap(s, "a", 1)
			for range progressTicks + 1 {
				wait(s)
				s.writer.wait()
			}
			if _, err := os.Stat(s.Shelf().Progress()); err != nil {
				t.Error(err)
			}
		})
	}
}
