package asset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/hajimehoshi/go-mp3"
)

// maxMP3Frames is 100 minutes at 48 kHz, and more at lower rates.
const maxMP3Frames = 250_000

func decodeMP3(data []byte) (*Sound, error) {
	const channels = 2 // the library doubles mono
	frames := mp3Frames(data)
	if len(frames) > maxMP3Frames {
		return nil, errors.New("the MP3 file is over 100 minutes long; split it")
	}
	first := mp3HeaderOf(frames[0])
	if first.version() == mpeg25 {
		return nil, fmt.Errorf("the MP3 file has only %d samples a second; export it with 16000 or more", first.rate())
	}
	if slices.ContainsFunc(frames, func(frame []byte) bool { return mp3HeaderOf(frame).rate() != first.rate() }) {
		return nil, errors.New("the MP3 file joins parts of different rates; export it as one")
	}
	frames, skip, length := withoutMP3Padding(frames)
	stream := joinMP3(frames)
	return compressedSound(first.rate(), channels, func() nextBlock {
		return trimmed((&mp3Stream{data: stream}).next, channels*skip, channels*length)
	})
}

// withoutMP3Padding reads the frame in which an encoder says how much silence it added
// to each end, which would be a gap in a loop. It counts in sets of samples.
func withoutMP3Padding(frames [][]byte) (sound [][]byte, skip, length int) {
	const unknown = math.MaxInt32 / 2
	h := mp3HeaderOf(frames[0])
	start, end := h.sideInfo()
	tag := frames[0][min(4+end-start, h.size()):] // as if there were no checksum
	if len(tag) < 12 || !bytes.HasPrefix(tag, []byte("Xing")) && !bytes.HasPrefix(tag, []byte("Info")) {
		return frames, 0, unknown
	}
	sound = frames[1:]
	fields, count, at := tag[7], int(binary.BigEndian.Uint32(tag[8:])), 8
	for i, size := range []int{4, 4, 100, 4} {
		at += size * int(fields>>i&1)
	}
	const delaysAt, decoderDelay = 21, 529 // in the part that LAME defined
	if len(tag) < at+delaysAt+3 || tag[at] == 0 {
		return sound, 0, unknown
	}
	delays := int(binary.BigEndian.Uint32(tag[at+delaysAt-1:]))
	before, after := delays>>12&0xfff, delays&0xfff
	if fields&1 == 0 || count != len(sound) { // it was cut, or joined to another
		return sound, before + decoderDelay, unknown
	}
	return sound, before + decoderDelay, count*h.sets() - before - after
}

type mp3Stream struct {
	data    []byte
	decoder *mp3.Decoder
	raw     [4608]byte // a frame of 16-bit stereo
	block   [2304]float32
}

func (s *mp3Stream) next() (_ []float32, err error) {
	if s.decoder == nil {
		// If the library could seek, it would read the whole file first.
		s.decoder, err = mp3.NewDecoder(struct{ io.Reader }{bytes.NewReader(s.data)})
		return nil, err
	}
	size, err := s.decoder.Read(s.raw[:])
	for i := range size / 2 {
		s.block[i] = float32(int16(little.Uint16(s.raw[2*i:]))) / (1 << 15)
	}
	return s.block[:size/2], err
}
