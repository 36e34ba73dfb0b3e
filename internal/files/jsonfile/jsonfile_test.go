package jsonfile

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const sample = `// a comment
{
  zebra: 'café “é”', /* two
  lines */ "apple": [+1, .5, 0x10, -2e3, 5.,],
  $nested_1: { t: true, n: null, s: "a\tb\u00e9\
c", url: "http://x/*y*/", },
}`

func plain(v *Value) any {
	switch v.Kind {
	case List:
		items := []any{}
		for _, item := range v.Items {
			items = append(items, plain(item))
		}
		return items
	case Object:
		members := map[string]any{}
		for _, member := range v.Members {
			members[member.Key] = plain(member.Value)
		}
		return members
	}
	return v.Scalar()
}

func TestEveryEncodingAndLineEndingReadsAlike(t *testing.T) {
	want := map[string]any{
		"zebra":     "café “é”",
		"apple":     []any{1.0, 0.5, 16.0, -2000.0, 5.0},
		"$nested_1": map[string]any{"t": true, "n": nil, "s": "a\tbéc", "url": "http://x/*y*/"},
	}
	for name, charset := range map[string]encoding.Encoding{
		"UTF-8": unicode.UTF8, "UTF-8 with BOM": unicode.UTF8BOM, "Windows-1252": charmap.Windows1252,
		"UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "bare UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "bare UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"UTF-32LE": utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), "UTF-32BE": utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
	} {
		for _, ending := range []string{"\n", "\r\n", "\r"} {
			data, _ := charset.NewEncoder().Bytes([]byte(strings.ReplaceAll(sample, "\n", ending)))
			got, err := Parse("f", data)
			if err != nil || !reflect.DeepEqual(plain(got), want) {
				t.Fatalf("%s with %q: got %v, %v", name, ending, got, err)
			}
			for i, key := range []string{"zebra", "apple", "$nested_1"} {
				if member := got.Members[i]; member.Key != key || member.Line != 3+i {
					t.Errorf("%s with %q: member %d is %q on line %d", name, ending, i, member.Key, member.Line)
				}
			}
			if line := got.Get("$nested_1").Get("url").Line; line != 6 {
				t.Errorf("%s with %q: url is on line %d", name, ending, line)
			}
		}
	}
}

func TestEscapes(t *testing.T) {
	for written, want := range map[string]string{
		`\b\f\n\r\t\v\0`: "\b\f\n\r\t\v\x00", `\'\"\\\/\q\é`: `'"\/qé`, `\x41\xe9\u20AC`: "Aé€", "a\\\r\nb\\\u2028c": "abc",
		`\ud83d\ude00`: "😀", `\ud83d\u0041`: "\ufffdA", `\\u0041`: `\u0041`,
	} {
		if got, err := Parse("f", []byte(`{ \u0061: "`+written+`" }`)); err != nil || got.Get("a").Text != want {
			t.Errorf("%s is not read as %q: %v", written, want, err)
		}
	}
	for _, written := range []string{`\1`, `\00`, `\x4`, `\x+4`, `\u12`, `\ud83d\uzzzz`} {
		if _, err := Parse("f", []byte(`"`+written+`"`)); err == nil {
			t.Errorf("%s is accepted", written)
		}
	}
}

func TestMistakesNameLineAndCure(t *testing.T) {
	for text, want := range map[string]string{
		" // nothing\n":          "f:1: the file is empty; it needs at least {}",
		"{a: 1\nb: 2}":           `f:2: expected a comma or } before "b"`,
		"{a: 1,\n'a': 2}":        `f:2: "a" is already given on line 1; remove one of them`,
		"{\na: [1,\n2":           "f:2: this [ is never closed; add a ]",
		"{\na: [1,\n}":           `f:3: found "}", but the [ on line 2 needs a ] first`,
		"{a = 1}":                `f:1: expected a colon after "a", found "="`,
		"{a: frost}":             `f:1: frost is not a number, true, false or null; if it is text, write "frost"`,
		"{a: 1.2.0}":             `f:1: 1.2.0 is not a number, true, false or null; if it is text, write "1.2.0"`,
		"{a: True}":              "f:1: write True in lower case",
		"{a: “x”}":               `f:1: expected a value, found the curly quote “ (use a straight ")`,
		"{\n-- Lua\n}":           `f:2: expected a key, found "-" (comments start with //)`,
		"{a: 'x\n'}":             "f:1: this string is never closed; add a ' before the end of the line",
		`{a: "C:\users"}`:        `f:1: this string has an unknown escape; write \\ for a backslash`,
		"{} \n/* x":              "f:2: this /* comment is never closed; add a */",
		"{}\n}":                  `f:2: found "}" after the end of the data; check that the brackets match`,
		"[1,,2]":                 `f:1: expected a value, found ","`,
		"{slow: 0,5}":            `f:1: expected a key, found "5" (decimals take a point, as in 0.5)`,
		strings.Repeat("[", 1e6): "f:1: lists and objects nest more than 100 deep",
	} {
		if _, err := Parse("f", []byte(text)); err == nil || err.Error() != want {
			t.Errorf("%.30q:\n got %v\nwant %s", text, err, want)
		}
	}
}

// FuzzParse checks that nothing panics, and that plain JSON reads as the
// standard library reads it.
func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte(`{"a": [1.5e3, -0, "\ud83d\ude00\/", {"": null}], "b": false}`))
	f.Add([]byte("\xff\xfe{\x00}\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		got, err := Parse("f", data)
		var want any
		isJSON := utf8.Valid(data) && json.Unmarshal(data, &want) == nil
		if err == nil {
			if isJSON && !reflect.DeepEqual(plain(got), want) {
				t.Errorf("got %#v, want %#v", plain(got), want)
			}
			return
		}
		failure, ok := errors.AsType[*Error](err)
		if !ok || failure.Line < 1 {
			t.Fatalf("%v has no line", err)
		}
		if isJSON && !strings.Contains(failure.Message, "already given") && !strings.Contains(failure.Message, "nest") {
			t.Errorf("refused JSON: %v", err)
		}
	})
}
