package render_test

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/content/asset"
	_ "github.com/umg/umg/internal/dev/seeded"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/render"
)

// fixture has no assets, so each image is the placeholder.
type fixture struct {
	*render.Renderer
	world ecs.Store
	all   *ecs.Group
	hooks render.Hooks
}

var canvas = draw.NewCanvas()

func newFixture() *fixture {
	world := ecs.NewStore(1000)
	return &fixture{Renderer: render.New(world.Public(), asset.NewLibrary()), world: world, all: native.Must(world.Group())}
}

type fields map[string]float64

func (f *fixture) set(e ecs.Entity, values fields) ecs.Entity {
	for name, x := range values {
		_ = native.Must(f.world.Component(name)).Set(e, ecs.Number(x))
	}
	_ = f.world.Flush()
	return e
}

func (f *fixture) spawn(values fields) ecs.Entity {
	image := ecs.Assignment{Component: native.Must(f.world.Component("image")), Value: ecs.String("thing")}
	return f.set(native.Must(f.world.Spawn(nil, image)), values)
}

// xs draws a frame, and returns how far across each thing landed.
func (f *fixture) xs(between, now float64) (xs []float64) {
	canvas.Record()
	canvas.Begin(1000, 1000, 1)
	f.Begin(canvas, between, now)
	_ = f.Draw(f.all, f.hooks)
	for _, drawn := range canvas.Drawn() {
		xs = append(xs, drawn.ViewX)
	}
	return xs
}

func TestOrderIsThatOfAStableSort(t *testing.T) {
	depths := rapid.OneOf(rapid.SampledFrom([]float64{0, math.Copysign(0, -1), 5, -5, math.Inf(1), math.Inf(-1)}), rapid.Float64Range(-9, 9))
	rapid.Check(t, func(t *rapid.T) {
		f, x, depthOf := newFixture(), map[ecs.Entity]float64{}, map[float64]float64{}
		for i := range rapid.IntRange(0, 30).Draw(t, "entities") {
			values := fields{"x": float64(i), rapid.SampledFrom([]string{"a", "b"}).Draw(t, "archetype"): 1}
			if rapid.Bool().Draw(t, "has depth") {
				values["drawDepth"] = depths.Draw(t, "depth")
			}
			x[f.spawn(values)], depthOf[float64(i)] = float64(i), values["drawDepth"]
		}
		var want []float64
		for i := range f.all.Len() {
			want = append(want, x[f.all.At(i)])
		}
		slices.SortStableFunc(want, func(a, b float64) int { return cmp.Compare(depthOf[a], depthOf[b]) })
		if got := f.xs(1, 0); !slices.Equal(got, want) {
			t.Fatalf("drew %v, want %v", got, want)
		}
	})
}

func TestOnlySteadyMotionIsSmoothed(t *testing.T) {
	f := newFixture()
	walker, jumper, doomed := f.spawn(fields{"x": 0, "drawDepth": 1}), f.spawn(fields{"x": 0, "drawDepth": 2}), f.spawn(fields{"x": 0})
	f.xs(1, 0)
	f.Remember()
	f.set(walker, fields{"x": 40, "changesArchetype": 1})
	f.world.Delete(doomed)
	f.set(jumper, fields{"x": 800})
	if heir := f.spawn(fields{"x": 20, "drawDepth": 3}); heir.Slot() != doomed.Slot() {
		t.Fatal("the slot was not reused")
	}
	if got, want := f.xs(0.25, 0), []float64{10, 800, 20}; !slices.Equal(got, want) {
		t.Errorf("drew at %v, want %v", got, want)
	}
}

func TestTurnsTakeTheShortWay(t *testing.T) {
	f := newFixture()
	e := f.spawn(fields{"x": 50, "y": 50, "rot": math.Pi - 0.5})
	f.xs(1, 0)
	f.Remember()
	f.set(e, fields{"rot": 0.5 - math.Pi})
	f.xs(0.5, 0)
	if corner := slices.Collect(canvas.Batches())[0].Vertices[0]; math.Hypot(float64(corner.X-58), float64(corner.Y-58)) > 0.01 {
		t.Errorf("the top left corner is at %v, %v, want 58, 58", corner.X, corner.Y)
	}
}

