package spatial

import "math"

// astern is the sine of the angle, either side of dead astern, within which a
// chaser turns to one side, as blending toward the target would hardly turn it.
const astern = 0.25

// Chasers is columns of moving points, all of one length, each with the offset
// of its target and its rate of turn. The assembly knows its layout.
type Chasers struct{ VX, VY, Rot, ToX, ToY, Rate []float64 }

// Steer blends each heading toward its target by Rate * dt, keeping the speed,
// and sets Rot to match. One with no speed or no offset is left as it is.
func (c *Chasers) Steer(dt float64) {
	for i := range c.VX {
		vx, vy, toX, toY := c.VX[i], c.VY[i], c.ToX[i], c.ToY[i]
		speed, distance := math.Sqrt(Square(vx, vy)), math.Sqrt(Square(toX, toY))
		ratio := speed / distance
		toX, toY = float64(toX*ratio), float64(toY*ratio)
		across := float64(vx*toY) - float64(vy*toX)
		if float64(vx*toX)+float64(vy*toY) < 0 && math.Abs(across) < astern*speed*speed {
			side := math.Copysign(1, across)
			toX, toY = -vy*side, vx*side
		}
		blend := min(c.Rate[i]*dt, 1)
		vx, vy = vx+float64((toX-vx)*blend), vy+float64((toY-vy)*blend)
		ratio = speed / math.Sqrt(Square(vx, vy))
		if ratio > 0 && ratio < math.MaxFloat64 {
			c.VX[i], c.VY[i], c.Rot[i] = vx*ratio, vy*ratio, math.Atan2(vy, vx)
		}
	}
}
