package lights

import (
	"image"
	"math"
	"sync"

	"github.com/umg/umg/engine/simmath"
)

const (
	falloffSide = 128
	// coneSteps is how many widths of cone there are, as each has a texture.
	coneSteps = 72
)

// falloffs has the texture of each width of cone, and last that of a whole turn.
var falloffs = func() (all [coneSteps]func() *image.RGBA) {
	for i := range all {
		all[i] = sync.OnceValue(func() *image.RGBA { return paintFalloff(float64(i+1) * math.Pi / coneSteps) })
	}
	return all
}()

// falloff returns a light's texture, and the direction that its x axis takes. The cone is NaN for none.
func falloff(cone, rot float64) (texture *image.RGBA, turn point) {
	if !(cone < 2*math.Pi) {
		return falloffs[coneSteps-1](), point{1, 0}
	}
	step := max(int(math.Round(cone/(2*math.Pi)*coneSteps)), 1)
	return falloffs[step-1](), point{simmath.Cos(rot), simmath.Sin(rot)}
}

// paintFalloff fades with distance, to a slope of nothing at the rim so that no ring
// shows, and across the outer half of a cone.
func paintFalloff(halfAngle float64) *image.RGBA {
	const rim = falloffSide/2 - 0.5 // the outermost texels are dark, as they stand for all beyond
	texture := image.NewRGBA(image.Rect(0, 0, falloffSide, falloffSide))
	for at := range falloffSide * falloffSide {
		p := point{float64(at%falloffSide) - rim, float64(at/falloffSide) - rim}.times(1 / rim)
		left := max(1-p.dot(p), 0)
		light := left * left / (1 + p.dot(p))
		if halfAngle < math.Pi-1e-9 {
			t := min(max(2*(1-math.Abs(simmath.Atan2(p.y, p.x))/halfAngle), 0), 1)
			light *= t * t * (3 - 2*t)
		}
		shade := byte(math.Round(255 * light))
		copy(texture.Pix[4*at:], []byte{shade, shade, shade, shade})
	}
	return texture
}
