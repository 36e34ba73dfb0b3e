// Package pattern matches Lua patterns, billing each step.
//
// A pattern is read once into a list of items (compile.go), in which every class is a set
// of bytes (class.go). This file matches those by backtracking.
package pattern

import "strings"

const (
	maxCaptures = 32
	maxDepth    = 200
	billEvery   = 256 // steps

	// A Cache is emptied when it has this many patterns, and takes no longer one.
	maxCached, maxCachedLength = 512, 256
)

// A Host pays for the work and takes the errors. Raise does not return, and
// Charge need not.
type Host interface {
	Charge(steps int)
	Raise(format string, args ...any)
}

// A Capture is Subject[Start:End], or just the offset Start if End is Position.
type Capture struct{ Start, End int }

// Values of Capture.End that are not offsets.
const (
	Position = -1
	unclosed = -2
)

const noMatch = -1

// A Cache keeps the patterns that have been read. The zero value is ready.
type Cache struct {
	programs map[string]*cached
	last     *cached // which a loop most likely wants again
}

type cached struct {
	*program
	pattern string
	first   *set
}

func (c *Cache) get(pattern string) *cached {
	if c.last != nil && c.last.pattern == pattern {
		return c.last
	}
	found := c.programs[pattern]
	if found == nil {
		p := compile(pattern)
		found = &cached{p, strings.Clone(pattern), p.first()}
		if len(pattern) > maxCachedLength {
			return found
		}
		if c.programs == nil || len(c.programs) == maxCached {
			c.programs = map[string]*cached{}
		}
		c.programs[found.pattern] = found
	}
	c.last = found
	return found
}

// A Matcher looks for one pattern in one subject.
type Matcher struct {
	host     Host
	subject  string
	program  *cached
	anchored bool

	captures     [maxCaptures]Capture
	open         int // captures begun
	depth, steps int
}

// Start readies m. If anchors is false, a leading ^ is an ordinary character. The bill is
// the same whether or not the cache had the pattern.
func (m *Matcher) Start(host Host, cache *Cache, subject, pattern string, anchors bool) {
	if anchors {
		pattern, m.anchored = strings.CutPrefix(pattern, "^")
	}
	host.Charge(10 + 2*len(pattern))
	m.host, m.subject = host, subject
	m.program = cache.get(pattern)
}

var special = setOf("^$*+?.([%%-")

// IsPlain reports whether a pattern matches only itself.
func IsPlain(pattern string) bool {
	for i := range len(pattern) {
		if special.has(pattern[i]) {
			return false
		}
	}
	return true
}

// Anchored reports whether the pattern may match only where the search begins.
func (m *Matcher) Anchored() bool { return m.anchored }

// Find returns the first match that starts at or after from.
func (m *Matcher) Find(from int) (whole Capture, ok bool) {
	for start := from; start <= len(m.subject) && !ok; start++ {
		if first := m.program.first; first != nil && !m.anchored {
			skipped := m.run(first, start, false)
			start += skipped
		}
		m.open, m.depth = 0, 0
		whole = Capture{start, m.match(start, m.program.items)}
		ok = whole.End != noMatch
		if m.anchored {
			break
		}
	}
	m.bill()
	return whole, ok
}

// Captures returns those of the last match, valid until the next.
func (m *Matcher) Captures() []Capture {
	for _, c := range m.captures[:m.open] {
		if c.End == unclosed {
			m.host.Raise("unfinished capture")
		}
	}
	return m.captures[:m.open]
}

func (m *Matcher) bill() {
	steps := m.steps
	m.steps = 0
	m.host.Charge(steps)
}

// run counts the bytes from s on that are in a set or, if not wanted, that are not.
func (m *Matcher) run(class *set, s int, wanted bool) int {
	rest, n := m.subject[s:], 0
	for n < len(rest) && class.has(rest[n]) == wanted {
		n++
	}
	m.steps += n / 2
	return n
}

