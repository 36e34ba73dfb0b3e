package media

import (
	"math"
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/world"
)

func viewLibrary(w *world.Binding) bind.Library {
	return bind.Library{
		Title: "The view and the camera",
		Doc:   "The camera is part of the game: it is set during ticks, saved, and moves smoothly between them.",
		Funcs: slices.Concat([]bind.Func{
			{Name: "umg.graphics.getDimensions", Returns: "number, number", Doc: "Returns the width and height of the view. With no window they are 1280 and 720.",
				Go: func(c bind.Call) int { return c.ReturnNumbers(c.Stage.Size()) }},
			{Name: "umg.graphics.getTime", Returns: "number", Doc: "Returns the world time that is being drawn, which passes smoothly between ticks.",
				Go: func(c bind.Call) int { return c.ReturnNumbers(c.Stage.Time()) }},
			{Name: "umg.graphics.setCamera", Params: "x: number, y: number, zoom: number?, rot: number?", Writes: true, Go: setCamera,
				Doc: "Puts a point of the world in the middle of the view. Zoom and rot stay as they were unless given; they start as 1 and 0."},
			{Name: "umg.graphics.getCamera", Returns: "number, number, number, number", Doc: "Returns the camera's x, y, zoom and rot.", Go: getCamera},
			{Name: "umg.graphics.applyCamera", Doc: "Makes what is drawn next be in the world's coordinates.",
				Go: drawing(func(c bind.Call, canvas *draw.Canvas) { canvas.Transform(c.Stage.Camera().Matrix(canvas.Size())) })},
			{Name: "umg.graphics.toWorld", Params: "x: number, y: number", Returns: "number, number", Doc: "Returns the point of the world that the camera shows at a point of the view.",
				Go: func(c bind.Call) int {
					width, height := c.Stage.Size()
					return c.ReturnNumbers(c.Stage.Camera().ToWorld(c.Number(1), c.Number(2), width, height))
				}},
			{Name: "umg.graphics.toScreen", Params: "x: number, y: number", Returns: "number, number", Doc: "Returns the point of the view at which the camera shows a point of the world.",
				Go: func(c bind.Call) int {
					toView := c.Stage.Camera().Matrix(c.Stage.Size())
					return c.ReturnNumbers(toView.Apply(c.Number(1), c.Number(2)))
				}},
			{Name: "umg.graphics.drawGroup", Params: "group: umg.Group, event: string?", Go: drawing(func(c bind.Call, _ *draw.Canvas) { drawGroup(w, c) }),
				Doc: "Draws each member's `image` in `drawDepth` order, with bursts of particles among them, and calls `event(ent)` " +
					"after each image for the handlers that match. The base mod does this for everything that is `drawable`."},
		}, comfortFuncs, overlayFuncs(w), betweenFuncs(w)),
	}
}

func getCamera(c bind.Call) int {
	camera := c.Stage.Camera()
	return c.ReturnNumbers(camera.X, camera.Y, camera.Zoom, camera.Rot)
}

func setCamera(c bind.Call) int {
	c.Stage.SetCamera(cameraArgs(c))
	return 0
}

func cameraArgs(c bind.Call) draw.Camera {
	camera := c.Stage.Camera()
	next := draw.Camera{X: c.Number(1), Y: c.Number(2), Zoom: bind.NumberOr(c.Arg(3), camera.Zoom), Rot: bind.NumberOr(c.Arg(4), camera.Rot)}
	if math.IsInf(math.Abs(next.X)+math.Abs(next.Y)+math.Abs(next.Rot), 0) {
		c.Fail("x, y and rot must be finite")
	}
	if next.Zoom < 1e-6 || next.Zoom > 1e6 {
		c.Fail("zoom must be from 0.000001 to 1000000, not %s", bind.Describe(vm.Number(next.Zoom)))
	}
	return next
}

func drawGroup(w *world.Binding, c bind.Call) {
	members := bind.Self[*world.Group](c).Members
	c.Bill(members.Len() * bind.CallCost)
	defer w.SetStandIn(w.SetStandIn(nil)) // the canvas is shifted instead
	// A tick may draw a group on an image, and its handlers must not change the group either.
	defer func(was bool) { c.Drawing = was }(c.Drawing)
	c.Drawing = true
	hooks := drawHooks(w, c.Origin())
	if !c.Arg(2).IsNil() {
		topic := c.Event(2)
		if members.Len() > 0 {
			c.Check(c.CheckCall(topic, []vm.Value{w.EntityValue(members.At(0))}))
		}
		planOverlays(w, &hooks, topic.Handlers())
		hooks.Draw = func(e ecs.Entity) {
			_, err := c.Dispatch(topic, w.EntityValue(e))
			c.Check(err)
		}
	}
	c.Check(c.Stage.Renderer.Draw(members, hooks))
}
