package draw

import "math"

// circleSteps is a power of two, so that a mask wraps an angle.
const circleSteps = 1024

var unitCircle = func() (table [circleSteps]point) {
	for i := range table {
		table[i].y, table[i].x = math.Sincos(2 * math.Pi * float64(i) / circleSteps)
	}
	return table
}()

// roughSincos is right to six places, and several times faster than math.Sincos.
// It turns a point of the table by the small angle that is left. Right angles are
// in the table, so tiles that are turned by them still meet.
func roughSincos(radians float64) (sin, cos float64) {
	const step = 2 * math.Pi / circleSteps
	steps := int(math.RoundToEven(radians * (1 / step)))
	near := &unitCircle[steps&(circleSteps-1)]
	rest := radians - float64(steps)*step
	cosRest := 1 - rest*rest/2
	return near.y*cosRest + near.x*rest, near.x*cosRest - near.y*rest
}
