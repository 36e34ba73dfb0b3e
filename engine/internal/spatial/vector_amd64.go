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
	if done = len(f.X) &^ 63; done == 0 || !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return 0
	}
	_, _, _, _, _ = f.Y[done-1], f.VX[done-1], f.VY[done-1], f.Range[done-1], held[done/64-1]
	cruiseAVX2(m, f, done, &[...][4]float64{lanes(dt), lanes(longest), lanes(Spent), lanes(rounder)}, &held[0])
	return done
}

func lanes(x float64) [4]float64 { return [4]float64{x, x, x, x} }

//go:noescape
func measureAVX2(n *node, p *Probe, keys *[fanout]float64) uint8

//go:noescape
func cruiseAVX2(m *Mask, f *Flock, rows int, constants *[4][4]float64, held *uint64)
