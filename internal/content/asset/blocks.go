package asset

import (
	"errors"
	"io"
)

// longestEffect is how many samples are worth keeping decoded. Longer sounds
// are music, and are decoded as they play.
const longestEffect = 1 << 18

// nextBlock decodes some whole sets of samples, or none, which are good until it is called again.
type nextBlock func() ([]float32, error)

// compressedSound decodes the start of a sound, and keeps the result if that was all of it.
func compressedSound(rate, channels int, open func() nextBlock) (*Sound, error) {
	sound := &Sound{Rate: rate, Channels: channels, Open: func() Samples { return &blockSamples{next: open()} }}
	stream := sound.Open()
	var samples []float32
	for chunk := make([]float32, 4096); len(samples) < longestEffect; {
		count, err := stream.Read(chunk)
		samples = append(samples, chunk[:count]...)
		if errors.Is(err, io.EOF) {
			sound.Open = func() Samples { return &decoded{samples} }
			break
		} else if err != nil {
			return nil, damagedSound(err)
		}
	}
	return sound, nil
}

type blockSamples struct {
	next nextBlock
	rest []float32
	err  error
}

func (b *blockSamples) Read(into []float32) (int, error) {
	for len(b.rest) == 0 {
		if b.err != nil {
			return 0, b.err
		}
		b.rest, b.err = guarded(b.next)
	}
	count := copy(into, b.rest)
	b.rest = b.rest[count:]
	return count, nil
}

// guarded runs a decoder, which may index its tables by what the file says, unchecked.
func guarded[T any](decode func() (T, error)) (result T, err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("its data contradicts its header")
		}
	}()
	return decode()
}

// trimmed leaves out some samples at the start, and all that follow a length after those.
func trimmed(next nextBlock, skip, length int) nextBlock {
	return func() ([]float32, error) {
		if length <= 0 {
			return nil, io.EOF
		}
		block, err := next()
		skipped := min(skip, len(block))
		skip -= skipped
		block = block[skipped:][:min(len(block)-skipped, length)]
		length -= len(block)
		return block, err
	}
}
