package asset_test

import (
	"bytes"
	"log"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/umg/umg/internal/content/asset"
)

func leftSamples(sound *asset.Sound) (left []float32) {
	stream, chunk := sound.Open(), make([]float32, 512)
	for {
		count, err := stream.Read(chunk)
		for at := 0; at < count; at += sound.Channels {
			left = append(left, chunk[at])
		}
		if err != nil {
			return left
		}
	}
}

// Each file is whole waves of 400 Hz at half volume, by ffmpeg. To loop with no gap it
// must come back with just that length, and in step.
func TestSoundsComeBackExactly(t *testing.T) {
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	covered, flac := readSound(t, "covered.ogg"), readSound(t, "24000.flac")
	tag := []byte("ID3\x04\x00\x00\x00\x00\x00\x04\xff\xfb\x90\x00")
	for name, test := range map[string]struct {
		data    []byte
		seconds float64
	}{
		"MP3 with a picture and tags": {readSound(t, "tagged.mp3"), 0.25},
		"MP3 with padded frames":      {readSound(t, "22050.mp3"), 0.5},
		"FLAC":                        {flac, 0.25},
		"FLAC between tags":           {slices.Concat(tag, flac, []byte("TAG"), make([]byte, 125)), 0.25},
		"Ogg after its cover":         {covered, 0.25},
		"Ogg that was trimmed":        {readSound(t, "cut.ogg"), 1.5},
		"Ogg files end to end":        {slices.Concat(covered, readSound(t, "cut.ogg"), covered), 2},
	} {
		sound, err := soundOf(test.data)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		samples, wrong := leftSamples(sound), 0.0
		for i, x := range samples {
			wrong += math.Abs(float64(x)-0.5*math.Sin(2*math.Pi*400*float64(i)/float64(sound.Rate))) / float64(len(samples))
		}
		if want := int(test.seconds * float64(sound.Rate)); len(samples) != want || wrong > 0.025 {
			t.Errorf("%s has %d samples that are out by %.3f, want %d", name, len(samples), wrong, want)
		}
	}
	if logged.Len() > 0 {
		t.Errorf("a library logged %.200q", &logged)
	}
}

func TestWAVWith24BitsInFourBytes(t *testing.T) {
	for _, samples := range []string{"\x01\x00\xc0\xff", "\x01\x00\xc0\x00", "\x00\x01\x00\xc0"} {
		data := wavOf(1, 1, 24, []byte(samples)...)
		data[bytes.Index(data, []byte("fmt "))+20] = 4
		sound, err := soundOf(data)
		if want := []float32{-0.5 + 1.0/(1<<23)}; err != nil || !slices.Equal(leftSamples(sound), want) {
			t.Errorf("%x is not read as %v: %v", samples, want, err)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	surround, flipped := readSound(t, "beep.ogg"), readSound(t, "beep.ogg")
	surround[bytes.Index(surround, []byte("\x01vorbis"))+11] = 6
	copy(surround[bytes.Index(surround, []byte("BCV"))+3:], "\x00\x00") // real ones have tables that we would refuse too
	flipped[len(flipped)-5] ^= 1
	for want, data := range map[string][]byte{
		"6 channels":           withOggChecksums(surround),
		"wrong checksum":       flipped,
		"over 32 files":        bytes.Repeat(readSound(t, "beep.ogg"), 33),
		"only 11025 samples":   readSound(t, "11025.mp3"),
		"different rates":      slices.Concat(readSound(t, "tagged.mp3"), readSound(t, "22050.mp3")),
		"the sound is damaged": readSound(t, "24000.flac")[:20],
	} {
		_, err := soundOf(data)
		wantError(t, err, want)
	}
}

func TestOneSoundInSeveralFormats(t *testing.T) {
	library := asset.NewLibrary()
	_ = library.Add("m", folder(map[string][]byte{
		"assets/theme.mp3": readSound(t, "tagged.mp3"), "assets/theme.ogg": readSound(t, "covered.ogg"), "assets/Voice.m4a": nil,
	}))
	for name, rate := range map[string]int{"theme": 8000, "theme.mp3": 44100} {
		if sound, err := library.Sound(name); err != nil || sound.Rate != rate {
			t.Errorf("%s is not the file of rate %d: %v", name, rate, err)
		}
	}
	_, err := library.Sound("voice")
	wantError(t, err, "m/assets/Voice.m4a: umg cannot read this format; convert it to WAV")
}
