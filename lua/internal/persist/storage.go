package persist

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/api"
)

// storage is the table that a mod was given as umg.storage, and what it has there now.
type storage struct {
	mod            string
	given, current lua.LValue
}

// storages returns those of the loaded mods and the absent ones, by name.
func (k *Keeper) storages() []storage {
	all := slices.Clone(k.absentMods)
	for _, m := range k.rt.Mods {
		all = append(all, storageOf(m))
	}
	slices.SortFunc(all, func(a, b storage) int { return strings.Compare(a.mod, b.mod) })
	return all
}

func storageOf(m *api.Mod) storage {
	s := storage{m.Name, m.Storage, m.Storage}
	if umg := umgTable(m); umg != nil {
		s.current = umg.RawGetString("storage")
	}
	return s
}

// umgTable is nil for a mod that has overwritten its global.
func umgTable(m *api.Mod) *lua.LTable {
	umg, _ := m.Sandbox.Globals.RawGetString("umg").(*lua.LTable)
	return umg
}

// stringKeys returns the short ones, as a field's name is.
func stringKeys(table lua.LValue) (keys []string) {
	for key := range api.Pairs(table) {
		if name, ok := key.(lua.LString); ok && len(name) <= snapshot.ShortString {
			keys = append(keys, string(name))
		}
	}
	return keys
}

// addition is a field that a new version of a mod starts its storage with.
type addition struct {
	table *lua.LTable
	key   string
	value lua.LValue
}

// moveIntoHomes reuses the tables that the mods put in their storage as they
// loaded, since their locals may lead to them.
func (r *restorer) moveIntoHomes() {
	taken := map[string]bool{}
	for i, o := range r.objects {
		if o.Home == nil || taken[o.Home.Name] {
			continue
		}
		taken[o.Home.Name] = true
		resident := r.names.residents[o.Home.Name]
		table, isTable := resident.(*lua.LTable)
		custom, isCustom := api.As[Custom](resident)
		switch {
		case isTable && o.Kind == snapshot.TableObject:
			r.made[i] = table
			r.keepAdditions(table, o)
		case isCustom && o.Kind == snapshot.CustomObject && o.Name == custom.Class().Name:
			r.made[i] = resident
		case resident == nil:
			r.names.homes[r.made[i]] = o.Home // for when its mod returns
		}
	}
}

func (r *restorer) keepAdditions(table *lua.LTable, saved snapshot.Object) {
	known := map[string]bool{}
	for _, key := range saved.Home.Keys {
		known[key] = true
	}
	for i := 0; i < len(saved.Pairs); i += 2 {
		if key, ok := saved.Pairs[i].(string); ok {
			known[key] = true
		}
	}
	for _, key := range stringKeys(table) {
		if !known[key] {
			r.additions = append(r.additions, addition{table, key, table.RawGetString(key)})
		}
	}
}

func (r *restorer) installStorage() {
	r.absentMods = nil
	for _, saved := range r.state.Storage {
		s := storage{saved.Mod, r.value(saved.Given), r.value(saved.Current)}
		m := r.rt.Mod(s.mod)
		if m == nil {
			r.absentMods = append(r.absentMods, s)
			continue
		}
		if given, ok := s.given.(*lua.LTable); ok {
			m.Storage = given
		}
		if umg := umgTable(m); umg != nil {
			umg.RawSetString("storage", s.current)
		}
	}
}
