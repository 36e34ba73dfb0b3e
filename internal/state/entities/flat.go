package entities

import (
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/state/snapshot"
)

// flatValues is a quick copy of values. As [snapshot.Value]s each number and list
// would be allocated alone, which takes several times as long.
type flatValues struct {
	kinds []ecs.Kind
	// numbers also has booleans, entities and the lengths of lists, whose items follow.
	numbers []float64
	// held has strings and objects. Those at the places in unencoded need the script.
	held      []any
	unencoded []int
}

// copy goes in batches. Lists are scattered in memory, and short loops that only look
// at them let the processor fetch many at once.
func (f *flatValues) copy(values []ecs.Value) {
	if cap(f.kinds) == 0 {
		*f = estimateSize(values, len(values)).allocate()
	}
	for batch := range slices.Chunk(values, batchSize) {
		if hasItems(batch[0]) {
			f.kinds = slices.Grow(f.kinds, countItems(batch))
		}
		f.add(batch)
	}
}

const batchSize = 64

// countItems leaves out the lists that begin or end with nil, which only makes it an estimate.
func countItems(batch []ecs.Value) (count int) {
	var lists [batchSize][]ecs.Value
	for i := range batch {
		lists[i] = batch[i].Items()
	}
	for _, items := range lists[:len(batch)] {
		if n := len(items); n > 0 {
			count += n * int(min(items[0].Kind(), items[n-1].Kind(), 1))
		}
	}
	return count
}

func (f *flatValues) add(values []ecs.Value) {
	for i := range values {
		v := &values[i]
		kind := v.Kind()
		f.kinds = append(f.kinds, kind)
		switch kind {
		case ecs.KindNumber, ecs.KindBool, ecs.KindEntity:
			f.numbers = append(f.numbers, v.Float())
		case ecs.KindString, ecs.KindAny:
			held, length := ecs.Store{}.Held(v)
			if kind == ecs.KindAny || length > snapshot.ShortString {
				f.unencoded = append(f.unencoded, len(f.held))
			}
			f.held = append(f.held, held)
		case ecs.KindList, ecs.KindRecord:
			items := v.Items()
			f.numbers = append(f.numbers, float64(len(items)))
			f.add(items)
		}
	}
}

func (f *flatValues) encode(script Encoder) {
	for _, at := range f.unencoded {
		f.held[at] = script.Encode(f.held[at])
	}
	f.unencoded = nil
}

// take moves the next values out.
func (f *flatValues) take(values []snapshot.Value) {
	for i := range values {
		snapshot.Yield(len(f.kinds))
		switch shift(&f.kinds) {
		case ecs.KindBool:
			values[i] = shift(&f.numbers) != 0
		case ecs.KindNumber:
			values[i] = shift(&f.numbers)
		case ecs.KindEntity:
			values[i] = uint64(shift(&f.numbers))
		case ecs.KindString, ecs.KindAny:
			values[i] = shift(&f.held)
		case ecs.KindList, ecs.KindRecord:
			items := make([]snapshot.Value, int(shift(&f.numbers)))
			f.take(items)
			values[i] = items
		}
	}
}

func shift[T any](queue *[]T) T {
	first := (*queue)[0]
	*queue = (*queue)[1:]
	return first
}
