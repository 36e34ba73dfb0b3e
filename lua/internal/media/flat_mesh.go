package media

import (
	"fmt"
	"image"
	"math"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

var flatMeshClass = &bind.Class{Name: "umg.Mesh2d", Noun: "a 2D mesh", Doc: "Triangles, made by `umg.graphics.newMesh2d`."}

type flatMesh struct {
	vertices []native.Vertex
	indices  []uint32
	image    string
}

// Class implements [bind.Object].
func (*flatMesh) Class() *bind.Class { return flatMeshClass }

// flatMeshLibrary shares the limit on the size of all meshes with those in 3D.
func flatMeshLibrary(p *perspective) bind.Library {
	return bind.Library{
		Title: "Meshes",
		Doc:   "A mesh is read from Lua once, and then drawn in one call.",
		Classes: []*bind.Class{flatMeshClass,
			{Name: "umg.Mesh2dOptions", Noun: "a table of options", Plain: true, Doc: "What a mesh's vertices stand for.", Fields: []bind.Field{
				{Name: "mode", Type: `"fan"|"strip"|"triangles"?`, Doc: "How vertices make triangles, as in LÖVE. The default is a fan, or triangles if there are `indices`."},
				{Name: "indices", Type: "integer[]?", Doc: "The order to take the vertices in, from 1."},
				{Name: "image", Type: "string?", Doc: "What `u` and `v` go across, from 0 to 1."},
			}}},
		Funcs: []bind.Func{
			{Name: "umg.graphics.newMesh2d", Params: "vertices: number[][], options: umg.Mesh2dOptions?", Returns: "umg.Mesh2d", Go: p.newFlatMesh,
				Doc: "Makes a mesh from vertices of `{ x, y, u, v, red, green, blue, alpha }`, of which x and y are needed. " +
					"Make each one once, while loading: meshes are not saved, and are never freed."},
			{Name: "umg.graphics.drawMesh", Params: "mesh: umg.Mesh2d, " + placementParam, Go: drawing(drawFlatMesh),
				Doc: "Draws a mesh with its origin at x, y, tinted by the colour."},
		},
	}
}

func (p *perspective) newFlatMesh(c bind.Call) int {
	r := meshReader{c, p.meshSize}
	m := &flatMesh{image: c.Option(2, "image").Text()}
	m.pixels(c)
	var order []uint32
	for i, v := range r.elements("vertices", c.Arg(1)) {
		m.vertices = append(m.vertices, flatVertex(c, fmt.Sprintf("vertices[%d]", i+1), v))
		order = append(order, uint32(i))
	}
	modes := []string{"fan", "strip", "triangles"}
	if indices := c.Option(2, "indices"); !indices.IsNil() {
		modes = []string{"triangles", "fan", "strip"}
		order = order[:0]
		for i, number := range r.face("options.indices", indices) {
			if number < 1 || number > len(m.vertices) {
				c.Fail("options.indices[%d] is %d, but the vertices are numbered from 1 to %d", i+1, number, len(m.vertices))
			}
			order = append(order, uint32(number-1))
		}
	}
	mode := modes[choice(c, "options.mode", c.Option(2, "mode"), modes...)]
	if len(order) < 3 || mode == "triangles" && len(order)%3 != 0 {
		c.Fail("%d corners do not make whole triangles in the mode %q; give three for each, or at least three for a fan or a strip", len(order), mode)
	}
	m.indices = triangulate(order, mode)
	p.meshSize = r.size
	return c.Return(c.NewObject(m))
}

func flatVertex(c bind.Call, path string, v vm.Value) native.Vertex {
	given, n := listOf(c, path, v), [8]float64{4: 1, 1, 1, 1}
	valid := len(given) >= 2 && len(given) <= len(n)
	for i := 0; valid && i < len(given); i++ {
		n[i] = bind.NumberOr(given[i], math.NaN())
		valid = math.Abs(n[i]) <= math.MaxFloat32
	}
	if !valid {
		c.Fail("%s must be two to eight finite numbers, { x, y, u, v, red, green, blue, alpha }", path)
	}
	share := func(i int) float32 { return float32(min(max(n[i], 0), 1)) }
	return native.Vertex{X: n[0], Y: n[1], U: share(2), V: share(3), Color: native.Color{R: share(4), G: share(5), B: share(6), A: share(7)}}
}

func triangulate(order []uint32, mode string) (indices []uint32) {
	if mode == "triangles" {
		return order
	}
	for i := 2; i < len(order); i++ {
		first := order[0]
		if mode == "strip" {
			first = order[i-2]
		}
		indices = append(indices, first, order[i-1], order[i])
	}
	return indices
}

// pixels looks the image up each time, as renderTo may have changed its size.
func (m *flatMesh) pixels(c bind.Call) *image.RGBA {
	if m.image == "" {
		return nil
	}
	img, err := c.Stage.Assets.Image(m.image)
	c.Check(err)
	return img.Pixels
}

func drawFlatMesh(c bind.Call, canvas *draw.Canvas) {
	m := bind.Self[*flatMesh](c)
	c.Charge(len(m.vertices) + len(m.indices))
	defer canvas.Restore(canvas.Isolate())
	scaleX := bind.NumberOr(c.Arg(5), 1)
	canvas.Translate(c.Number(2), c.Number(3))
	canvas.Rotate(c.Number(4))
	canvas.Scale(scaleX, bind.NumberOr(c.Arg(6), scaleX))
	canvas.Triangles(m.pixels(c), m.vertices, m.indices)
}
