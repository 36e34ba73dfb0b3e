package snapshot

import (
	"crypto/sha256"
	"encoding/hex"
	"runtime"
	"slices"
	"sync"
)

const hashBytes = 16

// Hash returns a digest of all that mods can see in the game. It leaves out what
// only describes the code, and the free slots.
func (s *State) Hash() string {
	d := digester{busy: make(chan struct{}, runtime.GOMAXPROCS(0))}
	seen := *s
	seen.World = World{Tables: d.tables(s.World.Tables), Gone: d.tables(s.World.Gone)}
	seen.Objects = withoutHomes(s.Objects)
	d.running.Wait()
	digest := sha256.New()
	Stream(&seen, func(piece []byte) { digest.Write(piece) })
	return hex.EncodeToString(digest.Sum(nil)[:hashBytes])
}

func withoutHomes(objects []Object) []Object {
	if !slices.ContainsFunc(objects, func(o Object) bool { return o.Home != nil }) {
		return objects
	}
	objects = slices.Clone(objects)
	for i := range objects {
		objects[i].Home = nil
	}
	return objects
}

// digester replaces runs of words by their digests, the long ones on every core.
type digester struct {
	running sync.WaitGroup
	busy    chan struct{}
}

// longRun is the bytes that are worth a goroutine.
const longRun = 64 << 10

func (d *digester) tables(tables []Table) []Table {
	tables = slices.Clone(tables)
	for i := range tables {
		t := &tables[i]
		d.replace(&t.Entities)
		t.Entries = slices.Clone(t.Entries)
		for j := range t.Entries {
			e := &t.Entries[j]
			e.Columns = visible(e.Columns)
			e.Declared = 0
			for k := range e.Columns {
				d.replace(&e.Columns[k].Floats)
			}
		}
	}
	return tables
}

func (d *digester) replace(words *Words) {
	if len(*words) < longRun {
		*words = digestOf(*words)
		return
	}
	d.busy <- struct{}{}
	d.running.Go(func() {
		*words = digestOf(*words)
		<-d.busy
	})
}

func digestOf(words Words) Words {
	digest := sha256.Sum256(words)
	return digest[:]
}

// visible copies columns without what no mod can read.
func visible(columns []Column) []Column {
	columns = slices.Clone(columns)
	for i := range columns {
		columns[i].WithDeleted = nil
	}
	return columns
}
