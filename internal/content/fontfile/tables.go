package fontfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"maps"
	"slices"
)

var big = binary.BigEndian

// tableSet is a font's tables, by tag.
type tableSet map[string][]byte

const fileHeader, tableRecord = 12, 16

// u16 and u32 read zero past the end.
func u16(data []byte, at int) int {
	if at < 0 || at > len(data)-2 {
		return 0
	}
	return int(big.Uint16(data[at:]))
}

func u32(data []byte, at int) int { return u16(data, at)<<16 | u16(data, at+2) }

func readTables(data []byte) (tableSet, error) {
	start := 0
	switch string(data[:min(len(data), 4)]) {
	case "\x00\x01\x00\x00", "OTTO", "true":
	case "ttcf":
		start = u32(data, 12)
	case "wOFF", "wOF2":
		return nil, errors.New("this is a WOFF font, for web pages; use its TTF or OTF file")
	default:
		return nil, errors.New("this is not a TrueType or OpenType font; use a TTF or OTF file")
	}
	tables := tableSet{}
	for i := range u16(data, start+4) {
		record := start + fileHeader + i*tableRecord
		offset, length := u32(data, record+8), u32(data, record+12)
		if max(record+tableRecord, offset+length) > len(data) {
			return nil, damaged("it is cut short")
		}
		tables[string(data[record:record+4])] = data[offset:][:length:length]
	}
	for _, tag := range []string{"cmap", "head", "hhea", "hmtx", "maxp"} {
		if tables[tag] == nil {
			return nil, damaged("it has no " + tag + " table")
		}
	}
	switch {
	case len(tables["glyf"]) > 0 || tables["CFF "] != nil:
		return tables, nil
	case tables["CFF2"] != nil:
		return nil, errors.New("this is a variable OTF font; use its TTF file, or an OTF of one weight")
	}
	return nil, errors.New("the font has only bitmaps, as colour emoji do; use one with outlines")
}

// forOutlines returns a TrueType file for sfnt, which is strict about lengths that real fonts pad.
func (t tableSet) forOutlines() []byte {
	glyphs, longOffsets := u16(t["maxp"], 4), u16(t["head"], 50) != 0
	offsetSize := 2
	if longOffsets {
		offsetSize = 4
	}
	return tableSet{
		"cmap": t["cmap"],
		"glyf": t["glyf"],
		"head": resized(t["head"], 54),
		"hhea": resized(t["hhea"], 36),
		"hmtx": make([]byte, 4*u16(t["hhea"], 34)),
		"loca": resized(t["loca"], offsetSize*(glyphs+1)),
		"maxp": resized(t["maxp"], 32),
		"post": resized([]byte{0, 3}, 32),
	}.file()
}

// forShaping returns a file with advances and rules alone. Without its variations a
// font is as its default style.
func (t tableSet) forShaping() []byte {
	const noLetters = "\x00\x00\x00\x01" + "\x00\x03\x00\x01\x00\x00\x00\x0c" + "\x00\x06\x00\x0a\x00\x00\x00\x00\x00\x00"
	kept := tableSet{"cmap": []byte(noLetters), "head": t["head"], "hhea": t["hhea"], "hmtx": t["hmtx"], "maxp": t["maxp"]}
	for _, tag := range []string{"GSUB", "GPOS"} {
		kept[tag] = patched(t[tag], 2, 0) // version 1.0 has no variations
	}
	definitions := patched(t["GDEF"], 2, min(u16(t["GDEF"], 2), 2)) // nor has 1.2
	kept["GDEF"] = patched(definitions, 6, 0, 0)                    // attachment points and carets are unused
	if kern := t["kern"]; u16(kern, 0) == 0 && u16(kern, 8)>>8 == 0 {
		kept["kern"] = patched(kern, 2, 1) // one list of pairs, which is all that Windows reads
	}
	return kept.file()
}

func resized(table []byte, length int) []byte {
	out := make([]byte, length)
	copy(out, table)
	return out
}

// patched returns a copy of a table with other numbers from some place on, or nil if it is too short.
func patched(table []byte, at int, numbers ...int) []byte {
	if len(table) < at+2*len(numbers) {
		return nil
	}
	table = bytes.Clone(table)
	for i, number := range numbers {
		big.PutUint16(table[at+2*i:], uint16(number))
	}
	return table
}

// file joins the tables, each on a multiple of four bytes.
func (t tableSet) file() []byte {
	out := make([]byte, fileHeader+tableRecord*len(t))
	big.PutUint16(out, 1)
	big.PutUint16(out[4:], uint16(len(t)))
	for i, tag := range slices.Sorted(maps.Keys(t)) {
		record := out[fileHeader+i*tableRecord:]
		copy(record, tag)
		big.PutUint32(record[8:], uint32(len(out)))
		big.PutUint32(record[12:], uint32(len(t[tag])))
		out = append(out, t[tag]...)
		out = append(out, make([]byte, -len(out)&3)...)
	}
	return out
}
