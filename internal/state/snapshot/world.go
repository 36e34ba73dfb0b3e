package snapshot

import (
	"encoding/binary"
	"math"
	"runtime"
	"slices"
)

// World is the entities.
type World struct {
	// Tables are in the order that groups list them.
	Tables []Table `cbor:"tables,omitempty"`
	// Gone has a table of one row for each deleted entity that is still referred to.
	Gone []Table `cbor:"gone,omitempty"`
	// Free are the ids that the empty slots give out next, the last first.
	Free Words `cbor:"free,omitempty"`
	// Declared and Starts are what the code said when the snapshot was taken.
	Declared []Declaration `cbor:"declared,omitempty"`
	Starts   []Start       `cbor:"starts,omitempty"`

	later []func()
}

// Later puts off work that needs nothing of the game, so that a quick copy holds
// it up no longer than it must. Work on much data should call [Yield].
func (w *World) Later(work func()) { w.later = append(w.later, work) }

// Complete does the work that was put off, on any goroutine. Nothing may read the state before.
func (s *State) Complete() {
	for _, work := range s.World.later {
		work()
	}
	s.World.later = nil
}

// Yield lets the game have the thread, when a loop has done so many items. With one
// thread, as in wasm, nothing else would interrupt a save that is in the background.
func Yield(done int) {
	const itemsPerTurn = 4096
	if done%itemsPerTurn == itemsPerTurn-1 {
		runtime.Gosched()
	}
}

// Table is the entities of one archetype.
type Table struct {
	Type     string  `cbor:"type,omitempty"`
	Entities Words   `cbor:"entities"`
	Entries  []Entry `cbor:"entries,omitempty"`
}

// Entry is one component of a table.
type Entry struct {
	Component string `cbor:"component"`
	Storage   Kept   `cbor:"storage"`
	// Declared is a place in [World.Declared] from 1, for [KeptDeclared].
	Declared int  `cbor:"declared,omitempty"`
	Dormant  bool `cbor:"dormant,omitempty"`
	// Rule names the projection that gave it. Granted is that rule's value, if
	// it is always the same number, string or boolean.
	Rule    string   `cbor:"rule,omitempty"`
	Granted Value    `cbor:"granted,omitempty"`
	Columns []Column `cbor:"columns,omitempty"`
}

// Kept says how an [Entry] holds its values. The numbers are kept in saves.
type Kept uint8

// The ways. A declared component has a column for each field.
const (
	KeptNothing  Kept = 0
	KeptNumbers  Kept = 1
	KeptBools    Kept = 2
	KeptBoxed    Kept = 5
	KeptDeclared Kept = 6
)

// Column has either Floats or Values: one for each row, or one for all.
type Column struct {
	// Floats are numbers, booleans, entities or places in Names. NaN is nil.
	Floats Words    `cbor:"floats,omitempty"`
	Names  []string `cbor:"names,omitempty"`
	Values []Value  `cbor:"values,omitempty"`
	// WithDeleted is Floats with the ids of deleted entities, if it has any, where that has
	// nil. Mods cannot read them, but a dead owner's shots still know each other by one.
	WithDeleted Words `cbor:"withDeleted,omitempty"`
}

// Exact returns the floats as the world had them.
func (c *Column) Exact() Words {
	if len(c.WithDeleted) > 0 {
		return c.WithDeleted
	}
	return c.Floats
}

// Declaration is the shape of a component, of a field, or of a list's elements.
type Declaration struct {
	Name string `cbor:"name,omitempty"`
	// Mod declared the component.
	Mod      string        `cbor:"mod,omitempty"`
	Kind     string        `cbor:"kind"`
	Optional bool          `cbor:"optional,omitempty"`
	Interned bool          `cbor:"interned,omitempty"`
	Hidden   bool          `cbor:"hidden,omitempty"`
	Range    *Range        `cbor:"range,omitempty"`
	Fields   []Declaration `cbor:"fields,omitempty"`
	Elem     *Declaration  `cbor:"elem,omitempty"`
}

// Range limits a number.
type Range struct {
	Min   float64 `cbor:"min"`
	Max   float64 `cbor:"max"`
	Whole bool    `cbor:"whole,omitempty"`
}

// Start is the value that an entity type gives a declared component.
type Start struct {
	Type     string `cbor:"type"`
	Declared int    `cbor:"declared"` // as in an [Entry]
	Value    Value  `cbor:"value"`
}

// Words are 64-bit numbers, packed little-endian.
type Words []byte

// WordSize is the bytes in each.
const WordSize = 8

// NewWords returns no words, with room for count.
func NewWords(count int) Words { return make(Words, 0, count*WordSize) }

// AppendFloats adds the [Bits] of each.
func (w Words) AppendFloats(floats []float64) Words {
	w = slices.Grow(w, len(floats)*WordSize)
	for _, x := range floats {
		w = w.Append(Bits(x))
	}
	return w
}

// Len returns how many there are.
func (w Words) Len() int { return len(w) / WordSize }

// At returns one.
func (w Words) At(i int) uint64 { return binary.LittleEndian.Uint64(w[i*WordSize:]) }

// Float returns one as a float.
func (w Words) Float(i int) float64 { return math.Float64frombits(w.At(i)) }

// Append adds one.
func (w Words) Append(word uint64) Words { return binary.LittleEndian.AppendUint64(w, word) }

// Set replaces one.
func (w Words) Set(i int, word uint64) { binary.LittleEndian.PutUint64(w[i*WordSize:], word) }

// Bits returns the word for x, which is the same for every NaN.
func Bits(x float64) uint64 {
	if math.IsNaN(x) {
		x = math.NaN()
	}
	return math.Float64bits(x)
}
