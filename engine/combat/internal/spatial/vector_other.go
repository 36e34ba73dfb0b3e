//go:build !amd64 || purego

package spatial

const vectors = false

func (n *node) measure(p *Probe, keys *[fanout]float64) uint8 { return n.measurePortable(p, keys) }

func (m *Mask) advanceVector(*Points, float64, float64, []uint64) (done int) { return 0 }

func (c *Chasers) steerVector(float64) (done int) { return 0 }
