package render

import (
	"strconv"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/basics/number"
	"github.com/umg/umg/internal/media/draw"
)

// Overlay is a look that is drawn over an entity's image. mods/base declares
// the record of each, and says where it comes among the handlers of drawEntity.
type Overlay uint8

// The overlays.
const (
	Circle Overlay = iota
	Text
)

// DrawOverlay draws one entity's overlay with the canvas as it is. It is for
// scripted entities, whose overlays take their turn among a script's handlers.
func (r *Renderer) DrawOverlay(overlay Overlay, e ecs.Entity, hooks Hooks) {
	table, row := r.world.Locate(e)
	if table == nil || row >= table.Len() {
		return
	}
	if r.inHook != nil && r.inHook.table == table {
		r.drawOverlay(overlay, r.inHook, row)
		return
	}
	// A mod has called the event itself, perhaps in the middle of a group.
	outer := r.hooks
	defer func() { r.hooks = outer }()
	r.hooks = hooks
	r.reported = false
	t := r.columnsOf(table)
	if hooks.Between {
		defer r.canvas.Restore(r.canvas.Isolate())
		shown := r.Pose(e)
		r.canvas.Translate(shown.X-t.x.at(row), shown.Y-t.y.at(row))
	}
	r.drawOverlay(overlay, &t, row)
}

// drawOverlay starts with the entity's colour and blending, and leaves the pen as it was.
func (r *Renderer) drawOverlay(overlay Overlay, t *tableColumns, row int) {
	mark := r.canvas.Isolate()
	switch overlay {
	case Circle:
		r.drawCircle(t, row)
	case Text:
		r.drawText(t, row)
	}
	r.canvas.Restore(mark)
}

// setFaded sets a colour of an overlay's own, which the entity fades but does not tint.
func (r *Renderer) setFaded(color draw.Color, t *tableColumns, row int) {
	color.A *= float32(t.opacity.at(row))
	r.canvas.SetColor(color)
}

type circleColumns struct{ radius, color, lineWidth values }

func circleColumnsOf(world *ecs.World, table *ecs.Table) circleColumns {
	field := func(name string) values { return fieldOf(world, table, "circle", name) }
	return circleColumns{radius: field("radius"), color: field("color"), lineWidth: field("lineWidth")}
}

func (r *Renderer) drawCircle(t *tableColumns, row int) {
	if v := t.circle.color.at(row); v.Truthy() {
		if color, ok := r.colorOf(t, v); ok {
			r.setFaded(color, t, row)
		}
	}
	mode := draw.Fill
	if width := t.circle.lineWidth.at(row); width.Kind() == ecs.KindNumber {
		mode = draw.Outline
		r.canvas.SetLineWidth(width.Float())
	}
	r.canvas.Circle(mode, t.x.at(row), t.y.at(row), t.circle.radius.floatOr(row, 0)*t.scale.at(row))
}

// textPadding is how far a background reaches to each side, and the radius of its corners.
const textPadding = 3

var defaultBackground = draw.Color{A: 0.6}

type textColumns struct {
	value, component, fallback values
	scale, ox, oy              values
	color, background          values
	disableScaling             values

	// shown is the component that the last row named, as most rows name the same.
	shownName string
	shown     values
	// shownByScript says that only the script can read it.
	shownByScript bool
}

func textColumnsOf(world *ecs.World, table *ecs.Table) textColumns {
	field := func(name string) values { return fieldOf(world, table, "text", name) }
	return textColumns{
		value: field("value"), component: field("component"), fallback: field("default"),
		scale: field("scale"), ox: field("ox"), oy: field("oy"),
		color: field("color"), background: field("background"),
		disableScaling: field("disableScaling"),
	}
}

func (r *Renderer) drawText(t *tableColumns, row int) {
	text, canvas := &t.text, r.canvas
	if canvas.Err() != nil {
		return // measuring is not charged to the frame, so it must stop with it
	}
	content := r.contentAt(t, row)
	if content == "" {
		return
	}
	scale := text.scale.floatOr(row, 1)
	if text.disableScaling.at(row).Truthy() {
		scale /= r.hooks.Zoom
	} else {
		scale *= t.scale.at(row)
	}
	canvas.Translate(t.x.at(row)+text.ox.floatOr(row, 0), t.y.at(row)+text.oy.floatOr(row, 0))
	canvas.Scale(scale, scale)
	style := draw.TextStyle{Align: draw.Centre, Font: r.Fonts.Regular()}
	if !canvas.Reaches(0, 0, style.Bound(content)+textPadding) {
		return
	}
	width, height := style.Measure(content)
	left, top := -width/2, -height/2
	if background, ok := r.backgroundAt(t, row); ok {
		r.setFaded(background, t, row)
		canvas.RoundRect(draw.Fill, left-textPadding, top, width+2*textPadding, height, textPadding)
	}
	color := draw.White
	if v := text.color.at(row); v.Truthy() {
		if own, ok := r.colorOf(t, v); ok {
			color = own
		}
	}
	r.setFaded(color, t, row)
	canvas.Text(content, 0, top, style)
}

func (r *Renderer) backgroundAt(t *tableColumns, row int) (draw.Color, bool) {
	v := t.text.background.at(row)
	if v.Kind() == ecs.KindBool || v.Kind() == ecs.KindNil {
		return defaultBackground, v.Truthy()
	}
	return r.colorOf(t, v)
}

// contentAt returns the component that the text names, or else its value, or
// else its default, as Lua's tostring writes it.
func (r *Renderer) contentAt(t *tableColumns, row int) string {
	text := &t.text
	var content ecs.Value
	if name := text.component.at(row).Text(); name != "" {
		if name != text.shownName {
			text.show(r.world, t.table, name)
		}
		if text.shownByScript {
			return r.hooks.Text(t.table.Entities()[row])
		}
		content = text.shown.at(row)
	}
	if content.Kind() == ecs.KindNil {
		content = text.value.at(row)
	}
	if content.Kind() == ecs.KindNil {
		content = text.fallback.at(row)
	}
	switch content.Kind() {
	case ecs.KindNil:
		return ""
	case ecs.KindString:
		return content.Text()
	case ecs.KindNumber:
		return number.Format(content.Float())
	case ecs.KindBool:
		return strconv.FormatBool(content.Truthy())
	}
	return r.hooks.Text(t.table.Entities()[row])
}

func (text *textColumns) show(world *ecs.World, table *ecs.Table, name string) {
	component := world.FindComponent(name)
	isRecord := component != nil && component.Field("") == nil
	text.shownName = name
	text.shown = valuesOf(world, table, name)
	text.shownByScript = isRecord || name == "id" // which reads like a component, but is none
}
