// Package stage is all that the players of one game see, hear and press. It
// works the same with no window, so neither the host nor mods need branches.
//
// Start at stage.go. players.go has who is playing, view.go the camera, events.go the input events,
// screen.go the resolution and effects, targets.go the images that mods draw, and
// native.go what native modules draw with.
package stage

import (
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/content/asset"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/media/audio"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/media/render"
	"github.com/umg/umg/internal/state/save"
)

// Stage joins a game to its assets, input, sound and picture.
type Stage struct {
	// Player is the one whose input and camera mods get unless they name another:
	// player 1 in a tick, and the local player in a frame.
	*Player
	Players []*Player
	// Guest is this machine's player if another machine is the host, or else 0.
	Guest int

	Assets   *asset.Library
	Mixer    *audio.Mixer
	Renderer *render.Renderer
	// Background is the colour that each frame starts with.
	Background draw.Color
	// ReadColor reads a colour as the mods' language writes one.
	ReadColor func(ecs.Value) (draw.Color, error)
	screen
	pictures

	// Canvas is nil except while a frame, or an image, is being drawn.
	Canvas  *draw.Canvas
	between float64 // the share of the last tick that the frame shows as done

	shared *lens
	frame  input.Frame // of this tick

	music *save.Music // what a save keeps of it

	sim    *sim.Sim
	events events
}

// New returns the stage of a game, and defines its input events.
func New(s *sim.Sim) *Stage {
	assets := asset.NewLibrary()
	stage := &Stage{
		Assets:     assets,
		Mixer:      audio.NewMixer(),
		Renderer:   render.New(s.World.Public(), assets),
		Background: draw.Color{R: 0.06, G: 0.07, B: 0.1, A: 1},
		sim:        s,
		events:     defineEvents(s),
	}
	stage.seatPlayers()
	s.Media = media{stage}
	return stage
}

// Read starts a tick: it takes in a frame of input.
func (s *Stage) Read(frame input.Frame) {
	s.Renderer.Remember()
	s.frame = frame
	for _, p := range s.Players {
		p.cameraBefore = p.camera
		p.Input.Apply(frame)
	}
}

// CallInputEvents tells mods what the frame held.
func (s *Stage) CallInputEvents() {
	s.callJoinsAndLeaves()
	for _, p := range s.Players {
		if p.Present {
			s.events.call(p.Input, float64(p.Number), s.Resolution.Fixed())
		}
	}
}

// Draw calls @draw on a canvas that has begun a frame.
func (s *Stage) Draw(canvas *draw.Canvas, between float64) {
	defer s.As(s.As(s.Local()))
	s.Canvas = canvas
	s.between = between
	s.sim.Drawing = true
	defer func() {
		s.Canvas = nil
		s.sim.Drawing = false
	}()
	s.listen()
	s.Renderer.Begin(canvas, between, s.Time())
	s.compose(canvas, func() { s.sim.Events.Draw.Call(struct{}{}) })
}

// Time returns the moment that is being drawn, in seconds. Outside a frame it is
// the start of the tick, so that what a tick begins is seen from its beginning.
func (s *Stage) Time() float64 {
	if s.sim.Still {
		return s.sim.Now()
	}
	if s.Canvas == nil {
		return max(s.sim.Now()-sim.Step, 0)
	}
	return max(s.sim.Now()-float64((1-s.between)*sim.Step), 0)
}
