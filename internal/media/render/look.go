package render

import (
	"cmp"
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

// look is where a table keeps what is needed to draw it.
type look struct {
	table                          *ecs.Table
	x, y, rot, depth               numbers
	scale, scaleX, scaleY, opacity numbers
	image, color, additive, hidden values
	styleVaries, wanted            bool
}

// style is all that an entity looks like, apart from its pose.
type style struct {
	sprite           *draw.Sprite
	scaleX, scaleY   float64
	color            draw.Color
	additive, hidden bool
}

func (r *Renderer) lookOf(table *ecs.Table) look {
	l := look{table: table, wanted: r.hooks.Wants != nil && r.hooks.Wants(table.Entities()[0])}
	number := func(name string, fallback float64) numbers {
		n, ok := numbersOf(r.world, table, name, fallback)
		if !ok {
			r.report(table, fmt.Errorf("%s must be a number", name))
		}
		return n
	}
	value := func(name string) values { return valuesOf(r.world, table, name) }
	l.x = number("x", 0)
	l.y = number("y", 0)
	l.rot = number("rot", 0)
	l.depth = number("drawDepth", 0)
	l.scale = number("scale", 1)
	l.scaleX = number("scaleX", 1)
	l.scaleY = number("scaleY", 1)
	l.opacity = number("opacity", 1)
	l.image = value("image")
	l.color = value("color")
	l.additive = value("additive")
	l.hidden = value("hidden")
	l.styleVaries = l.scale.varies() || l.scaleX.varies() || l.scaleY.varies() || l.opacity.varies() ||
		l.image.varies() || l.color.varies() || l.additive.varies() || l.hidden.varies()
	return l
}

func (r *Renderer) report(table *ecs.Table, err error) {
	if !r.reported {
		r.reported = true
		r.hooks.Report(table.Type(), err)
	}
}

func (r *Renderer) styleAt(l *look, row int) style {
	scale := l.scale.at(row)
	st := style{
		sprite: r.spriteAt(l, row), scaleX: scale * l.scaleX.at(row), scaleY: scale * l.scaleY.at(row),
		color: draw.White, additive: l.additive.at(row).Truthy(), hidden: l.hidden.at(row).Truthy(),
	}
	if v := l.color.at(row); v.Truthy() {
		if color, err := r.hooks.Color(v); err != nil {
			r.report(l.table, err)
		} else {
			st.color = color
		}
	}
	st.color.A *= float32(l.opacity.at(row))
	return st
}

// spriteAt returns nil for an entity with no image.
func (r *Renderer) spriteAt(l *look, row int) *draw.Sprite {
	column := l.image.column
	if column == nil || column.Kind() != ecs.KindString || math.IsNaN(column.Float(row)) {
		return r.spriteFor(l.table, l.image.at(row))
	}
	at := int(column.Float(row))
	if at >= len(r.interned) {
		r.interned = slices.Grow(r.interned, at+1-len(r.interned))[:at+1]
	}
	if r.interned[at] == nil {
		r.interned[at] = r.spriteFor(l.table, column.Get(row))
	}
	return r.interned[at]
}

// spriteFor gives a placeholder for an image that is missing, so that the gap is seen.
func (r *Renderer) spriteFor(table *ecs.Table, name ecs.Value) *draw.Sprite {
	if !name.Truthy() {
		return nil
	}
	if sprite := r.sprites[name.Text()]; sprite != nil {
		return sprite
	}
	img, known := r.images[name.Text()]
	if !known {
		var err error
		img, err = r.assets.Image(name.Text())
		if _, missing := errors.AsType[*asset.Missing](err); err != nil && !missing {
			r.report(table, err)
		}
		r.images[name.Text()] = img
	}
	sprite := r.canvas.Sprite(cmp.Or(img, asset.Placeholder))
	r.sprites[name.Text()] = &sprite
	return &sprite
}
