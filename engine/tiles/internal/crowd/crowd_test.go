package crowd

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

func TestTheGridFindsWhatTryingEachPairDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		c := Crowd{Spend: func(int) bool { return false }, Parallel: func(_, chunks int, job func(worker, chunk int)) {
			for chunk := range chunks {
				job(0, chunk)
			}
		}}
		for range 200 {
			radius := 3 + random.Float64()
			if random.IntN(40) == 0 {
				radius *= 3 + 10*random.Float64()
			}
			c.Bodies = append(c.Bodies, Body{300*random.Float64() - 150, 300*random.Float64() - 150, radius, random.Float64(), -1})
		}
		c.Press()
		for i := range c.Bodies {
			var want pressure
			b := &c.Bodies[i]
			for j, other := range c.Bodies {
				m := member{x: other.X, y: other.Y, radius: other.Radius, body: int32(j)}
				if i != j && m.overlaps(&member{x: b.X, y: b.Y, radius: b.Radius}) {
					want.add(b, int32(i), &m)
				}
			}
			if got := c.pressures[i]; math.Abs(got.x-want.x)+math.Abs(got.y-want.y)+math.Abs(got.ahead-want.ahead) > 1e-9 {
				t.Fatalf("%+v is pressed by %+v, not %+v", *b, got, want)
			}
		}
	})
}
