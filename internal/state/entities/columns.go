package entities

import (
	"iter"
	"math"
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/state/snapshot"
)

// columnCopy is a column on its way to a snapshot. It gives one value if the rows
// agree, however they are kept.
type columnCopy struct {
	from *ecs.Column
	rows int
	room

	saved snapshot.Column
	// deleted has a bit for each row that holds the id of a deleted entity, if any does.
	deleted []uint64
}

// rowsPerWorker is about what is worth waking another core for.
const rowsPerWorker = 50_000

// copyColumns is the bulk of a capture. It only reads the world, so the cores share it.
func (k *Keeper) copyColumns(tables []*ecs.Table, rooms map[any]room) map[*ecs.Column]*columnCopy {
	var jobs []func()
	byColumn, total := map[*ecs.Column]*columnCopy{}, 0
	for _, t := range tables {
		for column := range k.columnsOf(t) {
			c := &columnCopy{from: column, rows: len(t.AllEntities()), room: rooms[column]}
			if _, constant := column.Constant(); constant {
				c.rows = 1
			}
			if column.Kind() == ecs.KindAny {
				jobs = append(jobs, c.boxedJobs(k.world)...)
			} else {
				jobs = append(jobs, func() { c.readFloats(k) })
			}
			byColumn[column] = c
			total += c.rows
		}
	}
	k.workers.Run(1+total/rowsPerWorker, len(jobs), func(_, i int) { jobs[i]() })
	return byColumn
}

func (k *Keeper) columnsOf(t *ecs.Table) iter.Seq[*ecs.Column] {
	return func(yield func(*ecs.Column) bool) {
		for _, e := range k.world.Entries(t) {
			for _, f := range k.world.Fields(e.Component) {
				if column := t.Column(f); column != nil && !yield(column) {
					return
				}
			}
		}
	}
}

func (c *columnCopy) readFloats(k *Keeper) {
	floats := c.from.View().Slice(0, c.rows, make([]float64, 1))
	c.saved.Floats = packed(floats, c.words)
	floats = floats[:c.saved.Floats.Len()]
	switch c.from.Kind() {
	case ecs.KindEntity:
		c.findDeleted(k, floats)
	case ecs.KindString:
		c.numberNames(k.world, floats)
	}
}

// finish runs in the order of the snapshot, as that numbers the script's objects.
func (c *columnCopy) finish(saved *snapshot.Column, world *snapshot.World, script Encoder) {
	*saved = c.saved
	if c.from.Kind() == ecs.KindAny {
		for i := range c.parts {
			c.parts[i].encode(script)
		}
		world.Later(func() { saved.Values = c.takeValues() })
	}
	if c.deleted != nil {
		world.Later(func() { saved.Floats, saved.WithDeleted = c.withoutDeleted(), saved.Floats })
	}
}

func packed(floats []float64, into snapshot.Words) snapshot.Words {
	first := snapshot.Bits(floats[0])
	if !slices.ContainsFunc(floats, func(x float64) bool { return snapshot.Bits(x) != first }) {
		return snapshot.NewWords(1).Append(first)
	}
	return into.AppendFloats(floats)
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

const rowsPerWord = 64

func (c *columnCopy) findDeleted(k *Keeper, ids []float64) {
	for row, id := range ids {
		if math.IsNaN(id) || k.mayReturn(ecs.EntityOf(id)) {
			continue
		}
		if c.deleted == nil {
			c.deleted = make([]uint64, len(ids)/rowsPerWord+1)
		}
		c.deleted[row/rowsPerWord] |= 1 << (row % rowsPerWord)
	}
}

func (c *columnCopy) withoutDeleted() snapshot.Words {
	ids := slices.Clone(c.saved.Floats)
	for row := range ids.Len() {
		if c.deleted[row/rowsPerWord]&(1<<(row%rowsPerWord)) != 0 {
			ids.Set(row, snapshot.Bits(math.NaN()))
		}
		snapshot.Yield(row)
	}
	return collapsed(ids)
}

// numberNames numbers interned strings afresh, in the order that the rows use them.
func (c *columnCopy) numberNames(world ecs.Store, interned []float64) {
	saved := &c.saved
	places := map[float64]float64{}
	// recent spares the map the few names that most rows have.
	var recent [64]struct{ number, place float64 }
	for i := range recent {
		recent[i].number = math.NaN()
	}
	for row, number := range interned {
		if math.IsNaN(number) {
			continue
		}
		known := &recent[uint64(int64(number))%uint64(len(recent))]
		if known.number != number {
			if _, ok := places[number]; !ok {
				places[number] = float64(len(saved.Names))
				saved.Names = append(saved.Names, world.Interned(number))
			}
			known.number, known.place = number, places[number]
		}
		saved.Floats.Set(row, math.Float64bits(known.place))
	}
}

// rowsPerPart is the most boxed values in one job, as a column of lists takes long.
const rowsPerPart = 8192

func (c *columnCopy) boxedJobs(world ecs.Store) (jobs []func()) {
	values := []ecs.Value{c.from.Get(0)}
	differs := func(v ecs.Value) bool { return !identical(v, c.from.Get(0)) }
	// Rows that agree on a list still have one each.
	if c.rows > 1 && (hasItems(values[0]) || slices.ContainsFunc(world.Boxed(c.from), differs)) {
		values = world.Boxed(c.from)
	}
	c.rows = len(values)
	reserved := c.parts
	c.parts = make([]flatValues, (c.rows+rowsPerPart-1)/rowsPerPart)
	copy(c.parts, reserved)
	for rows := range slices.Chunk(values, rowsPerPart) {
		part := &c.parts[len(jobs)]
		jobs = append(jobs, func() { part.copy(rows) })
	}
	return jobs
}

func (c *columnCopy) takeValues() []snapshot.Value {
	values := make([]snapshot.Value, c.rows)
	for rows := range slices.Chunk(values, rowsPerPart) {
		c.parts[0].take(rows)
		c.parts[0] = flatValues{}
		c.parts = c.parts[1:]
	}
	return values
}
