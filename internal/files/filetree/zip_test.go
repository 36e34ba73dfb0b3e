package filetree

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/umg/umg/internal/files/filetree/treetest"
)

// zipOfHeaders writes entries that claim whatever their headers say.
func zipOfHeaders(t *testing.T, count int, body string, header func(i int) zip.FileHeader) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for i := range count {
		h := header(i)
		h.CompressedSize64 = uint64(len(body))
		file, err := archive.CreateRaw(&h)
		if err == nil {
			_, err = file.Write([]byte(body))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	archive.Close()
	return out.String()
}

func TestZipsAsWindowsWritesThem(t *testing.T) {
	tree, err := readZip(treetest.Files{`Mod\`: "", `Mod\a.lua`: "", `mod\sub\b.lua`: "", "./Mod/caf\x82.png": ""}.Zip(t))
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := tree.Files("."); !slices.Equal(got, []string{"Mod/a.lua", "Mod/café.png", "Mod/sub/b.lua"}) {
		t.Errorf("got %q", got)
	}
}

func TestZipsAsAMacWritesThem(t *testing.T) {
	tree, err := readZip(treetest.Files{
		"mod/cafe\u0301.png": "", "mod/.DS_Store": "", "mod/Icon\r": "", "__MACOSX/mod/._Icon\r": "", "__MACOSX/mod/._cafe\u0301.png": "",
	}.Zip(t))
	if err != nil {
		t.Fatal(err)
	}
	got, _ := tree.Files(".")
	if _, err := tree.ReadFile("mod/caf\u00e9.png"); err != nil || len(got) != 1 {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestTheUnicodePathField(t *testing.T) {
	const stored = "\xac\xa5\xe7.lua"
	read := func(checksumOf, name string) (*Tree, error) {
		field := append(binary.LittleEndian.AppendUint32([]byte{1}, crc32.ChecksumIEEE([]byte(checksumOf))), name...)
		extra := append([]byte{0x55, 0x54, 1, 0, 0, 0x75, 0x70, byte(len(field)), 0}, field...)
		return readZip(zipOfHeaders(t, 1, "", func(int) zip.FileHeader { return zip.FileHeader{Name: stored, Extra: extra} }))
	}
	for checksumOf, want := range map[string]string{stored: "меч.lua", "renamed since": "¼Ñτ.lua"} {
		tree, err := read(checksumOf, "меч.lua")
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := tree.Files("."); !slices.Equal(got, []string{want}) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	_, err := read(stored, "../меч.lua")
	treetest.WantError(t, err, "leads outside")
}

func TestNamesThatWindowsCannotHold(t *testing.T) {
	for name, held := range map[string]bool{
		"console.lua": true, "a-b.txt": true, "com10": true, "nullable.lua": true, "icon.png": true,
		"con": false, "AUX.tar.gz": false, "nul .txt": false, "Com1.lua": false, "lpt²": false, "a:b": false, "why?": false, "notes.": false, "notes ": false,
	} {
		if fault := WindowsFault(name); (fault == "") != held {
			t.Errorf("%q: %q", name, fault)
		}
	}
}

func TestBadArchivesAreRefused(t *testing.T) {
	good := treetest.Files{"init.lua": strings.Repeat("print(1)", 100)}.Zip(t)
	one := func(h zip.FileHeader) string {
		return zipOfHeaders(t, 1, "12345", func(int) zip.FileHeader { return h })
	}
	many := func(count int, prefix string, size uint64) string {
		return zipOfHeaders(t, count, "", func(i int) zip.FileHeader {
			return zip.FileHeader{Name: fmt.Sprint(prefix, i), UncompressedSize64: size}
		})
	}
	symlink := zip.FileHeader{Name: "a.lua"}
	symlink.SetMode(fs.ModeSymlink)
	for _, c := range []struct{ archive, want string }{
		{"", "cut short"},
		{good[:len(good)-10], "cut short"},
		{good[:42] + "!" + good[43:], `"init.lua" is damaged or was altered`},
		{one(zip.FileHeader{Name: "../a.lua"}), "leads outside"},
		{one(zip.FileHeader{Name: `m\..\..\a.lua`}), "leads outside"},
		{one(zip.FileHeader{Name: "/etc/a.lua"}), "leads outside"},
		{one(zip.FileHeader{Name: `C:\a.lua`}), "leads outside"},
		{one(symlink), "symbolic link"},
		{one(zip.FileHeader{Name: "a\x1b[2J"}), `"a\x1b[2J" has a control character`},
		{one(zip.FileHeader{Name: "a", Flags: 1}), "needs a password"},
		{one(zip.FileHeader{Name: "a", Method: 14}), "zip it again with Deflate"},
		{one(zip.FileHeader{Name: strings.Repeat("a/", 40) + "b"}), "more than 32 folders deep"},
		{one(zip.FileHeader{Name: "understated", UncompressedSize64: 2}), "damaged or was altered"},
		{one(zip.FileHeader{Name: "a", UncompressedSize64: 1 << 63}), "limit of 64 MB for one file"},
		{many(9, "f", MaxFileSize), "expands past the limit of 512 MB"},
		{many(MaxFiles+1, "f", 0), "limit of 20000 files"},
		{many(300, strings.Repeat("n", 60_000), 0), "limit of 20000 files"},
		{treetest.Files{"a.lua": "", "A.lua": ""}.Zip(t), `both "A.lua" and "a.lua"`},
		{treetest.Files{"a": "", "a/b": ""}.Zip(t), `both "a" and "a/b"`},
	} {
		_, err := readZip(c.archive)
		treetest.WantError(t, err, c.want)
	}
}

// FuzzReadZip checks that whatever is accepted can be read in full, and comes
// through ZipWriter unchanged.
func FuzzReadZip(f *testing.F) {
	f.Add(treetest.Files{"m/umg_mod.json": "{}", `m\shared\a.lua`: "return 1", "__MACOSX/._m": ""}.Zip(f))
	f.Add(treetest.Files{"../a": "", "b/": ""}.Zip(f))
	f.Fuzz(func(t *testing.T, archive string) {
		tree, err := readZip(archive)
		if err != nil {
			return
		}
		want, err := tree.Hash()
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		writer := NewZipWriter(&out)
		if err := writer.AddTree("", tree); err != nil || writer.Close() != nil {
			t.Fatal(err)
		}
		again, err := readZip(out.String())
		if err != nil {
			t.Fatal(err)
		}
		if got, err := again.Hash(); got != want {
			t.Errorf("hash changed from %s to %s, %v", want, got, err)
		}
	})
}
