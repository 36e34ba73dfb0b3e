// Package draw3d draws flat-shaded meshes, glows and beams in perspective, on a
// [draw.Canvas].
//
// A [Scene] collects them and paints the furthest first. There is no depth
// buffer, so faces that pass through each other are not cut where they meet.
//
// Start at scene.go.
package draw3d

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/umg/umg/internal/media/draw"
)

const maxShapes = 200_000

var errFull = fmt.Errorf("more than %d faces, glows and beams are in view; draw less", maxShapes)

// Light is a sun and what reaches the faces that are turned away from it.
type Light struct {
	Toward       Vec
	Sun, Ambient draw.Color
}

// DefaultLight is white, from above and a little behind.
var DefaultLight = Light{Vec{X: -1, Y: 2, Z: -1}, draw.Color{R: 0.7, G: 0.7, B: 0.7}, draw.Color{R: 0.3, G: 0.3, B: 0.3}}

// Scene is what one camera sees. Its zero value is ready for [Scene.Begin].
type Scene struct {
	camera Camera
	light  Light // in the camera's frame

	shapes  []shape
	corners []corner
	full    bool

	seen        []Vec
	face, spare []corner
	flat        []draw.Corner
}

type shapeKind uint8

const (
	faceShape shapeKind = iota
	glowShape
	beamShape
)

// shape is a run of a scene's corners.
type shape struct {
	distance   float64
	radius     float64 // of a glow or a beam
	first, end int32
	kind       shapeKind
}

// Begin empties the scene.
func (s *Scene) Begin(camera Camera, light Light) {
	s.camera = camera
	s.light = light
	s.shapes = s.shapes[:0]
	s.corners = s.corners[:0]
	s.full = false
	s.light.Toward = camera.pose.turnBack(unit(light.Toward))
}

// Mesh adds a mesh.
func (s *Scene) Mesh(m *Mesh, pose Pose, style Style) {
	frame := pose.seenFrom(&s.camera.pose)
	if !s.camera.sees(frame.at, m.radius*style.Scale) {
		return
	}
	for i := range m.pieces {
		if p := &m.pieces[i]; style.shows(p) {
			s.piece(p, &frame, &style)
		}
	}
}

func (s *Scene) piece(p *Piece, frame *Pose, style *Style) {
	s.seen = s.seen[:0]
	for i, v := range p.Vertices {
		s.seen = append(s.seen, frame.at.Add(frame.turn(v).Times(style.Scale)))
		if p.Glow > 0 {
			s.glow(corner{s.seen[i], p.color(i).Times(style.Tint)}, p.Glow*style.Scale)
		}
	}
	for i, vertices := range p.Faces {
		normal := frame.turn(p.normals[i])
		if !(normal.Dot(s.seen[vertices[0]]) < 0) {
			continue
		}
		shade := style.Tint
		if !p.Unlit {
			shade = shade.Times(s.light.on(normal))
		}
		s.face = s.face[:0]
		for _, v := range vertices {
			color := p.color(v).Times(shade)
			s.face = append(s.face, corner{s.seen[v], color.Toward(draw.Color{R: 1, G: 1, B: 1, A: color.A}, float32(style.Flash))})
		}
		s.addFace()
	}
}

// on returns the light that falls on a face. The ambient light leans toward the
// camera, so that a shape in shadow keeps its edges.
func (l *Light) on(normal Vec) draw.Color {
	sun, ambient := float32(max(0, normal.Dot(l.Toward))), float32(0.75+0.25*normal.Dot(Vec{X: 0.36, Y: 0.48, Z: -0.8}))
	return draw.Color{
		R: l.Sun.R*sun + l.Ambient.R*ambient,
		G: l.Sun.G*sun + l.Ambient.G*ambient,
		B: l.Sun.B*sun + l.Ambient.B*ambient,
		A: 1,
	}
}

// addFace adds what is in view of s.face.
func (s *Scene) addFace() {
	var sum Vec
	inside := true
	for _, c := range s.face {
		sum, inside = sum.Add(c.at), inside && s.camera.sees(c.at, 0)
	}
	distance := sum.Length() / float64(len(s.face))
	for i := 0; !inside && i < len(s.camera.planes); i++ {
		s.face, s.spare = s.camera.planes[i].cut(s.spare[:0], s.face), s.face
	}
	if len(s.face) >= 3 {
		s.add(faceShape, distance, 0, s.face...)
	}
}

// Glow adds a ball of light that fades to nothing at its radius.
func (s *Scene) Glow(at Vec, radius float64, color draw.Color) {
	s.glow(corner{s.camera.pose.toLocal(at), color}, radius)
}

func (s *Scene) glow(centre corner, radius float64) {
	if radius > 0 && centre.at.Z > near && s.camera.sees(centre.at, radius) {
		// It counts as nearer than its centre, or what it sits on would cut it.
		s.add(glowShape, centre.at.Length()-radius/2, radius, centre)
	}
}

// Beam adds a line of light, whose colour changes from one end to the other.
func (s *Scene) Beam(from, to Vec, radius float64, fromColor, toColor draw.Color) {
	eye := &s.camera.pose
	if a, b, ok := s.camera.clipLine(corner{eye.toLocal(from), fromColor}, corner{eye.toLocal(to), toColor}); ok && radius > 0 {
		s.add(beamShape, a.at.Add(b.at).Length()/2, radius, a, b)
	}
}

func (s *Scene) add(kind shapeKind, distance, radius float64, corners ...corner) {
	if len(s.shapes) >= maxShapes {
		s.full = true
		return
	}
	first := int32(len(s.corners))
	s.corners = append(s.corners, corners...)
	s.shapes = append(s.shapes, shape{distance, radius, first, int32(len(s.corners)), kind})
}

// Paint draws the scene over the whole view, furthest first. Its error says that
// some of the scene was dropped.
func (s *Scene) Paint(canvas *draw.Canvas) error {
	slices.SortFunc(s.shapes, func(a, b shape) int {
		return cmp.Or(cmp.Compare(b.distance, a.distance), cmp.Compare(a.first, b.first))
	})
	defer canvas.Restore(canvas.Isolate())
	canvas.Origin()
	canvas.SetColor(draw.White)
	for _, shape := range s.shapes {
		corners := s.corners[shape.first:shape.end]
		canvas.SetAdditive(shape.kind != faceShape)
		switch shape.kind {
		case faceShape:
			s.paintFace(canvas, corners)
		case glowShape:
			s.paintGlow(canvas, corners[0], shape.radius)
		case beamShape:
			s.paintBeam(canvas, corners[0], corners[1], shape.radius)
		}
	}
	if s.full {
		return errFull
	}
	return nil
}
