package tiles

import (
	"image"
	"io"
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/umg/umg/engine/combat"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/game/stage"
)

// cave is a random map in a game with no Lua, beside a plain model of its cells.
type cave struct {
	*tiles
	sim    *sim.Sim
	random *rand.Rand
	entity ecs.Entity
	area   image.Rectangle
	side   float64
	cells  map[image.Point]int
}

func drawCave(t *rapid.T) *cave {
	c := &cave{sim: sim.New(1, sim.DefaultMaxEntities, io.Discard), cells: map[image.Point]int{}}
	c.random = rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	stage.New(c.sim)
	native.Must(c.sim.Install(combat.Module))
	native.Must(c.sim.Install(native.Module{Name: moduleName, Install: func(host native.Host) (err error) {
		c.tiles, err = install(host)
		return err
	}}))
	c.area = image.Rect(0, 0, 8+c.random.IntN(40), 8+c.random.IntN(40))
	c.side = []float64{16, 1, 0.7, 50}[c.random.IntN(4)]
	c.entity = native.Must(c.newMap(mapOptions{Columns: c.area.Dx(), Rows: c.area.Dy(), Size: c.side, X: -3 * c.side, Y: 11, Solid: []int{1, 300}}))
	c.scribble(c.area.Dx() * c.area.Dy() / 14)
	return c
}

func (c *cave) scribble(strokes int) {
	for range strokes {
		at, tile := c.anyCell().Sub(image.Pt(1, 1)), []int{0, 1, 1, 2, 300}[c.random.IntN(5)]
		w, h := 1+c.random.IntN(12), 1
		if c.random.IntN(2) == 0 {
			w, h = h, w
		}
		native.Must(0, c.fill(c.entity, int32(at.X), int32(at.Y), int32(w), int32(h), tile, ""))
		for i := range w * h {
			if p := at.Add(image.Pt(i%w, i/w)); p.In(c.area) {
				c.cells[p] = tile
			}
		}
	}
}

func (c *cave) anyCell() image.Point {
	return image.Pt(c.random.IntN(c.area.Dx()), c.random.IntN(c.area.Dy()))
}

func (c *cave) isWall(p image.Point) bool { return c.cells[p] == 1 || c.cells[p] == 300 }

func (c *cave) centre(p image.Point) (x, y float64) {
	return (float64(p.X) - 2.5) * c.side, 11 + (float64(p.Y)+0.5)*c.side
}

// shortest returns the length, in cells, of the shortest way by straight and diagonal moves, or infinity.
func (c *cave) shortest(from, to image.Point) float64 {
	free := func(p image.Point) bool { return p.In(c.area) && !c.isWall(p) }
	lengths := map[image.Point]float64{from: 0}
	for queue := []image.Point{from}; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		for i := range 9 {
			q := p.Add(image.Pt(i%3-1, i/3-1))
			length := lengths[p] + math.Sqrt(math.Abs(float64(q.X-p.X))+math.Abs(float64(q.Y-p.Y)))
			if known, seen := lengths[q]; free(q) && free(image.Pt(p.X, q.Y)) && free(image.Pt(q.X, p.Y)) && (!seen || length < known-1e-9) {
				lengths[q] = length
				queue = append(queue, q)
			}
		}
	}
	if length, seen := lengths[to]; seen {
		return length
	}
	return math.Inf(1)
}

func (c *cave) step() {
	c.sim.Flush()
	c.sim.Ticks++
	c.sim.Events.Tick.Call(native.Delta{Dt: sim.Step})
}

func TestCellsAndSolidsFollowEdits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawCave(t)
		for range 100 {
			c.scribble(1)
			p := c.anyCell()
			x, y := c.centre(p)
			tile := native.Must(c.get(c.entity, p.X, p.Y, ""))
			if int(tile) != c.cells[p] || c.isSolid(x, y) != c.isWall(p) || c.space.CanSee(x, y, x+c.side/4, y) == c.isWall(p) {
				t.Fatalf("%v has tile %d, not %d, or is solid when it should not be", p, tile, c.cells[p])
			}
		}
	})
}

