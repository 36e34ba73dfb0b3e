package pattern

// classEnd returns where the single-character class at pattern[p] ends.
func (m *Matcher) classEnd(p int) int {
	switch m.pattern[p] {
	case '%':
		if p+1 == len(m.pattern) {
			m.host.Raise("malformed pattern (ends with '%%')")
		}
		return p + 2
	case '[':
		return m.setEnd(p)
	}
	return p + 1
}

func (m *Matcher) setEnd(p int) int {
	first := p + 1
	if m.at(first) == '^' {
		first++
	}
	for i := first; i < len(m.pattern); i++ {
		if m.pattern[i] == '%' {
			i++
		} else if m.pattern[i] == ']' && i > first {
			m.step((i - p) / 8)
			return i + 1
		}
	}
	m.host.Raise("malformed pattern (missing ']')")
	return 0
}

func inClass(class string, c byte) bool {
	switch class[0] {
	case '.':
		return true
	case '%':
		return inEscape(class[1], c)
	case '[':
		if class[1] == '^' {
			return !inSet(class[2:len(class)-1], c)
		}
		return inSet(class[1:len(class)-1], c)
	}
	return class[0] == c
}

func inSet(set string, c byte) bool {
	for i := 0; i < len(set); i++ {
		found := set[i] == c
		if set[i] == '%' && i+1 < len(set) {
			i++
			found = inEscape(set[i], c)
		} else if i+2 < len(set) && set[i+1] == '-' {
			found = set[i] <= c && c <= set[i+2]
			i += 2
		}
		if found {
			return true
		}
	}
	return false
}

// inEscape tests c against %letter, in the C locale.
func inEscape(letter, c byte) bool {
	alphabetic, digit, graphic := 'a' <= c|0x20 && c|0x20 <= 'z', '0' <= c && c <= '9', ' ' < c && c <= '~'
	var found bool
	switch letter | 0x20 {
	case 'a':
		found = alphabetic
	case 'c':
		found = c < ' ' || c == 0x7f
	case 'd':
		found = digit
	case 'g':
		found = graphic
	case 'l':
		found = alphabetic && c >= 'a'
	case 'p':
		found = graphic && !alphabetic && !digit
	case 's':
		found = c == ' ' || '\t' <= c && c <= '\r'
	case 'u':
		found = alphabetic && c < 'a'
	case 'w':
		found = alphabetic || digit
	case 'x':
		found = digit || 'a' <= c|0x20 && c|0x20 <= 'f'
	case 'z':
		found = c == 0
	default:
		return letter == c
	}
	return found == (letter >= 'a')
}
