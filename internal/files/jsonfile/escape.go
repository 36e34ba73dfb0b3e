package jsonfile

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// escapes are the characters that mean something else after a backslash. Before the end of a line, it joins the next.
var escapes = map[rune]string{'b': "\b", 'f': "\f", 'n': "\n", 'r': "\r", 't': "\t", 'v': "\v", '0': "\x00", '\n': "", '\u2028': "", '\u2029': ""}

// unescape reads JSON5's escapes, several of which package json5 refuses or misreads.
func unescape(text string) (_ string, ok bool) {
	var out strings.Builder
	for {
		plain, rest, found := strings.Cut(text, `\`)
		out.WriteString(plain)
		if !found {
			return out.String(), true
		}
		var meant string
		meant, text, ok = readEscape(rest)
		if !ok {
			return "", false
		}
		out.WriteString(meant)
	}
}

// readEscape starts after the backslash.
func readEscape(text string) (meant, rest string, ok bool) {
	r, size := utf8.DecodeRuneInString(text)
	rest = text[size:]
	switch {
	case r == 'x':
		r, rest, ok = readHex(rest, 2)
		return string(r), rest, ok
	case r == 'u':
		r, rest, ok = readHex(rest, 4)
		if next, escaped := strings.CutPrefix(rest, `\u`); escaped {
			low, after, _ := readHex(next, 4)
			if pair := utf16.DecodeRune(r, low); pair != utf8.RuneError {
				return string(pair), after, ok
			}
		}
		return string(r), rest, ok
	case text == "", startsWithDigit(text) && (r != '0' || startsWithDigit(rest)): // octal in JavaScript
		return "", "", false
	}
	if meant, special := escapes[r]; special {
		return meant, rest, true
	}
	return string(r), rest, true
}

func startsWithDigit(text string) bool { return text != "" && text[0] >= '0' && text[0] <= '9' }

func readHex(text string, digits int) (r rune, rest string, ok bool) {
	if len(text) < digits {
		return 0, "", false
	}
	code, err := strconv.ParseUint(text[:digits], 16, 16)
	return rune(code), text[digits:], err == nil
}
