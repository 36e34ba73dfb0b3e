package asset

import (
	"bytes"
	"errors"
	"io"

	"github.com/jfreymuth/oggvorbis"
)

// longestEffect is how many samples are worth keeping decoded. Longer sounds
// are music, and are decoded as they play.
const longestEffect = 1 << 18

func decodeOgg(data []byte) (*Sound, error) {
	if !bytes.Contains(data[:min(len(data), 64)], []byte("\x01vorbis")) {
		return nil, errors.New("the Ogg file does not hold Vorbis audio; export it as Ogg Vorbis")
	}
	if err := checkOggHeaders(data); err != nil {
		return nil, damagedSound(err)
	}
	stream := &oggSamples{data: data}
	if _, err := stream.Read(nil); err != nil {
		return nil, damagedSound(err)
	}
	sound := &Sound{Rate: stream.reader.SampleRate(), Channels: stream.reader.Channels()}
	if err := checkFormat(sound.Rate, sound.Channels); err != nil {
		return nil, err
	}
	var samples []float32
	for chunk := make([]float32, 4096); len(samples) < longestEffect; {
		count, err := stream.Read(chunk)
		samples = append(samples, chunk[:count]...)
		if errors.Is(err, io.EOF) || err == nil && count == 0 {
			sound.Open = func() Samples { return &decoded{samples} }
			return sound, nil
		} else if err != nil {
			return nil, damagedSound(err)
		}
	}
	sound.Open = func() Samples { return &oggSamples{data: data} }
	return sound, nil
}

// oggSamples reads its headers on the first Read.
type oggSamples struct {
	data   []byte
	reader *oggvorbis.Reader
}

func (o *oggSamples) Read(into []float32) (count int, err error) {
	// The decoder indexes its tables by what the file says, unchecked.
	defer func() {
		if recover() != nil {
			count, err = 0, errors.New("its data contradicts its header")
		}
	}()
	if o.reader == nil {
		o.reader, err = oggvorbis.NewReader(bytes.NewReader(o.data))
		if err != nil {
			return 0, err
		}
	}
	if len(into) == 0 {
		return 0, nil
	}
	return o.reader.Read(into)
}
