package aseprite

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"io"
)

// The kinds of cel.
const (
	rawCel = iota
	linkedCel
	compressedCel
	tilemapCel
)

const (
	// maxCelPixels bounds what is unpacked at one time.
	maxCelPixels = maxSide * maxSide
	// inflateCost is the work of starting to unpack anything, in pixels.
	inflateCost = 2048
)

// cel is one layer's picture in one frame.
type cel struct {
	corner     image.Point
	opacity, z int
	// drawing is shared by linked cels.
	*drawing
}

// drawing is a grid of pixels or of tiles.
type drawing struct {
	size       image.Point
	cellSize   int // in bytes
	data       []byte
	compressed bool

	tiles                              *tileset // nil for pixels
	idMask, xFlip, yFlip, diagonalFlip uint32
}

func (f *file) readCel(in *cursor, current *frame) error {
	index := in.u16()
	c := cel{corner: image.Pt(in.i16(), in.i16()), opacity: in.u8()}
	kind := in.u16()
	c.z = in.i16()
	in.take(5)
	if index >= len(f.layers) {
		return damaged("frame %d paints a layer that is not there", len(f.frames))
	}
	l := f.layers[index]
	if !l.shown {
		return nil
	}
	switch kind {
	case linkedCel:
		if linked := in.u16(); linked < len(f.frames) {
			c.drawing = f.frames[linked].cels[index].drawing
		}
		if c.drawing == nil {
			return damaged("a cel of %.60q in frame %d is linked to nothing", l.name, len(f.frames))
		}
	case rawCel, compressedCel:
		c.drawing = &drawing{size: in.size(), cellSize: f.pixelSize, compressed: kind == compressedCel}
		c.data = in.rest
	case tilemapCel:
		c.drawing = readTilemap(in)
		c.tiles = f.tilesets[l.tileset]
		if c.tiles == nil {
			return fmt.Errorf("the tiles of the layer %.60q are not in the file; in Aseprite, convert it to an ordinary layer", l.name)
		}
		if c.cellSize != 1 && c.cellSize != 2 && c.cellSize != 4 {
			return damaged("the layer %.60q has tiles of %d bytes", l.name, c.cellSize)
		}
	default:
		return fmt.Errorf("the layer %.60q has a kind of cel that umg does not know; export a sprite sheet with JSON data instead", l.name)
	}
	if c.cells() > maxCelPixels {
		return fmt.Errorf("a cel of %.60q is %d×%d; crop the sprite, so that none is over %d megapixels", l.name, c.size.X, c.size.Y, maxCelPixels>>20)
	}
	current.cels[index] = c
	return nil
}

func readTilemap(in *cursor) *drawing {
	d := &drawing{size: in.size(), cellSize: in.u16() / 8, compressed: true}
	for _, mask := range []*uint32{&d.idMask, &d.xFlip, &d.yFlip, &d.diagonalFlip} {
		*mask = in.number(4)
	}
	in.take(10)
	d.data = in.rest
	return d
}

func (d *drawing) cells() int { return d.size.X * d.size.Y }

// bounds returns what a cel covers, in the canvas's coordinates.
func (c cel) bounds() image.Rectangle {
	size := c.size
	if c.tiles != nil {
		size = image.Pt(size.X*c.tiles.size.X, size.Y*c.tiles.size.Y)
	}
	return image.Rectangle{Max: size}.Add(c.corner)
}

// inflate fills into, and checks the stream's checksum.
func inflate(into, compressed []byte) error {
	reader, err := zlib.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return err
	}
	if _, err := io.ReadFull(reader, into); err != nil {
		return err
	}
	if _, err := reader.Read(make([]byte, 1)); err != io.EOF {
		return err
	}
	return nil
}

// unpack returns the drawing's cells, row after row.
func (d *drawing) unpack() ([]byte, error) {
	size := d.cells() * d.cellSize
	if d.compressed {
		cells := make([]byte, size)
		return cells, inflate(cells, d.data)
	}
	if len(d.data) < size {
		return nil, io.ErrUnexpectedEOF
	}
	return d.data, nil
}

// pixel returns the bytes at a point of the drawing, or nil for an empty tile.
func (d *drawing) pixel(cells []byte, x, y, pixelSize int) []byte {
	t := d.tiles
	if t == nil {
		return cells[(y*d.size.X+x)*pixelSize:]
	}
	var cell [4]byte
	copy(cell[:d.cellSize], cells[(y/t.size.Y*d.size.X+x/t.size.X)*d.cellSize:])
	tile := binary.LittleEndian.Uint32(cell[:])
	x, y = x%t.size.X, y%t.size.Y
	if tile&d.xFlip != 0 {
		x = t.size.X - 1 - x
	}
	if tile&d.yFlip != 0 {
		y = t.size.Y - 1 - y
	}
	if tile&d.diagonalFlip != 0 {
		x, y = y, x
	}
	id := int(tile & d.idMask)
	if id >= t.count || id == 0 && t.zeroIsEmpty || x >= t.size.X || y >= t.size.Y {
		return nil
	}
	return t.pixels[((id*t.size.Y+y)*t.size.X+x)*pixelSize:]
}

// colorOf reads a pixel of a layer.
func (f *file) colorOf(pixel []byte, l *layer, palette *[256]color.NRGBA) color.NRGBA {
	switch {
	case pixel == nil:
		return color.NRGBA{}
	case f.pixelSize == rgba:
		return color.NRGBA{pixel[0], pixel[1], pixel[2], pixel[3]}
	case f.pixelSize == greyscale:
		return color.NRGBA{pixel[0], pixel[0], pixel[0], pixel[1]}
	case int(pixel[0]) == f.transparent && !l.background:
		return color.NRGBA{}
	}
	return palette[pixel[0]]
}
