package pattern

// readClass reads the class of single bytes that starts a pattern.
func readClass(pattern string) (class set, rest, fault string) {
	switch pattern[0] {
	case '.':
		class.invert()
	case '%':
		if len(pattern) == 1 {
			return class, "", "malformed pattern (ends with '%')"
		}
		return escapes[pattern[1]], pattern[2:], ""
	case '[':
		return readSet(pattern)
	default:
		class.add(pattern[0])
	}
	return class, pattern[1:], ""
}

func readSet(pattern string) (class set, rest, fault string) {
	first := 1
	negated := len(pattern) > 1 && pattern[1] == '^'
	if negated {
		first++
	}
	for i := first; i < len(pattern); i++ {
		if pattern[i] == '%' {
			i++
		} else if pattern[i] == ']' && i > first {
			class = setOf(pattern[first:i])
			if negated {
				class.invert()
			}
			return class, pattern[i+1:], ""
		}
	}
	return class, "", "malformed pattern (missing ']')"
}

// setOf reads what stands between the brackets.
func setOf(text string) (class set) {
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '%' && i+1 < len(text):
			i++
			class.addAll(&escapes[text[i]])
		case i+2 < len(text) && text[i+1] == '-':
			for c := int(text[i]); c <= int(text[i+2]); c++ {
				class.add(byte(c))
			}
			i += 2
		default:
			class.add(text[i])
		}
	}
	return class
}

// escapes are what each byte matches after a percent sign.
var escapes = func() (all [256]set) {
	for letter := range all {
		for c := range 256 {
			if inEscape(byte(letter), byte(c)) {
				all[letter].add(byte(c))
			}
		}
	}
	return all
}()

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
