package entities

import (
	"runtime"
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/state/snapshot"
)

// room is memory for the copy of one column, or of a table's ids. It may turn out too small.
type room struct {
	words snapshot.Words
	parts []flatValues
}

// largeTable is the rows from which a table is worth making room for.
const largeTable = 10_000

// Reserve returns work for any goroutine, or nil if the world is small. It gets the
// memory for the next capture, which takes as long as filling that does.
func (k *Keeper) Reserve() (work func()) {
	makers := map[any]func() room{}
	for _, t := range k.world.Tables() {
		rows := len(t.AllEntities())
		if rows < largeTable {
			continue
		}
		rows += rows / 8 // the game goes on meanwhile
		forWords := func() room { return room{words: touch(snapshot.NewWords(rows))} }
		makers[t] = forWords
		for column := range k.columnsOf(t) {
			_, constant := column.Constant()
			switch {
			case constant:
			case column.Kind() == ecs.KindAny:
				size := estimateSize(k.world.Boxed(column), rowsPerPart+batchSize)
				makers[column] = func() room { return size.roomFor(rows) }
			default:
				makers[column] = forWords
			}
		}
	}
	if len(makers) == 0 {
		return nil
	}
	return func() {
		rooms := map[any]room{}
		for key, makeRoom := range makers {
			rooms[key] = makeRoom()
		}
		k.reserved.Store(&rooms)
	}
}

// takeReserved returns the rooms that have been made, by table or column.
func (k *Keeper) takeReserved() map[any]room {
	if rooms := k.reserved.Swap(nil); rooms != nil {
		return *rooms
	}
	return nil
}

// flatSize is the lengths of the slices of a [flatValues].
type flatSize struct{ kinds, numbers, held, unencoded int }

// estimateSize goes by a sample of the values, for a copy of so many rows.
func estimateSize(values []ecs.Value, rows int) flatSize {
	const samples, mostPerValue = 32, 64 // one may be a long list among short ones
	var sample flatValues
	count := 0
	for i := 0; i < len(values); i += 1 + len(values)/samples {
		sample.add(values[i : i+1])
		count++
	}
	scaled := func(length int) int { return min(length, count*mostPerValue) * rows / count }
	return flatSize{
		kinds: scaled(len(sample.kinds)), numbers: scaled(len(sample.numbers)),
		held: scaled(len(sample.held)), unencoded: scaled(len(sample.unencoded)),
	}
}

func (s flatSize) allocate() flatValues {
	return flatValues{make([]ecs.Kind, 0, s.kinds), make([]float64, 0, s.numbers), make([]any, 0, s.held), make([]int, 0, s.unencoded)}
}

// roomFor makes parts of this size.
func (s flatSize) roomFor(rows int) room {
	parts := make([]flatValues, rows/rowsPerPart+1)
	for i := range parts {
		f := s.allocate()
		parts[i] = flatValues{touch(f.kinds), touch(f.numbers), touch(f.held), touch(f.unencoded)}
	}
	return room{parts: parts}
}

// touch writes to a slice's spare capacity, which is when the system really provides it.
func touch[S ~[]T, T any](s S) S {
	const itemsPerTurn = 64 << 10
	for piece := range slices.Chunk(s[:cap(s)], itemsPerTurn) {
		clear(piece)
		runtime.Gosched()
	}
	return s
}
