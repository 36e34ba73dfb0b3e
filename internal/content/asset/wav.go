package asset

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
)

// The encodings that a WAV header can name.
const (
	wavPCM        = 1
	wavFloat      = 3
	wavExtensible = 0xfffe
)

var little = binary.LittleEndian

// wavSample reads one sample, by encoding and width in bits.
var wavSample = map[[2]uint16]func([]byte) float32{
	{wavPCM, 8}:    func(b []byte) float32 { return (float32(b[0]) - 128) / 128 },
	{wavPCM, 16}:   func(b []byte) float32 { return float32(int16(little.Uint16(b))) / (1 << 15) },
	{wavPCM, 24}:   func(b []byte) float32 { return float32(int32(int8(b[2]))<<16|int32(little.Uint16(b))) / (1 << 23) },
	{wavPCM, 32}:   func(b []byte) float32 { return float32(int32(little.Uint32(b))) / (1 << 31) },
	{wavFloat, 32}: func(b []byte) float32 { return math.Float32frombits(little.Uint32(b)) },
	{wavFloat, 64}: func(b []byte) float32 { return float32(math.Float64frombits(little.Uint64(b))) },
}

func decodeWAV(data []byte) (*Sound, error) {
	format, body := wavChunk(data, "fmt "), wavChunk(data, "data")
	if len(format) < 16 || body == nil {
		return nil, damagedSound("it has no format or no samples")
	}
	encoding, bits := little.Uint16(format), little.Uint16(format[14:])
	if encoding == wavExtensible && len(format) >= 26 {
		encoding = little.Uint16(format[24:])
	}
	sample := wavSample[[2]uint16{encoding, (bits + 7) &^ 7}] // fewer bits lie at the top of their bytes
	if sample == nil {
		return nil, errors.New("the WAV file is compressed; export it as PCM, or as Ogg Vorbis")
	}
	channels := int(little.Uint16(format[2:]))
	rate := int(little.Uint32(format[4:]))
	width := int(bits+7) / 8
	if err := checkFormat(rate, channels); err != nil {
		return nil, err
	}
	if bits == 24 && int(little.Uint16(format[12:])) == 4*channels {
		width = 4
		if lowBytesAreZero(body) {
			sample = wavSample[[2]uint16{wavPCM, 32}]
		}
	}
	body = body[:len(body)-len(body)%(width*channels)]
	return &Sound{Rate: rate, Channels: channels, Open: func() Samples { return &wavSamples{body, width, sample} }}, nil
}

// lowBytesAreZero tells where 24 bits lie in four bytes: at the top, as the format
// asks, or at the bottom, as ALSA records them.
func lowBytesAreZero(body []byte) bool {
	for at := 0; at < len(body); at += 4 {
		if body[at] != 0 {
			return false
		}
	}
	return true
}

// wavChunk returns the body of a chunk, or nil. Recorders that stream overstate
// the length of the last one.
func wavChunk(data []byte, name string) []byte {
	const fileHeader, chunkHeader = 12, 8
	for at := fileHeader; at+chunkHeader <= len(data); {
		start := at + chunkHeader
		size := int(min(uint64(little.Uint32(data[at+4:])), uint64(len(data)-start)))
		if string(data[at:at+4]) == name {
			return data[start : start+size]
		}
		at = start + size + size%2
	}
	return nil
}

type wavSamples struct {
	rest   []byte
	width  int
	sample func([]byte) float32
}

func (w *wavSamples) Read(into []float32) (int, error) {
	if len(w.rest) == 0 {
		return 0, io.EOF
	}
	count := min(len(into), len(w.rest)/w.width)
	for i := range count {
		into[i] = w.sample(w.rest[i*w.width:])
	}
	w.rest = w.rest[count*w.width:]
	return count, nil
}
