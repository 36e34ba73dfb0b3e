package combat

import "github.com/umg/umg/engine/ecs"

// source is the rows that a tier mirrors.
//
// Each table has a block of the tier's bodies, in group order, with room to
// spare. A row's body is at the same offset in its block, so a spawn, a write or
// a deletion changes one or two bodies, and renumbers no other. Only a table that
// outgrows its room, which goes up by half, has the tier laid out again.
type source struct {
	group   *ecs.Group
	covers  func(*ecs.Table) bool
	rows    func(*ecs.Table) span
	journal *ecs.Journal
	blocks  map[*ecs.Table]*block
}

// block is a run of a tier's bodies, of which the first count are in use.
type block struct{ first, count, room int }

// blockFor returns an empty block with room for count bodies and half as many again.
func blockFor(count, first int) block {
	return block{first: first, room: count + count/2 + spareBodies}
}

// resize changes how many of a block's bodies are in use. Those that it gains must then be written.
func (t *tier) resize(b *block, count int) {
	for at := b.first + count; at < b.first+b.count; at++ {
		t.bodies[at].entity = 0
		t.changed(at)
	}
	t.count += count - b.count
	b.count = count
}

type span struct{ first, end int }

func (s span) length() int { return s.end - s.first }

func visibleRows(t *ecs.Table) span { return span{0, t.Len()} }
func hiddenRows(t *ecs.Table) span  { return span{t.Len(), len(t.AllEntities())} }
func allRows(t *ecs.Table) span     { return span{0, len(t.AllEntities())} }

// spareBodies is the least spare room in a block, and the most changes that are
// always worth making one at a time.
const spareBodies = 16

// follow makes a tier mirror some rows of the tables in a group that covers accepts.
func (c *combat) follow(t *tier, group *ecs.Group, rows func(*ecs.Table) span, covers func(*ecs.Table) bool) {
	t.source = source{group: group, covers: covers, rows: rows, blocks: map[*ecs.Table]*block{}}
	t.journal = c.world.Journal(covers,
		c.x.Field, c.y.Field, c.solid.Field, c.team.Field, c.projectile.owner, c.projectile.team,
		c.hitbox.w, c.hitbox.h, c.hitbox.radius, c.hitbox.movedX, c.hitbox.movedY)
}

func (c *combat) refreshTier(t *tier) {
	changed, all := t.journal.TakeRows()
	if all || len(changed) > 0 && !c.patch(t, changed) {
		c.reread(t)
	}
}

// patch takes in some changed rows. It gives up, perhaps half done, if they are
// many or there is no room for them.
func (c *combat) patch(t *tier, changed []ecs.Rows) bool {
	budget := spareBodies + t.count/4
	for _, rows := range changed {
		mirrored, b := t.rows(rows.Table), t.blocks[rows.Table]
		if b == nil && mirrored.length() == 0 {
			continue
		}
		if b == nil || mirrored.length() > b.room {
			return false
		}
		stale := span{max(rows.First, mirrored.first), min(rows.End, mirrored.end)}
		budget -= max(stale.length(), 0) + max(b.count-mirrored.length(), 0)
		if budget < 0 {
			return false
		}
		c.readBlock(t, b, rows.Table, stale)
	}
	return true
}

// readBlock gives a block its table's length, and reads some of the rows into it.
func (c *combat) readBlock(t *tier, b *block, table *ecs.Table, stale span) {
	mirrored := t.rows(table)
	t.resize(b, mirrored.length())
	if stale.length() <= 0 {
		return
	}
	views := c.bodyViews(table)
	for row := stale.first; row < stale.end; row++ {
		at := b.first + row - mirrored.first
		views.read(row, &t.bodies[at])
		t.changed(at)
	}
}

// reread takes in every row.
func (c *combat) reread(t *tier) {
	if !t.fits() {
		t.layOut()
	}
	t.outdate()
	t.classes = t.classes[:0]
	for _, table := range t.group.Tables() {
		if b := t.blocks[table]; b != nil {
			c.readBlock(t, b, table, t.rows(table))
		}
	}
}

// fits says whether each table has room, and not far too much.
func (t *tier) fits() bool {
	rows := 0
	for _, table := range t.group.Tables() {
		count := t.rows(table).length()
		if count == 0 || !t.covers(table) {
			continue
		}
		if b := t.blocks[table]; b == nil || count > b.room {
			return false
		}
		rows += count
	}
	return len(t.bodies) <= 3*rows+2*spareBodies*len(t.blocks)
}

// layOut empties the tier, and gives room to each table that has rows. One that
// has had some keeps a little, as it is likely to again.
func (t *tier) layOut() {
	length := 0
	for _, table := range t.group.Tables() {
		count, b := t.rows(table).length(), t.blocks[table]
		if b == nil && count > 0 && t.covers(table) {
			b = &block{}
			t.blocks[table] = b
		}
		if b != nil {
			*b = blockFor(count, length)
			length += b.room
		}
	}
	t.reset(length)
}
