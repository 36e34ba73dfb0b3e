package main

import "image/color"

// tileDots is the side of one of the crypt's tiles.
const tileDots = 16

// tile gives the colour of each of its dots.
type tile func(x, y int) color.NRGBA

func init() {
	// In the order of the numbers in mods/arena/shared/crypt.lua.
	tiles := []tile{flagstone(1), flagstone(2), flagstone(3), cracked, mossy, carpet, wallTop, wallFace}
	assets["arena/assets/images/crypt.png"] = painting{len(tiles) * tileDots * zoom, tileDots * zoom, func(px, py int) color.NRGBA {
		return tiles[px/zoom/tileDots](px/zoom%tileDots, py/zoom)
	}}
}

// flagstone is one slab, or for a higher variety two or four.
func flagstone(variety int) tile {
	width, height := tileDots>>(variety/3), tileDots>>(variety/2)
	return func(x, y int) color.NRGBA {
		if x%width == 0 || y%height == 0 {
			return rgb(0x34324a)
		}
		shade := 0.45*noise(x/width+7*variety, y/height) + 0.22*noise(x+16*variety, y)
		if y%height == 1 || x%width == 1 {
			shade += 0.3
		}
		return blend(rgb(0x484660), rgb(0x64627e), shade)
	}
}

func cracked(x, y int) color.NRGBA {
	if y > 2 && x == 3+y*2/3+int(2*noise(y/2, 9)) || y == 9-x/3 && x > 2 && x < 9 {
		return rgb(0x34324a)
	}
	return flagstone(1)(x, y)
}

func mossy(x, y int) color.NRGBA {
	return blend(flagstone(2)(x, y), rgb(0x4f7a55), 3*(0.6*noise(x/4, y/3+20)+0.4*noise(x, y+40)-0.5))
}

func carpet(x, y int) color.NRGBA {
	fromMiddle := max(x-8, 7-x) + max(y-8, 7-y)
	if fromMiddle == 5 || fromMiddle == 0 {
		return rgb(0x96503e)
	}
	return blend(rgb(0x662538), rgb(0x7c2f42), noise(x, y+60))
}

func wallTop(x, y int) color.NRGBA {
	return blend(rgb(0x1c1a2c), rgb(0x27243b), 0.6*noise(x/4, y/4+80)+0.4*noise(x, y+80))
}

// wallFace is bricks under a pale ledge, darker toward the floor.
func wallFace(x, y int) color.NRGBA {
	course, along := (y-2)/4, x+(y-2)/4%2*4
	switch {
	case y < 2:
		return blend(rgb(0xb9bfcf), rgb(0x8f95ad), float64(y))
	case (y-2)%4 == 0 || along%8 == 0:
		return rgb(0x3a3752)
	}
	return blend(rgb(0x4d4c6a), rgb(0x9296b4), 0.75-0.17*float64(course)+0.25*noise(along/8%2, course+90))
}
