package media

import (
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/lua/internal/bind"
)

var scissorFuncs = []bind.Func{
	{Name: "umg.graphics.setScissor", Params: "x: number?, y: number?, width: number?, height: number?", Go: drawing(setScissor),
		Doc: "Confines drawing to a rectangle of the view, whatever the transform. With no arguments, it lifts that."},
	{Name: "umg.graphics.intersectScissor", Params: "x: number, y: number, width: number, height: number",
		Go:  drawing(func(c bind.Call, canvas *draw.Canvas) { canvas.IntersectScissor(scissorArgs(c)) }),
		Doc: "Confines drawing to the part of the scissor that is also in this rectangle of the view."},
	{Name: "umg.graphics.getScissor", Returns: "number?, number?, number?, number?", Go: getScissor,
		Doc: "Returns the scissor's x, y, width and height, or nothing if there is none."},
	{Name: "umg.graphics.transformPoint", Params: "x: number, y: number", Returns: "number, number", Go: transformPoint,
		Doc: "Returns the point of the view at which the transform puts a point."},
}

func setScissor(c bind.Call, canvas *draw.Canvas) {
	if c.Arg(1).IsNil() {
		canvas.ClearScissor()
	} else {
		canvas.SetScissor(scissorArgs(c))
	}
}

func scissorArgs(c bind.Call) (x, y, width, height float64) {
	if c.Arg(2).IsNil() || c.Arg(3).IsNil() || c.Arg(4).IsNil() {
		c.Fail("give x, y, width and height, or nothing to lift the scissor")
	}
	if c.Number(3) < 0 || c.Number(4) < 0 {
		c.Fail("width and height cannot be negative; x, y is the top left corner")
	}
	return c.Number(1), c.Number(2), c.Number(3), c.Number(4)
}

func getScissor(c bind.Call) int {
	if c.Stage.Canvas == nil {
		return 0
	}
	x, y, width, height, confined := c.Stage.Canvas.Scissor()
	if !confined {
		return 0
	}
	return c.ReturnNumbers(x, y, width, height)
}

func transformPoint(c bind.Call) int {
	if c.Stage.Canvas == nil {
		return c.ReturnNumbers(c.Number(1), c.Number(2))
	}
	return c.ReturnNumbers(c.Stage.Canvas.ToView(c.Number(1), c.Number(2)))
}
