package samebits

import (
	"bytes"
	"errors"
	"flag"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"golang.org/x/sys/cpu"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/dev/needs"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/replay"
	"github.com/umg/umg/internal/state/save"
	"github.com/umg/umg/mods"
)

var recordings = flag.String("recordings", "", "play the recordings in this folder, in place of running the tests")

// game is played by its autopilot, or else by made-up input.
type game struct {
	name      string
	mods      []string
	ticks     int
	autopilot bool
}

// reloaded names the game that is saved and loaded before it is played.
const reloaded = "hoard"

var games = []game{
	{"arena", []string{"arena", "frost"}, 1200, true},
	{"arena-by-hand", []string{"arena"}, 600, false},
	{"dogfight", []string{"dogfight"}, 600, true},
	{"guards", []string{root + "/bench/guards"}, 60, true},
	{"math", []string{"testdata/sums.lua"}, 90, false},
	{reloaded, []string{"testdata/hoard"}, 30, false},
}

// TestMain lets the test binary, built for another target, be the program that replays.
func TestMain(m *testing.M) {
	flag.Parse()
	if *recordings == "" {
		os.Exit(m.Run())
	}
	for _, g := range games {
		verdict := "agrees"
		if err := g.replay(filepath.Join(*recordings, g.name)); err != nil {
			verdict = err.Error()
		}
		os.Stdout.WriteString(g.name + ": " + verdict + "\n")
	}
}

func TestRecordedGamesReplayOnOtherProcessors(t *testing.T) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("the other processors are emulated on Linux on amd64")
	}
	folder, allAgree := t.TempDir(), ""
	for _, g := range games {
		if err := g.record(filepath.Join(folder, g.name)); err != nil {
			t.Fatalf("%s: %v", g.name, err)
		}
		allAgree += g.name + ": agrees\n"
	}
	check := func(t *testing.T, env []string, words ...string) {
		player := exec.Command(words[0], append(words[1:], "-recordings", folder)...)
		player.Env = append(env, needs.BareEnvironment...)
		printed, err := player.CombinedOutput()
		if err != nil || string(printed) != allAgree {
			t.Errorf("%v\n%s", err, printed)
		}
	}

	t.Run("amd64 without FMA or AVX", func(t *testing.T) {
		check(t, []string{"GODEBUG=cpu.fma=off,cpu.avx=off,cpu.avx2=off,cpu.sse41=off", "GOMAXPROCS=1"}, needs.TestBinary(t, ".", "GOAMD64=v1"))
	})
	t.Run("amd64 compiled for FMA", func(t *testing.T) {
		t.Parallel()
		words := []string{needs.TestBinary(t, ".", "GOAMD64=v3")}
		if !cpu.X86.HasFMA || !cpu.X86.HasAVX2 {
			words = []string{needs.Program(t, "qemu-x86_64"), "-cpu", "max", words[0]}
		}
		check(t, nil, words...)
	})
	t.Run("arm64", func(t *testing.T) {
		t.Parallel()
		check(t, nil, needs.OnArm64(t, ".")...)
	})
	t.Run("wasm", func(t *testing.T) {
		t.Parallel()
		check(t, nil, needs.OnWasm(t, ".")...)
	})
}

func (g game) start() (*host.Host, error) {
	found, err := mod.Resolve(mod.Request{Targets: g.mods, Bundled: mods.FS})
	if err != nil {
		return nil, err
	}
	h, err := host.Load(host.Config{
		Mods: found.Mods, Seed: 7, Autopilot: g.autopilot, Stderr: io.Discard,
		Script: script.Options{Stdout: io.Discard, Timeout: time.Hour}, // emulators are slow
	})
	if err != nil {
		return nil, err
	}
	if err := h.Start(); err != nil || g.name != reloaded {
		return h, err
	}
	defer h.Close()
	saved, err := h.Snapshot()
	if err != nil {
		return nil, err
	}
	return host.Resume(h.NextConfig(), saved)
}

// frame wanders with a stick, and fires at a moving pointer.
func (g game) frame(tick int) input.Frame {
	if g.autopilot {
		return input.Frame{Levels: input.Levels{Autopilot: true}}
	}
	random := rand.New(rand.NewPCG(uint64(tick/10), 0))
	frame := input.Frame{Levels: input.Levels{X: random.Float64() * input.DefaultWidth, Y: random.Float64() * input.DefaultHeight}}
	for i := range 4 {
		frame.Axes[i] = random.Float64()*2 - 1
	}
	switch tick % 60 {
	case 1:
		frame.Events = []input.Event{{Kind: input.Press, Name: "mouse1"}, {Kind: input.Press, Name: "pad:a"}}
	case 50:
		frame.Events = []input.Event{{Kind: input.ReleaseAll}}
	}
	return frame
}

func (g game) record(path string) error {
	h, err := g.start()
	if err != nil {
		return err
	}
	defer h.Close()
	file := bytes.NewBuffer(replay.Head(&replay.Header{}, replay.CheckOf(h.Capture())))
	recorder := replay.NewRecorder(file)
	for tick := 0; tick < g.ticks && err == nil; tick++ {
		frame := g.frame(tick)
		recorder.Step(frame)
		err = h.Play(frame)
		if err == nil && recorder.Due(h.World.Len()) {
			err = recorder.Check(replay.CheckOf(h.Capture()))
		}
	}
	if err != nil {
		return err
	}
	if len(h.Log.Errors) > 0 {
		return h.Log.Errors[0]
	}
	return errors.Join(recorder.End(replay.CheckOf(h.Capture())), os.WriteFile(path, file.Bytes(), 0o644))
}

// replayed is a game whose recording loads no save.
type replayed struct{ *host.Host }

func (replayed) Load(*save.Game) error { return errors.ErrUnsupported }

func (replayed) Restart(uint64) error { return errors.ErrUnsupported }

func (g game) replay(path string) error {
	file, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	player, err := replay.NewPlayer(io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file))))
	if err != nil {
		return err
	}
	h, err := g.start()
	if err != nil {
		return err
	}
	defer h.Close()
	for {
		more, err := player.Advance(replayed{h})
		if !more || player.Difference != nil {
			return errors.Join(err, player.Difference)
		}
		if err := h.Play(player.Frame()); err != nil {
			return err
		}
	}
}
