package stage_test

import (
	"io"
	"math"
	"testing"

	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/game/stage"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/save"
	"github.com/umg/umg/internal/state/snapshot"
)

func newStage() *stage.Stage { return stage.New(sim.New(1, 10, io.Discard)) }

func TestThePointerFollowsTheCamera(t *testing.T) {
	s := newStage()
	s.Read(input.Frame{Levels: input.Levels{X: 120, Y: 50, Width: 200, Height: 100}})
	s.SetCamera(draw.Camera{X: 5, Y: 7, Zoom: 2, Rot: math.Pi / 2})
	if x, y := s.PointerInWorld(); math.Hypot(x-5, y-17) > 1e-9 {
		t.Errorf("got %v, %v, want 5, 17", x, y)
	}
}

func TestASaveHasTheCameraBesideTheInput(t *testing.T) {
	// This is the layout in version 1 of the format.
	written := struct {
		Levels input.Levels
		Camera draw.Camera
		Held   []string
	}{input.Levels{Width: 200, Height: 100}, draw.Camera{X: 5, Zoom: 2}, []string{"w"}}
	var player save.Player
	if err := snapshot.Unmarshal(snapshot.Marshal(written), &player); err != nil {
		t.Fatal(err)
	}
	s := newStage()
	s.Restore(player)
	if s.Camera() != written.Camera || s.Input.Levels() != written.Levels || !s.Input.Down("w") {
		t.Errorf("got %+v, want %+v", s.Save(), written)
	}

	player.Camera.X = math.Inf(1)
	s.Restore(player)
	if s.Camera() != written.Camera {
		t.Errorf("a damaged camera was taken: %+v", s.Camera())
	}
}