func TestTheHookDrawsWhereTheEntityIsShown(t *testing.T) {
	f := newFixture()
	e := f.spawn(fields{"x": 0, "opacity": 0.5})
	f.spawn(fields{"x": 500, "drawDepth": 1})
	f.spawn(fields{"x": -500})
	f.spawn(fields{"x": 600, "hidden": 1})
	f.hooks.Plan = func(other ecs.Entity) ([]render.Overlay, bool) { return nil, other == e }
	f.hooks.Draw = func(ecs.Entity) {
		canvas.Circle(draw.Fill, 40, 0, 1)
		canvas.Translate(99, 99)
	}
	f.xs(1, 0)
	f.Remember()
	f.set(e, fields{"x": 40})
	if got, want := f.xs(0.5, 0), []float64{20, 20, 500}; !slices.Equal(got, want) || canvas.Drawn()[1].Color.A != 0.5 {
		t.Errorf("drew %+v, want things at %v", canvas.Drawn(), want)
	}
}

func TestAWrongComponentIsReportedAndIgnored(t *testing.T) {
	f := newFixture()
	e := f.spawn(nil)
	_ = native.Must(f.world.Component("scale")).Set(e, ecs.String("big"))
	f.set(e, nil)
	var err error
	f.hooks.Report = func(_ *ecs.Type, reported error) { err = reported }
	if drawn := f.xs(1, 0); len(drawn) != 1 || err == nil || !strings.Contains(err.Error(), "scale must be a number") {
		t.Errorf("drew %v: %v", drawn, err)
	}
}

var still = render.Effect{Count: 2, Rate: 10, Lifetime: 1, Size: 4, EndSize: 4, Image: draw.Dot, Color: draw.White}

func TestBurstsTakeTheirPlaceAndEnd(t *testing.T) {
	f := newFixture()
	f.spawn(fields{"x": 1, "drawDepth": -1})
	f.spawn(fields{"x": 3, "drawDepth": 1})
	f.Particles.Burst(still, 2, 0, 0)
	if during, after := f.xs(1, 0.5), f.xs(1, 1); !slices.Equal(during, []float64{1, 2, 2, 3}) || len(after) != 2 {
		t.Errorf("drew %v and then %v", during, after)
	}
}

func TestAStreamLeavesATrailThatOutlivesIt(t *testing.T) {
	f, x := newFixture(), 0.0
	e := f.spawn(fields{"x": -500})
	f.xs(1, 0)
	f.hooks = render.Hooks{Plan: func(ecs.Entity) ([]render.Overlay, bool) { return nil, true }, Draw: func(ecs.Entity) { f.Particles.Stream(1, still, x, 0) }}
	f.xs(1, 0)
	x = 100
	want := []float64{25, 50, 75, 100}
	if got := f.xs(1, 0.4); !slices.Equal(got, want) {
		t.Errorf("drew %v, want %v", got, want)
	}
	f.world.Delete(e)
	f.set(e, nil)
	for _, now := range []float64{0.45, 0.5} {
		if got := f.xs(1, now); !slices.Equal(got, want) {
			t.Errorf("at %v, with the source gone, drew %v, want %v", now, got, want)
		}
	}
}

func TestAnEntityThatLeftTheGroupForATickIsShownWhereItIs(t *testing.T) {
	f := newFixture()
	shown := native.Must(f.world.Component("shown"))
	f.all = native.Must(f.world.Group(shown))
	e := f.spawn(fields{"x": 0, "shown": 1})
	f.xs(1, 0)
	f.Remember()
	shown.Remove(e)
	f.set(e, nil)
	f.Remember()
	f.set(e, fields{"x": 40, "shown": 1})
	if got := f.xs(0.5, 0); !slices.Equal(got, []float64{40}) {
		t.Errorf("drew at %v, want 40", got)
	}
}
