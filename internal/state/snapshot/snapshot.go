// Package snapshot is a whole game between two ticks, as plain data. Hashes,
// saves and reloading all start from one.
//
// A snapshot is canonical: games that no mod can tell apart give the same one,
// apart from the fields that [State.Hash] leaves out. Its types are the body of
// a save, so docs/save-format.md must follow any change to them.
//
// Start at snapshot.go, then world.go and script.go.
package snapshot

// Value is nil, a bool, a float64, a string, an entity's id as a uint64, a
// reference to an [Object] as a negative int64, or a list or record as a []any.
type Value = any

// State is a game.
type State struct {
	Ticks      int64       `cbor:"ticks"`
	Paused     bool        `cbor:"paused,omitempty"`
	World      World       `cbor:"world"`
	Objects    []Object    `cbor:"objects,omitempty"`
	Storage    []Storage   `cbor:"storage,omitempty"`
	Timers     []Timer     `cbor:"timers,omitempty"`
	Generators []Generator `cbor:"generators,omitempty"`
	Files      []File      `cbor:"files,omitempty"`
	Edits      []Edit      `cbor:"edits,omitempty"`
	Natives    []Native    `cbor:"natives,omitempty"`
	// Script is in saves alone, from format 2 on.
	Script *Script `cbor:"script,omitempty"`
}

// Edit is what a game has written to a table in one of its definitions, as format 1 has it.
type Edit struct {
	Name string `cbor:"name"`
	// Pairs are keys and values in turn. A nil value removes its key.
	Pairs []Value `cbor:"pairs"`
}

// Storage is one mod's umg.storage.
type Storage struct {
	Mod string `cbor:"mod"`
	// Given is the table that the mod was given, and Current is what umg.storage
	// is now. They differ if the mod has assigned to it.
	Given   Value `cbor:"given"`
	Current Value `cbor:"current"`
}

// Timer is a delayed call. Those with equal waits run in the order listed.
type Timer struct {
	Wait      int64   `cbor:"wait"` // in ticks
	Mod       string  `cbor:"mod"`
	Event     string  `cbor:"event"`
	Arguments []Value `cbor:"arguments,omitempty"`
}

// Generator is the state of a mod's or a native module's random numbers.
type Generator struct {
	Owner string `cbor:"owner"`
	State []byte `cbor:"state"`
}

// Native is the private state of a native module.
type Native struct {
	Name    string `cbor:"name"`
	Version int    `cbor:"version"`
	Data    []byte `cbor:"data"`
}

// File is one that a mod keeps in the save.
type File struct {
	Mod  string `cbor:"mod"`
	Path string `cbor:"path"`
	Data string `cbor:"data"`
}

// Object is a script value that has an identity.
type Object struct {
	Kind  ObjectKind `cbor:"1,keyasint,omitempty"`
	Name  string     `cbor:"2,keyasint,omitempty"`
	ID    uint64     `cbor:"3,keyasint,omitempty"`
	Items []Value    `cbor:"4,keyasint,omitempty"`
	// Pairs are keys and values in turn, in the order of Lua's pairs.
	Pairs     []Value `cbor:"5,keyasint,omitempty"`
	Metatable Value   `cbor:"6,keyasint,omitempty"`
	// Past is what a table remembers of the keys that it has lost.
	Past *Past `cbor:"7,keyasint,omitempty"`
	// Home is format 1's Place, for a table that umg.storage held when the mods had loaded.
	Home *Home `cbor:"8,keyasint,omitempty"`
	// Place, from 1 in [Script.Places], is where it was when the mods had loaded. Change
	// is set if play has changed it since.
	Place  int     `cbor:"9,keyasint,omitempty"`
	Change *Change `cbor:"10,keyasint,omitempty"`
	Source *Source `cbor:"11,keyasint,omitempty"`
}

// Home lets a table be refilled in place, so that a mod's locals still lead to it.
type Home struct {
	Name string `cbor:"1,keyasint"`
	// Keys are the names that the mod's code put in it.
	Keys []string `cbor:"2,keyasint,omitempty"`
}

// Past decides where in the order of pairs a key goes if it is set again.
type Past struct {
	// Keys are the removed ones, and Places how many pairs come before each.
	Keys   []Value `cbor:"1,keyasint,omitempty"`
	Places []int   `cbor:"2,keyasint,omitempty"`
	// Removed and Live are the counts that decide when they are forgotten.
	Removed int `cbor:"3,keyasint,omitempty"`
	Live    int `cbor:"4,keyasint,omitempty"`
}

// ObjectKind says which fields of an [Object] are used. The numbers are kept in saves.
type ObjectKind uint8

// The kinds.
const (
	// TableObject has Items, Pairs, Metatable, Past and Home.
	TableObject ObjectKind = iota
	// NamedTable and NamedFunction are found by Place or Name in the mods' code.
	NamedTable
	NamedFunction
	// Opaque cannot be saved. Name is its type.
	Opaque
	// EntityObject has the entity's ID.
	EntityObject
	// GoneObject is a deleted entity. ID is its place in [World.Gone].
	GoneObject
	// EntityCopy has an entity's ID, its type's Name, and its components as Pairs.
	EntityCopy
	// GroupObject has the names of its components as Items.
	GroupObject
	// TypeObject has an entity type's Name.
	TypeObject
	// RecordView has an entity's object as its one item, and a component's Name.
	RecordView
	// NestedView has an entity's ID, and as Items the keys that lead from it. If it has
	// the Name "deleted", ID is a place in [World.Gone].
	NestedView
	// TimerObject has as ID its place in [State.Timers] from 1, or 0 if it is over.
	TimerObject
	// CustomObject has a class's Name, and numbers or strings as Items.
	CustomObject
	// StringObject has as its Name a string of more than [ShortString] bytes.
	StringObject
	// ClosureObject has its code as Source, its upvalues' names and cells as Pairs, and
	// as Metatable any environment but its mod's globals.
	ClosureObject
	// CellObject is a variable that closures share. Its value is its one item, unless
	// it is a file's own local and has that from the file.
	CellObject
	// NativeObject is an iterator of the engine's, with its Name and its state as Items.
	NativeObject
	// ThreadObject is a coroutine. Name is its state, and Items are its frames, outermost first.
	ThreadObject
	// FrameObject has as Name where it is suspended, as ID the sum of its code, as Items
	// its function and any varargs, and as Pairs the names and values of its variables.
	FrameObject
	// TaskObject has its coroutine, function and entity as Items, and its mod as Source. If it
	// waits for an event, Name is that and ID its turn. One that has ended has nothing.
	TaskObject
	// DeclarationObject is a call such as umg.on that was made during play, and stands for its
	// result. It has the function's Name, the arguments as Items, its turn as ID, and a Source.
	// A handler that has ended has nothing.
	DeclarationObject
	// FilesystemObject has its mod's Name.
	FilesystemObject
	// ProxyObject is from newproxy, and has a Metatable.
	ProxyObject
)

// ShortString is the longest that is written out for each of its holders. Any
// number of them may share a longer one, so that goes once, as an object.
const ShortString = 64

// Reference returns the value that refers to the object at an index.
func Reference(index int) Value { return int64(-1 - index) }

// Index returns the place of the object that v refers to, if it is one of count.
func Index(v Value, count int) (index int, ok bool) {
	reference, ok := v.(int64)
	if !ok || reference >= 0 || reference < -int64(count) {
		return 0, false
	}
	return int(-1 - reference), true
}
