package spatial

import "math"

// astern is the sine of the angle, either side of dead astern, within which a
// chaser turns to one side, as blending toward the target would hardly turn it.
const astern = 0.25

// Chasers is columns of moving points, all of one length, each with the offset
// of its target and its rate of turn. The assembly knows its layout.
type Chasers struct{ VX, VY, ToX, ToY, Rate []float64 }

// Steer blends each heading toward its target by Rate * dt, and keeps the speed.
// One with no speed or no offset is left as it is.
func (c *Chasers) Steer(dt float64) { c.steerPortable(c.steerVector(dt), dt) }

func (c *Chasers) steerPortable(first int, dt float64) {
	for i := first; i < len(c.VX); i++ {
		vx, vy := c.VX[i], c.VY[i]
		speed2 := Square(vx, vy)
		// The wanted velocity is as fast, and straight at the target.
		ratio := math.Sqrt(speed2 / Square(c.ToX[i], c.ToY[i]))
		toX, toY := float64(c.ToX[i]*ratio), float64(c.ToY[i]*ratio)
		across := float64(vx*toY) - float64(vy*toX)
		if Dot(vx, vy, toX, toY) < 0 && math.Abs(across) < astern*speed2 {
			toX, toY = -vy, vx
			if math.Signbit(across) {
				toX, toY = vy, -vx
			}
		}
		blend := min(c.Rate[i]*dt, 1)
		vx, vy = vx+float64((toX-vx)*blend), vy+float64((toY-vy)*blend)
		ratio = math.Sqrt(speed2 / Square(vx, vy))
		if ratio > 0 && ratio < math.Inf(1) {
			c.VX[i], c.VY[i] = vx*ratio, vy*ratio
		}
	}
}
