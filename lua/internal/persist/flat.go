package persist

import (
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/persist/baseline"
	"github.com/umg/umg/lua/internal/vm"
)

// flatTables is a quick copy of the tables that are nothing but their contents, as
// nearly all are. They become objects later, off the game's thread.
type flatTables struct {
	tables []flatTable
	// blocks have the items, the pairs and the metatable of each in turn. A value that
	// has an identity is there as vm.Nil, and its reference is in references.
	blocks     [][]vm.Value
	references []flatReference
	count      int
}

type flatTable struct{ number, items, pairs int32 }

// flatReference is an object's number, and the place among all values that refers to it.
type flatReference struct {
	place     int
	reference snapshot.Value
}

// blockSize is in values. Blocks are never moved, as one growing slice would be.
const blockSize = 4096

// isFlat says whether all there is to say of a table is what it holds.
func (e *encoder) isFlat(t *vm.Table) bool {
	if t == nil || e.mode != inWorld || e.baseline != nil && e.baseline.Node(t.Value()) != nil {
		return false
	}
	_, isStandIn := e.standIns[t]
	_, isNamed := e.names.byValue[t]
	return !isStandIn && !isNamed && e.absent.leftovers[t] == nil && e.absent.homes[t] == nil && !hasPast(t)
}

func hasPast(t *vm.Table) bool {
	for range t.Removed() {
		return true
	}
	removed, live := t.Wear()
	return removed+live > 0
}

// copyFlat meets a table's values in the same order as [encoder.table].
func (e *encoder) copyFlat(t *vm.Table, number int) {
	if s := e.saver; s != nil {
		s.inCode = s.viaCode[number]
		defer func() { s.inCode = false }()
	}
	for _, item := range t.Items() {
		e.addFlat(item)
	}
	pairs := 0
	for key, v := range t.Fields() {
		e.addFlat(key)
		e.addFlat(v)
		pairs += 2
	}
	e.addFlat(baseline.MetatableOf(t))
	e.flat.tables = append(e.flat.tables, flatTable{int32(number), int32(t.Len()), int32(pairs)})
}

func (e *encoder) addFlat(v vm.Value) {
	f := &e.flat
	if hasIdentity(v) {
		f.references = append(f.references, flatReference{f.count, e.value(v)})
		v = vm.Nil
	}
	if f.count%blockSize == 0 {
		f.blocks = append(f.blocks, make([]vm.Value, blockSize))
	}
	f.blocks[f.count/blockSize][f.count%blockSize] = v
	f.count++
}

func hasIdentity(v vm.Value) bool {
	switch v.Kind() {
	case vm.KindNil, vm.KindBool, vm.KindNumber:
		return false
	case vm.KindString:
		return len(v.Text()) > snapshot.ShortString
	}
	return true
}

// mergeWith returns every object in order, given all those that are not flat.
func (f *flatTables) mergeWith(others []snapshot.Object) []snapshot.Object {
	if len(f.tables) == 0 {
		return others
	}
	values := f.values()
	objects := make([]snapshot.Object, 0, len(f.tables)+len(others))
	for i, t := range f.tables {
		before := int(t.number) - len(objects)
		objects = append(objects, others[:before]...)
		others = others[before:]
		end := t.items + t.pairs
		objects = append(objects, snapshot.Object{Items: values[:t.items:t.items], Pairs: values[t.items:end:end], Metatable: values[end]})
		values = values[end+1:]
		snapshot.Yield(i)
	}
	return append(objects, others...)
}

func (f *flatTables) values() []snapshot.Value {
	values := make([]snapshot.Value, f.count)
	for i := range values {
		switch v := f.blocks[i/blockSize][i%blockSize]; v.Kind() {
		case vm.KindBool:
			values[i] = v.Truthy()
		case vm.KindNumber:
			values[i] = v.Float()
		case vm.KindString:
			values[i] = v.Text()
		}
		snapshot.Yield(i)
	}
	for _, r := range f.references {
		values[r.place] = r.reference
	}
	return values
}
