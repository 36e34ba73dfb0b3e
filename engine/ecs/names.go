package ecs

const (
	maxNames      = 65_536
	maxNameLength = 1024
)

// names is the vocabulary of interned strings.
type names struct {
	values  []Value
	numbers map[string]float64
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
