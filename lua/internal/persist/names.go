package persist

import (
	"fmt"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/events"
	"github.com/umg/umg/lua/internal/persist/baseline"
	"github.com/umg/umg/lua/internal/vm"
)

// maxNameLength stops the naming of a definition that is a long chain of tables.
const maxNameLength = 400

// names are the tables and functions that belong to the mods' code. The same
// code makes them again, under the same names, each time that it loads. Hashes,
// umg.serialize and format 1 use these names, so they must stay as they are.
type names struct {
	byValue map[vm.Object]string
	byName  map[string]vm.Object
	// registrars are the mods that called umg.register.
	registrars map[vm.Object]string
	quota      bind.Quota
	// walked are the definitions that have been named.
	walked map[string]bool
	// shared are the tables of plain data in definitions; see shared.go.
	shared []*vm.Table

	// Residents are what storage held when the mods had loaded. They are saved by
	// value, even if a definition refers to them.
	residents map[string]vm.Object
	homes     map[vm.Object]*snapshot.Home
}

func newNames() names {
	return names{
		byValue: map[vm.Object]string{}, byName: map[string]vm.Object{}, registrars: map[vm.Object]string{},
		quota: registeredQuota, walked: map[string]bool{}, residents: map[string]vm.Object{}, homes: map[vm.Object]*snapshot.Home{},
	}
}

// nameDefinitions names what is in those that it has not met before.
func (k *Keeper) nameDefinitions() {
	if k.loaded == nil {
		return // they may still change
	}
	n := &k.names
	for _, t := range k.rt.Types {
		if name := "type " + t.Type.Name(); n.isNew(name) {
			for key, v := range bind.Pairs(k.rt.TypeOf(t.Type).Value()) {
				n.walk(name+step(key), v)
				n.noteShared(v)
			}
		}
	}
	twins := map[string]int{}
	for _, rule := range k.rt.World.Rules() {
		name := fmt.Sprintf("projection by %s of %s to %s", rule.Origin.Mod, strings.Join(rule.Source.Names(), "+"), rule.Target.Name())
		twins[name]++
		name = fmt.Sprintf("%s #%d", name, twins[name])
		if n.isNew(name) {
			n.walkValue(name, rule.Target.Spec(), rule.Value)
			if shared, ok := rule.Value.Object().(vm.Object); ok {
				n.noteShared(shared.Value())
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
	if object, ok := v.Object().(vm.Object); ok {
		n.walk(name, object.Value())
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
func (n *names) walk(name string, v vm.Value) {
	for work := n.add(nil, name, v); len(work) > 0; work = work[1:] {
		name := n.byValue[work[0]]
		for key, held := range work[0].All() {
			if isCode(held) && step(key) != "" {
				work = n.add(work, name+step(key), held)
			}
		}
		work = n.add(work, name+snapshot.MetatableStep, baseline.MetatableOf(work[0]))
	}
}

// add names one value, and appends it to work if it is a table not met before.
func (n *names) add(work []*vm.Table, name string, v vm.Value) []*vm.Table {
	if !isCode(v) || n.homes[v.Object()] != nil || len(name) > maxNameLength || n.byName[name] != nil {
		return work
	}
	n.byName[name] = v.Object()
	if _, named := n.byValue[v.Object()]; named {
		return work
	}
	n.byValue[v.Object()] = name
	if table := v.Table(); table != nil {
		return append(work, table)
	}
	return work
}

// isCode says whether v is of a sort that can go by name.
func isCode(v vm.Value) bool {
	if v.Kind() != vm.KindUserdata {
		return v.Object() != nil
	}
	_, isCustom := vm.As[Custom](v)
	_, isTimer := vm.As[events.Timer](v)
	return v.Proxy() == nil && !isCustom && !isTimer
}

// house makes residents of v and of the tables in it. Their metatables are code.
func (n *names) house(name string, v vm.Value) {
	for work := n.settle(nil, name, v); len(work) > 0; work = work[1:] {
		name := n.homes[work[0]].Name
		for key, held := range work[0].All() {
			if held.Kind() >= vm.KindUserdata && step(key) != "" {
				work = n.settle(work, name+step(key), held)
			}
		}
		n.walk(name+snapshot.MetatableStep, baseline.MetatableOf(work[0]))
	}
}

// settle gives one value a home, and appends it to work if it is a table.
func (n *names) settle(work []*vm.Table, name string, v vm.Value) []*vm.Table {
	table := v.Table()
	_, isCustom := vm.As[Custom](v)
	if table == nil && !isCustom || n.byValue[v.Object()] != "" || n.homes[v.Object()] != nil || n.residents[name] != nil || len(name) > maxNameLength {
		return work
	}
	n.residents[name] = v.Object()
	n.homes[v.Object()] = &snapshot.Home{Name: name, Keys: stringKeys(v)}
	if table != nil {
		return append(work, table)
	}
	return work
}

// step spells the way from a table to one of its values, or "" if it has no spelling.
func step(key vm.Value) string {
	switch key.Kind() {
	case vm.KindString:
		if len(key.Text()) <= maxNameLength {
			return "." + key.Text()
		}
	case vm.KindNumber, vm.KindBool:
		return "[" + key.String() + "]"
	}
	return ""
}
