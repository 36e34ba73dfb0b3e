package pattern

// A set has a bit for each byte.
type set [4]uint64

func (s *set) has(c byte) bool { return s[c>>6]>>(c&63)&1 != 0 }

func (s *set) add(c byte) { s[c>>6] |= 1 << (c & 63) }

func (s *set) addAll(other *set) {
	for k := range s {
		s[k] |= other[k]
	}
}

func (s *set) invert() {
	for k := range s {
		s[k] = ^s[k]
	}
}

// An item is one step of a pattern.
type item struct {
	kind kind
	// a and b are the brackets of %b. a is also the number of a back reference.
	a, b byte
	set  set
}

type kind uint8

const (
	one      kind = iota // byte of the set
	optional             // ?
	longest              // *; a + is one, then this
	shortest             // -
	open                 // (
	position             // ()
	closing              // )
	atEnd                // $
	balanced             // %b
	frontier             // %f
	repeated             // %1 to %9
	// malformed ends a pattern that cannot be read. As in Lua, that is an error only if a
	// match gets so far.
	malformed
)

// A program is a pattern, read once.
type program struct {
	items []item
	fault string // of the malformed item
}

// maxItems bounds a program's memory. No pattern of ordinary length comes near it.
const maxItems = 1 << 20

func compile(pattern string) *program {
	p := &program{}
	for pattern != "" && p.fault == "" {
		pattern = p.read(pattern)
		if len(p.items) > maxItems {
			p.fail("pattern too complex")
		}
	}
	return p
}

func (p *program) fail(fault string) string {
	p.fault = fault
	p.items = append(p.items, item{kind: malformed})
	return ""
}

// read adds what starts the pattern, and returns the rest.
func (p *program) read(pattern string) string {
	next := byte(0)
	if len(pattern) > 1 {
		next = pattern[1]
	}
	it, length := item{}, 1
	switch c := pattern[0]; {
	case c == '(' && next == ')':
		it.kind, length = position, 2
	case c == '(':
		it.kind = open
	case c == ')':
		it.kind = closing
	case pattern == "$":
		it.kind = atEnd
	case c == '%' && next == 'b':
		if len(pattern) < 4 {
			return p.fail("unbalanced pattern")
		}
		it, length = item{kind: balanced, a: pattern[2], b: pattern[3]}, 4
	case c == '%' && next == 'f':
		return p.readFrontier(pattern[2:])
	case c == '%' && next-'0' <= 9:
		it, length = item{kind: repeated, a: next - '0'}, 2
	default:
		return p.readRepetition(pattern)
	}
	p.items = append(p.items, it)
	return pattern[length:]
}

func (p *program) readFrontier(pattern string) string {
	if pattern == "" || pattern[0] != '[' {
		return p.fail("missing '[' after '%f' in pattern")
	}
	class, rest, fault := readClass(pattern)
	if fault != "" {
		return p.fail(fault)
	}
	p.items = append(p.items, item{kind: frontier, set: class})
	return rest
}

var repetitions = map[byte]kind{'?': optional, '*': longest, '+': longest, '-': shortest}

func (p *program) readRepetition(pattern string) string {
	class, rest, fault := readClass(pattern)
	if fault != "" {
		return p.fail(fault)
	}
	if rest == "" || repetitions[rest[0]] == one || rest[0] == '+' {
		p.items = append(p.items, item{kind: one, set: class})
	}
	if rest == "" || repetitions[rest[0]] == one {
		return rest
	}
	p.items = append(p.items, item{kind: repetitions[rest[0]], set: class})
	return rest[1:]
}

// first returns the bytes that a match can start with, or nil if that is not known.
func (p *program) first() *set {
	for k := range min(len(p.items), maxCaptures) {
		if it := &p.items[k]; it.kind == one {
			return &it.set
		} else if it.kind == balanced {
			opener := &set{}
			opener.add(it.a)
			return opener
		} else if it.kind != open && it.kind != position {
			break
		}
	}
	return nil
}
