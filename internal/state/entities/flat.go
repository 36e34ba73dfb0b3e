package entities

import (
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/state/snapshot"
)

// flatValues is a quick copy of values. As [snapshot.Value]s each number, string
// and list would be allocated alone, which takes several times as long.
type flatValues struct {
	kinds []ecs.Kind
	// numbers also has booleans, entities and the lengths of lists, whose items follow.
	numbers    []float64
	texts      []string
	references []snapshot.Value
}

func (f *flatValues) add(v ecs.Value, script Encoder) {
	switch kind := v.Kind(); {
	case kind == ecs.KindAny:
		f.addReference(script.Encode(v.Object()))
	case kind == ecs.KindString && len(v.Text()) > snapshot.ShortString:
		f.addReference(script.Encode(v.Text()))
	case kind == ecs.KindString:
		f.kinds = append(f.kinds, kind)
		f.texts = append(f.texts, v.Text())
	case hasItems(v):
		items := v.Items()
		f.kinds = append(f.kinds, ecs.KindList)
		f.numbers = append(f.numbers, float64(len(items)))
		for _, item := range items {
			f.add(item, script)
		}
	case kind == ecs.KindNil:
		f.kinds = append(f.kinds, kind)
	default:
		f.kinds = append(f.kinds, kind)
		f.numbers = append(f.numbers, v.Float())
	}
}

func (f *flatValues) addReference(reference snapshot.Value) {
	f.kinds = append(f.kinds, ecs.KindAny)
	f.references = append(f.references, reference)
}

// expect makes room for so many more values like the one that has been added.
func (f *flatValues) expect(count int) {
	const mostPerValue = 8 // the first may be a long list among short ones
	f.kinds = slices.Grow(f.kinds, count*min(len(f.kinds), mostPerValue))
	f.numbers = slices.Grow(f.numbers, count*min(len(f.numbers), mostPerValue))
	f.texts = slices.Grow(f.texts, count*min(len(f.texts), mostPerValue))
	f.references = slices.Grow(f.references, count*min(len(f.references), mostPerValue))
}

// take removes the next values.
func (f *flatValues) take(count int) []snapshot.Value {
	values := make([]snapshot.Value, count)
	for i := range values {
		snapshot.Yield(len(f.kinds))
		switch shift(&f.kinds) {
		case ecs.KindBool:
			values[i] = shift(&f.numbers) != 0
		case ecs.KindNumber:
			values[i] = shift(&f.numbers)
		case ecs.KindEntity:
			values[i] = uint64(shift(&f.numbers))
		case ecs.KindString:
			values[i] = shift(&f.texts)
		case ecs.KindList:
			values[i] = f.take(int(shift(&f.numbers)))
		case ecs.KindAny:
			values[i] = shift(&f.references)
		}
	}
	return values
}

func shift[T any](queue *[]T) T {
	first := (*queue)[0]
	*queue = (*queue)[1:]
	return first
}
