package media

import (
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/world"
)

func betweenFuncs(w *world.Binding) []bind.Func {
	return []bind.Func{
		{Name: "umg.graphics.getPosition", Params: "ent: entity", Returns: "number, number, number", Go: getPosition,
			Doc: "Returns the x, y and rot at which this frame shows an entity, between two ticks."},
		{Name: "umg.graphics.callBetweenTicks", Params: "event: string", Go: drawing(func(c bind.Call, _ *draw.Canvas) { callBetweenTicks(w, c) }),
			Doc: "Calls an event, during which the `x`, `y` and `rot` of whatever is drawn read as `getPosition` gives them. The base mod does this for `drawEffects`."},
	}
}

func getPosition(c bind.Call) int {
	ref := c.Arg(1).Entity()
	if !c.Drawing || ref.Gone() {
		read := func(name string) float64 {
			return bind.NumberOr(world.AsEntity(c.Arg(1)).Component(c.World.FindComponent(name)), 0)
		}
		return c.ReturnNumbers(read("x"), read("y"), read("rot"))
	}
	c.Stage.Renderer.Follow(ref.Entity())
	at := c.Stage.Renderer.Pose(ref.Entity())
	return c.ReturnNumbers(at.X, at.Y, at.Rot)
}

func callBetweenTicks(w *world.Binding, c bind.Call) {
	topic := c.Event(1)
	c.Check(c.CheckCall(topic, nil))
	if len(topic.Handlers()) > 0 && c.Drawing {
		defer w.SetStandIn(w.SetStandIn(shownPoses(w)))
	}
	_, err := c.Dispatch(topic)
	c.Check(err)
}

// shownPoses stands in for the components of a pose.
func shownPoses(w *world.Binding) *world.StandIn {
	parts := []*ecs.Component{w.World.FindComponent("x"), w.World.FindComponent("y"), w.World.FindComponent("rot")}
	return &world.StandIn{Components: parts, Read: func(e ecs.Entity, c *ecs.Component) float64 {
		at := w.Stage.Renderer.Pose(e)
		return [...]float64{at.X, at.Y, at.Rot}[slices.Index(parts, c)]
	}}
}
