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

// advanceVector, like steerVector, does as many rows as suit the assembly, and returns how many.
func (m *Mask) advanceVector(f *Points, dt, longest float64, held []uint64) (done int) {
	done = len(f.X) &^ 63
	if done == 0 || !vectors {
		return 0
	}
	mustHold(done, f.Y, f.VX, f.VY, f.Range)
	_ = held[done/64-1]
	advanceAVX2(m, f, done, &[...][4]float64{lanes(dt), lanes(longest), lanes(Spent), lanes(rounder)}, &held[0])
	return done
}

func (c *Chasers) steerVector(dt float64) (done int) {
	done = len(c.VX) &^ 3
	if done == 0 || !vectors {
		return 0
	}
	mustHold(done, c.VY, c.ToX, c.ToY, c.Rate)
	steerAVX2(c, done, &[...]float64{dt, astern, 1, math.Inf(1)})
	return done
}

// mustHold is the bounds check that the assembly lacks.
func mustHold(rows int, columns ...[]float64) {
	for _, column := range columns {
		_ = column[rows-1]
	}
}

func lanes(x float64) [4]float64 { return [4]float64{x, x, x, x} }

//go:noescape
func measureAVX2(n *node, p *Probe, keys *[fanout]float64) uint8

//go:noescape
func advanceAVX2(m *Mask, f *Points, rows int, constants *[4][4]float64, held *uint64)

//go:noescape
func steerAVX2(c *Chasers, rows int, constants *[4]float64)
