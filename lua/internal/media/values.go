package media

import (
	"errors"
	"fmt"
	"math"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/content/asset"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/world"
)

// isWrong words an error to follow the name of a component.
func isWrong(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("is wrong: %w", err)
}

// imageCheck refuses a misspelt or broken image. A name that is like no other
// only gets a warning and a placeholder, so that a game can run before its art exists.
func imageCheck(rt *bind.Runtime) func(ecs.Value) error {
	allowed := map[string]bool{}
	return func(name ecs.Value) error {
		if allowed[name.Text()] {
			return nil
		}
		_, err := rt.Stage.Assets.Image(name.Text())
		if missing, ok := errors.AsType[*asset.Missing](err); ok && missing.Nearest == "" {
			rt.Log.Warn(&sim.Problem{Origin: rt.Here(), Message: err.Error()})
			allowed[missing.Name] = true
			return nil
		}
		if err == nil {
			allowed[name.Text()] = true
		}
		return isWrong(err)
	}
}

func imageArg(c bind.Call, i int) *asset.Image {
	img, err := c.Stage.Assets.Image(c.String(i))
	c.Check(err)
	return img
}

// colorArg reads the arguments as three or four numbers, or as one colour and an optional alpha.
func colorArg(c bind.Call) draw.Color {
	if c.Arg(1).Type() != vm.KindNumber {
		color, err := toColor(c.Runtime, c.Arg(1))
		c.Check(err)
		color.A *= float32(bind.NumberOr(c.Arg(2), 1))
		return color
	}
	if c.Arg(2).IsNil() || c.Arg(3).IsNil() {
		c.Fail("give red, green and blue, each from 0 to 1")
	}
	return c.NoticeBytes(draw.Color{R: float32(c.Number(1)), G: float32(c.Number(2)), B: float32(c.Number(3)), A: float32(bind.NumberOr(c.Arg(4), 1))}, c.Here)
}

func returnColor(c bind.Call, color draw.Color) int {
	return c.ReturnNumbers(float64(color.R), float64(color.G), float64(color.B), float64(color.A))
}

// colorOf reads a component that holds a colour, however it was declared.
func colorOf(rt *world.Binding, v ecs.Value) (draw.Color, error) {
	if v.Kind() == ecs.KindString {
		return draw.ParseColor(v.Text())
	}
	return readColor(rt.FromValue(nil, v))
}

// tintOf is colorOf for an entity that is being drawn, whose colour no running line gave.
func tintOf(rt *world.Binding, v ecs.Value) (draw.Color, error) {
	color, err := colorOf(rt, v)
	return rt.NoticeBytes(color, func() ecs.Origin { return ecs.Origin{} }), err
}

// toColor reads a colour that the running line gave.
func toColor(rt *bind.Runtime, v vm.Value) (draw.Color, error) {
	color, err := readColor(v)
	return rt.NoticeBytes(color, rt.Here), err
}

func readColor(v vm.Value) (draw.Color, error) {
	if text, ok := v.AsString(); ok {
		return draw.ParseColor(text)
	}
	table := v.Table()
	proxy := v.Proxy()
	parts := [4]float32{3: 1}
	for i := range parts {
		part := vm.Nil
		if table != nil {
			part = table.GetInt(i + 1)
		} else if proxy != nil && proxy.Len() > i {
			part = proxy.Get(vm.Int(i + 1))
		}
		if x := bind.NumberOr(part, math.NaN()); !math.IsNaN(x) {
			parts[i] = float32(x)
		} else if i < 3 || !part.IsNil() {
			return draw.Color{}, fmt.Errorf(`%s is not a colour unless it lists three or four numbers; write one as "#ff8800" or { 1, 0.5, 0 }`, bind.Describe(v))
		}
	}
	return draw.Color{R: parts[0], G: parts[1], B: parts[2], A: parts[3]}, nil
}
