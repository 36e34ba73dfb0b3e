package jsonfile

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/titanous/json5"
)

// scanner finds where tokens start and end. What a number means is
// left to package json5, which has no way to report lines or key order itself.
type scanner struct {
	file string
	rest string
	line int
}

func (s *scanner) advance(n int) {
	s.line += strings.Count(s.rest[:n], "\n")
	s.rest = s.rest[n:]
}

func (s *scanner) take(token string) bool {
	found := strings.HasPrefix(s.rest, token)
	if found {
		s.advance(len(token))
	}
	return found
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' }

// skipBlanks skips white space and comments.
func (s *scanner) skipBlanks() error {
	for {
		s.advance(len(s.rest) - len(strings.TrimLeftFunc(s.rest, isBlank)))
		switch {
		case s.take("//"):
			comment, _, _ := strings.Cut(s.rest, "\n")
			s.advance(len(comment))
		case s.take("/*"):
			end := strings.Index(s.rest, "*/")
			if end < 0 {
				return s.errorAt(s.line, "this /* comment is never closed; add a */")
			}
			s.advance(end + len("*/"))
		default:
			return nil
		}
	}
}

// word returns the unquoted word or number that comes next, without taking it.
func (s *scanner) word() string {
	if strings.HasPrefix(s.rest, "--") {
		return ""
	}
	after := strings.TrimLeftFunc(s.rest, func(r rune) bool {
		return unicode.In(r, unicode.L, unicode.M, unicode.Nd) || strings.ContainsRune(`_$+-.\`, r)
	})
	return s.rest[:len(s.rest)-len(after)]
}

// next describes what comes next, with the cure if it is a well-known slip.
func (s *scanner) next() string {
	r, _ := utf8.DecodeRuneInString(s.rest)
	switch {
	case s.rest == "":
		return "the end of the file"
	case r == '#' || strings.HasPrefix(s.rest, "--"):
		return fmt.Sprintf("%q (comments start with //)", string(r))
	case strings.ContainsRune("“”‘’„", r):
		return fmt.Sprintf(`the curly quote %c (use a straight ")`, r)
	case s.atQuote():
		return "the next string"
	case s.word() != "":
		return fmt.Sprintf("%.40q", s.word())
	}
	return fmt.Sprintf("%q", string(r))
}

func (s *scanner) atQuote() bool {
	return s.rest != "" && (s.rest[0] == '"' || s.rest[0] == '\'')
}

func (s *scanner) quoted() (string, error) {
	for i := 1; i < len(s.rest) && s.rest[i] != '\n'; i++ {
		switch s.rest[i] {
		case '\\':
			i++
		case s.rest[0]:
			return s.takeText(s.rest[1:i], i+1)
		}
	}
	return "", s.errorAt(s.line, "this string is never closed; add a %c before the end of the line", s.rest[0])
}

// takeText passes a token of some length, and returns what its text means.
func (s *scanner) takeText(written string, length int) (string, error) {
	text, ok := unescape(written)
	if !ok {
		return "", s.errorAt(s.line, `this string has an unknown escape; write \\ for a backslash`)
	}
	s.advance(length)
	return text, nil
}

// literal reads null, true, false or a number into v.
func (s *scanner) literal(v *Value) error {
	word := s.word()
	switch lower := strings.ToLower(word); {
	case word == "":
		return s.errorAt(s.line, "expected a value, found %s", s.next())
	case word == "null":
	case word == "true", word == "false":
		v.Kind, v.Bool = Bool, word == "true"
	case lower == "true", lower == "false", lower == "null":
		return s.errorAt(s.line, "write %s in lower case", word)
	case json5.Unmarshal([]byte(word), &v.Number) == nil:
		v.Kind, v.Text = Number, word
	default:
		return s.errorAt(s.line, "%.40s is not a number, true, false or null; if it is text, write %.40q", word, word)
	}
	s.advance(len(word))
	return nil
}
