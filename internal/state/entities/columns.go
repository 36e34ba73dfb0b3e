package entities

import (
	"math"
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/state/snapshot"
)

// column gives one value for a column whose rows agree, however it is kept.
func (c *capturer) column(saved *snapshot.Column, column *ecs.Column, rows int) {
	if _, constant := column.Constant(); constant {
		rows = 1
	}
	if column.Kind() == ecs.KindAny {
		c.boxed(saved, column, rows)
		return
	}
	floats := column.View().Slice(0, rows, make([]float64, 1))
	switch column.Kind() {
	case ecs.KindEntity:
		c.entities(saved, floats)
	case ecs.KindString:
		c.names(saved, floats)
	default:
		saved.Floats = packed(floats)
	}
}

func packed(floats []float64) snapshot.Words {
	first := snapshot.Bits(floats[0])
	if !slices.ContainsFunc(floats, func(x float64) bool { return snapshot.Bits(x) != first }) {
		floats = floats[:1]
	}
	words := snapshot.NewWords(len(floats))
	for _, x := range floats {
		words = words.Append(snapshot.Bits(x))
	}
	return words
}

// collapsed returns one word for words that are all the same.
func collapsed(words snapshot.Words) snapshot.Words {
	for i := 1; i < words.Len(); i++ {
		if words.At(i) != words.At(0) {
			return words
		}
	}
	return snapshot.NewWords(1).Append(words.At(0))
}

func (c *capturer) entities(saved *snapshot.Column, ids []float64) {
	saved.Floats = packed(ids)
	ids = ids[:saved.Floats.Len()]
	var deleted []uint64 // a bit for each row
	const rowsPerWord = 64
	for row, id := range ids {
		if math.IsNaN(id) || c.mayReturn(ecs.EntityOf(id)) {
			continue
		}
		if deleted == nil {
			deleted = make([]uint64, len(ids)/rowsPerWord+1)
		}
		deleted[row/rowsPerWord] |= 1 << (row % rowsPerWord)
	}
	if deleted == nil {
		return
	}
	c.saved.Later(func() {
		living := slices.Clone(saved.Floats)
		for row := range living.Len() {
			if deleted[row/rowsPerWord]&(1<<(row%rowsPerWord)) != 0 {
				living.Set(row, snapshot.Bits(math.NaN()))
			}
			snapshot.Yield(row)
		}
		saved.Floats, saved.WithDeleted = collapsed(living), saved.Floats
	})
}

// names numbers interned strings afresh, in the order that the rows use them.
func (c *capturer) names(saved *snapshot.Column, interned []float64) {
	saved.Floats = packed(interned)
	places := map[float64]float64{}
	// recent spares the map the few names that most rows have.
	var recent [64]struct{ number, place float64 }
	for i := range recent {
		recent[i].number = math.NaN()
	}
	for row, number := range interned[:saved.Floats.Len()] {
		if math.IsNaN(number) {
			continue
		}
		known := &recent[uint64(int64(number))%uint64(len(recent))]
		if known.number != number {
			if _, ok := places[number]; !ok {
				places[number] = float64(len(saved.Names))
				saved.Names = append(saved.Names, c.world.Interned(number))
			}
			known.number, known.place = number, places[number]
		}
		saved.Floats.Set(row, math.Float64bits(known.place))
	}
}

func (c *capturer) boxed(saved *snapshot.Column, column *ecs.Column, rows int) {
	first, agreeing := column.Get(0), 1
	for agreeing < rows && identical(column.Get(agreeing), first) {
		agreeing++
	}
	if agreeing == rows && !hasItems(first) { // each row has a list of its own
		rows = 1
	}
	copied := &flatValues{}
	for row := range rows {
		copied.add(column.Get(row), c.script)
		if row == 0 {
			copied.expect(rows - 1)
		}
	}
	c.saved.Later(func() { saved.Values = copied.take(rows) })
}
