//go:build !purego

package spatial

import (
	"math"

	"golang.org/x/sys/cpu"
)

var vectors = cpu.X86.HasAVX2 && cpu.X86.HasFMA

func (n *node) measure(p *Probe, keys *[fanout]float64) uint8 {
	if vectors {
		return measureAVX2(n, p, keys)
	}
	return n.measurePortable(p, keys)
}

// advanceVector, like the two below, does as many rows as suit the assembly, and returns how many.
func (m *Mask) advanceVector(f *Points, dt, longest float64, held []uint64) (done int) {
	if done = len(f.X) &^ 63; done == 0 || !vectors {
		return 0
	}
	_, _, _, _, _ = f.Y[done-1], f.VX[done-1], f.VY[done-1], f.Range[done-1], held[done/64-1]
	advanceAVX2(m, f, done, &[...][4]float64{lanes(dt), lanes(longest), lanes(Spent), lanes(rounder)}, &held[0])
	return done
}

func (c *Chasers) steerVector(dt float64) (done int) {
	if done = len(c.VX) &^ 3; done == 0 || !vectors {
		return 0
	}
	_, _, _, _ = c.VY[done-1], c.ToX[done-1], c.ToY[done-1], c.Rate[done-1]
	steerAVX2(c, done, &[...]float64{dt, astern, 1, math.Inf(1)})
	return done
}

func anglesVector(angles, xs, ys []float64) (done int) {
	if done = len(angles) &^ 3; done == 0 || !vectors {
		return 0
	}
	_, _ = xs[done-1], ys[done-1]
	anglesAVX2(&angles[0], &xs[0], &ys[0], done, &[...]float64{tanSixteenth, math.Pi / 4, math.Pi / 2, math.Pi})
	return done
}

func lanes(x float64) [4]float64 { return [4]float64{x, x, x, x} }

//go:noescape
func measureAVX2(n *node, p *Probe, keys *[fanout]float64) uint8

//go:noescape
func advanceAVX2(m *Mask, f *Points, rows int, constants *[4][4]float64, held *uint64)

//go:noescape
func steerAVX2(c *Chasers, rows int, constants *[4]float64)

//go:noescape
func anglesAVX2(angles, xs, ys *float64, rows int, constants *[4]float64)
