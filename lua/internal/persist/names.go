package persist

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/api"
	"github.com/umg/umg/lua/internal/vm"
)

// maxNameLength stops the naming of a definition that is a long chain of tables.
const maxNameLength = 400

// names are the tables and functions that belong to the mods' code. The same
// code makes them again, under the same names, each time that it loads.
type names struct {
	byValue map[lua.LValue]string
	byName  map[string]lua.LValue
	// registrars are the mods that called umg.register.
	registrars map[lua.LValue]string
	// walked are the definitions that have been named.
	walked map[string]bool
	shared []sharedTable

	// Residents are what storage held when the mods had loaded. They are saved by
	// value, even if a definition refers to them.
	residents map[string]lua.LValue
	homes     map[lua.LValue]*snapshot.Home
}

func newNames() names {
	return names{
		byValue: map[lua.LValue]string{}, byName: map[string]lua.LValue{}, registrars: map[lua.LValue]string{},
		walked: map[string]bool{}, residents: map[string]lua.LValue{}, homes: map[lua.LValue]*snapshot.Home{},
	}
}

// nameDefinitions names what is in those that it has not met before.
func (k *Keeper) nameDefinitions() {
	if !k.loaded {
		return // they may still change
	}
	n := &k.names
	for _, t := range k.rt.Types {
		if name := "type " + t.Type.Name(); n.isNew(name) {
			for key, v := range api.Pairs(k.rt.TypeOf(t.Type).Value()) {
				n.walk(name+step(key), v)
				n.noteShared(v)
			}
		}
	}
	twins := map[string]int{}
	for _, rule := range k.rt.World.Rules() {
		name := fmt.Sprintf("projection by %s of %s to %s", rule.Origin.Mod, strings.Join(rule.Source.Names(), "+"), rule.Target.Name())
		twins[name]++
		if name = fmt.Sprintf("%s #%d", name, twins[name]); n.isNew(name) {
			n.walkValue(name, rule.Target.Spec(), rule.Value)
			if shared, ok := rule.Value.Object().(lua.LValue); ok {
				n.noteShared(shared)
			}
		}
	}
	for _, c := range k.rt.World.Components() {
		if name := "default of " + c.Name(); c.Spec() != nil && n.isNew(name) {
			n.walkDefaults(name, c.Spec())
		}
	}
}

func (n *names) isNew(definition string) bool {
	met := n.walked[definition]
	n.walked[definition] = true
	return !met
}

func (n *names) walkDefaults(name string, spec *ecs.Spec) {
	n.walkValue(name, spec, spec.Default)
	for i := range spec.Fields {
		n.walkDefaults(name+"."+spec.Fields[i].Name, &spec.Fields[i])
	}
	if spec.Elem != nil {
		n.walkDefaults(name+"[]", spec.Elem)
	}
}

func (n *names) walkValue(name string, spec *ecs.Spec, v ecs.Value) {
	if object, ok := v.Object().(lua.LValue); ok {
		n.walk(name, object)
	}
	for i, item := range v.Items() {
		if spec != nil && i < len(spec.Fields) {
			n.walkValue(name+"."+spec.Fields[i].Name, &spec.Fields[i], item)
		} else {
			n.walkValue(fmt.Sprintf("%s[%d]", name, i+1), nil, item)
		}
	}
}

// walk names v and all that it leads to. A value that has several names is
// saved under the first, and can be found by any that is one step from a new table.
func (n *names) walk(name string, v lua.LValue) {
	for work := n.add(nil, name, v); len(work) > 0; work = work[1:] {
		name := n.byValue[work[0]]
		for key, held := range vm.All(work[0]) {
			if isCode(held) && step(key) != "" {
				work = n.add(work, name+step(key), held)
			}
		}
		work = n.add(work, name+snapshot.MetatableStep, work[0].Metatable)
	}
}

// add names one value, and appends it to work if it is a table not met before.
func (n *names) add(work []*lua.LTable, name string, v lua.LValue) []*lua.LTable {
	if !isCode(v) || n.homes[v] != nil || len(name) > maxNameLength || n.byName[name] != nil {
		return work
	}
	n.byName[name] = v
	if _, named := n.byValue[v]; named {
		return work
	}
	n.byValue[v] = name
	if table, ok := v.(*lua.LTable); ok {
		return append(work, table)
	}
	return work
}

// isCode says whether v is of a sort that can go by name.
func isCode(v lua.LValue) bool {
	switch v := v.(type) {
	case *lua.LTable, *lua.LFunction, *lua.LState:
		return true
	case *lua.LUserData:
		_, custom := v.Value.(Custom)
		_, isTimer := v.Value.(api.Timer)
		return vm.AsProxy(v) == nil && !custom && !isTimer
	}
	return false
}

// house makes residents of v and of the tables in it. Their metatables are code.
func (n *names) house(name string, v lua.LValue) {
	for work := n.settle(nil, name, v); len(work) > 0; work = work[1:] {
		name := n.homes[work[0]].Name
		for key, held := range vm.All(work[0]) {
			if held.Type() >= lua.LTUserData && step(key) != "" {
				work = n.settle(work, name+step(key), held)
			}
		}
		n.walk(name+snapshot.MetatableStep, work[0].Metatable)
	}
}

// settle gives one value a home, and appends it to work if it is a table.
func (n *names) settle(work []*lua.LTable, name string, v lua.LValue) []*lua.LTable {
	table, isTable := v.(*lua.LTable)
	_, isCustom := api.As[Custom](v)
	if !isTable && !isCustom || n.byValue[v] != "" || n.homes[v] != nil || n.residents[name] != nil || len(name) > maxNameLength {
		return work
	}
	n.residents[name], n.homes[v] = v, &snapshot.Home{Name: name, Keys: stringKeys(v)}
	if isTable {
		return append(work, table)
	}
	return work
}

// step spells the way from a table to one of its values, or "" if it has no spelling.
func step(key lua.LValue) string {
	switch key := key.(type) {
	case lua.LString:
		if len(key) <= maxNameLength {
			return "." + string(key)
		}
	case lua.LNumber, lua.LBool:
		return "[" + key.String() + "]"
	}
	return ""
}
