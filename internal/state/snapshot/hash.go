package snapshot

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
)

const hashBytes = 16

// Hash returns a digest of all that mods can see in the game. It leaves out what
// only describes the code, and the free slots.
func (s *State) Hash() string {
	seen := *s
	seen.World = World{Tables: digested(s.World.Tables), Gone: digested(s.World.Gone)}
	seen.Objects = withoutHomes(s.Objects)
	digest := sha256.Sum256(Marshal(&seen))
	return hex.EncodeToString(digest[:hashBytes])
}

func withoutHomes(objects []Object) []Object {
	objects = slices.Clone(objects)
	for i := range objects {
		objects[i].Home = nil
	}
	return objects
}

// digested replaces the long runs of numbers, so that encoding need not copy them.
func digested(tables []Table) []Table {
	tables = slices.Clone(tables)
	for i := range tables {
		t := &tables[i]
		t.Entities = digestOf(t.Entities)
		t.Entries = slices.Clone(t.Entries)
		for j := range t.Entries {
			columns := slices.Clone(t.Entries[j].Columns)
			for k := range columns {
				columns[k].Floats = digestOf(columns[k].Floats)
			}
			t.Entries[j].Columns = columns
			t.Entries[j].Declared = 0
		}
	}
	return tables
}

func digestOf(words Words) Words {
	digest := sha256.Sum256(words)
	return digest[:]
}
