package persist

import (
	"slices"
	"strings"

	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

// storage is the table that a mod was given as umg.storage, and what it has there now.
type storage struct {
	mod            string
	given, current vm.Value
}

// storages returns those of the loaded mods and the absent ones, by name.
func (k *Keeper) storages() []storage {
	all := slices.Clone(k.absent.storages)
	for _, m := range k.rt.Mods {
		all = append(all, storageOf(m))
	}
	slices.SortFunc(all, func(a, b storage) int { return strings.Compare(a.mod, b.mod) })
	return all
}

func storageOf(m *bind.Mod) storage {
	s := storage{m.Name, m.Storage.Value(), m.Storage.Value()}
	if umg := umgTable(m); umg != nil {
		s.current = umg.GetString("storage")
	}
	return s
}

// umgTable is nil for a mod that has overwritten its global.
func umgTable(m *bind.Mod) *vm.Table {
	return m.Sandbox.Globals.GetString("umg").Table()
}

// stringKeys returns the short ones, as a field's name is.
func stringKeys(table vm.Value) (keys []string) {
	for key := range bind.Pairs(table) {
		if name, ok := key.AsString(); ok && len(name) <= snapshot.ShortString {
			keys = append(keys, name)
		}
	}
	return keys
}

// addition is a field that a new version of a mod starts its storage with.
type addition struct {
	table *vm.Table
	key   string
	value vm.Value
}

// moveIntoHomes, for format 1, reuses the tables that the mods put in their storage as they
// loaded, since their locals may lead to them.
func (r *restorer) moveIntoHomes() {
	taken := map[string]bool{}
	for i, o := range r.objects {
		if o.Home == nil || o.Place != 0 || taken[o.Home.Name] || !r.made[i].IsNil() {
			continue
		}
		taken[o.Home.Name] = true
		resident := r.names.residents[o.Home.Name]
		if resident == nil {
			if o.Kind == snapshot.TableObject || o.Kind == snapshot.CustomObject {
				r.absent.homes[r.object(i).Object()] = o.Home // for when its mod returns
			}
			continue
		}
		table := resident.Value().Table()
		custom, isCustom := vm.As[Custom](resident.Value())
		switch {
		case table != nil && o.Kind == snapshot.TableObject:
			r.use(i, table.Value())
			r.keepAdditions(table, o)
		case isCustom && o.Kind == snapshot.CustomObject && o.Name == custom.Class().Name:
			r.use(i, resident.Value())
		}
	}
}

func (r *restorer) keepAdditions(table *vm.Table, saved snapshot.Object) {
	known := map[string]bool{}
	for _, key := range saved.Home.Keys {
		known[key] = true
	}
	for i := 0; i < len(saved.Pairs); i += 2 {
		if key, ok := saved.Pairs[i].(string); ok {
			known[key] = true
		}
	}
	for _, key := range stringKeys(table.Value()) {
		if !known[key] {
			r.additions = append(r.additions, addition{table, key, table.GetString(key)})
		}
	}
}

func (r *restorer) installStorage() {
	r.absent.storages = nil
	for _, saved := range r.state.Storage {
		s := storage{saved.Mod, r.value(saved.Given), r.value(saved.Current)}
		r.drain()
		m := r.rt.Mod(s.mod)
		if m == nil {
			r.absent.storages = append(r.absent.storages, s)
			continue
		}
		if given := s.given.Table(); given != nil {
			m.Storage = given
		}
		if umg := umgTable(m); umg != nil {
			umg.SetString("storage", s.current)
		}
	}
}
