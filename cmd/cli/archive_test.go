package cli_test

import (
	"archive/zip"
	"bytes"
	"image"
	"image/png"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/unicode"
)

// makeZip is `zip OUT ENTRY=FILE...`. An entry of OUT's that is not named is
// kept, so it also edits an archive. FILE may be zeros:MB or png:WIDTH.
func makeZip(ts *testscript.TestScript, _ bool, args []string) {
	var out bytes.Buffer
	archive, named := zip.NewWriter(&out), map[string]bool{}
	for _, arg := range args[1:] {
		name, source, _ := strings.Cut(arg, "=")
		entry, err := archive.Create(name)
		ts.Check(err)
		ts.Check(writeSource(ts, entry, source))
		named[name] = true
	}
	if old, err := zip.OpenReader(ts.MkAbs(args[0])); err == nil {
		for _, entry := range old.File {
			if !named[entry.Name] {
				ts.Check(archive.Copy(entry))
			}
		}
		old.Close()
	}
	ts.Check(archive.Close())
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), out.Bytes(), 0o666))
}

func writeSource(ts *testscript.TestScript, w io.Writer, source string) (err error) {
	kind, amount, _ := strings.Cut(source, ":")
	size, _ := strconv.Atoi(amount)
	switch kind {
	case "zeros":
		_, err = w.Write(make([]byte, size<<20))
	case "png":
		err = png.Encode(w, image.NewGray(image.Rect(0, 0, size, 1)))
	default:
		_, err = io.WriteString(w, ts.ReadFile(source))
	}
	return err
}

// mangle is `mangle HOW FILE`: it cuts a file short, flips one bit near its
// start, or saves it again as Notepad would.
func mangle(ts *testscript.TestScript, _ bool, args []string) {
	data := []byte(ts.ReadFile(args[1]))
	windows := bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
	switch args[0] {
	case "cut":
		data = data[:len(data)*2/3]
	case "flip":
		data[50] ^= 1
	case "bom":
		data, _ = unicode.UTF8BOM.NewEncoder().Bytes(windows)
	case "utf16":
		data, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(windows)
	default:
		ts.Fatalf("cannot mangle by %q", args[0])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), data, 0o666))
}
