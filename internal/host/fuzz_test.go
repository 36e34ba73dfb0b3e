package host_test

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/umg/umg/internal/files/filekind"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/state/chunk"
	"github.com/umg/umg/internal/state/replay"
	"github.com/umg/umg/internal/state/save"
	"github.com/umg/umg/internal/state/snapshot"
)

// leadSize is the mark, the version and their checksum.
const leadSize = 16

// encoded is CBOR that is passed on as it is.
type encoded []byte

func (e encoded) MarshalCBOR() ([]byte, error) { return e, nil }

func (e *encoded) UnmarshalCBOR(data []byte) error {
	*e = append(*e, data...)
	return nil
}

// fixture returns a checked-in file, and the contents of its chunks.
func fixture(t failer, name string) (file []byte, chunks []encoded) {
	file, err := os.ReadFile(filepath.Join("testdata", name))
	check(t, err)
	for r := bytes.NewReader(file[leadSize:]); r.Len() > 0; {
		chunks = append(chunks, nil)
		check(t, chunk.Read(r, &chunks[len(chunks)-1]))
	}
	return file, chunks
}

// fuzzFile tries each input as a whole file and, so as to get past the
// checksums, in place of each chunk of a good one.
func fuzzFile(f *testing.F, name string, try func(*testing.T, []byte)) {
	good, chunks := fixture(f, name)
	f.Add(good, len(chunks))
	for i, c := range chunks {
		f.Add([]byte(c), i)
	}
	f.Fuzz(func(t *testing.T, data []byte, place int) {
		if place < 0 || place >= len(chunks) || snapshot.Unmarshal(data, new(encoded)) != nil {
			try(t, data)
			return
		}
		file := bytes.NewBuffer(bytes.Clone(good[:leadSize]))
		for i, c := range chunks {
			if i == place {
				c = data
			}
			check(t, chunk.Write(file, c))
		}
		try(t, file.Bytes())
	})
}

func FuzzSave(f *testing.F) { fuzzSave(f, "v2.umgsave", "testdata/heirloom") }

func FuzzSaveOfFormat1(f *testing.F) { fuzzSave(f, "v1.umgsave", "testdata/relic") }

// fuzzSave tries each input with the fixture's own mod, and with another.
func fuzzSave(f *testing.F, name, mod string) {
	configs := []host.Config{configOf(f, []string{mod}), configOf(f, []string{"testdata/churn"})}
	fuzzFile(f, name, func(t *testing.T, file []byte) {
		for _, config := range configs {
			if game, err := save.Decode(bytes.NewReader(file)); err == nil {
				checkStrangersSave(t, config, game)
			}
		}
	})
}

type replayed struct{ *host.Host }

func (r *replayed) Load(game *save.Game) error {
	next, err := host.Resume(r.Config, game)
	if err == nil {
		r.Close()
		r.Host = next
	}
	return err
}

func (r *replayed) Restart(uint64) error { return nil }

func FuzzReplay(f *testing.F) {
	config := configOf(f, []string{"testdata/relic"}, "relic.step=2")
	fuzzFile(f, "v1.umgreplay", func(t *testing.T, file []byte) {
		player, err := replay.NewPlayer(io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file))))
		if err != nil {
			return
		}
		game := &replayed{start(t, config)}
		defer func() { game.Close() }()
		for more, _ := player.Advance(game); more; more, _ = player.Advance(game) {
			check(t, game.Play(player.Frame()))
		}
	})
}

func TestNoDamageToASaveGoesUnnoticed(t *testing.T) {
	good, _ := fixture(t, "v1.umgsave")
	for at := range good {
		altered := bytes.Clone(good)
		altered[at] ^= 1 << (at % 8)
		for what, file := range map[string][]byte{"flipped": altered, "cut": good[:at]} {
			if _, err := save.Decode(bytes.NewReader(file)); err == nil {
				t.Fatalf("%s at byte %d, it still loads", what, at)
			}
		}
	}
}

func TestASaveFromALaterReleaseAsksForAnUpdate(t *testing.T) {
	var file bytes.Buffer
	check(t, chunk.Format{Kind: filekind.Save, Version: 3}.Begin(&file))
	if _, err := save.Decode(&file); err == nil || err.Error() != "it has format version 3, and this umg reads up to 2; update umg" {
		t.Fatal(err)
	}
}
