package media

import (
	"math"

	"github.com/umg/umg/internal/basics/number"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/draw3d"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

const (
	defaultFov = 1.0
	// What 3D drawing is billed, in instructions: for each unit of a mesh's size,
	// and for a glow or a beam.
	meshCost, lightCost = 10, 50
)

// perspective is the state of the 3D functions.
type perspective struct {
	scene draw3d.Scene
	open  bool
	// meshSize sums the meshes made so far, which the cap on Lua memory does not see.
	meshSize int
}

func perspectiveLibrary(p *perspective) bind.Library {
	return bind.Library{
		Title: "Drawing in 3D",
		Doc: "A pose is a table or a record with `x`, `y` and `z`, and optionally a quaternion `qx`, `qy`, `qz`, `qw`. " +
			"A camera is a pose that looks along its +z, with +x to the right and +y up; its optional `fov` is the angle " +
			"from the top of the view to the bottom, 1 radian by default.",
		Classes: []*bind.Class{meshClass, meshPieceClass,
			{Name: "umg.MeshStyle", Noun: "a table of options", Plain: true, Doc: "How to draw a mesh.", Fields: []bind.Field{
				{Name: "hide", Type: "string[]?", Doc: "Leaves out the pieces whose names end in one of these."},
				{Name: "only", Type: "string[]?", Doc: "Draws just the pieces whose names end in one of these."},
				{Name: "scale", Type: "number?", Doc: "The default is 1."},
				{Name: "flash", Type: "number?", Doc: "Whitens the faces, from 0 to 1."},
			}},
			{Name: "umg.Light", Noun: "a table", Plain: true, Doc: "What lights a mesh.", Fields: []bind.Field{
				{Name: "x", Type: "number", Doc: "The direction toward the sun."},
				{Name: "y", Type: "number", Doc: "The direction toward the sun."},
				{Name: "z", Type: "number", Doc: "The direction toward the sun."},
				{Name: "color", Type: "string|number[]?", Doc: "The sun's."},
				{Name: "ambient", Type: "string|number[]?", Doc: "What reaches the faces that the sun does not."},
			}},
		},
		Funcs: []bind.Func{
			{Name: "umg.graphics.newMesh", Params: "pieces: umg.MeshPiece[]", Returns: "umg.Mesh", Go: p.newMesh,
				Doc: "Makes a mesh. Make each one once, while loading: meshes are not saved, and are never freed."},
			{Name: "umg.graphics.draw3d", Params: "camera: table, fill: fun(), light: umg.Light?", Go: drawing(p.draw),
				Doc: "Calls `fill`, then paints the meshes, glows and beams that it added over the whole view, furthest first."},
			{Name: "umg.graphics.mesh3d", Params: "mesh: umg.Mesh, pose: table, style: umg.MeshStyle?", Go: p.adding(addMesh),
				Doc: "Adds a flat-shaded mesh, tinted by the colour."},
			{Name: "umg.graphics.glow3d", Params: "x: number, y: number, z: number, radius: number", Go: p.adding(addGlow),
				Doc: "Adds a ball of light, in the colour."},
			{Name: "umg.graphics.beam3d", Go: p.adding(addBeam),
				Params: "x1: number, y1: number, z1: number, x2: number, y2: number, z2: number, radius: number, fade: number?",
				Doc:    "Adds a line of light, in the colour. Its second end is dimmed by `fade`, from 0 to 1."},
			{Name: "umg.graphics.project3d", Params: "camera: table, x: number, y: number, z: number", Returns: "number, number, number", Go: project3d,
				Doc: "Returns a point's x and y in the view, and how long a world unit looks there. That is negative for a point " +
					"behind the camera, whose x and y then show which way to turn."},
		},
	}
}

func (p *perspective) draw(c bind.Call, canvas *draw.Canvas) {
	if p.open {
		c.Fail("one is already under way; call it again after this one has returned")
	}
	p.scene.Begin(cameraArg(c, 1), lightArg(c, 3))
	p.open = true
	defer func() { p.open = false }()
	defer canvas.Restore(canvas.Isolate())
	// A call of its own cannot yield, which would leave the scene open after the frame.
	if _, err := c.VM.Call(c.Mod.Sandbox.Mod, c.Arg(2), nil, nil); err != nil {
		c.Rethrow(err)
	}
	c.Check(p.scene.Paint(canvas))
}

// adding makes a function that adds to the scene, in the pen's colour.
func (p *perspective) adding(add func(bind.Call, *draw3d.Scene, draw.Color)) func(bind.Call) int {
	return drawing(func(c bind.Call, canvas *draw.Canvas) {
		if !p.open {
			c.Fail("there is no camera; call this from the function that you give to umg.graphics.draw3d")
		}
		c.Charge(lightCost)
		add(c, &p.scene, canvas.Color())
	})
}

func addMesh(c bind.Call, scene *draw3d.Scene, tint draw.Color) {
	mesh := bind.Self[mesh](c).Mesh
	style := draw3d.Style{
		Hide: suffixesOption(c, "hide"), Only: suffixesOption(c, "only"), Tint: tint,
		Scale: bind.NumberOr(c.Option(3, "scale"), 1), Flash: min(max(bind.NumberOr(c.Option(3, "flash"), 0), 0), 1),
	}
	if style.Scale < 0 {
		c.Fail("style.scale must be at least 0, not %s", bind.Describe(c.Option(3, "scale")))
	}
	c.Charge(mesh.Size() * (meshCost + (len(style.Hide)+len(style.Only))/meshCost))
	scene.Mesh(mesh, poseArg(c, 2, "pose"), style)
}

func addGlow(c bind.Call, scene *draw3d.Scene, color draw.Color) {
	scene.Glow(pointArg(c, 1), c.Number(4), color)
}

func addBeam(c bind.Call, scene *draw3d.Scene, color draw.Color) {
	end := color
	end.A *= float32(1 - min(max(c.Number(8), 0), 1))
	scene.Beam(pointArg(c, 1), pointArg(c, 4), c.Number(7), color, end)
}

func project3d(c bind.Call) int {
	camera := cameraArg(c, 1)
	return c.ReturnNumbers(camera.Project(pointArg(c, 2)))
}

func pointArg(c bind.Call, first int) draw3d.Vec {
	return draw3d.Vec{X: c.Number(first), Y: c.Number(first + 1), Z: c.Number(first + 2)}
}

// suffixesOption reads a list in a mesh's style, and returns nil only if it is absent.
func suffixesOption(c bind.Call, name string) []string {
	if c.Option(3, name).IsNil() {
		return nil
	}
	list := listOf(c, "style."+name, c.Option(3, name))
	suffixes := make([]string, len(list))
	for i, v := range list {
		suffix, ok := v.AsString()
		if !ok {
			c.Fail("style.%s[%d] must be a string, not %s", name, i+1, bind.Describe(v))
		}
		suffixes[i] = suffix
	}
	return suffixes
}

// poseField reads a finite number from a table or a record. A fallback of NaN makes it required.
func poseField(c bind.Call, i int, owner, name string, fallback float64) float64 {
	v := c.Option(i, name)
	if proxy := c.Arg(i).Proxy(); proxy != nil {
		v = proxy.Get(vm.String(name))
	}
	if !v.IsNil() {
		fallback = bind.NumberOr(v, math.NaN())
	}
	if math.IsNaN(fallback) || math.IsInf(fallback, 0) {
		c.Fail("%s.%s must be a finite number, not %s", owner, name, bind.Describe(v))
	}
	return fallback
}

func poseArg(c bind.Call, i int, owner string) draw3d.Pose {
	field := func(name string, fallback float64) float64 { return poseField(c, i, owner, name, fallback) }
	required := math.NaN()
	return draw3d.NewPose(draw3d.Vec{X: field("x", required), Y: field("y", required), Z: field("z", required)},
		field("qx", 0), field("qy", 0), field("qz", 0), field("qw", 1))
}

func cameraArg(c bind.Call, i int) draw3d.Camera {
	fov := poseField(c, i, "camera", "fov", defaultFov)
	if fov < 0.001 || fov > 3 {
		c.Fail("camera.fov must be from 0.001 to 3 radians, not %s; math.rad converts degrees", number.Format(fov))
	}
	width, height := c.Stage.Size()
	return draw3d.NewCamera(poseArg(c, i, "camera"), fov, width, height)
}

func lightArg(c bind.Call, i int) draw3d.Light {
	light := draw3d.DefaultLight
	if !c.Arg(i).IsNil() {
		field := func(name string) float64 { return poseField(c, i, "light", name, 0) }
		light.Toward = draw3d.Vec{X: field("x"), Y: field("y"), Z: field("z")}
		light.Sun = colorOr(c, "light.color", c.Option(i, "color"), light.Sun)
		light.Ambient = colorOr(c, "light.ambient", c.Option(i, "ambient"), light.Ambient)
	}
	return light
}

func colorOr(c bind.Call, name string, v vm.Value, fallback draw.Color) draw.Color {
	if v.IsNil() {
		return fallback
	}
	color, err := toColor(c.Runtime, v)
	if err != nil {
		c.Fail("%s: %v", name, err)
	}
	return color
}
