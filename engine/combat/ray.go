package combat

import (
	"cmp"
	"math"
	"slices"

	"github.com/umg/umg/engine/combat/internal/spatial"
	"github.com/umg/umg/engine/simmath"
)

// ray is a line or, with a width, a strip whose ends are square.
type ray struct {
	x, y, dx, dy, length float64
	// sideX and sideY lead from its middle to one edge.
	sideX, sideY, half float64
}

// rayContact is where a ray meets a body. The point that meets it started from x, y.
type rayContact struct {
	body    body
	number  int
	t, x, y float64
	// headOn marks a contact with no face of its own: with a corner, or in a seam.
	headOn bool
}

func newRay(x, y, toX, toY, width float64) ray {
	r := ray{x: x, y: y, dx: toX - x, dy: toY - y}
	r.length = simmath.Hypot(r.dx, r.dy)
	if width > 0 && r.length > 0 {
		r.half = width / 2
		r.sideX, r.sideY = float64(-r.dy/r.length*r.half), float64(r.dx/r.length*r.half)
	}
	return r
}

// castRay appends the first contacts, up to a limit and no further than the first solid.
func (c *combat) castRay(hits []RayHit, r *ray, limit int, f *filter) []RayHit {
	if limit == 0 {
		return hits
	}
	slim := r.half < hairline && thin(spatial.Shape{}, r.dx, r.dy)
	probe := spatial.Sweep(spatial.Shape{HalfW: math.Abs(r.sideX), HalfH: math.Abs(r.sideY)}, r.x, r.y, r.dx, r.dy)
	found := c.rayContacts[:0]
	c.search(trails, &probe, f, func(b *body, number int) {
		with := rayContact{number: number, x: r.x, y: r.y}
		met := r.meet(b, &with)
		if !met && slim && b.solid {
			walls := c.surfaceOfRay(f)
			with.t, met = walls.pinch(b, r.x, r.y, r.dx, r.dy)
			with.headOn = true
		}
		if !met || !probe.Admits(with.t, number) || !c.admits(f, b) || c.isShapeless(b) {
			return
		}
		if limit == 1 {
			found = found[:0]
		}
		with.body = *b
		found = append(found, with)
		if b.solid || limit == 1 {
			probe.Tighten(with.t, number)
		}
	})
	c.rayContacts = found
	if len(found) > 1 {
		c.host.Spend(len(found))
		slices.SortFunc(found, func(a, b rayContact) int { return cmp.Or(cmp.Compare(a.t, b.t), a.number-b.number) })
	}
	for i := range min(len(found), limit) {
		hits = append(hits, c.describeHit(r, &found[i], f))
		if found[i].body.solid {
			break
		}
	}
	return hits
}

// isShapeless says whether b is a solid with no hitbox, such as the owner of terrain.
func (c *combat) isShapeless(b *body) bool {
	return b.solid && !b.isTerrain() && !b.table.Has(c.hitbox.component)
}

func (r *ray) meet(b *body, with *rayContact) (met bool) {
	with.t, met = b.shape.Enter(r.x-b.x, r.y-b.y, r.dx, r.dy)
	if r.half == 0 {
		return met
	}
	if !met {
		with.t = math.Inf(1)
	}
	r.meetStrip(b, with)
	if with.t == 0 { // which body is met first is then chance, so none gives its own normal
		with.x, with.y, with.headOn = r.x, r.y, true
	}
	return with.t <= 1
}

// meetStrip looks for an earlier contact than that of the middle line. The first point
// of a convex body in the strip is on its start, on an edge, or is the body's foremost.
func (r *ray) meetStrip(b *body, with *rayContact) {
	try := func(t, offset float64, headOn bool) {
		if t < with.t {
			with.t, with.headOn = t, headOn
			with.x, with.y = r.x+float64(r.sideX*offset), r.y+float64(r.sideY*offset)
		}
	}
	x, y := r.x-b.x, r.y-b.y
	if _, met := b.shape.Enter(x-r.sideX, y-r.sideY, float64(2*r.sideX), float64(2*r.sideY)); met {
		try(0, 0, true)
	}
	for _, edge := range [...]float64{-1, 1} {
		if t, met := b.shape.Enter(x+float64(r.sideX*edge), y+float64(r.sideY*edge), r.dx, r.dy); met {
			try(t, edge, false)
		}
	}
	for _, corner := range [...][2]float64{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
		cornerX, cornerY := float64(corner[0]*b.shape.HalfW)-x, float64(corner[1]*b.shape.HalfH)-y
		offset := spatial.Dot(cornerX, cornerY, r.sideX, r.sideY) / r.half / r.half
		t := (spatial.Dot(cornerX, cornerY, r.dx, r.dy)/r.length - b.shape.Radius) / r.length
		if math.Abs(offset) < 1 && t >= 0 && t < with.t-skin/r.length {
			try(t, offset, b.shape.Radius == 0)
		}
	}
}

func (c *combat) surfaceOfRay(f *filter) surface {
	return surface{c: c, layers: c.layers(f), filter: *f}
}

func (c *combat) describeHit(r *ray, with *rayContact, f *filter) RayHit {
	b := &with.body
	hit := RayHit{Entity: b.entity, X: r.x + float64(r.dx*with.t), Y: r.y + float64(r.dy*with.t), Distance: r.length * with.t}
	if with.headOn {
		hit.NX, hit.NY = against(r.dx, r.dy)
	} else {
		hit.NX, hit.NY = b.shape.Normal(with.x-b.x, with.y-b.y, r.dx, r.dy, with.t)
	}
	x, y := with.x+float64(r.dx*with.t)-b.x, with.y+float64(r.dy*with.t)-b.y
	if b.solid && (atStart(r.dx, r.dy, with.t) || !with.headOn && atCorner(b.shape, x, y)) {
		walls := c.surfaceOfRay(f)
		hit.NX, hit.NY = walls.normal(b, with.x, with.y, r.dx, r.dy, with.t, hit.NX, hit.NY)
	}
	return hit
}

// firstHit is castRay for the nearest contact alone.
func (c *combat) firstHit(r *ray, f *filter) (hit RayHit, met bool) {
	var room [1]RayHit
	met = len(c.castRay(room[:0], r, 1, f)) > 0
	return room[0], met
}

func (c *combat) isClear(x, y, toX, toY float64) bool {
	f := filter{spared: noSide(), solids: true, newcomers: true}
	r := newRay(x, y, toX, toY, 0)
	_, met := c.firstHit(&r, &f)
	return !met
}
