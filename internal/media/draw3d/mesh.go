package draw3d

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umg/umg/internal/media/draw"
)

// maxCorners is the most that one face may have.
const maxCorners = 64

// Piece is a named part of a mesh. Several may share a name.
type Piece struct {
	Name     string
	Vertices []Vec
	// Colors has one colour for the whole piece, or one for each vertex.
	Colors []draw.Color
	// Faces are flat and convex. Each lists vertices, counted from 0, clockwise as
	// seen from outside, and cannot be seen from the other side.
	Faces [][]int
	// Unlit keeps the colours as they are, whatever the light.
	Unlit bool
	// Glow, if above 0, puts a glow of that radius on each vertex.
	Glow float64

	normals []Vec
}

// Mesh is a shape that is ready to draw. It never changes.
type Mesh struct {
	pieces []Piece
	radius float64
	size   int
}

// NewMesh checks the pieces and takes them over. Its errors count from 1.
func NewMesh(pieces []Piece) (*Mesh, error) {
	m := &Mesh{pieces: pieces}
	for i := range pieces {
		p := &pieces[i]
		if err := p.prepare(); err != nil {
			return nil, fmt.Errorf("pieces[%d].%w", i+1, err)
		}
		for _, v := range p.Vertices {
			m.radius = max(m.radius, v.Length()+p.Glow)
		}
		m.size += 1 + len(p.Vertices) + len(p.Faces)
	}
	return m, nil
}

// Size counts the pieces, vertices and faces, which is the work of drawing the mesh.
func (m *Mesh) Size() int { return m.size }

func (p *Piece) prepare() error {
	if len(p.Colors) != 1 && len(p.Colors) != len(p.Vertices) {
		return fmt.Errorf("colors has %d colours for %d vertices; give one for each", len(p.Colors), len(p.Vertices))
	}
	p.normals = make([]Vec, len(p.Faces))
	for i, face := range p.Faces {
		if len(face) < 3 || len(face) > maxCorners {
			return fmt.Errorf("faces[%d] has %d corners; give it from 3 to %d", i+1, len(face), maxCorners)
		}
		if bad := slices.IndexFunc(face, func(v int) bool { return v < 0 || v >= len(p.Vertices) }); bad >= 0 {
			return fmt.Errorf("faces[%d] names vertex %d; use a number from 1 to %d", i+1, face[bad]+1, len(p.Vertices))
		}
		var area Vec
		first := p.Vertices[face[0]]
		for at := 2; at < len(face); at++ {
			area = area.Add(p.Vertices[face[at-1]].Sub(first).Cross(p.Vertices[face[at]].Sub(first)))
		}
		p.normals[i] = unit(area)
	}
	return nil
}

func (p *Piece) color(vertex int) draw.Color { return p.Colors[min(vertex, len(p.Colors)-1)] }

// Style says how to draw a mesh.
type Style struct {
	// Hide leaves out the pieces whose names end in one of these, and Only, unless
	// it is nil, leaves out all those that do not.
	Hide, Only []string
	Scale      float64
	Tint       draw.Color
	// Flash, from 0 to 1, whitens the faces.
	Flash float64
}

func (s *Style) shows(p *Piece) bool {
	ends := func(suffix string) bool { return strings.HasSuffix(p.Name, suffix) }
	return !slices.ContainsFunc(s.Hide, ends) && (s.Only == nil || slices.ContainsFunc(s.Only, ends))
}
