package bind

import "github.com/umg/umg/lua/internal/vm"

// Library is one section of what mods can call. The bindings, their argument
// checks, the editor types and the reference all come from it.
type Library struct {
	Title, Doc string
	Funcs      []Func
	Values     []Value
	Classes    []*Class
	Extensions []Extension
	// Offered, if set, names the one table that all its members are in. Mods get that as a
	// global and from require, unless they have a use of their own for the name.
	Offered string
	// Installed, if set, is given each mod that has got the library.
	Installed func(*Mod)
}

// Extension adds methods to a class of an earlier library.
type Extension struct {
	Class   *Class
	Methods []Func
}

// Func is a function or a method.
type Func struct {
	// Name is the dotted path from a mod's globals, or a method's bare name.
	Name string
	// Params is in LuaLS form, "name: type, other: type?, ...: any", and is checked
	// before Go runs. A method's receiver is argument 1, and is left out.
	Params  string
	Returns string
	Doc     string
	// Overloads are further parameter lists, for editors and docs only.
	Overloads []string
	// Writes marks a function that is refused during @draw.
	Writes bool
	// Declares marks one whose effect lasts, and which a load must call again; see declaration.go.
	Declares bool
	// Cure follows an error in the arguments, where one mistake is likely.
	Cure string
	// SelfChecked skips the check of Params, which Go then does itself.
	SelfChecked bool
	Go          func(Call) int
}

// Value is something other than a function that each mod gets its own of.
type Value struct {
	Name, Type, Doc string
	Make            func(*Mod) vm.Value
}

// Class is a named type: userdata with methods or, if Plain, a table of options
// whose fields are checked wherever a parameter has its type.
type Class struct {
	// Name is for editors, as in "umg.Entity"; Noun is for errors, as in "an entity".
	Name, Noun, Doc string
	Plain           bool
	Fields          []Field
	Methods         []Func
	// Multiply names the method that the * operator calls, if any.
	Multiply string
}

// Field is a member of a class.
type Field struct{ Name, Type, Doc string }

// Declare adds a library. Mods that are loaded from then on get its names.
func (rt *Runtime) Declare(lib Library) {
	rt.Libraries = append(rt.Libraries, lib)
	for _, c := range lib.Classes { // first, as their members may refer to one another
		rt.classes[c.Name] = &class{Class: c, methods: rt.VM.NewTable(0, 0)}
	}
	for _, c := range lib.Classes {
		bound := rt.classes[c.Name]
		for _, field := range c.Fields {
			bound.fields = append(bound.fields, rt.mustParse(field.Name+": "+field.Type)...)
		}
		rt.addMethods(c, c.Methods)
	}
	for _, extension := range lib.Extensions {
		rt.addMethods(extension.Class, extension.Methods)
	}
}

// Install gives a mod its own copy of a library.
func (m *Mod) Install(lib Library) {
	m.fill(m.Sandbox.Globals, lib)
	if lib.Installed != nil {
		lib.Installed(m)
	}
}

func (m *Mod) fill(root *vm.Table, lib Library) {
	for _, value := range lib.Values {
		m.rt.SetPath(root, value.Name, value.Make(m))
	}
	for _, f := range lib.Funcs {
		m.rt.SetPath(root, f.Name, m.rt.NewFunction(m, f))
	}
}
