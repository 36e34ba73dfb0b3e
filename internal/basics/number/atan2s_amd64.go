//go:build !purego

package number

import (
	"math"

	"golang.org/x/sys/cpu"
)

// arcConstants has each number four times over. The assembly knows its layout.
type arcConstants struct {
	minSide, maxSide, steep    [4]float64
	eighthTurn, eighthTurnRest [4]float64
	halfPi, halfPiRest         [4]float64
	pi, piRest                 [4]float64
	above, below               [6][4]float64
}

var arc = func() (c arcConstants) {
	four := func(x float64) [4]float64 { return [4]float64{x, x, x, x} }
	c.minSide, c.maxSide = four(MinSide), four(MaxSide)
	c.steep = four(Steep)
	c.eighthTurn, c.eighthTurnRest = four(math.Pi/4), four(HalfPiRest/2)
	c.halfPi, c.halfPiRest = four(math.Pi/2), four(HalfPiRest)
	c.pi, c.piRest = four(math.Pi), four(2*HalfPiRest)
	for i := range ArcAbove {
		c.above[i], c.below[i] = four(ArcAbove[i]), four(ArcBelow[i])
	}
	return c
}()

// atan2Vector goes four at a time until it meets extreme sides or runs short, and says how far it got.
func atan2Vector(angles, ys, xs []float64) (done int) {
	if len(angles) < 4 || !cpu.X86.HasAVX2 {
		return 0
	}
	return atan2AVX2(&angles[0], &ys[0], &xs[0], len(angles)&^3, &arc)
}

//go:noescape
func atan2AVX2(angles, ys, xs *float64, count int, c *arcConstants) (done int)
