package tiles

import (
	"image"
	"image/color"
	"maps"
	"math"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/tiles/internal/tiled"
)

const (
	// spareBlocks is how many a layer keeps that are out of view, beyond as many as are in it.
	spareBlocks = 256
	// mostAnimated is the number of cells in view past which they are too small to see move.
	mostAnimated = 1 << 18
)

// grid draws a tile layer. It looks only at the cells in view, so the size of the map costs nothing.
type grid struct {
	host     native.Host
	m        *tilemap
	index    int // of the layer
	tilesets []tiled.Placed
	// leftward and upward give the order of drawing.
	leftward, upward bool

	// reach is how far a tile may stick out of its cell.
	reach float64
	// blockRows is the height of a block: a chunk's, or 1 if tiles overlap, so that they do so in order.
	blockRows int
	blocks    map[image.Point]*block // by their first cells
	frame     int
	time      float64
}

// block is the mesh of some rows of a chunk.
type block struct {
	mesh native.Mesh
	// The mesh shows these cells, with animations as they are between two times.
	cells        chunk
	since, until float64
	lastFrame    int
}

func (t *tiles) newGrid(m *tilemap, p *picture, index int) *grid {
	g := &grid{host: t.host, m: m, index: index, tilesets: p.tilesets, blockRows: chunkSide, blocks: map[image.Point]*block{}}
	if p.file != nil {
		g.leftward, g.upward = p.file.Leftward, p.file.Upward
	}
	cellSide := max(m.tileWidth, m.tileHeight)
	g.reach = cellSide // a turned tile sticks out of a cell that is not square
	for _, set := range p.tilesets {
		width, height := float64(set.Largest.X), float64(set.Largest.Y)
		shift := math.Abs(set.Offset.X) + math.Abs(set.Offset.Y)
		if set.FitsCell {
			width, height = m.tileWidth, m.tileHeight
			shift = float64(shift * max(cellSide, 1))
		}
		g.reach = max(g.reach, max(width, height)+shift)
		if width > m.tileWidth || height > m.tileHeight || shift > 0 {
			g.blockRows = 1
		}
	}
	return g
}

func (g *grid) draw(canvas native.Canvas) {
	seen := g.cellsIn(viewOf(canvas))
	if seen.Empty() {
		return
	}
	g.frame++
	if seen.Dx()*seen.Dy() <= mostAnimated {
		g.time = milliseconds(canvas)
	}
	left, right := seen.Min.X/chunkSide, chunksIn(seen.Max.X)
	top, bottom := seen.Min.Y/g.blockRows, (seen.Max.Y-1)/g.blockRows+1
	drawn := 0
	for down := range bottom - top {
		row := (top + step(down, bottom-top, g.upward)) * g.blockRows
		for across := range right - left {
			column := (left + step(across, right-left, g.leftward)) * chunkSide
			if b := g.blockAt(image.Pt(column, row)); b != nil {
				canvas.Mesh(b.mesh)
				drawn++
			}
		}
		if g.host.Spend(right - left) {
			return
		}
	}
	if len(g.blocks) > 2*drawn+spareBlocks {
		maps.DeleteFunc(g.blocks, func(_ image.Point, b *block) bool { return b.lastFrame != g.frame })
	}
}

// step returns the ith of count places, from one end or the other.
func step(i, count int, backward bool) int {
	if backward {
		return count - 1 - i
	}
	return i
}

// cellsIn returns the cells whose tiles may show in a box of Tiled's coordinates.
func (g *grid) cellsIn(view tiled.Box) image.Rectangle {
	m := g.m
	line := func(at, size float64, first, count int) int {
		if n := math.Floor(at/size) - float64(first); n > 0 { // not NaN
			return int(min(n, float64(count)))
		}
		return 0
	}
	return image.Rect(
		line(view.X-g.reach, m.tileWidth, m.first.X, m.columns),
		line(view.Y-g.reach, m.tileHeight, m.first.Y, m.rows),
		line(view.X+view.W+g.reach+m.tileWidth, m.tileWidth, m.first.X, m.columns),
		line(view.Y+view.H+g.reach+m.tileHeight, m.tileHeight, m.first.Y, m.rows))
}

