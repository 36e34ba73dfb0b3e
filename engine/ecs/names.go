package ecs

const (
	maxNames      = 65_536
	maxNameLength = 1024
)

// names is the vocabulary of interned strings.
type names struct {
	values  []Value
	numbers map[string]float64
	recent  [64]Value // short strings that were last put in boxed columns
}

// shared returns an equal value that may be in use already. Rows with one word
// in them then point to one place, which stays in the cache as a loop reads them.
func (n *names) shared(v Value) Value {
	text := v.Text()
	if v.kind != KindString || text == "" || len(text) > maxNameLength {
		return v
	}
	slot := &n.recent[(len(text)+7*int(text[0])+31*int(text[len(text)-1]))%len(n.recent)]
	if slot.Text() != text {
		*slot = v
	}
	return *slot
}

func (n *names) fits(text string) bool {
	if len(n.values) < maxNames {
		return len(text) <= maxNameLength
	}
	_, known := n.numbers[text]
	return known
}

// Intern returns the number that interned columns hold for text. It means
// nothing outside this world, so compare it but do not sort by it or save it.
func (w *World) Intern(text string) float64 {
	n := &w.names
	number, known := n.numbers[text]
	if !known {
		number = float64(len(n.values))
		n.numbers[text], n.values = number, append(n.values, String(text))
	}
	return number
}

// Interned returns the text for a number from [World.Intern].
func (w *World) Interned(number float64) string { return w.names.values[int(number)].Text() }
