package source

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Any character outside ASCII may be part of a name, as in LuaJIT. This file has the
// exceptions: what text gains from a web page, a word processor or an old editor.

// wideSpace returns the length of a space outside ASCII at the start of text, or 0.
func wideSpace(text string) int {
	if text == "" || text[0] < utf8.RuneSelf {
		return 0
	}
	r, size := utf8.DecodeRuneInString(text)
	if unicode.IsSpace(r) || strings.ContainsRune("\u200b\u2060\ufeff", r) { // these have no width
		return size
	}
	return 0
}

// lookalikes are typeset characters, and those that they stand for.
var lookalikes = map[rune]string{'“': `"`, '”': `"`, '„': `"`, '‘': "'", '’': "'", '−': "-", '–': "-", '—': "--", '…': "..."}

// refuseLookalike fails on a name that starts with one.
func (l *lexer) refuseLookalike() {
	if l.text[0] < utf8.RuneSelf {
		return
	}
	if r, _ := utf8.DecodeRuneInString(l.text); lookalikes[r] != "" {
		Fail(l.line, "unexpected symbol '%c' (%U), as a word processor writes it; type %s", r, r, lookalikes[r])
	}
}

// NotUTF8 returns the first line with a string or a name that is not UTF-8, or 0.
// What is in comments does not matter.
func NotUTF8(text string) (line int) {
	if utf8.ValidString(text) {
		return 0
	}
	var ignored *Error // Parse reports it
	defer Catch(&ignored)
	l := lexer{text: prepare(text), line: 1}
	for l.skipBlank(); l.text != ""; l.skipBlank() {
		rest, first := l.text, l.line
		l.scan()
		if !utf8.ValidString(rest[:len(rest)-len(l.text)]) {
			return first
		}
	}
	return 0
}
