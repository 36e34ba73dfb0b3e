package tiled

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const saveAgain = "save it again from Tiled"

func (r *reader) start(file string) Position { return Position{r.Name + "/" + file, 1} }

// resolve returns the path in the mod of one that an element gives, and whether it is inside.
func (e *element) resolve(written string) (file string, inside bool) {
	written = strings.ReplaceAll(written, `\`, "/")
	file = path.Join(path.Dir(e.path), written)
	absolute := strings.HasPrefix(written, "/") || strings.Contains(written, ":")
	return file, !absolute && fs.ValidPath(file)
}

// locate is resolve for a file that must be read.
func (r *reader) locate(e *element, noun, written string) string {
	file, inside := e.resolve(written)
	if !inside {
		e.failf("the %s %.200q is outside the mod; copy it into the mod's assets folder, and choose that copy in Tiled", noun, written)
	}
	return file
}

// unreadable says why a file that is referred to from a position could not be read.
func unreadable(from Position, noun, file string, err error) {
	if errors.Is(err, fs.ErrNotExist) {
		from.failf("the mod has no %s %.200q; put the file there, or open the map in Tiled and locate it", noun, file)
	}
	from.failf("cannot read the %s: %v", noun, err)
}

// open parses a file, whose root must be of the kind that is wanted. So
// nothing can lead back to a map.
func (r *reader) open(from Position, file, wanted string) *element {
	data, err := fs.ReadFile(r.Files, file)
	if err != nil {
		unreadable(from, wanted, file, err)
	}
	r.bytes += len(data)
	if r.bytes > maxBytes {
		from.failf("the map and the files that it uses come to more than %d MB; in Tiled, set Tile Layer Format to one that is compressed", maxBytes>>20)
	}
	root := r.parse(file, data, wanted)
	if root.name != wanted {
		from.failf("%.200q is not a Tiled %s, as it holds a %.30q; choose another file", file, wanted, root.name)
	}
	return root
}

func (r *reader) parse(file string, data []byte, wanted string) *element {
	data = withoutMark(data)
	d := &document{reader: r, path: file, data: data, at: r.start(file)}
	d.checkText()
	switch first := bytes.TrimSpace(data); {
	case len(first) == 0:
		d.at.failf("the file is empty; %s", saveAgain)
	case first[0] == '{':
		return d.parseJSON(wanted)
	case first[0] != '<':
		d.at.failf("this is neither XML nor JSON; save it from Tiled as one of those")
	}
	return d.parseXML()
}

// withoutMark returns data as UTF-8, if it starts with a byte-order mark.
func withoutMark(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), data) // these decoders never fail
	return text
}

// document is a file that is being parsed.
type document struct {
	*reader
	path string
	data []byte
	// at is the position of the byte at offset.
	at     Position
	offset int
}

// advance returns the position of an offset that is no earlier than the last.
func (d *document) advance(offset int64) Position {
	end := min(max(int(offset), d.offset), len(d.data))
	d.at.Line += bytes.Count(d.data[d.offset:end], []byte("\n"))
	d.offset = end
	return d.at
}

func (d *document) checkText() {
	at := d.at
	for line := range bytes.Lines(d.data) {
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			at.failf("this is not UTF-8 text; save the file as UTF-8, as Tiled does")
		}
		at.Line++
	}
}

// count holds one more element, at a depth, to the limits.
func (d *document) count(depth int) {
	d.elements++
	if d.elements > maxElements {
		d.at.failf("the map and the files that it uses have more than %d elements; split the map", maxElements)
	}
	if depth > maxDepth {
		d.at.failf("this is nested more than %d deep; use fewer groups or classes inside one another", maxDepth)
	}
}
