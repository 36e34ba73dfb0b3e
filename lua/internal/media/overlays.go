package media

import (
	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/render"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/world"
)

// overlayHandler is a handler of a drawing event that is written in Go. Being on
// the bus, it keeps its order among Lua's, and runs when a mod calls the event.
// Where no other kind of handler matches, drawGroup leaves the bus out.
type overlayHandler struct {
	overlay render.Overlay
	origin  ecs.Origin
	toText  *bind.Callback // for text alone
}

// Where lets the handler's errors be blamed on the line that added it.
func (o *overlayHandler) Where() ecs.Origin { return o.origin }

func overlayFuncs(w *world.Binding) []bind.Func {
	return []bind.Func{
		{Name: "umg.graphics.drawCirclesOn", Params: "event: string, order: number", Writes: true, Declares: true,
			Go:  func(c bind.Call) int { return addOverlay(w, c, "circle", &overlayHandler{overlay: render.Circle}) },
			Doc: "Adds a handler, in Go, that draws the `circle` of the event's entity. The base mod does this for `drawEntity`."},
		{Name: "umg.graphics.drawTextOn", Params: "event: string, order: number, toText: function", Writes: true, Declares: true,
			Go: func(c bind.Call) int {
				return addOverlay(w, c, "text", &overlayHandler{overlay: render.Text, toText: c.NewCallback(c.Function(3))})
			},
			Doc: "The same for `text`. `toText(ent)` words what is not a string, a number or a boolean."},
	}
}

func addOverlay(rt *world.Binding, c bind.Call, component string, o *overlayHandler) int {
	o.origin = c.Origin()
	members, err := rt.GroupNamed(vm.String(component))
	c.Check(err)
	hooks := drawHooks(rt, o.origin)
	hooks.Text = o.text(rt)
	options := bus.Options{Name: o.origin.String(), Order: c.Number(2), Filter: members}
	handler, err := c.Mod.Bus.Listen(c.Event(1), options, func(payload any) (bus.Reply, error) {
		args, fromLua := payload.(*bind.Arguments)
		if !fromLua || rt.Stage.Canvas == nil {
			rt.Log.Warn(&sim.Problem{Origin: o.origin, Message: outsideFrame})
			return nil, nil
		}
		hooks.Zoom = rt.Stage.Camera().Zoom
		hooks.Between = rt.HasStandIn()
		rt.Stage.Renderer.DrawOverlay(o.overlay, ecs.Entity(args.Subject()), hooks)
		return nil, rt.Stage.Canvas.Err()
	})
	c.Check(err)
	handler.Script = o
	return 0
}

func (o *overlayHandler) text(rt *world.Binding) func(ecs.Entity) string {
	return func(e ecs.Entity) string {
		return o.toText.Run(rt.EntityValue(e)).Text()
	}
}

// drawHooks returns the hooks that any drawing of entities needs.
func drawHooks(rt *world.Binding, drawer ecs.Origin) render.Hooks {
	return render.Hooks{
		Color: func(v ecs.Value) (draw.Color, error) { return tintOf(rt, v) },
		Zoom:  rt.Stage.Camera().Zoom,
		// An entity's type is blamed if it has one, rather than the mod that draws it.
		Report: func(t *ecs.Type, err error) {
			if t == nil {
				rt.Log.Error(&sim.Problem{Origin: drawer, Message: "cannot draw an entity that has no type: " + err.Error()})
			} else {
				rt.Log.Error(&sim.Problem{Origin: t.Origin(), Message: "cannot draw a " + t.Name() + ": " + err.Error()})
			}
		},
	}
}

// planOverlays makes hooks draw what an event's handlers would.
func planOverlays(rt *world.Binding, hooks *render.Hooks, handlers []*bus.Handler) {
	for _, h := range handlers {
		if o, ok := h.Script.(*overlayHandler); ok && o.overlay == render.Text {
			hooks.Text = o.text(rt)
		}
	}
	hooks.Plan = func(e ecs.Entity) (overlays []render.Overlay, scripted bool) {
		for _, h := range handlers {
			if !h.Accepts(uint64(e)) {
				continue
			}
			o, inGo := h.Script.(*overlayHandler)
			if !inGo {
				return nil, true
			}
			overlays = append(overlays, o.overlay)
		}
		return overlays, false
	}
}
