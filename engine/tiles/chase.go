package tiles

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/tiles/internal/nav"
)

const (
	// floodBudget is the nodes that all fields flood in one tick, and leastFlood what each gets however many there are.
	floodBudget = 12_000
	leastFlood  = 64
	// The limits on the fields in use at one time.
	maxFields     = 1024
	maxFieldNodes = 64_000_000

	fieldsVersion = 1
)

// chasing is the chase component, and the flow fields that it follows.
type chasing struct {
	target, speed *ecs.Field
	group         *ecs.Group
	fields        map[fieldKey]*flowField
	// sorted has the same fields, by key.
	sorted   []*flowField
	nodes    int
	steering steering
}

type fieldKey struct {
	Target ecs.Entity
	Class  float64
}

type flowField struct {
	nav.Field
	key fieldKey
	// used is the last tick in which a body followed it.
	used int64
}

var errTooManyFields = fmt.Errorf("bodies chase too many targets (the limit is %d flow fields, of %d points in all), "+
	"so some head straight for theirs; have them share targets, or use tiles.path", maxFields, maxFieldNodes)

func (t *tiles) declareChasing() {
	component := t.host.Component(ecs.Spec{
		Name: "chase", Kind: ecs.KindRecord, Doc: "Sets vx and vy to lead a body round walls to an entity.",
		Fields: []ecs.Spec{
			{Name: "target", Kind: ecs.KindEntity, Optional: true, Doc: "Whom it goes to. With none, or once that is gone, it stands still."},
			{Name: "speed", Kind: ecs.KindNumber, Default: ecs.Number(100), Range: ecs.AtLeast(0), Doc: "In units a second."},
		},
	})
	component.Brings(t.vx, ecs.Number(0))
	component.Brings(t.vy, ecs.Number(0))
	t.chasing = chasing{
		target: component.Field("target"), speed: component.Field("speed"),
		group:  native.Must(t.world.Group(component, t.x, t.y, t.vx, t.vy)),
		fields: map[fieldKey]*flowField{},
	}
	t.chasing.steering.job = t.chasing.steering.steerChunk
	t.host.System("chase", 30, t.chase)
	t.host.Keep(native.State{Version: fieldsVersion, Save: t.chasing.save, Load: t.chasing.load})
}

// chase is the system.
func (t *tiles) chase(dt float64) {
	c := &t.chasing
	if c.group.Len() > 0 {
		t.resurvey()
		t.advanceFloods()
	}
	for _, table := range c.group.Tables() {
		if table.Len() > 0 {
			t.steerTable(table, dt)
		}
	}
	now := t.host.Ticks()
	c.sorted = slices.DeleteFunc(c.sorted, func(f *flowField) bool {
		if f.used != now {
			delete(c.fields, f.key)
		}
		return f.used != now
	})
}

// advanceFloods shares the tick's budget among the fields that have a flood under way.
func (t *tiles) advanceFloods() {
	c := &t.chasing
	busy := 0
	c.nodes = 0
	for _, f := range c.sorted {
		t.follow(f)
		frame := f.Frame()
		c.nodes += frame.Nodes()
		if f.Busy() {
			busy++
		}
	}
	for _, f := range c.sorted {
		if f.Busy() && !t.host.Spend(leastFlood) {
			f.Advance(t.lattice(f.Frame()), max(floodBudget/busy, leastFlood))
		}
	}
}

func (t *tiles) follow(f *flowField) {
	if goal, placed := t.whereIs(f.key.Target); placed && t.survey.extent.any {
		f.Follow(t.lattice(t.survey.extent.fieldFrame(f.key.Class)), goal, t.survey.version())
	}
}

// whereIs returns a target's position, if it has one.
func (t *tiles) whereIs(e ecs.Entity) (p nav.Point, placed bool) {
	p = nav.Point{X: t.x.Get(e).Float(), Y: t.y.Get(e).Float()}
	return p, math.Abs(p.X)+math.Abs(p.Y) < math.MaxFloat32 && !t.world.Deleted(e)
}

// fieldFor returns the field to follow to a target that has a position, or nil to go straight.
func (t *tiles) fieldFor(target ecs.Entity, radius float64) *flowField {
	c, e := &t.chasing, &t.survey.extent
	if !e.any {
		return nil
	}
	key := fieldKey{target, e.sizeClass(radius)}
	f := c.fields[key]
	if f == nil {
		frame := e.fieldFrame(key.Class)
		if len(c.sorted) == maxFields || c.nodes+frame.Nodes() > maxFieldNodes {
			t.host.Warn(errTooManyFields)
			return nil
		}
		f = &flowField{key: key}
		c.add(f)
		c.nodes += frame.Nodes()
		t.follow(f)
		if f.Busy() { // the first few get a head start, which is all of a small map
			f.Advance(t.lattice(frame), max(floodBudget/len(c.sorted)/len(c.sorted), leastFlood))
		}
	}
	f.used = t.host.Ticks()
	return f
}

func (c *chasing) add(f *flowField) {
	at, _ := slices.BinarySearchFunc(c.sorted, f.key, func(other *flowField, key fieldKey) int {
		return cmp.Or(cmp.Compare(other.key.Target, key.Target), cmp.Compare(other.key.Class, key.Class))
	})
	c.sorted = slices.Insert(c.sorted, at, f)
	c.fields[f.key] = f
}

func (c *chasing) save() (data []byte) {
	for _, f := range c.sorted {
		data, _ = binary.Append(data, binary.LittleEndian, f.key) // it is of a fixed size, so cannot fail
		data = f.Append(data)
	}
	return data
}

func (c *chasing) load(_ int, data []byte) error {
	clear(c.fields)
	c.sorted = nil
	for rest := bytes.NewBuffer(data); rest.Len() > 0; {
		f := &flowField{}
		err := binary.Read(rest, binary.LittleEndian, &f.key)
		if err != nil || !(f.key.Class > 0 && f.key.Class <= 2*farthest) || c.fields[f.key] != nil || len(c.sorted) == maxFields {
			return errors.New("a flow field has no proper target")
		}
		if err := f.Read(rest); err != nil {
			return err
		}
		c.add(f)
	}
	return nil
}
