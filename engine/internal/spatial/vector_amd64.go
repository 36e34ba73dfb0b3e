//go:build !purego

package spatial

import "golang.org/x/sys/cpu"

func (n *node) measure(p *Probe, keys *[fanout]float64) uint8 {
	if cpu.X86.HasAVX2 {
		return measureAVX2(n, p, keys)
	}
	return n.measurePortable(p, keys)
}

// cruiseVector does as many whole words of held as it can, and returns the rows done.
func (m *Mask) cruiseVector(f *Flock, dt, longest float64, held []uint64) (done int) {
	if done = len(f.X) &^ 63; done == 0 || !cpu.X86.HasAVX2 {
		return 0
	}
	_, _, _, _, _ = f.Y[done-1], f.VX[done-1], f.VY[done-1], f.Range[done-1], held[done/64-1]
	cruiseAVX2(m, f, done, &[...]float64{dt, longest, 0.5, Spent, rounder}, &held[0])
	return done
}

//go:noescape
func measureAVX2(n *node, p *Probe, keys *[fanout]float64) uint8

//go:noescape
func cruiseAVX2(m *Mask, f *Flock, rows int, constants *[5]float64, held *uint64)
