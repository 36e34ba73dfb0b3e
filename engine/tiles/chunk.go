package tiles

import "encoding/binary"

// cell is a tile's number, 0 for none, and its flips. The bits are Tiled's.
type cell uint32

const (
	flipX cell = 1 << 31
	flipY cell = 1 << 30
	// flipDiagonal swaps x and y, before the other two.
	flipDiagonal cell = 1 << 29

	maxTile = 1<<28 - 1
)

func (c cell) tile() uint32 { return uint32(c & maxTile) }

const (
	chunkSide  = 16
	chunkCells = chunkSide * chunkSide
)

// chunk is a square of one layer's cells, row by row. It never changes: an edit
// makes another. So copies of a map share their chunks, and a cache need only keep
// a chunk to know later whether it is still the same.
//
// Its length tells its form, which is the shortest that fits: nothing if it is
// empty, one cell if all are alike, a byte for each cell, or four.
type chunk string

const cellBytes = 4

// cells is a chunk opened up.
type cells [chunkCells]cell

func (c chunk) valid() bool {
	return len(c) == 0 || len(c) == cellBytes || len(c) == chunkCells || len(c) == chunkCells*cellBytes
}

// at returns the cell at row*chunkSide + column.
func (c chunk) at(i int) cell {
	switch len(c) {
	case 0:
		return 0
	case chunkCells:
		return cell(c[i])
	case cellBytes:
		i = 0
	}
	i *= cellBytes
	return cell(c[i]) | cell(c[i+1])<<8 | cell(c[i+2])<<16 | cell(c[i+3])<<24
}

func (c chunk) unpack(into *cells) {
	for i := range into {
		into[i] = c.at(i)
	}
}

func (c *cells) pack() chunk {
	var bits, differences cell
	for _, each := range c {
		bits |= each
		differences |= each ^ c[0]
	}
	packed := make([]byte, 0, chunkCells*cellBytes)
	switch {
	case bits == 0:
	case differences == 0:
		packed = binary.LittleEndian.AppendUint32(packed, uint32(c[0]))
	case bits <= 0xff:
		for _, each := range c {
			packed = append(packed, byte(each))
		}
	default:
		for _, each := range c {
			packed = binary.LittleEndian.AppendUint32(packed, uint32(each))
		}
	}
	return chunk(packed)
}

// chunksIn returns how many chunks it takes to cover so many cells in a line.
func chunksIn(length int) int { return (length + chunkSide - 1) / chunkSide }
