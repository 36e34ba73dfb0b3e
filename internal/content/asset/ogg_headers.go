package asset

import (
	"bytes"
	"errors"
	"math"
	"math/bits"
)

// maxCodebookCells is far more than an encoder writes at its best quality.
const maxCodebookCells = 4 << 20

var errOggHeaders = errors.New("its headers are cut short, or ask for too much")

// checkOggHeaders refuses sizes that the decoder would believe. It allocates what
// a file's headers say, up to terabytes, and no error handler survives that.
func checkOggHeaders(headers [][]byte) error {
	const prefix = len("\x01vorbis")
	if len(headers) < 3 || !bytes.HasPrefix(headers[0], []byte("\x01vorbis")) || !bytes.HasPrefix(headers[2], []byte("\x05vorbis")) {
		return errOggHeaders
	}
	setup := bitReader{data: headers[2][prefix:]}
	room := maxCodebookCells
	for range setup.read(8) + 1 {
		if !setup.skipCodebook(&room) {
			return errOggHeaders
		}
	}
	setup.skip(16 * (setup.read(6) + 1)) // transforms, which Vorbis never used
	for range setup.read(6) + 1 {
		setup.skipFloor()
	}
	for range setup.read(6) + 1 {
		if !setup.skipResidue() {
			return errOggHeaders
		}
	}
	return nil
}

// bitReader reads the lowest bits first, and zeros past the end.
type bitReader struct {
	data []byte
	at   int
}

func (r *bitReader) exhausted() bool { return r.at > 8*len(r.data) }

func (r *bitReader) skip(count int) { r.at += count }

func (r *bitReader) read(count int) (value int) {
	for i := range count {
		if r.at < 8*len(r.data) {
			value |= int(r.data[r.at/8]>>(r.at%8)&1) << i
		}
		r.at++
	}
	return value
}

// skipCodebook takes a codebook's size from room, and says whether it is sound.
func (r *bitReader) skipCodebook(room *int) bool {
	r.skip(24) // the sync pattern
	dimensions := r.read(16)
	entries := r.read(24)
	*room -= dimensions * entries
	if *room < 0 || dimensions == 0 || r.countCodes(entries) == 0 {
		return false
	}
	lookup := r.read(4)
	if lookup != 0 {
		r.skip(2 * 32) // the minimum and the step
		width := r.read(4) + 1
		r.skip(1) // whether values add up
		values := dimensions * entries
		if lookup == 1 {
			values = int(math.Pow(float64(entries), 1/float64(dimensions))) //nolint:forbidigo // it must round as the decoder does
		}
		r.skip(width * values)
	}
	return !r.exhausted()
}

// countCodes returns how many entries have a code. The decoder searches for ever among none.
func (r *bitReader) countCodes(entries int) (codes int) {
	ordered := r.read(1) == 1
	if ordered {
		r.skip(5) // the first length
		for codes < entries && !r.exhausted() {
			codes += r.read(bits.Len(uint(entries - codes)))
		}
		return codes
	}
	sparse := r.read(1) == 1
	for range entries {
		if !sparse || r.read(1) == 1 {
			codes++
			r.skip(5) // its length
		}
	}
	return codes
}

func (r *bitReader) skipFloor() {
	kind := r.read(16)
	if kind == 0 {
		r.skip(8 + 16 + 16 + 6 + 8)
		r.skip(8 * (r.read(4) + 1))
		return
	}
	var uses [16]int // of each class
	classes, points := 1, 0
	for range r.read(5) {
		class := r.read(4)
		uses[class]++
		classes = max(classes, class+1)
	}
	for _, count := range uses[:classes] {
		points += count * (r.read(3) + 1)
		subclasses := r.read(2)
		r.skip(8*min(subclasses, 1) + 8<<subclasses)
	}
	r.skip(2)
	r.skip(points * r.read(4))
}

// skipResidue says whether a residue ends after it begins.
func (r *bitReader) skipResidue() bool {
	r.skip(16) // its kind
	begin := r.read(24)
	end := r.read(24)
	r.skip(24) // the size of a partition
	classes := r.read(6) + 1
	r.skip(8) // the codebook of the classes
	books := 0
	for range classes {
		books += bits.OnesCount(uint(r.read(3)))
		books += bits.OnesCount(uint(r.read(5 * r.read(1))))
	}
	r.skip(8 * books)
	return begin <= end && !r.exhausted()
}