// blockAt returns a block that is up to date, or nil if its chunk is empty.
func (g *grid) blockAt(first image.Point) *block {
	index, _ := g.m.locate(first.X, first.Y)
	now := g.m.layers[g.index].chunk(index)
	if now == "" {
		return nil
	}
	b := g.blocks[first]
	if b == nil {
		b = g.newBlock(first)
	}
	if b.cells != now || g.time < b.since || g.time >= b.until {
		b.cells = now
		b.mesh.Changed()
	}
	b.lastFrame = g.frame
	return b
}

func (g *grid) newBlock(first image.Point) *block {
	b := &block{}
	b.mesh = g.host.NewMesh(func(yield func(native.Quad) bool) {
		b.since, b.until = math.Inf(-1), math.Inf(1)
		var last cell
		var look cellLook
		for i := range g.blockRows * chunkSide {
			column := first.X + step(i%chunkSide, chunkSide, g.leftward)
			row := first.Y + step(i/chunkSide, g.blockRows, g.upward)
			c := b.cells.at(row%chunkSide*chunkSide + column%chunkSide)
			if c.tile() == 0 {
				continue
			}
			if c != last {
				last, look = c, g.lookOf(c, b)
			}
			if !yield(g.quadAt(&look, column+g.m.first.X, row+g.m.first.Y)) {
				return
			}
		}
	})
	g.blocks[first] = b
	return b
}

// cellLook is a quad whose corners are in cells, from the top left corner of its own.
type cellLook = native.Quad

// quadAt counts in cells before it scales, so that neighbours get the very same corners.
func (g *grid) quadAt(look *cellLook, column, row int) native.Quad {
	quad := *look
	for i, each := range look.Corners {
		quad.Corners[i] = native.Point{X: (float64(column) + each.X) * g.m.tileWidth, Y: (float64(row) + each.Y) * g.m.tileHeight}
	}
	return quad
}

// lookOf also notes in the block how long an animated tile's frame lasts.
func (g *grid) lookOf(c cell, b *block) cellLook {
	tile := tiled.Find(g.tilesets, c.tile())
	if tile.Image == nil {
		return g.plainLook(c)
	}
	shown := &tile
	if tile.Frames != nil {
		var until float64
		shown, until = tile.At(g.time)
		b.since, b.until = g.time, min(b.until, until)
	}
	size, gid := tiled.Point{X: g.m.tileWidth, Y: g.m.tileHeight}, tiled.GID(c)
	box := shown.InCell(size).Turned(gid)
	box = tiled.Box{X: box.X / size.X, Y: box.Y / size.Y, W: box.W / size.X, H: box.H / size.Y}
	return quadOf(shown.Image, shown.Part, box.Corners(gid))
}

// plainLook is a square of colour for a tile that has no image: light if it is solid, and dark if not.
func (g *grid) plainLook(c cell) cellLook {
	swatch := image.Pt(int(c.tile()-1)%len(hues), 0)
	if _, solid := g.m.shapeOf(&g.m.layers[g.index], c); solid {
		swatch.Y = 1
	}
	return quadOf(palette, image.Rect(0, 0, 1, 1).Add(swatch), tiled.Box{W: 1, H: 1}.Corners(0))
}

var hues = []color.RGBA{
	{120, 128, 152, 255}, {156, 116, 88, 255}, {96, 148, 104, 255}, {88, 128, 176, 255},
	{168, 96, 104, 255}, {172, 156, 88, 255}, {136, 104, 164, 255}, {84, 152, 152, 255},
}

// palette has the hues darkened in its first row, and as they are in its second.
var palette = func() *image.RGBA {
	swatches := image.NewRGBA(image.Rect(0, 0, len(hues), 2))
	for x, hue := range hues {
		swatches.SetRGBA(x, 0, color.RGBA{hue.R / 3, hue.G / 3, hue.B / 3, hue.A})
		swatches.SetRGBA(x, 1, hue)
	}
	return swatches
}()
