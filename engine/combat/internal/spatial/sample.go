package spatial

import "math"

// sample is the measures of some items that a mask is tuned by.
type sample struct {
	count int
	// measured is how many of them were looked at, and exponents sums the
	// logarithms of their sizes, so that a giant counts for little.
	measured, exponents int
	field               Box
}

func sampleOf(set *ItemSet) sample {
	s := sample{field: absent.Box}
	if set.Layers == 0 {
		return s
	}
	stride := 1 + len(set.Items)/64
	for i := range set.Items {
		item := &set.Items[i]
		if item.Layers&set.Layers == 0 {
			continue
		}
		if s.count == s.measured*stride && item.valid() {
			_, exponent := math.Frexp(item.halfPerimeter())
			s.exponents += max(exponent, -8) * stride
			s.field = s.field.joined(&item.Box)
			s.measured++
		}
		s.count++
	}
	s.measured *= stride
	return s
}

func (s *sample) add(other *sample) {
	s.count += other.count
	s.measured += other.measured
	s.exponents += other.exponents
	s.field = s.field.joined(&other.field)
}

// typicalSize returns roughly the geometric mean of the items' sides.
func (s *sample) typicalSize() float64 {
	if s.measured == 0 {
		return 0
	}
	whole, part := math.Modf(float64(s.exponents)/float64(s.measured) + 64)
	return math.Ldexp(1+part, int(whole)-64) / 3
}

func (s *sample) fieldSize() (w, h float64) {
	return max(s.field.MaxX-s.field.MinX, 0), max(s.field.MaxY-s.field.MinY, 0)
}

// bestReach weighs the points that a short reach cannot clear against those
// that a long one puts near an item. Reaches must be sorted.
func (s *sample) bestReach(reaches []float64) (best float64) {
	w, h := s.fieldSize()
	density, typical := float64(s.count)/max(w*h, 1), s.typicalSize()
	mostCleared := -1.0
	for i, reach := range reaches {
		size := typical + reach + reach
		cleared := float64(i+1) / (1 + float64(density*size*size))
		if cleared > mostCleared {
			best, mostCleared = reach, cleared
		}
	}
	return best
}
