package ecs

import "math"

// View reads a column's floats in a hot loop, whether it is kept as a constant
// or not. It is good for as long as [Column.Floats] is, and until a write
// spreads a constant out.
type View struct {
	floats   []float64
	constant float64
}

// View returns a view for reading. A nil column, which is what [Table.Column]
// gives for a missing field, reads NaN.
func (c *Column) View() View { return c.ViewOr(math.NaN()) }

// ViewOr is [Column.View] with another value for a nil column.
func (c *Column) ViewOr(missing float64) View {
	switch {
	case c == nil:
		return View{constant: missing}
	case c.spread:
		return View{floats: c.floats}
	}
	return View{constant: c.constant}
}

// At returns one row's float.
func (v View) At(row int) float64 {
	if uint(row) < uint(len(v.floats)) {
		return v.floats[row]
	}
	return v.constant
}

// Constant returns the float that every row holds, if the column is kept as one.
func (v View) Constant() (float64, bool) { return v.constant, v.floats == nil }

// Slice returns the rows from first to end, for reading. A constant is written
// out in spare, which must be long enough.
func (v View) Slice(first, end int, spare []float64) []float64 {
	if v.floats != nil {
		return v.floats[first:end]
	}
	fill(spare[:end-first], v.constant)
	return spare[:end-first]
}
