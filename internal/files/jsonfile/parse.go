package jsonfile

import (
	"fmt"
	"strings"
)

// MaxDepth is how deeply lists and objects may nest.
const MaxDepth = 100

// Parse reads the one value in data. A failure is an *Error that names file.
func Parse(file string, data []byte) (*Value, error) {
	p := parser{scanner{file: file, rest: Text(data), line: 1}}
	if err := p.skipBlanks(); err != nil {
		return nil, err
	}
	if p.rest == "" {
		return nil, p.errorAt(1, "the file is empty; it needs at least {}")
	}
	value, err := p.value(0)
	if err != nil {
		return nil, err
	}
	if p.rest != "" {
		return nil, p.errorAt(p.line, "found %s after the end of the data; check that the brackets match", p.next())
	}
	return value, nil
}

// Each method of parser starts at a token and stops at the next one.
type parser struct{ scanner }

func (p *parser) value(depth int) (*Value, error) {
	if depth > MaxDepth {
		return nil, p.errorAt(p.line, "lists and objects nest more than %d deep", MaxDepth)
	}
	v := &Value{Line: p.line}
	var err error
	switch {
	case p.take("{"):
		v.Kind = Object
		lines := map[string]int{}
		err = p.sequence("{", "}", func() error { return p.member(v, lines, depth) })
	case p.take("["):
		v.Kind = List
		err = p.sequence("[", "]", func() error {
			item, err := p.value(depth + 1)
			v.Items = append(v.Items, item)
			return err
		})
	case p.atQuote():
		v.Kind = String
		v.Text, err = p.quoted()
	default:
		err = p.literal(v)
	}
	if err != nil {
		return nil, err
	}
	return v, p.skipBlanks()
}

// sequence reads comma-separated elements up to the closing bracket.
func (p *parser) sequence(opening, closing string, element func() error) error {
	openedAt := p.line
	for separated := true; ; separated = p.take(",") {
		if err := p.skipBlanks(); err != nil {
			return err
		}
		switch {
		case p.take(closing):
			return nil
		case p.rest == "":
			return p.errorAt(openedAt, "this %s is never closed; add a %s", opening, closing)
		case strings.ContainsAny(p.rest[:1], "]}"):
			return p.errorAt(p.line, "found %s, but the %s on line %d needs a %s first", p.next(), opening, openedAt, closing)
		case !separated:
			return p.errorAt(p.line, "expected a comma or %s before %s", closing, p.next())
		}
		if err := element(); err != nil {
			return err
		}
	}
}

func (p *parser) member(object *Value, lines map[string]int, depth int) error {
	line := p.line
	key, err := p.key()
	if err != nil {
		return err
	}
	if first, repeated := lines[key]; repeated {
		return p.errorAt(line, "%q is already given on line %d; remove one of them", key, first)
	}
	lines[key] = line
	if err := p.skipBlanks(); err != nil {
		return err
	}
	if !p.take(":") {
		return p.errorAt(p.line, "expected a colon after %q, found %s", key, p.next())
	}
	if err := p.skipBlanks(); err != nil {
		return err
	}
	value, err := p.value(depth + 1)
	object.Members = append(object.Members, Member{key, line, value})
	return err
}

func (p *parser) key() (string, error) {
	if p.atQuote() {
		return p.quoted()
	}
	word := p.word()
	switch {
	case word == "":
		return "", p.errorAt(p.line, "expected a key, found %s", p.next())
	case strings.Trim(word, "0123456789") == "" && !strings.HasPrefix(p.rest, word+":"):
		return "", p.errorAt(p.line, "expected a key, found %s (decimals take a point, as in 0.5)", p.next())
	}
	return p.takeText(word, len(word))
}

func (s *scanner) errorAt(line int, format string, args ...any) error {
	return &Error{s.file, line, fmt.Sprintf(format, args...)}
}