func TestPathsAreClearAndNoLongerThanOnTheGrid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawCave(t)
		radius := []float64{0, 0.2, 0.5}[c.random.IntN(3)] * c.side
		for range 6 {
			c.scribble(2)
			from, to := c.anyCell(), c.anyCell()
			if c.isWall(from) || c.isWall(to) {
				continue
			}
			x, y := c.centre(from)
			toX, toY := c.centre(to)
			way, best := native.Must(c.path(x, y, toX, toY, pathOptions{radius})), c.shortest(from, to)*c.side
			if (way == nil) != math.IsInf(best, 1) {
				t.Fatalf("from %v to %v the path is %v, and the shortest is %v long", from, to, way, best)
			}
			if way == nil {
				continue
			}
			length := 0.0
			for _, p := range *way {
				if hit, met := c.space.Raycast(x, y, p.X, p.Y, combat.Filter{Width: 1.99 * radius}); met {
					t.Fatalf("%v meets a wall at %+v", *way, hit)
				}
				length += math.Sqrt((p.X-x)*(p.X-x) + (p.Y-y)*(p.Y-y))
				x, y = p.X, p.Y
			}
			if x != toX || y != toY || length > best*1.03+c.side/2 {
				t.Fatalf("from %v to %v, %v is %v long, and the shortest on the grid %v", from, to, *way, length, best)
			}
		}
	})
}

func (c *cave) spawnChaser(from, to image.Point, hitbox ecs.Value) (body, target ecs.Entity) {
	at := func(p image.Point, more ...ecs.Assignment) ecs.Entity {
		x, y := c.centre(p)
		more = append(more, ecs.Assignment{Component: c.x, Value: ecs.Number(x)}, ecs.Assignment{Component: c.y, Value: ecs.Number(y)})
		return native.Must(c.world.Spawn(nil, more...))
	}
	target = at(to)
	chase := ecs.Record(target.Value(), ecs.Number(c.side*native.TickRate/4))
	return at(from, ecs.Assignment{Component: c.hitbox.component, Value: hitbox},
		ecs.Assignment{Component: c.world.FindComponent("chase"), Value: chase}), target
}

func TestAChaserArrivesAboutAsSoonAsItCould(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawCave(t)
		from, to := c.anyCell(), c.anyCell()
		best := c.shortest(from, to)
		if c.isWall(from) || math.IsInf(best, 1) {
			return
		}
		width := ecs.Number([]float64{0.1, 0.6, 1}[c.random.IntN(3)] * c.side)
		hitbox := ecs.Record(width, width)
		if c.random.IntN(2) == 0 {
			hitbox = ecs.Record(width, width, ecs.Number(width.Float()/2))
		}
		body, target := c.spawnChaser(from, to, hitbox)
		for range int(best*4*1.5) + 8 {
			c.step()
		}
		got, _ := c.whereIs(body)
		want, _ := c.whereIs(target)
		if math.Abs(got.X-want.X)+math.Abs(got.Y-want.Y) > 1e-3 {
			t.Fatalf("a body %v wide from %v is at %v, not %v", width.Float(), from, got, want)
		}
	})
}

func TestDamagedFlowFieldsAreRefusedOrHarmless(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawCave(t)
		c.spawnChaser(c.anyCell(), c.anyCell(), ecs.Record(ecs.Number(0.5), ecs.Number(0.5)))
		c.step()
		saved := c.chasing.save()
		if err := c.chasing.load(fieldsVersion, saved); err != nil || string(c.chasing.save()) != string(saved) {
			t.Fatalf("a sound field came back changed, or with %v", err)
		}
		saved[c.random.IntN(min(len(saved), 400))] = byte(c.random.Uint32())
		if c.chasing.load(fieldsVersion, saved) == nil {
			c.step()
		}
		if errs := c.sim.Log.Errors; len(errs) > 0 {
			t.Fatal(errs[0])
		}
	})
}
