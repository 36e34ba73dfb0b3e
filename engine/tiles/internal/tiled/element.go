package tiled

import (
	"image/color"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
)

// element is an XML element, or the JSON that stands for one. Its methods read
// attributes, and fail on a value that makes no sense.
type element struct {
	Position
	// path is that of its file, within the mod.
	path       string
	name       string
	attributes []attribute
	children   []*element
	content    []byte
}

type attribute struct{ name, value string }

func (e *element) lookup(name string) (value string, given bool) {
	for _, a := range e.attributes {
		if a.name == name {
			return a.value, true
		}
	}
	return "", false
}

func (e *element) has(name string) bool {
	_, given := e.lookup(name)
	return given
}

func (e *element) text(name, fallback string) string {
	if value, given := e.lookup(name); given {
		return value
	}
	return fallback
}

// class is called type, except by Tiled 1.9.
func (e *element) class() string {
	if class := e.text("type", ""); class != "" {
		return class
	}
	return e.text("class", "")
}

func (e *element) wrong(name, wanted string) {
	e.failf("%s of this %s must be %s, not %.40q; correct it, or %s", name, e.name, wanted, e.text(name, ""), saveAgain)
}

func (e *element) number(name string, fallback float64) float64 {
	text, given := e.lookup(name)
	if !given {
		return fallback
	}
	x, ok := parseNumber(text)
	if !ok || math.Abs(x) > farthest {
		e.wrong(name, "a number within ±"+strconv.Itoa(farthest))
	}
	return x
}

func parseNumber(text string) (x float64, ok bool) {
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return x, err == nil && math.Abs(x) <= math.MaxFloat64
}

func (e *element) whole(name string, fallback int) int {
	x := e.number(name, float64(fallback))
	if x != math.Floor(x) {
		e.wrong(name, "a whole number")
	}
	return int(x)
}

func (e *element) count(name string, fallback int) int {
	n := e.whole(name, fallback)
	if n < 0 {
		e.wrong(name, "0 or more")
	}
	return n
}

// size is a count that must be given, and cannot be 0.
func (e *element) size(name string) int {
	if !e.has(name) {
		e.failf("this %s has no %s; %s", e.name, name, saveAgain)
	}
	n := e.whole(name, 0)
	if n < 1 {
		e.wrong(name, "1 or more")
	}
	return n
}

func (e *element) flag(name string, fallback bool) bool {
	text, given := e.lookup(name)
	if !given {
		return fallback
	}
	value, err := strconv.ParseBool(strings.TrimSpace(text))
	if err != nil {
		e.wrong(name, "true or false")
	}
	return value
}

// choice returns the index of an attribute among its options. The first is the default.
func (e *element) choice(name string, options ...string) int {
	at := slices.Index(options, e.text(name, options[0]))
	if at < 0 {
		e.wrong(name, "one of "+strings.Join(options, ", "))
	}
	return at
}

// color reads RRGGBB or AARRGGBB, with or without a #.
func (e *element) color(name string, fallback color.NRGBA) color.NRGBA {
	digits := strings.TrimPrefix(e.text(name, ""), "#")
	if digits == "" {
		return fallback
	}
	if len(digits) == 6 {
		digits = "ff" + digits
	}
	n, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 8 {
		e.wrong(name, "a colour such as #ff8800")
	}
	return color.NRGBA{R: byte(n >> 16), G: byte(n >> 8), B: byte(n), A: byte(n >> 24)}
}

// all returns the children of one name. A nil element has none.
func (e *element) all(name string) iter.Seq[*element] {
	return func(yield func(*element) bool) {
		if e == nil {
			return
		}
		for _, child := range e.children {
			if child.name == name && !yield(child) {
				return
			}
		}
	}
}

// child returns the first child of a name, or nil.
func (e *element) child(name string) *element {
	for child := range e.all(name) {
		return child
	}
	return nil
}
