package snapshot

import "fmt"

// Script is what a save holds of the mods' own state, beyond objects. It is no part of
// the hash: drawing may change a local, and a game without a window must not differ.
type Script struct {
	// Kept are the mods whose variables were saved.
	Kept   []string `cbor:"kept,omitempty"`
	Places []Place  `cbor:"places,omitempty"`
	// Twins have a sum for each of the things that share one step.
	Twins   []Words  `cbor:"twins,omitempty"`
	Handles []Handle `cbor:"handles,omitempty"`
	// Modules are the files that were first required during play.
	Modules []Module `cbor:"modules,omitempty"`
	// Serials are the numbers that tostring has given, and LastSerial the highest ever.
	Serials    []Serial `cbor:"serials,omitempty"`
	LastSerial int      `cbor:"lastSerial,omitempty"`
	// Omitted is what mods of level 1 declared during play, which is not saved.
	Omitted []Omission `cbor:"omitted,omitempty"`

	// Required are the objects that must not lead to an opaque one, beside storage and
	// the world, and Users the mod to blame for each component. Only a check needs them.
	Required []Value           `cbor:"-"`
	Users    map[string]string `cbor:"-"`
}

// Place is a step from an earlier place to something that the mods' files made.
type Place struct {
	// Parent counts from 1. Without one, Step is a mod's name.
	Parent int    `cbor:"1,keyasint,omitempty"`
	Step   string `cbor:"2,keyasint,omitempty"`
	// Twins counts from 1 in [Script.Twins], and Rank from 0 among those.
	Twins int `cbor:"3,keyasint,omitempty"`
	Rank  int `cbor:"4,keyasint,omitempty"`
	// Also are earlier places that led to the same thing, and Sum tells it from another.
	Also []int  `cbor:"5,keyasint,omitempty"`
	Sum  uint64 `cbor:"6,keyasint,omitempty"`
}

// Change says what play did to an object that the files made. Only a table's has any fields.
type Change struct {
	// Keys were set or removed. Every other field comes from the files.
	Keys []Value `cbor:"1,keyasint,omitempty"`
	// List says that the items changed. Length and Sum are then those of the files' items.
	List      bool   `cbor:"2,keyasint,omitempty"`
	Length    int    `cbor:"3,keyasint,omitempty"`
	Sum       uint64 `cbor:"4,keyasint,omitempty"`
	Metatable bool   `cbor:"5,keyasint,omitempty"`
	// Whole says that every saved value stands, changed or not, as in umg.storage.
	Whole bool `cbor:"6,keyasint,omitempty"`
	// Partial says that the object has only the pairs of Keys, as a mod's globals do.
	Partial bool `cbor:"7,keyasint,omitempty"`
}

// Source is where an object's code is. Mod, File and Line are as the saved game had them.
type Source struct {
	Mod  string `cbor:"1,keyasint,omitempty"`
	File string `cbor:"2,keyasint,omitempty"`
	Line int    `cbor:"3,keyasint,omitempty"`
	// Code is a place from 1.
	Code int `cbor:"4,keyasint,omitempty"`
}

// String returns "file:line", or "" for nil.
func (s *Source) String() string {
	if s == nil {
		return ""
	}
	return fmt.Sprintf("%s:%d", s.File, s.Line)
}

// Handle says what became of an entity, a view, a delayed call, a task or a handler
// that the mods made as they loaded.
type Handle struct {
	Place int `cbor:"1,keyasint"`
	// Name describes it, to tell one that has moved from one that is new.
	Name string `cbor:"2,keyasint,omitempty"`
	// Value is nil for a handler, which is either Cancelled or as the files made it.
	Value     Value `cbor:"3,keyasint,omitempty"`
	Cancelled bool  `cbor:"4,keyasint,omitempty"`
}

// Module is what a file returned.
type Module struct {
	Mod    string `cbor:"mod"`
	Path   string `cbor:"path"`
	Result Value  `cbor:"result"`
}

// Serial is the number in an object's tostring.
type Serial struct {
	_      struct{} `cbor:",toarray"`
	Number int
	Object Value
}

// Omission is a declaration that a save lacks.
type Omission struct {
	Name   string `cbor:"name"`
	Source Source `cbor:"source"`
}

// Spell returns the mod and the words for a place from 1, such as "game/init.lua: local gold".
func (s *Script) Spell(place int) (mod, name string) {
	var steps []string
	for at := place; at >= 1 && at <= len(s.Places); {
		p := &s.Places[at-1]
		if p.Parent == 0 {
			mod = p.Step
		} else if p.Twins >= 1 && p.Twins <= len(s.Twins) && s.Twins[p.Twins-1].Len() > 1 {
			steps = append(steps, fmt.Sprintf("%s#%d", p.Step, p.Rank+1))
		} else {
			steps = append(steps, p.Step)
		}
		if p.Parent >= at {
			break
		}
		at = p.Parent
	}
	return mod, joinBackward(steps)
}
