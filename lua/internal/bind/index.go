package bind

import "github.com/umg/umg/lua/internal/vm"

// Index maps names to Go values. It is several times quicker than a Go map, as a
// Lua string carries its hash.
type Index[T any] struct {
	machine *vm.Machine
	places  *vm.Table
	values  []T
}

// NewIndex returns an empty index.
func NewIndex[T any](machine *vm.Machine) *Index[T] {
	return &Index[T]{machine: machine, places: machine.NewTable(0, 0)}
}

// Add adds a name that the index does not have.
func (x *Index[T]) Add(name string, value T) {
	x.places.Set(x.machine.Intern(name), vm.Int(len(x.values)))
	x.values = append(x.values, value)
}

// Get returns the value for a key, or else the zero T.
func (x *Index[T]) Get(key vm.Value) (value T) {
	if place := x.places.Get(key); place.IsNumber() {
		return x.values[int(place.Float())]
	}
	return value
}

// Len returns how many names there are.
func (x *Index[T]) Len() int { return len(x.values) }
