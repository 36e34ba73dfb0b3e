package fontfile

import (
	"io"
	"math"

	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Segment is a step of an outline. Its points are in ems from the pen, with y down.
type Segment = opentype.Segment

// maxSegments is far more than the most ornate letters have.
const maxSegments = 20_000

// Outline returns a glyph's shape, or false if it is damaged or too intricate.
func (f *Face) Outline(id uint16) ([]Segment, bool) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	var segments []Segment
	load := f.trueTypeOutline
	if f.cff != nil {
		load = f.cff.outline
	}
	err := guarded(func() (err error) {
		segments, err = load(id)
		return err
	})
	if err != nil || len(segments) > maxSegments {
		return nil, false
	}
	for i := range segments {
		for j, point := range segments[i].Args {
			segments[i].Args[j] = opentype.SegmentPoint{X: point.X / float32(f.em), Y: -point.Y / float32(f.em)}
		}
	}
	return segments, true
}

var segmentOps = [...]opentype.SegmentOp{
	sfnt.SegmentOpMoveTo: opentype.SegmentOpMoveTo, sfnt.SegmentOpLineTo: opentype.SegmentOpLineTo,
	sfnt.SegmentOpQuadTo: opentype.SegmentOpQuadTo, sfnt.SegmentOpCubeTo: opentype.SegmentOpCubeTo,
}

// trueTypeOutline is in font units, with y up.
func (f *Face) trueTypeOutline(id uint16) ([]Segment, error) {
	// Glyphs may be made of one another many times over, and each is read again.
	f.source.left = 32 << 10
	loaded, err := f.sfnt.LoadGlyph(&f.scratch, sfnt.GlyphIndex(id), fixed.Int26_6(f.sfnt.UnitsPerEm()), nil)
	if err != nil || len(loaded) > maxSegments {
		f.scratch = sfnt.Buffer{} // which may have grown large
		return nil, errTooCostly
	}
	segments := make([]Segment, len(loaded))
	for i, segment := range loaded {
		segments[i].Op = segmentOps[segment.Op]
		for j, point := range segment.Args {
			segments[i].Args[j] = opentype.SegmentPoint{X: float32(point.X), Y: -float32(point.Y)}
		}
	}
	return segments, nil
}

const unmetered = math.MaxInt

// meteredReader fails once it has given so many bytes.
type meteredReader struct {
	data []byte
	left int
}

func (r *meteredReader) ReadAt(into []byte, at int64) (int, error) {
	r.left -= len(into) + 16
	if r.left < 0 {
		return 0, errTooCostly
	}
	if at < 0 || at+int64(len(into)) > int64(len(r.data)) {
		return 0, io.ErrUnexpectedEOF
	}
	return copy(into, r.data[at:]), nil
}
