// Package lights is the native module for lighting: a map of light that
// multiplies the world, with shadows from solids. The mod lights switches it on.
//
// It only draws, and keeps nothing. Start at lights.go. shadow.go finds what a
// light can see, mesh.go turns that into triangles, and falloff.go is their texture.
package lights

import (
	"fmt"
	"math"

	"github.com/umg/umg/engine/combat"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/simmath"
)

// Module is what a manifest switches on with native: ["lights"].
var Module = native.Module{Name: "lights", Needs: []string{"combat"}, Install: install}

const maxRadius = 100_000

var white = native.Color{R: 1, G: 1, B: 1, A: 1}

type lights struct {
	host  native.Host
	space *combat.Space
	group *ecs.Group

	radius, color, intensity, shadows, cone, flicker *ecs.Field
	translucent, hidden                              *ecs.Field

	// lastName is the colour that was last read from a string, as most lights share theirs.
	lastName  string
	lastColor native.Color

	solids []combat.Solid
	sight  sight
	mesh   mesh
}

func install(host native.Host) error {
	space, err := combat.SpaceOf(host)
	if err != nil {
		return err
	}
	l := &lights{host: host, space: space}
	l.declare()
	host.Func(native.Func{Name: "draw", Go: func() { host.Paint(l.draw) },
		Doc: "Multiplies all that has been drawn by the light, in the current coordinates, with the current colour as the ambient one. " +
			"The mod does this at `@draw` order 50; call it to light a picture of your own."})
	return nil
}

func (l *lights) declare() {
	light := l.host.Component(ecs.Spec{
		Name: "light", Kind: ecs.KindRecord, Doc: "Lights the world round x and y.",
		Fields: []ecs.Spec{
			{Name: "radius", Kind: ecs.KindNumber, Range: &ecs.Range{Max: maxRadius}, Default: ecs.Number(200), Doc: "Where it has faded to nothing."},
			{Name: "color", Kind: ecs.KindAny, Default: ecs.String("white"), Check: l.checkColor, Doc: "A colour, whose alpha dims it."},
			{Name: "intensity", Kind: ecs.KindNumber, Range: &ecs.Range{Max: 8}, Default: ecs.Number(1), Doc: "At 2 it is as two lights in one place."},
			{Name: "shadows", Kind: ecs.KindBool, Default: ecs.Bool(true), Doc: "Whether solids stop it. Without, it is far cheaper."},
			{Name: "cone", Kind: ecs.KindNumber, Range: ecs.Positive(), Optional: true, Doc: "Makes it a beam along rot, so many radians wide."},
			{Name: "flicker", Kind: ecs.KindNumber, Range: &ecs.Range{Max: 1}, Default: ecs.Number(0), Doc: "The share of it that comes and goes, as with a flame."},
		},
	})
	l.radius, l.color = light.Field("radius"), light.Field("color")
	l.intensity, l.shadows = light.Field("intensity"), light.Field("shadows")
	l.cone, l.flicker = light.Field("cone"), light.Field("flicker")
	l.translucent = l.host.Component(ecs.Spec{Name: "translucent", Kind: ecs.KindBool, Doc: "A solid that has this casts no shadow."}).Field("")
	world := l.host.World()
	l.hidden = native.Must(world.Component("hidden")).Field("")
	l.group = native.Must(world.Group(light, world.FindComponent("x"), world.FindComponent("y")))
}

func (l *lights) checkColor(v ecs.Value) error {
	if _, err := l.host.ReadColor(v); err != nil {
		return fmt.Errorf("is wrong: %w", err)
	}
	return nil
}

func (l *lights) draw(canvas native.Canvas) {
	pen := canvas.Color()
	thinned := func(part float32) float32 { return 1 - (1-part)*pen.A }
	ambient := native.Color{R: thinned(pen.R), G: thinned(pen.G), B: thinned(pen.B), A: 1}
	if ambient == white {
		return
	}
	canvas.SetColor(white)
	canvas.SetBlend("multiply")
	canvas.SoftLayer(ambient, func() {
		canvas.SetBlend("screen") // lights add up, but never to a flat white patch
		canvas.SetSmooth(true)
		low, high := canvas.View()
		for at := range canvas.Poses(l.group) {
			r := l.radius.Float(at.Entity)
			inView := at.X+r > low.X && at.X-r < high.X && at.Y+r > low.Y && at.Y-r < high.Y
			if !inView || r == 0 || l.hidden.Get(at.Entity).Truthy() {
				continue
			}
			l.drawLight(canvas, at, r)
			if l.host.Spend(len(l.solids)) {
				return
			}
		}
	})
}

func (l *lights) drawLight(canvas native.Canvas, at native.Pose, radius float64) {
	e := at.Entity
	color := l.colorOf(e)
	strength := min(color.A, 1) * float32(l.intensity.Float(e))
	if share := l.flicker.Float(e); share > 0 && !canvas.Calm() {
		strength *= float32(1 - share*flame(canvas.Time(), e))
	}
	texture, turn := falloff(l.cone.Float(e), at.Rot)
	l.mesh.begin(point{at.X, at.Y}, radius, turn)
	l.solids = l.solids[:0]
	if l.shadows.Float(e) == 1 {
		l.solids = l.space.Solids(l.solids, combat.Box{X: at.X, Y: at.Y, W: 2 * radius, H: 2 * radius})
	}
	if len(l.solids) == 0 {
		l.mesh.square()
	} else {
		l.mesh.fan(l.look(canvas, at, radius))
	}
	// A colour that was multiplied would be cut off at 1, and show rings of other hues.
	for ; strength > 0; strength-- {
		color.A = min(strength, 1)
		canvas.SetColor(color)
		canvas.Triangles(texture, l.mesh.vertices, l.mesh.indices)
	}
}

// look returns the outline of what a light can see among the solids.
func (l *lights) look(canvas native.Canvas, at native.Pose, radius float64) []edge {
	l.sight.begin(radius)
	for _, s := range l.solids {
		if s.Entity == at.Entity || l.translucent.Float(s.Entity) == 1 {
			continue
		}
		if s.Moves {
			shown := canvas.Pose(s.Entity)
			s.X, s.Y = shown.X, shown.Y
		}
		if centre := (point{s.X - at.X, s.Y - at.Y}); s.Round {
			l.sight.addCircle(centre, s.W/2)
		} else {
			l.sight.addBox(centre, point{s.W / 2, s.H / 2})
		}
	}
	return l.sight.outline()
}

func (l *lights) colorOf(e ecs.Entity) native.Color {
	v := l.color.Get(e)
	if v.Kind() == ecs.KindString && v.Text() == l.lastName {
		return l.lastColor
	}
	color, err := l.host.ReadColor(v)
	if err != nil { // a table that was changed after it was checked
		l.host.Report(fmt.Errorf("light.color is wrong: %w", err))
	} else if v.Kind() == ecs.KindString {
		l.lastName, l.lastColor = v.Text(), color
	}
	return color
}

// flame wanders between 0 and 1, in a way of each entity's own.
func flame(seconds float64, e ecs.Entity) float64 {
	t := seconds + float64(e.Slot())*math.Phi
	return 0.5 + 0.25*simmath.Sin(7.3*t) + 0.15*simmath.Sin(12.9*t) + 0.1*simmath.Sin(23.7*t)
}
