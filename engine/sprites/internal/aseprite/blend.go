package aseprite

import (
	"image/color"
	"math"
)

// rgb has parts from 0 to 255. Whole numbers give every machine the same picture.
type rgb [3]int

const normal = 0

// blenders are by the number of their mode. Each takes the colour below, then the layer's.
var blenders = [...]func(below, above rgb) rgb{
	normal: func(_, above rgb) rgb { return above },
	byPart(times),
	byPart(screen),
	byPart(func(b, a int) int { return hardLight(a, b) }),        // overlay
	byPart(func(b, a int) int { return min(b, a) }),              // darken
	byPart(func(b, a int) int { return max(b, a) }),              // lighten
	byPart(func(b, a int) int { return divide(b, 255-a) }),       // colour dodge
	byPart(func(b, a int) int { return 255 - divide(255-b, a) }), // colour burn
	byPart(hardLight),
	byPart(softLight),
	byPart(func(b, a int) int { return max(b-a, a-b) }),                                           // difference
	byPart(func(b, a int) int { return b + a - 2*times(b, a) }),                                   // exclusion
	func(b, a rgb) rgb { return a.withSaturation(b.saturation()).withLuminosity(b.luminosity()) }, // hue
	func(b, a rgb) rgb { return b.withSaturation(a.saturation()).withLuminosity(b.luminosity()) }, // saturation
	func(b, a rgb) rgb { return a.withLuminosity(b.luminosity()) },                                // colour
	func(b, a rgb) rgb { return b.withLuminosity(a.luminosity()) },                                // luminosity
	byPart(func(b, a int) int { return min(b+a, 255) }),                                           // addition
	byPart(func(b, a int) int { return max(b-a, 0) }),                                             // subtract
	byPart(divide),
}

// lay puts a colour over a pixel that is not premultiplied. A blend mode counts only as far as the pixel is opaque.
func lay(pixel []byte, c color.NRGBA, opacity, mode int) {
	alpha, alphaBelow := times(int(c.A), opacity), int(pixel[3])
	if alpha == 0 {
		return
	}
	if alphaBelow == 0 || alpha == 255 && mode == normal {
		*(*[4]byte)(pixel) = [4]byte{c.R, c.G, c.B, byte(alpha)}
		return
	}
	below, above := rgb{int(pixel[0]), int(pixel[1]), int(pixel[2])}, rgb{int(c.R), int(c.G), int(c.B)}
	total := alpha + alphaBelow - times(alpha, alphaBelow)
	for i, blended := range blenders[mode](below, above) {
		source := mix(above[i], min(max(blended, 0), 255), alphaBelow, 255)
		pixel[i] = byte(mix(below[i], source, alpha, total))
	}
	pixel[3] = byte(total)
}

// mix returns what lies share/whole of the way between two parts.
func mix(from, to, share, whole int) int { return (from*(whole-share) + to*share + whole/2) / whole }

func byPart(blend func(below, above int) int) func(below, above rgb) rgb {
	return func(b, a rgb) rgb { return rgb{blend(b[0], a[0]), blend(b[1], a[1]), blend(b[2], a[2])} }
}

func times(b, a int) int  { return (b*a + 127) / 255 }
func screen(b, a int) int { return b + a - times(b, a) }

func divide(b, a int) int {
	switch {
	case b == 0:
		return 0
	case b >= a:
		return 255
	}
	return (b*255 + a/2) / a
}

func hardLight(b, a int) int {
	if a < 128 {
		return times(b, 2*a)
	}
	return screen(b, 2*a-255)
}

func softLight(b, a int) int {
	if a < 128 {
		return b - times(times(255-2*a, b), 255-b)
	}
	lightest := int(math.Round(math.Sqrt(float64(b * 255))))
	if b < 64 {
		lightest = ((16*b-12*255)*b + 4*255*255) * b / (255 * 255)
	}
	return b + times(2*a-255, lightest-b)
}

func (c rgb) darkest() int    { return min(c[0], c[1], c[2]) }
func (c rgb) lightest() int   { return max(c[0], c[1], c[2]) }
func (c rgb) saturation() int { return c.lightest() - c.darkest() }
func (c rgb) luminosity() int { return (30*c[0] + 59*c[1] + 11*c[2] + 50) / 100 }

func (c rgb) withSaturation(saturation int) (result rgb) {
	for i, part := range c {
		result[i] = (part - c.darkest()) * saturation / max(c.saturation(), 1)
	}
	return result
}

// withLuminosity draws a colour that would leave the range in towards grey.
func (c rgb) withLuminosity(luminosity int) (result rgb) {
	was := c.luminosity()
	room, need := 1, 1
	if was-c.darkest() > luminosity {
		room, need = luminosity, was-c.darkest()
	} else if c.lightest()-was > 255-luminosity {
		room, need = 255-luminosity, c.lightest()-was
	}
	for i, part := range c {
		result[i] = luminosity + (part-was)*room/need
	}
	return result
}
