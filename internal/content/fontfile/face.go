// Package fontfile reads TrueType and OpenType fonts from strangers.
//
// HarfBuzz, as ported by go-text/typesetting, does the shaping. It believes what a
// file says, and a few kilobytes of tables that point at one another can ask for
// terabytes or for years. So it is shown only the tables that it needs, their size is
// counted first, and shaping and outlines run on a meter. All the limits are
// counts, and all positions are whole font units, so results are the same everywhere.
//
// Start at face.go. tables.go takes a file apart, weigh.go counts what its rules
// would cost, shape.go applies them, and outline.go and cff.go give the pictures.
package fontfile

import (
	"bytes"
	"errors"
	"fmt"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"golang.org/x/image/font/sfnt"
)

// Face is one font. It is safe for concurrent use.
type Face struct {
	mutex sync.Mutex
	em    float64 // in font units

	// sfnt has the map of letters, and TrueType outlines.
	sfnt    *sfnt.Font
	source  meteredReader
	scratch sfnt.Buffer
	cff     *cffOutlines // nil for TrueType

	metrics *font.Face
	shaper  *harfbuzz.Font
	buffer  *harfbuzz.Buffer
	meter   meter
}

// Parse reads a font, or the first of a collection.
func Parse(data []byte) (*Face, error) {
	tables, err := readTables(data)
	if err != nil {
		return nil, err
	}
	f := &Face{}
	if err := guarded(func() error { return f.load(tables) }); errors.Is(err, errTooCostly) {
		return nil, errors.New("the font's rules for joining and placing letters ask for too much; use another font")
	} else if err != nil {
		return nil, damaged(err)
	}
	return f, nil
}

func (f *Face) load(tables tableSet) (err error) {
	f.source = meteredReader{data: tables.forOutlines(), left: unmetered}
	f.sfnt, err = sfnt.ParseReaderAt(&f.source)
	if err != nil {
		return err
	}
	if tables["CFF "] != nil {
		f.cff = readCFF(tables["CFF "])
	}
	substitutions, positionings := weighRules(tables)
	loader, err := opentype.NewLoader(bytes.NewReader(tables.forShaping()))
	if err != nil {
		return err
	}
	parsed, err := font.NewFont(loader)
	if err != nil {
		return err
	}
	parsed.Cmap = letterMap{face: f}
	f.em = float64(parsed.Upem())
	f.metrics = font.NewFace(parsed)
	f.startShaper(substitutions, positionings)
	return nil
}

// Letter returns the glyph that the font has for r by itself.
func (f *Face) Letter(r rune) (Glyph, bool) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.letter(r)
}

func (f *Face) letter(r rune) (Glyph, bool) {
	id, found := f.metrics.NominalGlyph(r)
	return Glyph{ID: uint16(id), Advance: float64(f.metrics.HorizontalAdvance(id)) / f.em}, found
}

// letterMap lets HarfBuzz use sfnt's map of letters, which is read on demand.
type letterMap struct {
	font.Cmap
	face *Face
}

func (m letterMap) Lookup(r rune) (font.GID, bool) {
	var id sfnt.GlyphIndex
	m.face.source.left = unmetered
	err := guarded(func() (err error) {
		id, err = m.face.sfnt.GlyphIndex(&m.face.scratch, r)
		return err
	})
	return font.GID(id), err == nil && id != 0 && int(id) < m.face.sfnt.NumGlyphs()
}

// errTooCostly is raised as a panic, which is the only way out of the libraries' loops.
var errTooCostly = errors.New("it asks for too much work")

// guarded runs code that indexes by what a file says, unchecked.
func guarded(run func() error) (err error) {
	defer func() {
		switch recover() {
		case nil:
		case errTooCostly:
			err = errTooCostly
		default:
			err = errors.New("its tables contradict one another")
		}
	}()
	return run()
}

func damaged(cause any) error {
	return fmt.Errorf("the font is damaged (%v); download or export it again", cause)
}
