package session

import (
	"fmt"
	"io"
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/state/save"
	"github.com/umg/umg/mods"
)

// openCrowd starts a world in which nothing moves, so that a tick costs next to nothing.
func openCrowd(t testing.TB, entities int, holding string) *Session {
	s, err := Open(Options{
		Mods: mod.Request{
			Targets: []string{"../../host/testdata/crowd"}, Bundled: mods.FS,
			Settings: []string{fmt.Sprint("crowd.entities=", entities), fmt.Sprint("crowd.holding=", holding)},
		},
		Host:  host.Config{Stderr: io.Discard, Script: script.Options{Stdout: io.Discard, Instructions: 1 << 40, Timeout: time.Minute, Memory: 4 << 30}},
		Ticks: UntilQuit, Autosave: time.Hour, Save: filepath.Join(t.TempDir(), "crowd.umgsave"), Printf: t.Errorf,
	})
	if err != nil || s.World.Len() != entities {
		t.Fatal("the crowd did not start: ", err)
	}
	t.Cleanup(s.Close)
	s.tick(s.Stage.Input.Idle())
	return s
}

// autosave plays a frame each millisecond until one has been written, and returns how
// late the latest was. That counts waiting for the thread, as well as the copy.
func (s *Session) autosave() (longest time.Duration) {
	const rest = time.Millisecond
	s.autosaver.due = true
	for s.autosaver.due || s.writer.busy() {
		start := time.Now()
		s.tick(s.Stage.Input.Idle())
		time.Sleep(rest)
		longest = max(longest, time.Since(start)-rest)
	}
	return longest
}

func TestALargeWorldIsCopiedIntoReservedMemory(t *testing.T) {
	s := openCrowd(t, 10_000, "nested")
	s.autosave()
	game, err := save.Read(s.options.Save)
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := host.Resume(s.NextConfig(), game)
	if err != nil {
		t.Fatal(err)
	}
	defer loaded.Close()
	if loaded.Ticks <= 2 {
		t.Errorf("the copy was taken at tick %d, without waiting for its memory", loaded.Ticks)
	}
	loaded.Ticks = s.Ticks
	if d := host.Compare(s.Host, loaded); d != nil {
		t.Error(d)
	}
}

// BenchmarkAutosave reports the longest that each autosave held up a frame: the median
// of those, and the worst. With -cpu 1 the game and the writer share a thread.
func BenchmarkAutosave(b *testing.B) {
	for _, holding := range []string{"records", "nested", "tables"} {
		for _, entities := range []int{100_000, 1_000_000} {
			b.Run(fmt.Sprintf("%s/%d", holding, entities), func(b *testing.B) {
				s := openCrowd(b, entities, holding)
				var pauses []time.Duration
				b.ReportAllocs()
				for b.Loop() {
					b.StopTimer()
					debug.FreeOSMemory() // as Go does in a minute of play
					b.StartTimer()
					pauses = append(pauses, s.autosave())
				}
				slices.Sort(pauses)
				b.ReportMetric(percentile(pauses, 50), "ms-held-p50")
				b.ReportMetric(percentile(pauses, 100), "ms-held-max")
			})
		}
	}
}
