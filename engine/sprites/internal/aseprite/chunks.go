package aseprite

import (
	"fmt"
	"image"
	"image/color"
	"slices"
)

// The types of chunk that bear on a picture. The rest are skipped.
const (
	shortPaletteChunk  = 0x0004
	sixBitPaletteChunk = 0x0011
	layerChunk         = 0x2004
	celChunk           = 0x2005
	tagsChunk          = 0x2018
	paletteChunk       = 0x2019
	sliceChunk         = 0x2022
	tilesetChunk       = 0x2023
)

// readChunk may return any error for a chunk that is short.
func (f *file) readChunk(in *cursor, current *frame) error {
	switch in.u16() {
	case layerChunk:
		return f.readLayer(in)
	case celChunk:
		return f.readCel(in, current)
	case tagsChunk:
		return f.readTags(in)
	case sliceChunk:
		return f.readSlice(in)
	case tilesetChunk:
		return f.readTileset(in)
	case paletteChunk:
		f.readPalette(in, current)
	case shortPaletteChunk:
		f.readShortPalette(in, current, 255)
	case sixBitPaletteChunk:
		f.readShortPalette(in, current, 63)
	}
	return nil
}

// The flags and kinds of a layer.
const (
	visibleFlag    = 1
	backgroundFlag = 8
	referenceFlag  = 64

	tilemapLayer = 2
)

type layer struct {
	name         string
	index, level int
	// shown is false too inside a hidden group.
	shown, background bool
	mode, opacity     int
	tileset           int
	// group is the one that is flattened apart with this layer in it, or nil.
	group *layer
}

func (f *file) readLayer(in *cursor) error {
	if len(f.layers) == maxLayers {
		return tooMany("layers", maxLayers)
	}
	flags, kind := in.u16(), in.u16()
	l := &layer{index: len(f.layers), level: in.u16(), shown: flags&(visibleFlag|referenceFlag) == visibleFlag, background: flags&backgroundFlag != 0}
	in.take(4)
	l.mode, l.opacity = in.u16(), in.u8()
	in.take(3)
	l.name = in.text()
	if kind == tilemapLayer {
		l.tileset = in.u32()
	}
	if f.flags&layersHaveOpacity == 0 || l.background {
		l.opacity = 255
	}
	for _, parent := range slices.Backward(f.layers) {
		if parent.level < l.level {
			l.shown = l.shown && parent.shown
			if f.flags&groupsAreComposed != 0 {
				l.group = parent
			}
			break
		}
	}
	f.layers = append(f.layers, l)
	if l.shown && l.mode >= len(blenders) {
		return fmt.Errorf("the layer %.60q has a blend mode that umg does not know; merge it down", l.name)
	}
	return nil
}

func (f *file) readTags(in *cursor) error {
	count := in.u16()
	if len(f.tags)+count > MaxTags {
		return tooMany("tags", MaxTags)
	}
	in.take(8)
	for range count {
		tag := Tag{From: in.u16(), To: in.u16()}
		if direction := in.u8(); direction < len(directions) {
			tag.setDirection(direction)
		}
		tag.Passes = in.u16()
		in.take(10)
		tag.Name = in.text()
		f.tags = append(f.tags, tag)
	}
	return nil
}

func (f *file) readSlice(in *cursor) error {
	const ninePatchFlag, pivotFlag = 1, 2
	count, flags := in.u32(), in.u32()
	if flags&pivotFlag == 0 {
		return nil
	}
	if len(f.slices) == maxSlices {
		return tooMany("slices with a pivot", maxSlices)
	}
	in.take(4)
	in.text()
	var keys []sliceKey
	for len(keys) < count && !in.short {
		key := sliceKey{frame: in.u32()}
		corner, size := in.point(), in.point()
		if flags&ninePatchFlag != 0 {
			in.take(16)
		}
		if pivot := corner.Add(in.point()); size.X != 0 {
			key.pivot = &pivot
		}
		keys = append(keys, key)
	}
	f.slices = append(f.slices, keys)
	return nil
}

func (f *file) readPalette(in *cursor, current *frame) {
	const namedFlag = 1
	f.hasNewPalette = true
	in.take(4)
	first, last := in.u32(), in.u32()
	in.take(8)
	// A palette may be longer, but a pixel cannot reach the rest.
	for index := first; index <= min(last, len(current.palette)-1); index++ {
		flags := in.u16()
		current.palette[index] = color.NRGBA{uint8(in.u8()), uint8(in.u8()), uint8(in.u8()), uint8(in.u8())}
		if flags&namedFlag != 0 {
			in.text()
		}
	}
}

func (f *file) readShortPalette(in *cursor, current *frame, brightest int) {
	if f.hasNewPalette {
		return
	}
	part := func() uint8 { return uint8(min(in.u8(), brightest) * 255 / brightest) }
	index := 0
	for packets := in.u16(); packets > 0 && !in.short; packets-- {
		index += in.u8()
		count := in.u8()
		if count == 0 {
			count = 256
		}
		for end := min(index+count, len(current.palette)); index < end; index++ {
			current.palette[index] = color.NRGBA{part(), part(), part(), 255}
		}
	}
}

type tileset struct {
	size  image.Point // of a tile
	count int
	// zeroIsEmpty is false in early files, whose empty tile is past the end.
	zeroIsEmpty bool
	// pixels is one column of tiles.
	pixels []byte
}

func (f *file) readTileset(in *cursor) error {
	const embeddedFlag, externalFlag, zeroIsEmptyFlag = 2, 1, 4
	id, flags := in.u32(), in.u32()
	t := &tileset{count: in.u32(), size: in.size(), zeroIsEmpty: flags&zeroIsEmptyFlag != 0}
	in.take(16)
	name := in.text()
	if flags&externalFlag != 0 {
		in.take(8)
	}
	if flags&embeddedFlag == 0 {
		return nil
	}
	if min(t.size.X, t.size.Y) < 1 || max(t.size.X, t.size.Y) > maxSide {
		return damaged("the tiles of %.60q are %d×%d pixels", name, t.size.X, t.size.Y)
	}
	if len(f.tilesets) == maxLayers {
		return tooMany("tilesets", maxLayers)
	}
	pixels := t.count * t.size.X * t.size.Y
	f.tilesetPixels += max(pixels, inflateCost)
	if f.tilesetPixels > maxCelPixels {
		return tooMany("megapixels of tiles", maxCelPixels>>20)
	}
	t.pixels = make([]byte, pixels*f.pixelSize)
	f.tilesets[id] = t
	if err := inflate(t.pixels, in.take(in.u32())); err != nil {
		return damaged("the tiles of %.60q cannot be unpacked", name)
	}
	return nil
}
