package ecs

import "math"

// storage is how values are kept. It is part of the archetype, so one entity's
// string does not box everyone's numbers.
type storage uint8

const (
	storeNothing storage = iota // a projection whose function returned nil
	storeNumber
	storeBool
	storeEntity
	storeName
	storeBoxed
	storeDeclared // of a whole component: each field's spec decides
)

// kind returns what one column's values are, or KindAny if they are boxed.
func (s storage) kind() Kind {
	return [...]Kind{storeNumber: KindNumber, storeBool: KindBool, storeEntity: KindEntity,
		storeName: KindString, storeBoxed: KindAny, storeDeclared: KindRecord}[s]
}

func storageOf(s *Spec) storage {
	switch {
	case s.Kind == KindNumber:
		return storeNumber
	case s.Kind == KindBool:
		return storeBool
	case s.Kind == KindEntity:
		return storeEntity
	case s.Interned:
		return storeName
	}
	return storeBoxed
}

// storageFor returns how c keeps v.
func storageFor(c *Component, v Value) storage {
	switch {
	case v.kind == KindNil:
		return storeNothing
	case c.spec != nil:
		return storeDeclared
	case v.kind == KindNumber && !math.IsNaN(v.num): // in a column NaN means nil
		return storeNumber
	case v.kind == KindBool:
		return storeBool
	}
	return storeBoxed
}

// Column is one field of every entity in a table. While all rows agree it is
// a single constant, and costs no memory or time per entity.
//
// Numbers, booleans (0 or 1), entity ids and interned strings are all kept as
// float64, with NaN for nil. Other values are reached through [Column.Get].
type Column struct {
	table   *Table
	storage storage
	spread  bool
	pace    uint8 // at which it grows

	constant float64
	floats   []float64

	boxedConstant Value
	boxed         []Value

	journals journals
}

// Kind returns what the floats stand for, or KindAny if the column has none.
func (c *Column) Kind() Kind { return c.storage.kind() }

// Constant says whether the column, of any kind, is kept as one value, and returns its float.
func (c *Column) Constant() (float64, bool) { return c.constant, !c.spread }

// Floats returns a float for each row, hidden ones included, to read or to write
// unchecked. It spreads a constant column out for good, so use
// [Column.View] if you only read. The slice is good until the next
// spawn or flush, either of which any event may cause.
func (c *Column) Floats() []float64 {
	c.spreadOut()
	c.journals.note(c.table, 0, len(c.floats))
	return c.floats
}

// Float returns one row's float.
func (c *Column) Float(row int) float64 {
	if c.spread {
		return c.floats[row]
	}
	return c.constant
}

// Fill writes x to count rows, unchecked, keeping the column constant if it can.
func (c *Column) Fill(first, count int, x float64) {
	c.journals.note(c.table, first, first+count)
	if !c.spread {
		if count == len(c.table.entities) || math.Float64bits(x) == math.Float64bits(c.constant) {
			c.constant = x
			return
		}
		c.spreadOut()
	}
	fill(c.floats[first:first+count], x)
}

// Get returns one row's value. An entity that is gone reads nil.
func (c *Column) Get(row int) Value {
	switch {
	case c.storage != storeBoxed:
		return c.table.world.decode(c.storage, c.Float(row))
	case c.spread:
		return c.boxed[row]
	}
	return c.boxedConstant
}

// set writes v, which must suit the storage, to count rows.
func (c *Column) set(first, count int, v Value) {
	switch {
	case c.storage == storeName && v.kind == KindString:
		c.Fill(first, count, c.table.world.intern(v.Text()))
	case c.storage != storeBoxed:
		c.Fill(first, count, v.Float())
	case !c.spread && (count == len(c.table.entities) || identical(v, c.boxedConstant)):
		c.boxedConstant = v
	default:
		c.spreadOut()
		fill(c.boxed[first:first+count], c.table.world.names.shared(v))
	}
}

func (w *World) decode(s storage, x float64) Value {
	switch {
	case math.IsNaN(x):
		return Value{}
	case s == storeNumber:
		return Number(x)
	case s == storeBool:
		return Bool(x != 0)
	case s == storeName:
		return w.names.text(x)
	case w.Exists(Entity(x)):
		return Entity(x).Value()
	}
	return Value{}
}

// spreadOut gives a constant column a value for each row. It stays so until its table is empty.
func (c *Column) spreadOut() {
	if c.spread {
		return
	}
	c.spread = true
	c.pace = uint8(len(c.table.spread))
	c.table.spread = append(c.table.spread, c)
	c.resize(len(c.table.entities))
	if c.storage == storeBoxed {
		fill(c.boxed, c.boxedConstant)
		c.boxedConstant = Value{}
	} else {
		fill(c.floats, c.constant)
	}
}

// resize sets the length of a spread column. Capacity is kept for reuse.
func (c *Column) resize(rows int) {
	if c.storage != storeBoxed {
		c.floats = lengthened(c.floats, rows, int(c.pace))
		return
	}
	clear(c.boxed[min(rows, len(c.boxed)):])
	c.boxed = lengthened(c.boxed, rows, int(c.pace))
}

func fill[T any](s []T, v T) {
	for i := range s {
		s[i] = v
	}
}
