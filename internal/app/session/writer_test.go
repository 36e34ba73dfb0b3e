package session

import (
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/umg/umg/internal/state/save"
)

// stall keeps the writer busy, as a slow disk would, until the function that it returns is called.
func (p *player) stall() (release func()) {
	released := make(chan struct{})
	p.writer.start(func() error {
		<-released
		return nil
	}, func(error) {})
	return func() { close(released) }
}

func ticksIn(t *testing.T, path string) int64 {
	t.Helper()
	game, err := save.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	return game.Header.Ticks
}

func TestSavesThatWaitForTheDiskAreAllWrittenInOrder(t *testing.T) {
	p := newPlayer(t, typist)
	p.play("f5", 61)
	p.writer.wait()
	release := p.stall()
	p.play("a", 5)
	p.play("f5", 200)
	if len(p.writer.jobs) != 2 {
		t.Errorf("%d jobs wait, want the stall and the quick save", len(p.writer.jobs))
	}
	release()
	if err := p.Finish(); err != nil {
		t.Fatal(err, &p.notes)
	}
	for path, want := range map[string]int64{p.shelf.Quick(): 66, save.Backup(p.shelf.Quick()): 0, p.shelf.Auto(): 266} {
		if got := ticksIn(t, path); got != want {
			t.Errorf("%s is of tick %d, want %d", path, got, want)
		}
	}
}

func TestAQuickLoadWaitsForTheQuickSave(t *testing.T) {
	p := newPlayer(t, typist)
	p.play("a", 5)
	p.play("f5", 1)
	p.play("f9", 1)
	if p.Ticks != 6 || !strings.Contains(p.notes.String(), "note: loaded") {
		t.Errorf("the game is at tick %d, want 6\n%s", p.Ticks, &p.notes)
	}
}

func TestAnAutosaveIsWrittenWithOneThread(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	p := newPlayer(t, "")
	p.play("a", 60)
	p.options.Autosave = 0
	for p.writer.busy() {
		p.tick(p.Stage.Input.Idle())
	}
	if got := ticksIn(t, p.autosaver.slot.path); got != 60 {
		t.Errorf("the autosave is of tick %d, want 60", got)
	}
}

func TestAQuickSaveThatFailsFailsTheRun(t *testing.T) {
	p := newPlayer(t, typist)
	if err := os.MkdirAll(p.shelf.Quick(), 0o777); err != nil {
		t.Fatal(err)
	}
	p.play("f5", 1)
	if p.Finish() == nil || !strings.Contains(p.notes.String(), "error: cannot save "+p.shelf.Quick()) {
		t.Errorf("the run did not fail, or did not say why\n%s", &p.notes)
	}
}
