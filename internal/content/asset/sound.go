package asset

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"path"
	"strings"
)

// Sound is a recording that can be played any number of times at once.
type Sound struct {
	// Name is the file's name without its extension.
	Name string
	// Checksum tells whether two libraries have the same recording.
	Checksum uint32
	// Rate is in samples a second, for each channel.
	Rate, Channels int
	// Open starts the sound from its beginning.
	Open func() Samples
}

// Samples gives a sound's channels interleaved, from -1 to 1. Read fills whole
// sets of channels and ends with an error, io.EOF if all is well.
type Samples interface {
	Read([]float32) (int, error)
}

func decodeSound(name string, data []byte) (sound *Sound, err error) {
	switch body := withoutID3(data); {
	case bytes.HasPrefix(body, []byte("RIFF")), bytes.HasPrefix(body, []byte("RF64")):
		sound, err = decodeWAV(body)
	case bytes.HasPrefix(body, []byte("OggS")):
		sound, err = decodeOgg(body)
	case bytes.HasPrefix(body, []byte("fLaC")):
		sound, err = decodeFLAC(body)
	case findMP3(body) != nil:
		sound, err = decodeMP3(findMP3(body))
	default:
		err = errors.New("this is not a WAV or Ogg Vorbis sound, nor MP3 or FLAC; export it as one")
	}
	if err != nil {
		return nil, err
	}
	sound.Name = name
	sound.Checksum = crc32.ChecksumIEEE(data)
	return sound, nil
}

// withoutID3 skips the tags that music players put before a sound of any format.
func withoutID3(data []byte) []byte {
	const header, hasFooter = 10, 0x10
	for len(data) >= header && bytes.HasPrefix(data, []byte("ID3")) {
		size := header + int(data[6])<<21 + int(data[7])<<14 + int(data[8])<<7 + int(data[9])
		if data[5]&hasFooter != 0 {
			size += header
		}
		data = data[min(size, len(data)):]
	}
	return data
}

// isNewerSound says whether a file is in a format that the first release did not play.
// It yields its name to a WAV or Ogg file, so mods that have both keep working.
func isNewerSound(f file) bool {
	extension := strings.ToLower(path.Ext(f.path))
	return extension != ".wav" && extension != ".ogg"
}

func checkFormat(rate, channels int) error {
	if channels < 1 || channels > 2 {
		return fmt.Errorf("the sound has %d channels; export it as mono or stereo", channels)
	}
	if rate < 1000 || rate > 192000 {
		return fmt.Errorf("the sound has %d samples a second; export it with 44100 or 48000", rate)
	}
	return nil
}

func damagedSound(cause any) error {
	return fmt.Errorf("the sound is damaged (%v); export it again", cause)
}

// decoded plays samples that are already in memory.
type decoded struct{ rest []float32 }

func (d *decoded) Read(into []float32) (int, error) {
	if len(d.rest) == 0 {
		return 0, io.EOF
	}
	count := copy(into, d.rest)
	d.rest = d.rest[count:]
	return count, nil
}
