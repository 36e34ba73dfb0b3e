package fontfile

import (
	"bytes"
	"encoding/binary"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/language"
	"golang.org/x/image/font/gofont/goregular"
)

// glyphA is the letter A in the Go fonts.
const glyphA = 36

func words(numbers ...int) (out []byte) {
	for _, number := range numbers {
		out = binary.BigEndian.AppendUint16(out, uint16(number))
	}
	return out
}

// same is a count, and as many offsets that all lead just past them. The list starts at some place in its table.
func same(at, count int) []byte {
	return slices.Concat(words(count), bytes.Repeat(words(at+2+2*count), count))
}

// goWith returns the regular Go font with other tables.
func goWith(changes tableSet) []byte {
	tables, _ := readTables(goregular.TTF)
	maps.Copy(tables, changes)
	return tables.file()
}

// substituting returns a GSUB table that applies a lookup of one subtable some times to all text.
func substituting(times, kind int, subtable ...[]byte) tableSet {
	scripts := slices.Concat(words(1), []byte("DFLT"), words(8, 4, 0, 0, 0xffff, 1, 0))
	features := slices.Concat(words(1), []byte("ccmp"), words(8, 0, times))
	for i := range times {
		features = append(features, words(i)...)
	}
	header := words(1, 0, 10, 10+len(scripts), 10+len(scripts)+len(features))
	return tableSet{"GSUB": slices.Concat(header, scripts, features, same(0, times), words(kind, 0, 1, 8), slices.Concat(subtable...))}
}

var onlyA = words(1, 1, glyphA)

func mustParse(t *testing.T, data []byte) *Face {
	t.Helper()
	face, err := Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return face
}

func shapeIDs(face *Face, text string) (ids []int, spent bool) {
	letters, budget := []rune(text), 1_000_000
	for _, glyph := range face.Shape(nil, Run{Text: letters, End: len(letters), Script: language.Latin}, &budget) {
		ids = append(ids, int(glyph.ID))
	}
	return ids, budget <= 0
}

func TestRulesApplyUntilTheyRunAway(t *testing.T) {
	doubled := [][]byte{words(1, 8, 1, 14), onlyA, words(2, glyphA, glyphA)}
	for name, test := range map[string]struct {
		tables tableSet
		glyphs int
		spent  bool
	}{
		"doubled twice":    {substituting(2, 2, doubled...), 4, false},
		"doubled 40 times": {substituting(40, 2, doubled...), 1, true},
		"calling itself":   {substituting(1, 5, words(3, 1, 1, 12, 0, 0), onlyA), 1, true},
		"a missing lookup": {substituting(1, 5, words(3, 1, 1, 12, 0, 99), onlyA), 1, true},
	} {
		face := mustParse(t, goWith(test.tables))
		for range 2 {
			if ids, spent := shapeIDs(face, "A"); !slices.Equal(ids, slices.Repeat([]int{glyphA}, test.glyphs)) || spent != test.spent {
				t.Errorf("%s: got %d glyphs, and a budget that is spent: %v", name, len(ids), spent)
			}
		}
		if ids, spent := shapeIDs(face, "B"); !slices.Equal(ids, []int{glyphA + 1}) || spent {
			t.Errorf("%s: other text then gives %v", name, ids)
		}
	}
}

