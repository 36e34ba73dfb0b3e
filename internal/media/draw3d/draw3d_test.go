package draw3d

import (
	"image"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/umg/umg/internal/media/draw"
)

var (
	red, blue = draw.Color{R: 1, A: 1}, draw.Color{B: 1, A: 1}
	origin    = NewPose(Vec{}, 0, 0, 0, 1)
	plain     = Style{Scale: 1, Tint: draw.White}
)

// wall is a square that faces -z.
func wall(name string, z, half float64, color draw.Color) Piece {
	return Piece{Name: name, Unlit: true, Colors: []draw.Color{color}, Faces: [][]int{{0, 1, 2, 3}},
		Vertices: []Vec{{X: -half, Y: half, Z: z}, {X: half, Y: half, Z: z}, {X: half, Y: -half, Z: z}, {X: -half, Y: -half, Z: z}}}
}

func mesh(t *testing.T, pieces ...Piece) *Mesh {
	t.Helper()
	m, err := NewMesh(pieces)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// picture is 100 pixels square, and sees a quarter of a turn from the origin.
func picture(t *testing.T, fill func(*Scene)) *image.RGBA {
	t.Helper()
	var scene Scene
	canvas := draw.NewCanvas()
	canvas.Begin(100, 100, 1)
	scene.Begin(NewCamera(origin, math.Pi/2, 100, 100), Light{Toward: Vec{Z: -1}, Sun: draw.White})
	fill(&scene)
	if err := scene.Paint(canvas); err != nil {
		t.Fatal(err)
	}
	frame, _ := canvas.Rasterize(time.Hour)
	return frame
}

func expect(t *testing.T, frame *image.RGBA, x, y int, r, b float64) {
	t.Helper()
	if got := frame.RGBAAt(x, y); math.Abs(float64(got.R)/255-r) > 0.1 || math.Abs(float64(got.B)/255-b) > 0.1 {
		t.Errorf("pixel %d, %d = %v, want red %v and blue %v", x, y, got, r, b)
	}
}

func TestProject(t *testing.T) {
	// It stands at x = 10 and looks along +x, so -z is on its right.
	camera := NewCamera(NewPose(Vec{X: 10}, 0, 1, 0, 1), math.Pi/2, 200, 100)
	for point, want := range map[Vec]Vec{{X: 20, Y: 0, Z: 0}: {X: 100, Y: 50, Z: 5}, {X: 20, Y: 10, Z: -2}: {X: 110, Y: 0, Z: 5}, {X: 0, Y: 0, Z: -2}: {X: 110, Y: 50, Z: -5}} {
		if x, y, scale := camera.Project(point); (Vec{X: x, Y: y, Z: scale}).Sub(want).Length() > 1e-9 {
			t.Errorf("%v projects to %v, %v at scale %v; want %v", point, x, y, scale, want)
		}
	}
}

func TestNearFacesCoverFarOnes(t *testing.T) {
	m := mesh(t, wall("shipNose", 5, 1, red), wall("shipTail", 10, 8, blue))
	frame := picture(t, func(s *Scene) { s.Mesh(m, origin, plain) })
	expect(t, frame, 50, 50, 1, 0)
	expect(t, frame, 65, 50, 0, 1)
	expect(t, frame, 95, 50, 0, 0)

	hidden, alone := plain, plain
	hidden.Hide, alone.Only = []string{"Nose"}, []string{"Nose"}
	expect(t, picture(t, func(s *Scene) { s.Mesh(m, origin, hidden) }), 50, 50, 0, 1)
	frame = picture(t, func(s *Scene) { s.Mesh(m, origin, alone) })
	expect(t, frame, 50, 50, 1, 0)
	expect(t, frame, 65, 50, 0, 0)
}

func TestLightAndBackFaces(t *testing.T) {
	lit := wall("", 0, 5, red)
	lit.Unlit = false
	for degrees, want := range map[float64]float64{0: 1, 60: 0.5, 180: 0} {
		sin, cos := math.Sincos(degrees * math.Pi / 360)
		frame := picture(t, func(s *Scene) { s.Mesh(mesh(t, lit), NewPose(Vec{Z: 10}, 0, sin, 0, cos), plain) })
		expect(t, frame, 50, 50, want, 0)
	}
	frame := picture(t, func(s *Scene) { s.Mesh(mesh(t, wall("", 0, 5, red)), NewPose(Vec{Z: 10}, 0, 1, 0, 0), plain) })
	expect(t, frame, 50, 50, 0, 0)
}

func TestWhatPassesTheCameraIsClipped(t *testing.T) {
	frame := picture(t, func(s *Scene) {
		floor := NewPose(Vec{Y: -1}, 1, 0, 0, 1)
		s.Mesh(mesh(t, wall("", 0, 1e6, blue)), floor, plain)
		s.Beam(Vec{X: 0, Y: 1, Z: -50}, Vec{X: 0, Y: 1, Z: 10}, 0.5, red, red)
		s.Glow(Vec{X: 3, Y: 3, Z: -5}, 1, red)
	})
	expect(t, frame, 2, 98, 0, 1)
	expect(t, frame, 50, 10, 1, 0)
	expect(t, frame, 80, 20, 0, 0)
	expect(t, frame, 20, 80, 0, 1)
}

func TestGlowsAddLightAndHideBehindFaces(t *testing.T) {
	for z, want := range map[float64]float64{5: 1, 20: 0} {
		frame := picture(t, func(s *Scene) {
			s.Glow(Vec{Z: z}, 2, red)
			s.Mesh(mesh(t, wall("", 10, 8, blue)), origin, plain)
		})
		expect(t, frame, 50, 50, want, 1)
	}
}

func TestNonsenseDrawsNothing(t *testing.T) {
	frame := picture(t, func(s *Scene) {
		for _, x := range []float64{math.NaN(), math.Inf(1), 1e308} {
			s.Mesh(mesh(t, wall("", 5, 1, red)), NewPose(Vec{X: x}, x, 0, 0, 1), plain)
			s.Glow(Vec{X: x, Y: x, Z: 5}, 1, red)
			s.Beam(Vec{X: x, Y: x, Z: 5}, Vec{X: x, Y: 0, Z: 5}, 1, red, red)
		}
	})
	expect(t, frame, 50, 50, 0, 0)
}

func TestBadMeshes(t *testing.T) {
	for want, spoil := range map[string]func(*Piece){
		"pieces[1].faces[1] has 2 corners":              func(p *Piece) { p.Faces[0] = p.Faces[0][:2] },
		"pieces[1].faces[1] names vertex 5":             func(p *Piece) { p.Faces[0][1] = 4 },
		"pieces[1].colors has 2 colours for 4 vertices": func(p *Piece) { p.Colors = append(p.Colors, red) },
	} {
		piece := wall("", 0, 1, red)
		spoil(&piece)
		if _, err := NewMesh([]Piece{piece}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q", err, want)
		}
	}
}