func (m *Matcher) accepts(class *set, s int) bool {
	return s < len(m.subject) && class.has(m.subject[s])
}

// match returns where the items end if they match at subject[s:].
func (m *Matcher) match(s int, items []item) int {
	m.steps += 2
	if m.steps >= billEvery {
		m.bill()
	}
	for ; len(items) > 0 && s != noMatch; items = items[1:] {
		m.steps++
		switch it := &items[0]; it.kind {
		case one:
			s = only(s+1, m.accepts(&it.set, s))
		case longest:
			if len(items) == 1 {
				return s + m.run(&it.set, s, true)
			}
			return m.choose(s, it, items[1:])
		case optional, shortest, open, position, closing:
			return m.choose(s, it, items[1:])
		case atEnd:
			s = only(s, s == len(m.subject))
		case balanced:
			s = m.balanced(s, it.a, it.b)
		case frontier:
			s = only(s, !it.set.has(m.byteAt(s-1)) && it.set.has(m.byteAt(s)))
		case repeated:
			s = m.backReference(s, int(it.a)-1)
		default:
			m.host.Raise("%s", m.program.fault)
		}
	}
	return s
}

func only(s int, matches bool) int {
	if matches {
		return s
	}
	return noMatch
}

func (m *Matcher) byteAt(s int) byte {
	if s >= 0 && s < len(m.subject) {
		return m.subject[s]
	}
	return 0
}

// choose matches an item that may have to be undone, and the rest after it.
func (m *Matcher) choose(s int, it *item, rest []item) (end int) {
	m.depth++
	if m.depth >= maxDepth {
		m.host.Raise("pattern too complex")
	}
	end = noMatch
	switch it.kind {
	case optional:
		if m.accepts(&it.set, s) {
			end = m.match(s+1, rest)
		}
		if end == noMatch {
			m.depth-- // the last choice needs no undoing
			return m.match(s, rest)
		}
	case longest:
		for count := m.run(&it.set, s, true); count >= 0 && end == noMatch; count-- {
			end = m.match(s+count, rest)
		}
	case shortest:
		for end = m.match(s, rest); end == noMatch && m.accepts(&it.set, s); end = m.match(s, rest) {
			s++
		}
	case open:
		end = m.openCapture(s, rest, unclosed)
	case position:
		end = m.openCapture(s, rest, Position)
	default:
		end = m.closeCapture(s, rest)
	}
	m.depth--
	return end
}

func (m *Matcher) openCapture(s int, rest []item, end int) int {
	if m.open == maxCaptures {
		m.host.Raise("too many captures")
	}
	m.captures[m.open] = Capture{s, end}
	m.open++
	found := m.match(s, rest)
	if found == noMatch {
		m.open--
	}
	return found
}

func (m *Matcher) closeCapture(s int, rest []item) int {
	i := m.open - 1
	for i >= 0 && m.captures[i].End != unclosed {
		i--
	}
	if i < 0 {
		m.host.Raise("invalid pattern capture")
	}
	m.captures[i].End = s
	found := m.match(s, rest)
	if found == noMatch {
		m.captures[i].End = unclosed
	}
	return found
}

func (m *Matcher) backReference(s, i int) int {
	if i < 0 || i >= m.open || m.captures[i].End == unclosed {
		m.host.Raise("invalid capture index")
	}
	c := m.captures[i]
	if c.End == Position {
		return noMatch
	}
	text := m.subject[c.Start:c.End]
	m.steps += len(text) / 32
	return only(s+len(text), strings.HasPrefix(m.subject[s:], text))
}

func (m *Matcher) balanced(s int, opener, closer byte) int {
	if s == len(m.subject) || m.subject[s] != opener {
		return noMatch
	}
	for i, depth := s+1, 1; i < len(m.subject); i++ {
		m.steps++
		switch m.subject[i] {
		case closer:
			depth--
			if depth == 0 {
				return i + 1
			}
		case opener:
			depth++
		}
	}
	return noMatch
}
