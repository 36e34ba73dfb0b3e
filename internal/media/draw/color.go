package draw

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"strings"

	"golang.org/x/image/colornames"

	"github.com/umg/umg/internal/basics/hint"
)

// Color is red, green, blue and opacity, each from 0 to 1.
type Color struct{ R, G, B, A float32 }

// White is the colour that leaves an image as it is.
var White = Color{1, 1, 1, 1}

// ParseColor reads "#rgb", "#rrggbb", "#rrggbbaa", or a name from CSS such as "gold".
func ParseColor(text string) (Color, error) {
	if named, ok := colornames.Map[text]; ok {
		return fromBytes([4]byte{named.R, named.G, named.B, named.A}), nil
	}
	digits, marked := strings.CutPrefix(text, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	parts := [4]byte{3: 255}
	if marked && (len(digits) == 6 || len(digits) == 8) {
		if _, err := hex.Decode(parts[:], []byte(digits)); err == nil {
			return fromBytes(parts), nil
		}
	}
	cure := cmp.Or(hint.Try(text, colornames.Names), `; write one as "#ff8800", "orange" or { 1, 0.5, 0 }`)
	return Color{}, fmt.Errorf("%.40q is not a colour%s", text, cure)
}

func fromBytes(parts [4]byte) Color {
	return Color{shares[parts[0]], shares[parts[1]], shares[parts[2]], shares[parts[3]]}
}

// shares is each byte divided by 255, which the software painter needs too often to work out.
var shares = func() (table [256]float32) {
	for i := range table {
		table[i] = float32(i) / 255
	}
	return table
}()

// Times returns c tinted by other.
func (c Color) Times(other Color) Color {
	return Color{c.R * other.R, c.G * other.G, c.B * other.B, c.A * other.A}
}

// Toward returns the colour that is a share t of the way from c to other.
func (c Color) Toward(other Color, t float32) Color {
	return Color{c.R + (other.R-c.R)*t, c.G + (other.G-c.G)*t, c.B + (other.B-c.B)*t, c.A + (other.A-c.A)*t}
}

func (c Color) premultiplied() Color { return Color{c.R * c.A, c.G * c.A, c.B * c.A, c.A} }

func (c Color) bytes() [4]byte {
	return [4]byte{byte(unit(c.R)*255 + 0.5), byte(unit(c.G)*255 + 0.5), byte(unit(c.B)*255 + 0.5), byte(unit(c.A)*255 + 0.5)}
}

func (c Color) clamped() Color { return Color{unit(c.R), unit(c.G), unit(c.B), unit(c.A)} }

// unit keeps x from 0 to 1, and makes NaN 0.
func unit(x float32) float32 {
	if x > 1 {
		return 1
	} else if x > 0 {
		return x
	}
	return 0
}
