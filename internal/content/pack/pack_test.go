package pack

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/umg/umg/internal/files/filetree"
	"github.com/umg/umg/internal/files/filetree/treetest"
)

const fixture = "testdata/format1.umgpack"

func read(data []byte) ([]Member, error) {
	archive, err := filetree.ReadZip(bytes.NewReader(data), int64(len(data)), "")
	if err != nil {
		return nil, err
	}
	return Read(archive)
}

func readFixture(t testing.TB) []byte {
	data, err := os.ReadFile(fixture)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestFormat1IsReadAndWrittenByteForByte(t *testing.T) {
	want := readFixture(t)
	members, err := read(want)
	if err != nil {
		t.Fatal(err)
	}
	frost := members[1]
	source, _ := frost.Files.ReadFile("init.lua")
	if frost.Name != "frost" || frost.Version != "1.2.0" || frost.Settings["slow"] != 0.25 || members[2].Script != "Hello.lua" ||
		!strings.Contains(string(source), "umg.settings.slow") {
		t.Errorf("read %+v", members)
	}
	var got bytes.Buffer
	if err := Write(&got, members); err != nil || !bytes.Equal(got.Bytes(), want) {
		t.Errorf("writing its members again gives other bytes (%v)", err)
	}
}

// TestAlteredPacksAreRefused unzips a pack, edits it and zips it again, which
// leaves the zip's own checksums right.
func TestAlteredPacksAreRefused(t *testing.T) {
	replace := func(name, old, with string) func(treetest.Files) {
		return func(f treetest.Files) { f[name] = strings.Replace(f[name], old, with, 1) }
	}
	for _, c := range []struct {
		edit func(treetest.Files)
		want string
	}{
		{replace("mods/frost/init.lua", "print", "error"), `the files of "frost" do not match their SHA-256`},
		{func(f treetest.Files) { f["mods/frost/extra.lua"] = "" }, `the files of "frost" do not match`},
		{func(f treetest.Files) { delete(f, "mods/frost/init.lua") }, `the files of "frost" do not match`},
		{func(f treetest.Files) { f["mods/extra/init.lua"] = "" }, `"mods/extra/init.lua" is not in its lock`},
		{replace(LockName, "0.25", "0.75"), "its lock does not match its checksum"},
		{func(f treetest.Files) { delete(f, checksumName) }, "its lock does not match its checksum"},
		{replace(LockName, "{", "["), "its lock cannot be read"},
		{func(f treetest.Files) { f[LockName] = `{"format": 2, "mods": 7}` }, "pack format 2, but this umg reads only up to format 1; update umg"},
		{func(f treetest.Files) { delete(f, LockName) }, "it is not a pack"},
	} {
		files := treetest.Files{}
		archive, err := filetree.OpenZip(fixture, "")
		if err == nil {
			err = archive.Each(func(name string, data []byte) error { files[name] = string(data); return nil })
		}
		if err != nil {
			t.Fatal(err)
		}
		c.edit(files)
		_, err = read([]byte(files.Zip(t)))
		treetest.WantError(t, err, c.want)
	}
}

func TestNoCutOrFlippedByteChangesTheGame(t *testing.T) {
	whole := readFixture(t)
	for i := range whole {
		if _, err := read(whole[:i]); err == nil {
			t.Fatalf("the first %d bytes were accepted", i)
		}
		flipped := bytes.Clone(whole)
		flipped[i] ^= 0x04
		// A flip in a date, say, may pass, so long as the contents are the same.
		if members, err := read(flipped); err == nil {
			var again bytes.Buffer
			if err := Write(&again, members); err != nil || !bytes.Equal(again.Bytes(), whole) {
				t.Fatalf("a flip at byte %d changed the contents unnoticed", i)
			}
		}
	}
}

// FuzzLock gives each lock a right checksum, so that fuzzing gets past it.
func FuzzLock(f *testing.F) {
	files := map[string][]byte{"mods/a/init.lua": []byte("print(1)")}
	hash, _ := filetree.Memory(files).Sub("mods/a").Hash()
	f.Add([]byte(`{"format": 1, "mods": [{"name": "a", "version": "1.0.0", "sha256": "` + hash + `", "settings": {"x": 1}}]}`))
	f.Fuzz(func(t *testing.T, locked []byte) {
		files[LockName], files[checksumName] = locked, checksumOf(locked)
		members, err := Read(filetree.Memory(files))
		if err == nil && !slices.ContainsFunc(members, func(m Member) bool { return m.Name == "a" && m.SHA256 == hash }) {
			t.Errorf("accepted %+v", members)
		}
	})
}
