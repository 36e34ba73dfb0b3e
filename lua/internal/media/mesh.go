package media

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/draw3d"
	"github.com/umg/umg/lua/internal/api"
)

// maxMeshSize bounds the pieces, vertices and face corners of all meshes together.
const maxMeshSize = 2_000_000

var meshClass = &api.Class{Name: "umg.Mesh", Noun: "a mesh", Doc: "A 3D shape, made by `umg.graphics.newMesh`."}

var meshPieceClass = &api.Class{Name: "umg.MeshPiece", Noun: "a table", Plain: true, Doc: "A part of a mesh.", Fields: []api.Field{
	{Name: "name", Type: "string?", Doc: "What `hide` and `only` look at. Pieces may share one."},
	{Name: "vertices", Type: "number[][]", Doc: "Points, each `{ x, y, z }`."},
	{Name: "faces", Type: "integer[][]?", Doc: "Flat, convex polygons. Each lists vertices, from 1, clockwise as seen from outside."},
	{Name: "color", Type: "string|number[]?", Doc: "The default is white."},
	{Name: "colors", Type: "(string|number[])[]?", Doc: "One for each vertex, in place of `color`."},
	{Name: "unlit", Type: "boolean?", Doc: "Keeps the colours as they are, whatever the light."},
	{Name: "glow", Type: "number?", Doc: "Puts a glow of this radius on each vertex."},
}}

type mesh struct{ *draw3d.Mesh }

// Class implements [api.Object].
func (mesh) Class() *api.Class { return meshClass }

// meshReader reads the argument of newMesh.
type meshReader struct {
	api.Call
	size int // of this mesh and those before it
}

func (p *perspective) newMesh(c api.Call) int {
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
func listOf(c api.Call, name string, v lua.LValue) []lua.LValue {
	if !api.IsTable(v) {
		c.Fail("%s must be a list, not %s", name, api.Describe(v))
	}
	elements, err := api.ListOf(name, v)
	c.Check(err)
	c.VM.Charge(meshCost * len(elements))
	return elements
}

// elements is list, for what the mesh will keep one of each. Nil has none.
func (r *meshReader) elements(name string, v lua.LValue) []lua.LValue {
	if v == lua.LNil {
		return nil
	}
	elements := listOf(r.Call, name, v)
	if r.size += len(elements); r.size > maxMeshSize {
		r.Fail("meshes have more than %d vertices and corners in all; make each one once, while loading", maxMeshSize)
	}
	return elements
}

func (r *meshReader) piece(path string, v lua.LValue) draw3d.Piece {
	table, ok := v.(*lua.LTable)
	if !ok {
		r.Fail("%s must be a table, not %s", path, api.Describe(v))
	}
	r.Check(r.CheckFields(meshPieceClass, path, table))
	field := table.RawGetString
	piece := draw3d.Piece{Name: lua.LVAsString(field("name")), Unlit: lua.LVAsBool(field("unlit")), Glow: api.NumberOr(field("glow"), 0)}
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

func (r *meshReader) vertex(path string, v lua.LValue) draw3d.Vec {
	if xyz := listOf(r.Call, path, v); len(xyz) == 3 {
		point := draw3d.Vec{X: api.NumberOr(xyz[0], math.NaN()), Y: api.NumberOr(xyz[1], math.NaN()), Z: api.NumberOr(xyz[2], math.NaN())}
		if math.Abs(point.X)+math.Abs(point.Y)+math.Abs(point.Z) <= math.MaxFloat64 {
			return point
		}
	}
	r.Fail("%s must be three finite numbers, { x, y, z }", path)
	return draw3d.Vec{}
}

func (r *meshReader) face(path string, v lua.LValue) (corners []int) {
	for i, corner := range r.elements(path, v) {
		if api.Position(corner) < 0 {
			r.Fail("%s[%d] must be the number of a vertex, from 1, not %s", path, i+1, api.Describe(corner))
		}
		corners = append(corners, api.Position(corner))
	}
	return corners
}
