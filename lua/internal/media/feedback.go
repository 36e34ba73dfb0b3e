package media

import (
	"cmp"
	"slices"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/game/stage"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/save"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

const usualRumbleSeconds, maxRumbleSeconds = 0.2, 5

var rumbleFunc = bind.Func{
	Name: "umg.input.rumble", Params: "strength: number, seconds: number?, weak: number?", Writes: true, Go: rumble,
	Doc: "Shakes the gamepad, from 0 to 1, for 0.2 seconds or as many as are given, up to 5. `weak` gives the small, fast motor a strength of its own. " +
		"It replaces any rumble that is under way, and does nothing where there is no motor or the player has switched rumble off.",
}

var comfortFuncs = []bind.Func{
	{Name: "umg.graphics.setCursor", Params: "cursor: string|boolean?, hotX: number?, hotY: number?", Go: setCursor,
		Doc: "Changes the pointer to a shape (`\"arrow\"`, `\"ibeam\"`, `\"crosshair\"`, `\"hand\"`, `\"sizewe\"`, `\"sizens\"`, `\"sizenesw\"`, `\"sizenwse\"`, " +
			"`\"sizeall\"` or `\"no\"`) or to an image. `false` or `\"none\"` hides it, and nil restores it. `hotX, hotY` is the pixel of an image that points, " +
			"by default its centre; giving them chooses an image that has a shape's name."},
	{Name: "umg.graphics.isCalm", Returns: "boolean",
		Doc: "Says whether the player has asked for less shake and flashing. Outside a frame it is false, since a tick must not depend on it.",
		Go:  func(c bind.Call) int { return c.Return(vm.Bool(c.Stage.Canvas != nil && c.Stage.Canvas.Calm)) }},
}

func rumble(c bind.Call) int {
	strong := c.Number(1)
	seconds, weak := bind.NumberOr(c.Arg(2), usualRumbleSeconds), bind.NumberOr(c.Arg(3), strong)
	if !(min(strong, weak, seconds) >= 0) { // NaN too
		c.Fail("give a strength from 0 to 1 and seconds from 0, as in rumble(0.5, 0.2)")
	}
	c.Stage.StartRumble(stage.Rumble{Strong: min(strong, 1), Weak: min(weak, 1), Seconds: min(seconds, maxRumbleSeconds)})
	return 0
}

func setCursor(c bind.Call) int {
	switch {
	case c.Arg(1).IsNil():
		c.Stage.SetCursor(save.Cursor{})
	case c.Arg(1).Equals(vm.False):
		c.Stage.SetCursor(save.Cursor{Shape: "none"})
	case c.Arg(2).IsNil() && slices.Contains(input.CursorShapes, c.String(1)):
		c.Stage.SetCursor(save.Cursor{Shape: c.String(1)})
	default:
		c.Stage.SetCursor(imageCursor(c))
	}
	return 0
}

func imageCursor(c bind.Call) save.Cursor {
	name := c.String(1)
	image, err := c.Stage.Assets.Image(name)
	if err != nil {
		c.Fail("%s", cmp.Or(noSuchShape(name), err.Error()))
	}
	width, height := image.Size()
	return save.Cursor{Image: name, X: bind.NumberOr(c.Arg(2), float64(width/2)), Y: bind.NumberOr(c.Arg(3), float64(height/2))}
}

// noSuchShape is the error for a name that looks like a slip for a shape's, or "".
func noSuchShape(name string) string {
	if try := hint.Try(name, input.CursorShapes); try != "" && !slices.Contains(input.CursorShapes, name) {
		return "there is no cursor or image of that name" + try
	}
	return ""
}
