package asset_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"math"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/umg/umg/internal/content/asset"
)

func pngOf(width int) []byte {
	var out bytes.Buffer
	_ = png.Encode(&out, image.NewGray(image.Rect(0, 0, width, 1)))
	return out.Bytes()
}

// pngClaiming has a sound header for a size, and the pixels of a 1×1 image.
func pngClaiming(width, height uint32) []byte {
	data := pngOf(1)
	binary.BigEndian.PutUint32(data[16:], width)
	binary.BigEndian.PutUint32(data[20:], height)
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	return data
}

func wavOf(encoding, channels, bits uint16, samples ...byte) []byte {
	data, _ := binary.Append([]byte("RIFF\x00\x00\x00\x00WAVELIST\x01\x00\x00\x00x\x00fmt \x10\x00\x00\x00"), binary.LittleEndian,
		[]uint16{encoding, channels, 8000, 0, 0, 0, 0, bits})
	return append(append(data, "data\xff\xff\xff\xff"...), samples...)
}

func folder(files map[string][]byte) fstest.MapFS {
	root := fstest.MapFS{}
	for name, data := range files {
		root[name] = &fstest.MapFile{Data: data}
	}
	return root
}

func soundOf(data []byte) (*asset.Sound, error) {
	library := asset.NewLibrary()
	if err := library.Add("m", folder(map[string][]byte{"assets/s.wav": data})); err != nil {
		return nil, err
	}
	return library.Sound("s")
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}

func TestNames(t *testing.T) {
	library := asset.NewLibrary()
	_ = library.Add("game", folder(map[string][]byte{
		"Assets/foes/Bat.PNG": pngOf(1), "Assets/hero.png": pngOf(2), "Assets/a/wall.png": pngOf(3), "Assets/b/wall.png": pngOf(4),
		"Assets/._hero.png": []byte("litter"), "outside.png": pngOf(5), "Assets/cafe\u0301.png": pngOf(7), "Assets/\u00fcber.png": pngOf(8),
	}))
	_ = library.Add("skin", folder(map[string][]byte{"assets/hero.png": pngOf(6)}))
	for name, want := range map[string]int{
		"bat": 1, "BAT.png": 1, `foes\bat`: 1, "assets/foes/bat.png": 1, "game:bat": 1, "hero": 6, "game:hero.png": 2, "b/wall": 4,
		"CAF\u00c9": 7, "game:u\u0308ber": 8,
	} {
		if img, err := library.Image(name); err != nil || img.Pixels.Rect.Dx() != want {
			t.Errorf("Image(%q) is not the one of width %d: %v", name, want, err)
		}
	}
	for name, want := range map[string]string{
		"heor": `try "hero"`, "hero.jpeg": `try "hero`, "other:bat": `try "Bat"`, "wall": `could be "Assets/a/wall.png" or "Assets/b/wall.png"`,
		"outside": "put a PNG or JPEG file", "../outside.png": "no image",
	} {
		_, err := library.Image(name)
		wantError(t, err, want)
	}
}

func TestBadImagesAreRefusedByTheirHeaders(t *testing.T) {
	for want, data := range map[string][]byte{
		"m/assets/x.png: the image is 60000×60000 pixels": pngClaiming(60000, 60000),
		"4097×1":                  pngOf(4097),
		"not a PNG or JPEG image": []byte("GIF89a"),
		"damaged":                 pngOf(1)[:20],
	} {
		wantError(t, asset.Check("m", folder(map[string][]byte{"assets/x.png": data})), want)
	}
	many := map[string][]byte{}
	for _, name := range "abcde" {
		many["assets/"+string(name)+".png"] = pngClaiming(4096, 4096)
	}
	wantError(t, asset.Check("m", folder(many)), "e.png: with this image the mods have over 64 megapixels")
}

func TestVerifyFindsDamageBehindTheHeader(t *testing.T) {
	library := asset.NewLibrary()
	if err := library.Add("m", folder(map[string][]byte{"assets/x.png": pngClaiming(9, 9), "assets/ok.png": pngOf(1)})); err != nil {
		t.Fatal(err)
	}
	if problems := library.Verify(); len(problems) != 1 {
		t.Fatalf("got %v, want one problem", problems)
	} else {
		wantError(t, problems[0], "m/assets/x.png: the image is damaged")
	}
}

