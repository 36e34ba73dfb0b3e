package spatial

import "math"

const (
	// astern is the sine of the angle, either side of dead astern, within which a
	// chaser turns to one side, as blending toward the target would hardly turn it.
	astern = 0.25
	// tanSixteenth is the tangent of a sixteenth of a turn.
	tanSixteenth = math.Sqrt2 - 1
)

// arcTerms is a Chebyshev fit of (atan(r)/r - 1) / z, where z is r squared and r
// is within tanSixteenth of zero. The highest power comes first.
var arcTerms = [10]float64{
	0.02266494025271949, -0.04477063479257171, 0.0573442367413354, -0.06649301608011868, 0.07691025535305511,
	-0.09090850913092162, 0.11111109585549611, -0.1428571426530947, 0.19999999999893764, -0.3333333333333324,
}

// Chasers is columns of moving points, all of one length, each with the offset
// of its target and its rate of turn. The assembly knows its layout.
type Chasers struct{ VX, VY, ToX, ToY, Rate []float64 }

// Steer blends each heading toward its target by Rate * dt, and keeps the speed.
// One with no speed or no offset is left as it is.
func (c *Chasers) Steer(dt float64) { c.steerPortable(c.steerVector(dt), dt) }

func (c *Chasers) steerPortable(first int, dt float64) {
	for i := first; i < len(c.VX); i++ {
		vx, vy, toX, toY := c.VX[i], c.VY[i], c.ToX[i], c.ToY[i]
		speed2 := Square(vx, vy)
		ratio := math.Sqrt(speed2 / Square(toX, toY))
		toX, toY = float64(toX*ratio), float64(toY*ratio)
		across := float64(vx*toY) - float64(vy*toX)
		if float64(vx*toX)+float64(vy*toY) < 0 && math.Abs(across) < astern*speed2 {
			toX, toY = -vy, vx
			if math.Signbit(across) {
				toX, toY = vy, -vx
			}
		}
		blend := min(c.Rate[i]*dt, 1)
		vx, vy = vx+float64((toX-vx)*blend), vy+float64((toY-vy)*blend)
		if ratio = math.Sqrt(speed2 / Square(vx, vy)); ratio > 0 && ratio < math.Inf(1) {
			c.VX[i], c.VY[i] = vx*ratio, vy*ratio
		}
	}
}

// Angles sets each angle to that of its vector, as atan2 would to within 1e-15.
// The angle of a zero vector is left as it is.
func Angles(angles, xs, ys []float64) { anglesPortable(angles, xs, ys, anglesVector(angles, xs, ys)) }

func anglesPortable(angles, xs, ys []float64, first int) {
	for i := first; i < len(angles); i++ {
		run, rise := math.Abs(xs[i]), math.Abs(ys[i])
		short, long, angle := min(run, rise), max(run, rise), 0.0
		if short > tanSixteenth*long {
			short, long, angle = short-long, short+long, math.Pi/4
		}
		r := short / long
		z, sum := r*r, arcTerms[0]
		for _, term := range arcTerms[1:] {
			sum = float64(sum*z) + term
		}
		if angle += r + float64(sum*z*r); rise > run {
			angle = math.Pi/2 - angle
		}
		if math.Signbit(xs[i]) {
			angle = math.Pi - angle
		}
		if !math.IsNaN(angle) {
			angles[i] = math.Copysign(angle, ys[i])
		}
	}
}
