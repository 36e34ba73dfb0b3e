package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
)

// zoom is how many pixels wide each dot of a sprite is.
const zoom = 3

var palette = map[byte]color.NRGBA{
	'k': rgb(0x14101c), 'w': rgb(0xf6f2ea), 'a': rgb(0xb9bfcf), 'A': rgb(0x7b8199), 'd': rgb(0x4a4d66),
	'r': rgb(0xf0524f), 'R': rgb(0xa52a3f), 'o': rgb(0xff9c3a), 'y': rgb(0xffe066), 's': rgb(0xf5c9a0),
	'g': rgb(0x7ddc5c), 'G': rgb(0x3a9b4c), 'c': rgb(0x8ff0ff), 'b': rgb(0x4a9df0), 'B': rgb(0x2d55b8),
	'p': rgb(0xb872e8), 'P': rgb(0x6d3aa8), 'n': rgb(0xb07a4a), 'N': rgb(0x6e4530), 'm': rgb(0xff7ad0),
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// sprite is rows of palette letters, with dots for nothing. It gets a dark outline.
type sprite string

// mirrored completes a sprite from its left half.
func mirrored(half string) sprite {
	var rows []string
	for _, row := range strings.Fields(half) {
		right := []byte(row)
		slices.Reverse(right)
		rows = append(rows, row+string(right))
	}
	return sprite(strings.Join(rows, " "))
}

// dots is a sprite's rows.
type dots []string

func (s sprite) rows() dots { return strings.Fields(string(s)) }

func (d dots) dot(x, y int) (c color.NRGBA, set bool) {
	if y >= 0 && y < len(d) && x >= 0 && x < len(d[y]) {
		c, set = palette[d[y][x]]
	}
	return c, set
}

// outlined is the dot at x, y, or dark if it is empty beside one that is not.
func outlined(dot func(x, y int) (color.NRGBA, bool), x, y int) color.NRGBA {
	if c, set := dot(x, y); set {
		return c
	}
	for _, step := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		if _, set := dot(x+step[0], y+step[1]); set {
			return palette['k']
		}
	}
	return color.NRGBA{}
}

func (s sprite) encode() ([]byte, error) {
	rows := s.rows()
	if at := slices.IndexFunc(rows, func(row string) bool { return len(row) != len(rows[0]) }); at >= 0 {
		return nil, fmt.Errorf("row %d is not as wide as the first", at+1)
	}
	return painting{(len(rows[0]) + 2) * zoom, (len(rows) + 2) * zoom, func(px, py int) color.NRGBA {
		return outlined(rows.dot, px/zoom-1, py/zoom-1)
	}}.encode()
}

// painting is an image given by a function.
type painting struct {
	width, height int
	at            func(x, y int) color.NRGBA
}

func (p painting) encode() ([]byte, error) {
	img := image.NewNRGBA(image.Rect(0, 0, p.width, p.height))
	for y := range p.height {
		for x := range p.width {
			img.SetNRGBA(x, y, p.at(x, y))
		}
	}
	var out bytes.Buffer
	err := png.Encode(&out, img)
	return out.Bytes(), err
}

// glow is an ellipse that is white at the heart and fades through a colour.
func glow(width, height int, letter byte) painting {
	return painting{width, height, func(x, y int) color.NRGBA {
		reach := math.Hypot((float64(x)+0.5)/float64(width)*2-1, (float64(y)+0.5)/float64(height)*2-1)
		c := blend(palette[letter], palette['w'], (0.45-reach)*4)
		c.A = uint8(255 * clamp((1-reach)*2.4))
		return c
	}}
}

func blend(from, to color.NRGBA, share float64) color.NRGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*clamp(share)) }
	return color.NRGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 255}
}

func clamp(x float64) float64 { return min(max(x, 0), 1) }

// noise is a repeatable number from 0 to 1 for each pair.
func noise(x, y int) float64 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>13) * 0x297a2d39
	return float64(h>>8) / (1 << 24)
}
