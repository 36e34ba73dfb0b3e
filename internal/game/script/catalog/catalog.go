// Package catalog lists all that a loaded game offers to Lua, as plain data. It is
// read from the declarations that the bindings are made of, and the editor
// definitions, the reference and the graph are all written from it.
//
// Every type in it is in the notation of the Lua language server.
package catalog

// Catalog is the Lua surface of one game.
type Catalog struct {
	// Standard has the dotted names of Lua's own library.
	Standard []string
	// Sections are the engine's, and then one for each native module.
	Sections    []Section
	Topics      []Topic
	Components  []Component
	Types       []EntityType
	Projections []Projection
	Exposed     []Exposed
	Actions     []Action
}

// Section is a group of related functions.
type Section struct {
	Title, Doc string
	// Native says that Title is the name of a native module.
	Native  bool
	Funcs   []Func
	Values  []Field
	Classes []Class
}

// Func is a function under its dotted name, or a method.
type Func struct {
	Name, Doc string
	Params    []Field
	Overloads [][]Field
	Returns   []string
	// Writes marks a function that is refused during @draw.
	Writes bool
}

// Field is anything with a name and a type.
type Field struct{ Name, Type, Doc string }

// Class is a named type. A plain one is a table, and has no methods.
type Class struct {
	Name, Doc string
	Plain     bool
	// Parent names a class whose fields this one has too.
	Parent string
	// Multiplies says that two of them can be joined with *.
	Multiplies bool
	Fields     []Field
	Methods    []Func
}

// Topic is an event or, if it has a reducer, a question.
type Topic struct {
	// Owner is a mod, a native module or the engine.
	Name, Owner, Doc string
	// Params is nil if the arguments were not declared.
	Params  []Field
	Reducer string
	// Answer is the type of a question's answer.
	Answer string
	// Listeners names the owners of its handlers, in the order that they first run.
	Listeners []string
}

// Component is a declared component.
type Component struct {
	Shape
	Owner   string
	Methods []Func
}

// Shape is the declaration of a component, or of one of its fields.
type Shape struct {
	// Type is a class's name for a record, and ends in [] for a list.
	Field
	// Rule gives the default and the range, in words.
	Rule string
	// Record names the class of Fields, which are a record's or a list's elements'.
	Record string
	Fields []Shape
}

// EntityType is a type and the names of its components.
type EntityType struct {
	Name, Owner, Doc string
	Components       []string
}

// Projection is a rule by which Sources, together, grant Target.
type Projection struct {
	Sources       []string
	Target, Owner string
	Priority      float64
}

// Exposed is a global that a mod's Lua has shared, and the functions in it.
type Exposed struct {
	Name, Owner string
	Funcs       []Func
	// Classes are the annotated tables that the functions take or give.
	Classes []Class
}

// Action is an input action.
type Action struct {
	Name     string
	Controls []string
}
