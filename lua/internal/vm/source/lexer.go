package source

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/umg/umg/internal/basics/number"
)

// A token's kind is one of these, or else the keyword or symbol itself.
const (
	endOfText = "<eof>"
	name      = "<name>"
	numeral   = "<number>"
	quoted    = "<string>"
)

type token struct {
	kind    string
	value   string // of a string, its content; otherwise the text
	line    int
	endLine int
}

var keywords = []string{
	"and", "break", "do", "else", "elseif", "end", "false", "for", "function", "if", "in",
	"local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
}

var longSymbols = []string{"...", "..", "==", "~=", "<=", ">=", "::"}

const whiteSpace = " \t\n\v\f"

// lexer is a value, so that a copy can look ahead.
type lexer struct {
	text string // what is left
	line int
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isNamePart(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(c) || c == '_' || c >= utf8.RuneSelf
}

func (l *lexer) take(n int) string {
	taken := l.text[:n]
	l.text = l.text[n:]
	l.line += strings.Count(taken, "\n")
	return taken
}

func (l *lexer) peek(i int) byte {
	if i < len(l.text) {
		return l.text[i]
	}
	return 0
}

func (l *lexer) next() token {
	l.skipBlank()
	t := token{line: l.line}
	t.kind, t.value = l.scan()
	t.endLine = l.line
	return t
}

func (l *lexer) skipSpace() {
	if l.peek(0) <= ' ' {
		l.take(len(l.text) - len(strings.TrimLeft(l.text, whiteSpace)))
	}
}

func (l *lexer) skipBlank() {
	for l.skipSpace(); strings.HasPrefix(l.text, "--") || wideSpace(l.text) > 0; l.skipSpace() {
		if l.take(wideSpace(l.text)) != "" {
			continue
		}
		l.take(2)
		if _, ok := l.longBracket("comment"); !ok {
			comment, _, _ := strings.Cut(l.text, "\n")
			l.take(len(comment))
		}
	}
}

func (l *lexer) scan() (kind, value string) {
	switch c := l.peek(0); {
	case l.text == "":
		return endOfText, endOfText
	case isDigit(c), c == '.' && isDigit(l.peek(1)):
		return numeral, l.numeral()
	case isNamePart(c):
		l.refuseLookalike()
		n := 1
		for isNamePart(l.peek(n)) && wideSpace(l.text[n:]) == 0 {
			n++
		}
		word := l.take(n)
		if slices.Contains(keywords, word) {
			return word, word
		}
		return name, word
	case c == '"', c == '\'':
		return quoted, l.shortString()
	}
	if content, ok := l.longBracket("string"); ok {
		return quoted, content
	}
	for _, symbol := range longSymbols {
		if strings.HasPrefix(l.text, symbol) {
			return l.take(len(symbol)), symbol
		}
	}
	symbol := l.take(1)
	return symbol, symbol
}

func (l *lexer) numeral() string {
	exponent := byte('e')
	if l.peek(1)|0x20 == 'x' {
		exponent = 'p'
	}
	n := 1
	for c := l.peek(n); isNamePart(c) && wideSpace(l.text[n:]) == 0 || c == '.' || (c == '-' || c == '+') && l.text[n-1]|0x20 == exponent; c = l.peek(n) {
		n++
	}
	text := l.take(n)
	if _, ok := number.Parse(text); !ok {
		Fail(l.line, "malformed number near '%s'", excerpt(text))
	}
	return text
}

func (l *lexer) longBracket(what string) (content string, ok bool) {
	if l.peek(0) != '[' {
		return "", false
	}
	n := 1
	for l.peek(n) == '=' {
		n++
	}
	if l.peek(n) != '[' {
		return "", false
	}
	closer := "]" + l.text[1:n] + "]"
	content, _, ok = strings.Cut(l.text[n+1:], closer)
	if !ok {
		Fail(l.line, "unfinished long %s; close it with %s", what, excerpt(closer))
	}
	l.take(n + 1 + len(content) + len(closer))
	return strings.TrimPrefix(content, "\n"), true
}

func (l *lexer) shortString() string {
	start := l.text
	quote := l.take(1)
	stops := quote + "\\\n"
	var content []byte
	for {
		n := strings.IndexAny(l.text, stops)
		if n < 0 || l.text[n] == '\n' {
			line, _, _ := strings.Cut(start, "\n")
			Fail(l.line, "unfinished string near '%s'", excerpt(line))
		}
		content = append(content, l.take(n)...)
		if l.take(1) == quote {
			return string(content)
		}
		content = l.escape(content)
	}
}

// escape appends what follows a backslash.
func (l *lexer) escape(content []byte) []byte {
	c := l.peek(0)
	if i := strings.IndexByte("abfnrtv\\\"'\n", c); i >= 0 {
		l.take(1)
		return append(content, "\a\b\f\n\r\t\v\\\"'\n"[i])
	}
	switch {
	case c == 'z':
		l.take(1)
		l.skipSpace()
		return content
	case c == 'x' && len(l.text) >= 3:
		if code, err := strconv.ParseUint(l.text[1:3], 16, 8); err == nil {
			l.take(3)
			return append(content, byte(code))
		}
	case c == 'u' && l.peek(1) == '{':
		digits, _, closed := strings.Cut(l.text[2:], "}")
		if code, err := strconv.ParseUint(digits, 16, 31); closed && err == nil && utf8.ValidRune(rune(code)) {
			l.take(len(digits) + 3)
			return utf8.AppendRune(content, rune(code))
		}
	case isDigit(c):
		n := 1
		for n < 3 && isDigit(l.peek(n)) {
			n++
		}
		if code, err := strconv.ParseUint(l.text[:n], 10, 8); err == nil {
			l.take(n)
			return append(content, byte(code))
		}
	}
	Fail(l.line, `invalid escape sequence '\%s'; write \\ for a backslash`, l.text[:min(1, len(l.text))])
	return nil
}

func excerpt(text string) string {
	const most = 40
	if len(text) > most {
		return strings.ToValidUTF8(text[:most], "") + "..."
	}
	return text
}
