package inspector

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/draw"
)

const (
	// maxOutlines keeps a storm of bullets from filling the frame.
	maxOutlines = 5000
	// reach is how near, in units of the view, the pointer must be to an entity's edge.
	reach = 12
)

// body is an entity's place and hitbox. What it lacks is NaN.
type body struct{ x, y, w, h, radius float64 }

func (b body) hasHitbox() bool { return b.radius >= 0 || b.w >= 0 }

// distance is from a point to the edge, and 0 inside.
func (b body) distance(x, y float64) float64 {
	dx, dy := math.Abs(x-b.x), math.Abs(y-b.y)
	switch {
	case b.radius >= 0:
		return max(math.Hypot(dx, dy)-b.radius, 0)
	case b.w >= 0:
		return math.Hypot(max(dx-b.w/2, 0), max(dy-b.h/2, 0))
	}
	return math.Hypot(dx, dy)
}

func (b body) outline(canvas *draw.Canvas) {
	if b.radius >= 0 {
		canvas.Circle(draw.Outline, b.x, b.y, b.radius)
	} else {
		canvas.Rect(draw.Outline, b.x-b.w/2, b.y-b.h/2, b.w, b.h)
	}
}

// eachBody visits whatever has x and y.
func eachBody(world ecs.Store, visit func(ecs.Entity, body)) {
	everything, err := world.Group()
	if err != nil {
		return
	}
	for _, table := range everything.Tables() {
		column := func(component, name string) ecs.View {
			var numbers *ecs.Column
			if c := world.FindComponent(component); c != nil && c.Field(name) != nil {
				if found := table.Column(c.Field(name)); found != nil && found.Kind() == ecs.KindNumber {
					numbers = found
				}
			}
			return numbers.View()
		}
		x, y := column("x", ""), column("y", "")
		w, h := column("hitbox", "w"), column("hitbox", "h")
		radius := column("hitbox", "radius")
		for row, e := range table.Entities() {
			visit(e, body{x.At(row), y.At(row), w.At(row), h.At(row), radius.At(row)})
		}
	}
}

// outlineAndPick outlines the hitboxes in view, and returns the entity under the pointer, or 0.
func outlineAndPick(game *host.Host, canvas *draw.Canvas, pointerX, pointerY float64) (picked ecs.Entity) {
	camera := game.Stage.WindowCamera(canvas)
	width, height := canvas.Size()
	x, y := camera.ToWorld(pointerX, pointerY, width, height)
	viewRadius := math.Hypot(width, height) / 2 / camera.Zoom
	outlines := 0
	defer canvas.Restore(canvas.Isolate())
	canvas.Transform(camera.Matrix(width, height))
	canvas.SetLineWidth(1 / camera.Zoom)
	canvas.SetColor(widgets.Good)
	nearest, best := math.Inf(1), body{}
	eachBody(game.World, func(e ecs.Entity, b body) {
		if outlines < maxOutlines && b.hasHitbox() && b.distance(camera.X, camera.Y) < viewRadius {
			outlines++
			b.outline(canvas)
		}
		if centre := math.Hypot(x-b.x, y-b.y); centre < nearest && b.distance(x, y) < reach/camera.Zoom {
			picked, best = e, b
			nearest = centre
		}
	})
	if picked != 0 {
		if !best.hasHitbox() {
			best.radius = reach / camera.Zoom
		}
		canvas.SetColor(widgets.Warning)
		canvas.SetLineWidth(2 / camera.Zoom)
		best.outline(canvas)
	}
	return picked
}

// entityRows lists an entity's components by name, each with where it came from.
func entityRows(game *host.Host, e ecs.Entity) []row {
	ref := game.World.Ref(e)
	rows := []row{{fmt.Sprintf("entity %d ", e), ""}}
	if t := ref.Type(); t != nil {
		rows[0].faint = fmt.Sprintf("%s, %s", t.Name(), t.Origin())
	}
	held := slices.DeleteFunc(slices.Clone(game.World.Components()), func(c *ecs.Component) bool {
		return !ref.Has(c) || c.Spec() != nil && c.Spec().Hidden
	})
	slices.SortFunc(held, func(a, b *ecs.Component) int { return strings.Compare(a.Name(), b.Name()) })
	for _, c := range held {
		r := row{c.Name() + " = " + game.Script.Show(c.Spec(), ref.Get(c)), ""}
		if !ref.Owns(c) && !ref.Projected(c) {
			r.faint = "  shared by the type"
		}
		rows = append(rows, r)
		for i, rule := range ref.Why(c) {
			verb := "also offered by"
			if i == 0 && ref.Projected(c) {
				verb = "projected from"
			}
			rows = append(rows, row{"", fmt.Sprintf("  %s %s, %s", verb, strings.Join(rule.Source.Names(), " + "), rule.Origin)})
		}
	}
	return rows
}
