package progress

import (
	"maps"
	"slices"
)

// Entry is one mod's table, as files hold it.
type Entry struct {
	Mod   string `cbor:"mod"`
	Table []byte `cbor:"table"`
}

// Entries lists the tables by name, so that the same progress gives the same bytes.
func (t Tables) Entries() (entries []Entry) {
	for _, mod := range slices.Sorted(maps.Keys(t)) {
		entries = append(entries, Entry{mod, t[mod]})
	}
	return entries
}

// FromEntries undoes [Tables.Entries].
func FromEntries(entries []Entry) Tables {
	tables := Tables{}
	for _, e := range entries {
		tables[e.Mod] = e.Table
	}
	return tables
}
