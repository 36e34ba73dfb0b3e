package asset

import (
	"bytes"
	"errors"
	"io"
	"math/bits"
	"strings"

	"github.com/mewkiz/flac/frame"
	"github.com/mewkiz/flac/meta"
)

func decodeFLAC(data []byte) (*Sound, error) {
	source := bytes.NewReader(data[len("fLaC"):])
	info, err := readFLACInfo(source)
	if err != nil {
		return nil, damagedSound(err)
	}
	if err := checkFormat(int(info.SampleRate), int(info.NChannels)); err != nil {
		return nil, err
	}
	if info.BitsPerSample > 24 {
		return nil, errors.New("the FLAC file has 32 bits a sample; export it with 16 or 24")
	}
	frames := data[len(data)-source.Len():]
	return compressedSound(int(info.SampleRate), int(info.NChannels), func() nextBlock {
		return (&flacStream{info: info, rest: frames}).next
	})
}

// readFLACInfo skips all other blocks unread, since the library would allocate what they say.
func readFLACInfo(source *bytes.Reader) (info *meta.StreamInfo, err error) {
	for last := false; !last; {
		block, err := meta.New(source)
		if err == nil && block.Type == meta.TypeStreamInfo {
			err = block.Parse()
			info, _ = block.Body.(*meta.StreamInfo)
		} else if err == nil {
			err = block.Skip()
		}
		if err != nil {
			return nil, err
		}
		last = block.IsLast
	}
	if info == nil {
		return nil, errors.New("it has no format")
	}
	return info, nil
}

type flacStream struct {
	info  *meta.StreamInfo
	rest  []byte
	block []float32
}

func (s *flacStream) next() ([]float32, error) {
	const shortestFrame = 10
	if len(s.rest) < shortestFrame || s.rest[0] != 0xff {
		return nil, io.EOF // a tag may follow the last frame
	}
	f, err := s.readFrame()
	if err != nil {
		return nil, err
	}
	if len(f.Subframes) != int(s.info.NChannels) {
		return nil, errors.New("its number of channels changes")
	}
	s.block = s.block[:0]
	loudest := float32(int(1) << (f.BitsPerSample - 1))
	for i := range int(f.BlockSize) {
		for _, channel := range f.Subframes {
			s.block = append(s.block, float32(channel.Samples[i])/loudest)
		}
	}
	return s.block, nil
}

func (s *flacStream) readFrame() (*frame.Frame, error) {
	header := quietFLACHeader(s.rest)
	body := bytes.NewReader(s.rest[len(header):])
	f, err := frame.New(io.MultiReader(bytes.NewReader(header), body))
	if err != nil {
		return nil, err
	}
	if f.BitsPerSample == 0 {
		f.BitsPerSample = s.info.BitsPerSample
	}
	// The checksum of a whole frame covers its header, and is compared last of all.
	if err := f.Parse(); err != nil && (header == nil || !strings.Contains(err.Error(), "CRC-16")) {
		return nil, err
	}
	s.rest = s.rest[len(s.rest)-body.Len():]
	return f, nil
}

// quietFLACHeader returns a frame's header without its rate, if that is 24 or 176.4 kHz,
// since the library prints a line to the log for every frame that names one of those.
func quietFLACHeader(data []byte) []byte {
	if rate := data[2] & 0x0f; rate != 2 && rate != 7 {
		return nil
	}
	size := 4 + max(bits.LeadingZeros8(^data[4]), 1) // the frame's number is coded as in UTF-8
	if blockSize := int(data[2] >> 4); blockSize == 6 || blockSize == 7 {
		size += blockSize - 5
	}
	header := bytes.Clone(data[:size])
	header[2] &= 0xf0
	var sum byte
	for _, b := range header {
		sum ^= b
		for range 8 {
			sum = sum<<1 ^ 7*(sum>>7)
		}
	}
	return append(header, sum)
}