func TestWAVEncodings(t *testing.T) {
	for name, data := range map[string][]byte{
		"8": wavOf(1, 1, 8, 0x40), "16": wavOf(1, 1, 16, 0, 0xc0, 9), "24": wavOf(1, 1, 24, 0, 0, 0xc0),
		"32": wavOf(1, 1, 32, 0, 0, 0, 0xc0), "float": wavOf(3, 1, 32, 0, 0, 0, 0xbf),
	} {
		sound, err := soundOf(data)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		samples := make([]float32, 4)
		if count, _ := sound.Open().Read(samples); count != 1 || samples[0] != -0.5 || sound.Rate != 8000 {
			t.Errorf("%s: got %v at %d, want one sample of -0.5 at 8000", name, samples[:count], sound.Rate)
		}
	}
}

func readSound(t testing.TB, name string) []byte {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Both files are a sine wave at half volume; the longer is decoded as it plays.
func TestOgg(t *testing.T) {
	for name, want := range map[string]int{"beep.ogg": 800, "hum.ogg": 280000} {
		sound, err := soundOf(readSound(t, name))
		if err != nil {
			t.Fatal(err)
		}
		total, energy := 0, 0.0
		for samples, chunk := sound.Open(), make([]float32, 512); err == nil; {
			var count int
			count, err = samples.Read(chunk)
			for _, x := range chunk[:count] {
				total, energy = total+1, energy+float64(x*x)
			}
		}
		if level := math.Sqrt(2 * energy / float64(total)); total != want || math.Abs(level-0.5) > 0.05 {
			t.Errorf("%s has %d samples of level %.2f, want %d of 0.5", name, total, level, want)
		}
	}
}

func TestBadSounds(t *testing.T) {
	for want, data := range map[string][]byte{
		"m/assets/s.wav: this is not a WAV or Ogg": []byte("ID3"),
		"compressed":           wavOf(2, 1, 4),
		"6 channels":           wavOf(1, 6, 16),
		"no format":            []byte("RIFF"),
		"does not hold Vorbis": []byte("OggS OpusHead"),
		"damaged":              readSound(t, "beep.ogg")[:200],
	} {
		_, err := soundOf(data)
		wantError(t, err, want)
	}
}

func FuzzSound(f *testing.F) {
	f.Add(wavOf(1, 2, 16, 1, 2, 3, 4))
	for _, name := range []string{"beep.ogg", "covered.ogg", "tagged.mp3", "22050.mp3", "24000.flac"} {
		f.Add(readSound(f, name))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if sound, err := soundOf(withOggChecksums(data)); err == nil {
			if count, _ := sound.Open().Read(make([]float32, 64)); count%sound.Channels != 0 {
				t.Errorf("%d samples are not whole sets of %d channels", count, sound.Channels)
			}
		}
	})
}

// withOggChecksums mends the checksums, so that changed bytes reach the decoder.
func withOggChecksums(data []byte) []byte {
	data = bytes.Clone(data)
	for rest := data; len(rest) > 27 && len(rest) > 27+int(rest[26]) && bytes.HasPrefix(rest, []byte("OggS")); {
		size := 27 + int(rest[26])
		for _, length := range rest[27:size] {
			size += int(length)
		}
		page, sum := rest[:min(size, len(rest))], uint32(0)
		clear(page[22:26])
		for _, b := range page {
			sum ^= uint32(b) << 24
			for range 8 {
				sum = sum<<1 ^ 0x04c11db7*(sum>>31)
			}
		}
		binary.LittleEndian.PutUint32(page[22:], sum)
		rest = rest[len(page):]
	}
	return data
}

func TestOggThatAsksForTerabytes(t *testing.T) {
	data := readSound(t, "beep.ogg")
	copy(data[bytes.Index(data, []byte("BCV"))+3:], "\xff\xff\xff\xff\xff")
	_, err := soundOf(withOggChecksums(data))
	wantError(t, err, "ask for too much")
}
