package spatial

import "math"

// census is what a mask is tuned by.
type census struct {
	count          int
	typicalSize    float64
	fieldW, fieldH float64
}

// takeCensus measures a sample of the items.
func takeCensus(items []Item, layers uint64) (c census) {
	field, stride, sampled, exponents := absent.Box, 1+len(items)/64, 0, 0
	for i := range items {
		if items[i].Layers&layers == 0 {
			continue
		}
		if b := &items[i].Box; c.count == sampled*stride && b.valid() {
			field = Box{min(field.MinX, b.MinX), min(field.MinY, b.MinY), max(field.MaxX, b.MaxX), max(field.MaxY, b.MaxY)}
			_, exponent := math.Frexp(b.MaxX - b.MinX + b.MaxY - b.MinY)
			sampled, exponents = sampled+1, exponents+max(exponent, -8)
		}
		c.count++
	}
	if sampled > 0 {
		c.typicalSize = math.Exp2(float64(exponents)/float64(sampled) - 1.5)
		c.fieldW, c.fieldH = field.MaxX-field.MinX, field.MaxY-field.MinY
	}
	return c
}

// bestReach weighs the points that a short reach cannot clear against those
// that a long one puts near an item.
func (c *census) bestReach(reaches []float64) (best float64) {
	mostCleared := -1.0
	for i, reach := range reaches {
		size := c.typicalSize + 2*reach
		cleared := float64(i+1) / (1 + float64(c.count)*size*size/max(c.fieldW*c.fieldH, 1))
		if cleared > mostCleared {
			best, mostCleared = reach, cleared
		}
	}
	return best
}
