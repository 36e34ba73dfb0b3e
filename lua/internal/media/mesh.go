package media

import (
	"fmt"
	"math"

	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/draw3d"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

// maxMeshSize bounds the pieces, vertices and face corners of all meshes together.
const maxMeshSize = 2_000_000

var meshClass = &bind.Class{Name: "umg.Mesh", Noun: "a mesh", Doc: "A 3D shape, made by `umg.graphics.newMesh`."}

var meshPieceClass = &bind.Class{Name: "umg.MeshPiece", Noun: "a table", Plain: true, Doc: "A part of a mesh.", Fields: []bind.Field{
	{Name: "name", Type: "string?", Doc: "What `hide` and `only` look at. Pieces may share one."},
	{Name: "vertices", Type: "number[][]", Doc: "Points, each `{ x, y, z }`."},
	{Name: "faces", Type: "integer[][]?", Doc: "Flat, convex polygons. Each lists vertices, from 1, clockwise as seen from outside."},
	{Name: "color", Type: "string|number[]?", Doc: "The default is white."},
	{Name: "colors", Type: "(string|number[])[]?", Doc: "One for each vertex, in place of `color`."},
	{Name: "unlit", Type: "boolean?", Doc: "Keeps the colours as they are, whatever the light."},
	{Name: "glow", Type: "number?", Doc: "Puts a glow of this radius on each vertex."},
}}

type mesh struct{ *draw3d.Mesh }

// Class implements [bind.Object].
func (mesh) Class() *bind.Class { return meshClass }

// meshReader reads the argument of newMesh.
type meshReader struct {
	bind.Call
	size int // of this mesh and those before it
}

func (p *perspective) newMesh(c bind.Call) int {
	r := meshReader{c, p.meshSize}
	var pieces []draw3d.Piece
	for i, v := range r.elements("pieces", c.Arg(1)) {
		pieces = append(pieces, r.piece(fmt.Sprintf("pieces[%d]", i+1), v))
	}
	made, err := draw3d.NewMesh(pieces)
	c.Check(err)
	p.meshSize = r.size
	return c.Return(c.NewObject(mesh{made}))
}

// listOf returns the elements of a table that must be a list.
func listOf(c bind.Call, name string, v vm.Value) []vm.Value {
	if !bind.IsTable(v) {
		c.Fail("%s must be a list, not %s", name, bind.Describe(v))
	}
	elements, err := bind.ListOf(name, v)
	c.Check(err)
	c.Charge(meshCost * len(elements))
	return elements
}

// elements is list, for what the mesh will keep one of each. Nil has none.
func (r *meshReader) elements(name string, v vm.Value) []vm.Value {
	if v.IsNil() {
		return nil
	}
	elements := listOf(r.Call, name, v)
	r.size += len(elements)
	if r.size > maxMeshSize {
		r.Fail("meshes have more than %d vertices and corners in all; make each one once, while loading", maxMeshSize)
	}
	return elements
}

func (r *meshReader) piece(path string, v vm.Value) draw3d.Piece {
	table := v.Table()
	if table == nil {
		r.Fail("%s must be a table, not %s", path, bind.Describe(v))
	}
	r.Check(r.CheckFields(meshPieceClass, path, table))
	field := table.GetString
	piece := draw3d.Piece{Name: field("name").Text(), Unlit: field("unlit").Truthy(), Glow: bind.NumberOr(field("glow"), 0)}
	for i, vertex := range r.elements(path+".vertices", field("vertices")) {
		piece.Vertices = append(piece.Vertices, r.vertex(fmt.Sprintf("%s.vertices[%d]", path, i+1), vertex))
	}
	for i, face := range r.elements(path+".faces", field("faces")) {
		piece.Faces = append(piece.Faces, r.face(fmt.Sprintf("%s.faces[%d]", path, i+1), face))
	}
	for i, color := range r.elements(path+".colors", field("colors")) {
		piece.Colors = append(piece.Colors, colorOr(r.Call, fmt.Sprintf("%s.colors[%d]", path, i+1), color, draw.White))
	}
	if piece.Colors == nil {
		piece.Colors = []draw.Color{colorOr(r.Call, path+".color", field("color"), draw.White)}
	}
	return piece
}

func (r *meshReader) vertex(path string, v vm.Value) draw3d.Vec {
	if xyz := listOf(r.Call, path, v); len(xyz) == 3 {
		point := draw3d.Vec{X: bind.NumberOr(xyz[0], math.NaN()), Y: bind.NumberOr(xyz[1], math.NaN()), Z: bind.NumberOr(xyz[2], math.NaN())}
		if math.Abs(point.X)+math.Abs(point.Y)+math.Abs(point.Z) <= math.MaxFloat64 {
			return point
		}
	}
	r.Fail("%s must be three finite numbers, { x, y, z }", path)
	return draw3d.Vec{}
}

func (r *meshReader) face(path string, v vm.Value) (corners []int) {
	for i, corner := range r.elements(path, v) {
		if bind.Position(corner) < 0 {
			r.Fail("%s[%d] must be the number of a vertex, from 1, not %s", path, i+1, bind.Describe(corner))
		}
		corners = append(corners, bind.Position(corner))
	}
	return corners
}
