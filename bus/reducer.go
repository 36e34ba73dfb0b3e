package bus

// Reply holds the values of one answer: nil, bool, float64, string, or
// something that only the scripting language understands.
type Reply []any

// First returns the first value, or nil.
func (r Reply) First() any {
	if len(r) == 0 {
		return nil
	}
	return r[0]
}

// Reducer combines the answers to a question, two at a time. A lone answer is
// returned as it is.
type Reducer struct {
	Name string
	// Numeric marks a reducer that takes only numbers and nil.
	Numeric bool
	Fold    func(total, next Reply) (Reply, error)
}

// The stock reducers. All skip nil answers.
var (
	Or       = choosing("or", func(total any) bool { return total != false })
	And      = choosing("and", func(total any) bool { return total == false })
	Add      = numeric("add", func(a, b float64) float64 { return a + b })
	Multiply = numeric("multiply", func(a, b float64) float64 { return a * b })
	Min      = numeric("min", func(a, b float64) float64 { return min(a, b) })
	Max      = numeric("max", func(a, b float64) float64 { return max(a, b) })
)

// choosing makes a reducer that takes the next answer until the total is decided.
func choosing(name string, decided func(total any) bool) *Reducer {
	return &Reducer{Name: name, Fold: func(total, next Reply) (Reply, error) {
		if next.First() == nil || total.First() != nil && decided(total[0]) {
			return total, nil
		}
		return next, nil
	}}
}

func numeric(name string, combine func(a, b float64) float64) *Reducer {
	return &Reducer{Name: name, Numeric: true, Fold: func(total, next Reply) (Reply, error) {
		b, ok := next.First().(float64)
		if !ok {
			return total, nil
		}
		if a, ok := total.First().(float64); ok {
			return Reply{combine(a, b)}, nil
		}
		return next, nil
	}}
}
