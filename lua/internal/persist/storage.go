package persist

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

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

func stringKeys(table lua.LValue) (keys []string) {
	for key := range api.Pairs(table) {
		if name, ok := key.(lua.LString); ok {
			keys = append(keys, string(name))
		}
	}
	return keys
}
