package tiles

import (
	"fmt"
	"math"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/tiles/internal/nav"
)

type pathOptions struct {
	Radius float64 `lua:"radius,optional" doc:"How far the path keeps from solids: half of the body's width. The default is 0."`
}

type waypoint struct{ X, Y float64 }

func (t *tiles) exposePaths() {
	t.finder.Spend = t.host.Spend
	t.host.Func(native.Func{Name: "path", Params: []string{"fromX", "fromY", "toX", "toY", "options?"}, Go: t.path,
		Doc: "Returns a list of points that ends at the goal, each in a clear straight line from the one before, or nil if there " +
			"is no way. It goes round solid tiles, and solid bodies that have no velocity."})
}

func (t *tiles) path(fromX, fromY, toX, toY float64, o pathOptions) (*[]waypoint, error) {
	for _, x := range [...]float64{fromX, fromY, toX, toY} {
		if math.Abs(x) > farthest {
			return nil, fmt.Errorf("a path's ends must be within %g of 0, 0, and %.14g is not", float64(farthest), x)
		}
	}
	if o.Radius < 0 || o.Radius > farthest {
		return nil, fmt.Errorf("radius must be from 0 to %g, not %.14g", float64(farthest), o.Radius)
	}
	t.resurvey()
	if !t.survey.extent.any {
		return &[]waypoint{{toX, toY}}, nil
	}
	l := t.lattice(t.survey.extent.frame(o.Radius))
	points := t.finder.Path(l, nav.Point{X: fromX, Y: fromY}, nav.Point{X: toX, Y: toY})
	if points == nil {
		return nil, nil
	}
	way := make([]waypoint, len(points))
	for i, p := range points {
		way[i] = waypoint(p)
	}
	return &way, nil
}
