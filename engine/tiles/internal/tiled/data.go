package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"image"
	"io"
	"strconv"

	"github.com/klauspost/compress/zstd"
)

// GID names a tile among all of a map's tilesets, 0 for none, and says how it is flipped.
type GID uint32

// The flips. The diagonal one exchanges x and y, before the others.
const (
	FlipX        GID = 1 << 31
	FlipY        GID = 1 << 30
	FlipDiagonal GID = 1 << 29
	// hexagonalTurn means nothing in an orthogonal map, but may be set.
	hexagonalTurn GID = 1 << 28
)

// Number returns the gid without its flips.
func (g GID) Number() uint32 { return uint32(g % hexagonalTurn) }

// Chunk is a rectangle of a layer's cells. A map that is not infinite has one in each.
type Chunk struct {
	Cells image.Rectangle
	// GIDs go row by row.
	GIDs []GID
}

const (
	gidBytes = 4
	// maxWindow is the most that any level of Zstandard asks for.
	maxWindow = 128 << 20
)

func (r *reader) readChunks(m *Map, layer *element) (chunks []Chunk) {
	data := layer.child("data")
	if data == nil {
		return nil
	}
	for e := range data.all("chunk") {
		corner := image.Pt(e.whole("x", 0), e.whole("y", 0))
		chunks = append(chunks, r.readChunk(m, data, e, image.Rect(0, 0, e.size("width"), e.size("height")).Add(corner)))
	}
	// An empty layer of an infinite map has neither chunks nor content.
	if len(chunks) == 0 && (!r.infinite || len(bytes.TrimSpace(data.content)) > 0) {
		chunks = append(chunks, r.readChunk(m, data, data, image.Rect(0, 0, layer.size("width"), layer.size("height"))))
	}
	return chunks
}

// readChunk reads the content of e, in the format that data states.
func (r *reader) readChunk(m *Map, data, e *element, cells image.Rectangle) Chunk {
	if int64(cells.Dx())*int64(cells.Dy()) > int64(maxCells-r.cells) {
		e.failf("the tile layers have more than %d cells in all; make the map smaller, or merge some layers", maxCells)
	}
	count := cells.Dx() * cells.Dy()
	r.cells += count
	var gids []GID
	switch data.text("encoding", "") {
	case "", "csv":
		gids = readCSV(e, count)
	case "base64":
		gids = r.readBinary(data, e, count)
	default:
		data.wrong("encoding", "csv or base64")
	}
	if len(gids) > count {
		e.failf("there is data for more than the %d by %d cells here; %s", cells.Dx(), cells.Dy(), saveAgain)
	} else if len(gids) < count {
		e.failf("there is data for only %d of the %d by %d cells here; %s", len(gids), cells.Dx(), cells.Dy(), saveAgain)
	}
	chunk := Chunk{cells, gids}
	chunk.check(m, e)
	return chunk
}

func (c Chunk) check(m *Map, e *element) {
	var known uint32
	for i, gid := range c.GIDs {
		c.GIDs[i] &^= hexagonalTurn
		number := gid.Number()
		if number == 0 {
			c.GIDs[i] = 0
			continue
		}
		if number != known && !m.hasTile(number) {
			e.failf("the cell %d, %d holds tile %d, which none of the map's tilesets has; erase it in Tiled, or restore the tileset's image to its old size",
				c.Cells.Min.X+i%c.Cells.Dx(), c.Cells.Min.Y+i/c.Cells.Dx(), number)
		}
		known = number
	}
}

// readCSV stops at one more than count.
func readCSV(e *element, count int) []GID {
	gids := make([]GID, 0, min(count, len(e.content)))
	at := e.Position
	for line := range bytes.Lines(e.content) {
		for field := range bytes.SplitSeq(line, []byte(",")) {
			field = bytes.TrimSpace(field)
			if len(field) > 0 && len(gids) <= count {
				gids = append(gids, parseGID(at, field))
			}
		}
		at.Line++
	}
	return gids
}

func parseGID(at Position, text []byte) GID {
	// Scripts that rewrite a JSON map may turn 7 into 7.0.
	n, err := strconv.ParseUint(string(bytes.TrimSuffix(text, []byte(".0"))), 10, 32)
	if err != nil {
		at.failf("%.20q is not a tile's number; correct it, or %s", text, saveAgain)
	}
	return GID(n)
}

func (e *element) base64() []byte {
	raw, err := base64.StdEncoding.AppendDecode(nil, bytes.Join(bytes.Fields(e.content), nil))
	if err != nil {
		e.failf("the base64 text here is damaged; %s", saveAgain)
	}
	return raw
}

// readBinary stops at one more than count, however far the data would expand.
func (r *reader) readBinary(data, e *element, count int) []GID {
	expanded, err := r.expand(data, bytes.NewReader(e.base64()))
	var raw []byte
	if err == nil {
		raw, err = io.ReadAll(io.LimitReader(expanded, int64(count+1)*gidBytes))
	}
	if err != nil {
		e.failf("the %s data here is damaged (%v); %s", data.text("compression", ""), err, saveAgain)
	}
	gids := make([]GID, len(raw)/gidBytes)
	for i := range gids {
		gids[i] = GID(binary.LittleEndian.Uint32(raw[i*gidBytes:]))
	}
	return gids
}

func (r *reader) expand(data *element, compressed io.Reader) (expanded io.Reader, err error) {
	switch data.text("compression", "") {
	case "":
	case "zlib":
		return zlib.NewReader(compressed)
	case "gzip":
		return gzip.NewReader(compressed)
	case "zstd":
		if r.zstd != nil {
			return r.zstd, r.zstd.Reset(compressed)
		}
		// With a concurrency of 1 it starts no goroutine, and so need not be closed.
		r.zstd, err = zstd.NewReader(compressed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
		return r.zstd, err
	default:
		data.wrong("compression", "zlib, gzip or zstd")
	}
	return compressed, nil
}
