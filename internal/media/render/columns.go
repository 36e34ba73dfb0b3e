package render

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/content/asset"
	"github.com/umg/umg/internal/media/draw"
)

var errNested = errors.New("a group is already being drawn; draw the other one before or after it")

// values is one component of a table, whether the entities own it or share it.
type values struct {
	column *ecs.Column
	shared ecs.Value
}

func valuesOf(world *ecs.World, table *ecs.Table, name string) values {
	component := world.FindComponent(name)
	if component == nil || component.Field("") == nil {
		return values{}
	}
	if column := table.Column(component.Field("")); column != nil {
		return values{column: column}
	}
	if !table.Has(component) {
		return values{}
	}
	return values{shared: table.Type().Get(component)}
}

// fieldOf is valuesOf for a field of a record, which is never shared.
func fieldOf(world *ecs.World, table *ecs.Table, record, name string) values {
	component := world.FindComponent(record)
	if component == nil || component.Field(name) == nil {
		return values{}
	}
	return values{column: table.Column(component.Field(name))}
}

// floatOr gives fallback for a value that is not a number.
func (v *values) floatOr(row int, fallback float64) float64 {
	if value := v.at(row); value.Kind() == ecs.KindNumber {
		return value.Float()
	}
	return fallback
}

func (v *values) at(row int) ecs.Value {
	if v.column != nil {
		return v.column.Get(row)
	}
	return v.shared
}

func (v *values) varies() bool {
	if v.column == nil {
		return false
	}
	_, constant := v.column.Constant()
	return !constant
}

// numbers is a component that should hold numbers.
type numbers struct {
	floats   []float64 // nil if every row has the constant
	constant float64
}

// numbersOf gives fallback for a component that is absent or holds something else.
func numbersOf(world *ecs.World, table *ecs.Table, name string, fallback float64) (numbers, bool) {
	v := valuesOf(world, table, name)
	first := v.at(0)
	switch {
	case v.varies() && v.column.Kind() == ecs.KindNumber:
		return numbers{floats: v.column.View().Slice(0, table.Len(), nil)}, true
	case first.Kind() == ecs.KindNumber:
		return numbers{constant: first.Float()}, true
	}
	return numbers{constant: fallback}, !first.Truthy()
}

func (n *numbers) at(row int) float64 {
	if uint(row) < uint(len(n.floats)) {
		return n.floats[row]
	}
	return n.constant
}

func (n *numbers) varies() bool { return n.floats != nil }

// endOfRun returns the first row after first that holds another number.
func (n *numbers) endOfRun(first, rows int) int {
	for end := first + 1; end < len(n.floats); end++ {
		if n.floats[end] != n.floats[first] {
			return end
		}
	}
	return rows
}

// tableColumns is where a table keeps what is needed to draw it.
type tableColumns struct {
	table                          *ecs.Table
	x, y, rot, depth               numbers
	scale, scaleX, scaleY, opacity numbers
	image, color, additive, hidden values
	styleVaries                    bool

	styled styleColumns
	circle circleColumns
	text   textColumns
	// Either overlays is all that is drawn over an image, or the table is scripted.
	overlays []Overlay
	scripted bool
}

// style is all that an entity looks like, apart from its pose.
type style struct {
	image            *stamp
	scaleX, scaleY   float64
	color            draw.Color
	additive, hidden bool
}

func (r *Renderer) columnsOf(table *ecs.Table) tableColumns {
	t := tableColumns{table: table}
	number := func(name string, fallback float64) numbers {
		n, ok := numbersOf(r.world, table, name, fallback)
		if !ok {
			r.report(table, fmt.Errorf("%s must be a number", name))
		}
		return n
	}
	value := func(name string) values { return valuesOf(r.world, table, name) }
	t.x = number("x", 0)
	t.y = number("y", 0)
	t.rot = number("rot", 0)
	t.depth = number("drawDepth", 0)
	t.scale = number("scale", 1)
	t.scaleX = number("scaleX", 1)
	t.scaleY = number("scaleY", 1)
	t.opacity = number("opacity", 1)
	t.image = value("image")
	t.color = value("color")
	t.additive = value("additive")
	t.hidden = value("hidden")
	t.styleVaries = t.scale.varies() || t.scaleX.varies() || t.scaleY.varies() || t.opacity.varies() ||
		t.image.varies() || t.color.varies() || t.additive.varies() || t.hidden.varies()
	t.circle = circleColumnsOf(r.world, table)
	t.text = textColumnsOf(r.world, table)
	return t
}

func (r *Renderer) report(table *ecs.Table, err error) {
	if !r.reported {
		r.reported = true
		r.hooks.Report(table.Type(), err)
	}
}

func (r *Renderer) styleAt(t *tableColumns, row int) style {
	scale := t.scale.at(row)
	st := style{
		image: r.imageAt(t, row), scaleX: scale * t.scaleX.at(row), scaleY: scale * t.scaleY.at(row),
		color: draw.White, additive: t.additive.at(row).Truthy(), hidden: t.hidden.at(row).Truthy(),
	}
	if v := t.color.at(row); v.Truthy() {
		if color, ok := r.colorOf(t, v); ok {
			st.color = color
		}
	}
	st.color.A *= float32(t.opacity.at(row))
	return st
}

// colorOf reads a colour, or reports that it is none. A string is parsed once for
// a run of rows; a table is read each time, as a handler may change it.
func (r *Renderer) colorOf(t *tableColumns, v ecs.Value) (draw.Color, bool) {
	isName := v.Kind() == ecs.KindString
	if isName && r.lastColorName != "" && v.Text() == r.lastColorName {
		return r.lastColor, true
	}
	color, err := r.hooks.Color(v)
	if err != nil {
		r.report(t.table, err)
		return color, false
	}
	if isName {
		r.lastColorName, r.lastColor = v.Text(), color
	}
	return color, true
}

// imageAt returns nil for an entity with no image.
func (r *Renderer) imageAt(t *tableColumns, row int) *stamp {
	column := t.image.column
	if column == nil || column.Kind() != ecs.KindString || math.IsNaN(column.Float(row)) {
		return r.imageNamed(t.table, t.image.at(row))
	}
	at := int(column.Float(row))
	if at >= len(r.interned) {
		r.interned = slices.Grow(r.interned, at+1-len(r.interned))[:at+1]
	}
	if r.interned[at] == nil {
		r.interned[at] = r.imageNamed(t.table, column.Get(row))
	}
	return r.interned[at]
}

// imageNamed gives a placeholder for an image that is missing, so that the gap is seen.
func (r *Renderer) imageNamed(table *ecs.Table, name ecs.Value) *stamp {
	if !name.Truthy() {
		return nil
	}
	picture := r.images[name.Text()]
	if picture == nil {
		picture = r.placeholder
		img, err := r.assets.Image(name.Text())
		if _, missing := errors.AsType[*asset.Missing](err); err == nil {
			picture = wholePicture(img)
		} else if !missing {
			r.report(table, err)
		}
		r.images[name.Text()] = picture
	}
	return r.stampOf(picture)
}