func TestFilesThatAreRefused(t *testing.T) {
	const many = 4000
	for want, data := range map[string][]byte{
		"not a TrueType":   []byte("<html>"),
		"WOFF":             []byte("wOF2...."),
		"cut short":        goregular.TTF[:5000],
		"only bitmaps":     goWith(tableSet{"glyf": nil}),
		"damaged":          goWith(tableSet{"CFF ": {1, 0, 99}}),
		"ask for too much": goWith(substituting(1, 4, words(1, 0), same(4, many), same(0, many), words(0, many), make([]byte, 2*many))),
	} {
		if _, err := Parse(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestPaddedTablesAndCollectionsAreRead(t *testing.T) {
	tables, _ := readTables(goregular.TTF)
	padded := tableSet{}
	for _, tag := range []string{"head", "hhea", "hmtx", "loca", "maxp"} {
		padded[tag] = resized(tables[tag], len(tables[tag])+2)
	}
	// A collection's header takes the place of the first font's, which moves to the end.
	directory := goregular.TTF[:fileHeader+tableRecord*len(tables)]
	collection := slices.Concat([]byte("ttcf"), words(1, 0, 0, 1, len(goregular.TTF)>>16, len(goregular.TTF)), goregular.TTF[16:], directory)
	want, _ := mustParse(t, goregular.TTF).Outline(glyphA)
	for _, data := range [][]byte{goWith(padded), collection} {
		if got, _ := mustParse(t, data).Outline(glyphA); len(got) == 0 || !slices.Equal(got, want) {
			t.Errorf("A is %v, want %v", got, want)
		}
	}
}

func TestGlyphsMadeOfOneAnotherManyTimesOver(t *testing.T) {
	var glyphs, offsets []byte
	for id := range 7 {
		offsets = append(offsets, words(len(glyphs)/2)...)
		glyphs = append(glyphs, words(-1, 0, 0, 0, 0)...)
		const more, byOffset = 0x20, 2
		glyphs = slices.Concat(glyphs, bytes.Repeat(words(more|byOffset, id+1, 0), 7), words(byOffset, id+1, 0))
	}
	tables, _ := readTables(goregular.TTF)
	offsets = append(offsets, bytes.Repeat(words(len(glyphs)/2), 1000)...)
	face := mustParse(t, goWith(tableSet{"glyf": glyphs, "loca": offsets, "head": patched(tables["head"], 50, 0)}))
	_, whole := face.Outline(0)
	if _, smallerWhole := face.Outline(5); whole || !smallerWhole {
		t.Errorf("two million parts were loaded: %v; 64 were: %v", whole, smallerWhole)
	}
}

func cffIndex(items ...[]byte) []byte {
	out, offset := append(words(len(items)), 2, 0, 1), 1
	for _, item := range items {
		offset += len(item)
		out = append(out, words(offset)...)
	}
	return append(out, slices.Concat(items...)...)
}

// cffFont has two glyphs: a flex, and one that calls the first of nine subroutines, which each call the next 30 times.
func cffFont() []byte {
	number := func(x int) byte { return byte(x + 139) }
	const move, call, leave, end, bias = 21, 29, 11, 14, 107
	var subroutines [][]byte
	for i := range 9 {
		subroutines = append(subroutines, append(bytes.Repeat([]byte{number(i + 1 - bias), call}, 30), leave))
	}
	start := func(glyphsAt int) []byte {
		top := slices.Concat([]byte{28}, words(glyphsAt), []byte{keyCharStrings})
		return slices.Concat([]byte{1, 0, 4, 2}, cffIndex([]byte("x")), cffIndex(top), words(0), cffIndex(append(subroutines, []byte{leave})...))
	}
	flex := slices.Concat([]byte{number(0), number(0), move}, bytes.Repeat([]byte{number(64)}, 13), []byte{12, 35, end})
	return goWith(tableSet{"glyf": nil, "loca": nil, "CFF ": append(start(len(start(0))), cffIndex(flex, []byte{number(-bias), call, end})...)})
}

func TestPostScriptOutlines(t *testing.T) {
	face := mustParse(t, cffFont())
	const end = 6 * 64.0 / 2048
	if flex, _ := face.Outline(0); len(flex) < 3 || flex[2].Args[2].X != end || flex[2].Args[2].Y != -end {
		t.Errorf("a flex is %v", flex)
	}
	for _, id := range []uint16{1, 2} {
		if _, whole := face.Outline(id); whole {
			t.Errorf("glyph %d was loaded", id)
		}
	}
}

// The fuzzer makes one table of a font, as whole fonts are too large for it to get far.
func FuzzTable(f *testing.F) {
	tags := []string{"GSUB", "GPOS", "GDEF", "kern", "CFF ", "cmap", "glyf", "loca", "head", "hhea", "hmtx", "maxp"}
	tables, _ := readTables(cffFont())
	for i, tag := range tags {
		f.Add(uint8(i), tables[tag])
	}
	for kind := range 10 {
		f.Add(uint8(0), substituting(2, kind, words(1, 8, 1, 14), onlyA, words(1, 4, glyphA, 2, glyphA))["GSUB"])
		f.Add(uint8(1), substituting(2, kind, words(1, 8, 4, 14), onlyA, words(1, 4, 1, 2, 3))["GSUB"])
	}
	f.Fuzz(func(t *testing.T, which uint8, table []byte) {
		face, err := Parse(goWith(tableSet{tags[int(which)%len(tags)]: table}))
		if err != nil {
			return
		}
		ids, _ := shapeIDs(face, "AAe\u0301 fi")
		if len(ids) > maxGrowth*11 {
			t.Errorf("seven letters became %d glyphs", len(ids))
		}
		for _, id := range append(ids, 0, 1) {
			face.Outline(uint16(id))
		}
	})
}
