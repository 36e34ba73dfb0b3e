package persist

import (
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

const (
	registeredPrefix = "the registered value "
	decodedDoc       = "Returns the values, or nil and a message."
)

var registeredQuota = bind.Quota{Limit: 100_000, What: "registered values", Cure: "register each class once, not each object"}

func (k *Keeper) library() bind.Library {
	return bind.Library{
		Title:   "Saving",
		Classes: []*bind.Class{filesystemClass},
		Values: []bind.Value{
			{Name: "umg.progress", Type: "table", Make: k.makeProgress,
				Doc: "This mod's own table that outlives the run, for unlocks and high scores: up to 1 MB of numbers, strings, booleans and tables of them. " +
					"Loading a save does not turn it back. A headless run starts with it empty, unless `--progress FILE` names a file for it."},
		},
		Funcs: []bind.Func{
			{Name: "umg.register", Params: "value: any, alias: string", Writes: true, Declares: true, Go: k.register,
				Doc: "Lets a function, a metatable or a table of constants be serialized by name, and saved under one that outlasts any change to the code. Call it as the mod loads."},
			{Name: "umg.serialize", Params: "...: any", Returns: "string", Go: k.serialize(asCopies),
				Doc: "Turns values into a string, keeping cycles and registered metatables. An entity goes as its type and regular components."},
			{Name: "umg.deserialize", Params: "data: string", Returns: "any ...", Go: k.deserialize,
				Doc: "Undoes `umg.serialize`, spawning a new entity for each one in it and running no `init`. " + decodedDoc},
			{Name: "umg.serializeVolatile", Params: "...: any", Returns: "string", Go: k.serialize(asIDs),
				Doc: "As `umg.serialize`, but an entity goes as its id."},
			{Name: "umg.deserializeVolatile", Params: "data: string", Returns: "any ...", Go: k.deserialize,
				Doc: "Undoes `umg.serializeVolatile`; an entity that is gone becomes nil. " + decodedDoc},
			{Name: "server.getSaveFilesystem", Returns: "umg.SaveFilesystem",
				Go:  func(c bind.Call) int { return c.Return(c.NewObject(k.files.of(c.Mod.Name))) },
				Doc: "This mod's own files, which are kept in the save and not on disk. They can be read as the mod loads, and written up to `@quit`."},
		},
	}
}

func (k *Keeper) register(c bind.Call) int {
	value, alias := c.Arg(1), c.String(2)
	n := &k.names
	name := registeredPrefix + alias
	switch taken := n.byName[name]; {
	case taken != nil && taken == value.Object():
		return 0
	case !isCode(value):
		c.Fail("%s is saved as it is; register only tables, metatables and functions", bind.Describe(value))
	case taken != nil:
		c.Fail("the alias %q is already used by mod %s; choose another, such as %q", alias, n.registrars[taken], c.Mod.Name+":"+alias)
	case len(name) > maxNameLength:
		c.Fail("the alias has %d bytes; choose a short one", len(alias))
	}
	c.Take(&n.quota)
	n.register(name, value.Object(), c.Mod.Name)
	return 0
}

// register takes precedence over a name that a definition gave.
func (n *names) register(name string, value vm.Object, mod string) {
	if _, registered := n.registrars[value]; !registered {
		n.byValue[value] = name
		n.registrars[value] = mod
	}
	n.byName[name] = value
}
