// Package pattern matches Lua patterns, billing each step.
//
// It answers these faults of gopher-lua's pm package: %f is missing, sets such
// as [%w-_] are misread, backtracking cannot be stopped, and .* takes 200 bytes
// for each byte of the subject.
package pattern

import "strings"

const (
	maxCaptures = 32
	maxDepth    = 200
	billEvery   = 256 // steps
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

// A Matcher looks for one pattern in one subject.
type Matcher struct {
	host             Host
	subject, pattern string
	anchored         bool
	captures         [maxCaptures]Capture
	open             int // captures begun
	depth, steps     int
}

// New returns a Matcher. If anchors is false, a leading ^ is an ordinary character.
func New(host Host, subject, pattern string, anchors bool) Matcher {
	m := Matcher{host: host, subject: subject, pattern: pattern}
	if anchors {
		m.pattern, m.anchored = strings.CutPrefix(pattern, "^")
	}
	return m
}

// IsPlain reports whether a pattern matches only itself.
func IsPlain(pattern string) bool { return !strings.ContainsAny(pattern, "^$*+?.([%-") }

// Anchored reports whether the pattern may match only where the search begins.
func (m *Matcher) Anchored() bool { return m.anchored }

// Find returns the first match that starts at or after from.
func (m *Matcher) Find(from int) (whole Capture, ok bool) {
	for start := from; start <= len(m.subject) && !ok && (start == from || !m.anchored); start++ {
		m.open, m.depth = 0, 0
		whole = Capture{start, m.match(start, 0)}
		ok = whole.End != noMatch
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

func (m *Matcher) step(n int) {
	if m.steps += n; m.steps >= billEvery {
		m.bill()
	}
}

// match returns where pattern[p:] ends if it matches at subject[s:].
func (m *Matcher) match(s, p int) int {
	if m.depth++; m.depth > maxDepth {
		m.host.Raise("pattern too complex")
	}
	done := false
	for !done && s != noMatch && p < len(m.pattern) {
		m.step(1)
		s, p, done = m.item(s, p)
	}
	m.depth--
	return s
}

func (m *Matcher) at(p int) byte {
	if p < len(m.pattern) {
		return m.pattern[p]
	}
	return 0
}

// item matches what starts at pattern[p]. If it had to try the rest of the
// pattern as well, it is done.
func (m *Matcher) item(s, p int) (nextS, nextP int, done bool) {
	switch c, next := m.pattern[p], m.at(p+1); {
	case c == '(' && next == ')':
		return m.openCapture(s, p+2, Position), 0, true
	case c == '(':
		return m.openCapture(s, p+1, unclosed), 0, true
	case c == ')':
		return m.closeCapture(s, p+1), 0, true
	case c == '$' && p+1 == len(m.pattern):
		return only(s, s == len(m.subject)), 0, true
	case c == '%' && next == 'b':
		return m.balanced(s, p+2), p + 4, false
	case c == '%' && next == 'f':
		return m.frontier(s, p+2)
	case c == '%' && '0' <= next && next <= '9':
		return m.backReference(s, int(next)-'1'), p + 2, false
	}
	return m.repetition(s, p)
}

func only(s int, matches bool) int {
	if matches {
		return s
	}
	return noMatch
}

func (m *Matcher) repetition(s, p int) (nextS, nextP int, done bool) {
	end := m.classEnd(p)
	class := m.pattern[p:end]
	switch m.at(end) {
	case '?':
		if m.accepts(class, s) {
			if found := m.match(s+1, end+1); found != noMatch {
				return found, 0, true
			}
		}
		return s, end + 1, false
	case '*':
		return m.longest(class, s, 0, end+1), 0, true
	case '+':
		return m.longest(class, s, 1, end+1), 0, true
	case '-':
		return m.shortest(class, s, end+1), 0, true
	}
	return only(s+1, m.accepts(class, s)), end, false
}

func (m *Matcher) accepts(class string, s int) bool {
	m.step(1 + len(class)/8)
	return s < len(m.subject) && inClass(class, m.subject[s])
}

func (m *Matcher) longest(class string, s, least, rest int) int {
	count := 0
	for m.accepts(class, s+count) {
		count++
	}
	for ; count >= least; count-- {
		if found := m.match(s+count, rest); found != noMatch {
			return found
		}
	}
	return noMatch
}

func (m *Matcher) shortest(class string, s, rest int) int {
	for ; ; s++ {
		if found := m.match(s, rest); found != noMatch || !m.accepts(class, s) {
			return found
		}
	}
}

func (m *Matcher) openCapture(s, rest, kind int) int {
	if m.open == maxCaptures {
		m.host.Raise("too many captures")
	}
	m.captures[m.open] = Capture{s, kind}
	m.open++
	found := m.match(s, rest)
	if found == noMatch {
		m.open--
	}
	return found
}

func (m *Matcher) closeCapture(s, rest int) int {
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
	m.step((c.End - c.Start) / 64)
	return only(s+c.End-c.Start, strings.HasPrefix(m.subject[s:], m.subject[c.Start:c.End]))
}

func (m *Matcher) balanced(s, p int) int {
	if p+2 > len(m.pattern) {
		m.host.Raise("unbalanced pattern")
	}
	opener, closer := m.pattern[p], m.pattern[p+1]
	if s == len(m.subject) || m.subject[s] != opener {
		return noMatch
	}
	for i, depth := s+1, 1; i < len(m.subject); i++ {
		m.step(1)
		switch m.subject[i] {
		case closer:
			if depth--; depth == 0 {
				return i + 1
			}
		case opener:
			depth++
		}
	}
	return noMatch
}

func (m *Matcher) frontier(s, p int) (nextS, nextP int, done bool) {
	if m.at(p) != '[' {
		m.host.Raise("missing '[' after '%%f' in pattern")
	}
	end := m.classEnd(p)
	var before, after byte
	if s > 0 {
		before = m.subject[s-1]
	}
	if s < len(m.subject) {
		after = m.subject[s]
	}
	set := m.pattern[p:end]
	return only(s, !inClass(set, before) && inClass(set, after)), end, false
}
