package jsonfile

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Text returns a file as UTF-8 with "\n" line endings.
func Text(data []byte) string {
	// These decoders replace what they cannot read, and never fail.
	text, _ := encodingOf(data).NewDecoder().Bytes(data)
	// Old Windows tools end a file with Ctrl-Z.
	return lineEndings.Replace(strings.TrimRight(string(text), "\x1a"))
}

// encodingOf goes by the byte-order mark or, since a file starts with an ASCII
// character, by where the zero bytes are.
func encodingOf(data []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xff\xfe"), len(data) > 1 && data[0] != 0 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case starts("\xfe\xff"), len(data) > 1 && data[0] == 0 && data[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case starts("\xef\xbb\xbf"), utf8.Valid(data):
		return unicode.UTF8BOM
	}
	return charmap.Windows1252
}
