package main

import (
	"image/color"
	"math"
	"strings"
)

// frames is how many each cycle of a sheet has.
const frames = 4

// motion says which dot of a still sprite shows at x, y in a frame.
type motion func(frame, x, y, width, height int) (fromX, fromY int)

// swing goes through 0, 1, 0 and -1.
func swing(frame int) int { return [frames]int{0, 1, 0, -1}[frame] }

// walk lifts each foot in turn, and the body with it.
func walk(frame, x, y, width, height int) (fromX, fromY int) {
	lifted := swing(frame) == 1 && x < width/2 || swing(frame) == -1 && x >= width/2
	if lifted || swing(frame) != 0 && y < height-3 {
		return x, y + 1
	}
	return x, y
}

// breathe sinks the upper half for half of the cycle.
func breathe(frame, x, y, _, height int) (fromX, fromY int) {
	if frame >= frames/2 && y <= height/2 {
		return x, y - 1
	}
	return x, y
}

// squash stretches it about its base, keeping its bulk.
func squash(frame, x, y, width, height int) (fromX, fromY int) {
	stretch := 1 + 0.13*float64(swing(frame))
	middle := float64(width-1) / 2
	return int(math.Round(middle + (float64(x)-middle)*stretch)), height - 1 - int(math.Round(float64(height-1-y)/stretch))
}

// flap moves each column by more, the further it is from the middle.
func flap(frame, x, y, width, _ int) (fromX, fromY int) {
	reach := max(math.Abs(float64(x)-float64(width-1)/2)-2, 0)
	return x, y + int(math.Round(reach*0.45))*swing(frame)
}

// flicker sways the tip of a flame.
func flicker(frame, x, y, _, height int) (fromX, fromY int) {
	if y < height/4 {
		return x + swing(frame), y + frame%2
	}
	return x, y
}

// sheet is a row of frames for each motion. Cells are square, so many dots a side.
func sheet(still sprite, cell int, motions ...motion) painting {
	rows := still.rows()
	width, height := len(rows[0]), len(rows)
	return painting{frames * cell * zoom, len(motions) * cell * zoom, func(px, py int) color.NRGBA {
		frame, move := px/zoom/cell, motions[py/zoom/cell]
		dot := func(x, y int) (color.NRGBA, bool) { return rows.dot(move(frame, x, y, width, height)) }
		return outlined(dot, px/zoom%cell-(cell-width)/2, py/zoom%cell-(cell-height)/2)
	}}
}

// dyed swaps palette letters, given in pairs.
func (s sprite) dyed(pairs ...string) sprite {
	return sprite(strings.NewReplacer(pairs...).Replace(string(s)))
}
