package persist

import (
	"errors"
	"fmt"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/world"
)

const (
	// serialMark starts every string, and holds the version of the format.
	serialMark = "umg\x01"
	maxSerial  = 4 << 20
	maxResults = 200

	// What the work is billed, in instructions.
	byteCost, valueCost, objectCost = 2, 10, 150
)

var errNotSerial = errors.New("that string was not made by umg.serialize, or has been changed since")

// serial is what a string holds.
type serial struct {
	Values  []snapshot.Value  `cbor:"1,keyasint"`
	Objects []snapshot.Object `cbor:"2,keyasint,omitempty"`
}

func (k *Keeper) serialize(mode mode) func(bind.Call) int {
	return func(c bind.Call) int {
		e := k.newEncoder(mode)
		e.charge = c.Charge
		values := e.values(c.From(1))
		if len(values) > maxResults {
			c.Fail("more than %d values; put them in a table", maxResults)
		}
		e.finish()
		c.Check((&snapshot.State{Objects: e.objects}).CheckValues("arguments", values))
		if e.textBytes > maxSerial {
			c.Fail(tooLong, maxSerial>>20)
		}
		encoded := serialMark + string(snapshot.Marshal(serial{values, e.objects}))
		c.Charge(byteCost * len(encoded))
		if len(encoded) > maxSerial {
			c.Fail(tooLong, maxSerial>>20)
		}
		return c.Return(vm.String(encoded))
	}
}

const tooLong = "the result would be over the limit of %d MB; serialize it in parts, or keep it in umg.storage"

// entityCopy leaves out what projections gave, as they will give it again.
func (e *encoder) entityCopy(entity *world.Entity) snapshot.Object {
	ref := entity.Ref
	saved := snapshot.Object{Kind: snapshot.EntityCopy, ID: uint64(ref.Entity())}
	if t := ref.Type(); t != nil {
		saved.Name = t.Name()
	}
	for _, c := range ref.Components() {
		if !ref.Projected(c) && !c.Hidden() {
			saved.Pairs = append(saved.Pairs, c.Name(), e.declared(c.Spec(), ref.Get(c)))
		}
	}
	return saved
}

// declared encodes a component. An entity in a declared field is a mere
// reference, so it goes by id and is not copied.
func (e *encoder) declared(spec *ecs.Spec, v ecs.Value) snapshot.Value {
	if spec == nil || spec.Kind != v.Kind() || v.Kind() < ecs.KindEntity || v.Kind() == ecs.KindAny {
		return e.value(e.rt.FromValue(spec, v))
	}
	saved := snapshot.Object{Kind: snapshot.EntityObject, ID: uint64(v.Entity())}
	for i, item := range v.Items() {
		if spec.Kind == ecs.KindList {
			saved.Items = append(saved.Items, e.declared(spec.Elem, item))
		} else if !spec.Fields[i].Hidden {
			saved.Pairs = append(saved.Pairs, spec.Fields[i].Name, e.declared(&spec.Fields[i], item))
		}
	}
	if v.Kind() != ecs.KindEntity {
		saved.Kind = snapshot.TableObject
	}
	return e.ready(saved)
}

func (k *Keeper) deserialize(c bind.Call) int {
	values, err := k.decodeSerial(c.String(1))
	if errors.Is(err, snapshot.ErrDamaged) {
		err = errNotSerial
	}
	if err != nil {
		return c.Return(vm.Nil, vm.String(err.Error()))
	}
	return c.Return(values...)
}

// copier is a decoder that spawns the entities that it finds.
type copier struct {
	decoder
	copies map[ecs.Entity]vm.Value // by the original's id
	ids    []ecs.Entity
}

func (k *Keeper) decodeSerial(data string) (values []vm.Value, err error) {
	body, marked := strings.CutPrefix(data, serialMark)
	if !marked || len(data) > maxSerial {
		return nil, errNotSerial
	}
	k.rt.VM.Charge(valueCost * len(body))
	var s serial
	if snapshot.Unmarshal([]byte(body), &s) != nil || len(s.Values) > maxResults {
		return nil, errNotSerial
	}
	k.rt.VM.Charge(objectCost * len(s.Objects))
	k.nameDefinitions()
	c := &copier{decoder: decoder{Keeper: k, objects: s.Objects}, copies: map[ecs.Entity]vm.Value{}}
	c.entity = k.rt.EntityValue
	// Whatever ends this early, an error or the budget, leaves nothing spawned.
	defer func() {
		for _, id := range c.ids {
			k.rt.World.Delete(id)
		}
	}()
	c.made = unmade(len(s.Objects))
	c.special = c.spawn
	for at := range c.objects {
		if _, isGrant := vm.As[Grant](c.object(at)); isGrant {
			return nil, errors.New("a mod's files cannot be handed over in a string; pass the object itself")
		}
	}
	if c.err != nil {
		return nil, c.err
	}
	c.relink()
	c.fillAll()
	c.fillEntities()
	values = c.values(s.Values)
	if c.err == nil {
		c.ids = nil
	}
	return values, c.err
}

func (c *copier) spawn(at int) vm.Value {
	o := &c.objects[at]
	t := c.findType(o.Name)
	switch {
	case o.Kind == snapshot.NamedTable || o.Kind == snapshot.NamedFunction || o.Kind == snapshot.TypeObject ||
		o.Kind == snapshot.EntityCopy && t == nil && o.Name != "":
		return c.fail(fmt.Errorf("it uses %s, which these mods do not have", describeMissing(o)))
	case o.Kind != snapshot.EntityCopy:
		return c.fail(errNotSerial)
	case c.rt.Drawing:
		return c.fail(errors.New("it holds an entity, and the world is read-only while drawing"))
	}
	id, err := c.rt.World.Create(t)
	if id != 0 {
		c.ids = append(c.ids, id)
	}
	if err != nil {
		return c.fail(err)
	}
	c.copies[ecs.Entity(o.ID)] = c.rt.EntityValue(id)
	return c.copies[ecs.Entity(o.ID)]
}

// relink points references to an entity that was copied at its copy.
func (c *copier) relink() {
	for i, o := range c.objects {
		if made, copied := c.copies[ecs.Entity(o.ID)]; copied && o.Kind == snapshot.EntityObject {
			c.made[i] = made
		}
	}
}

func (c *copier) fillEntities() {
	for i := 0; i < len(c.objects) && c.err == nil; i++ {
		if o := &c.objects[i]; o.Kind == snapshot.EntityCopy {
			components := c.rt.VM.NewTable(0, 0)
			image := c.image(&snapshot.Object{Pairs: o.Pairs})
			image.WriteTo(components)
			entity, _ := vm.As[*world.Entity](c.made[i])
			c.fail(c.assign(entity.Ref, components))
		}
	}
}

// assign also takes away the starting values that the original had lost.
func (c *copier) assign(ref *ecs.Ref, components *vm.Table) error {
	for _, owned := range ref.Components() {
		if !ref.Projected(owned) && !owned.Hidden() && components.GetString(owned.Name()).IsNil() {
			c.fail(ref.Set(owned, ecs.Value{}))
		}
	}
	values, err := c.rt.Assignments(components.Value(), nil)
	for i := 0; i < len(values) && err == nil; i++ {
		err = ref.Set(values[i].Component, values[i].Value)
	}
	return err
}
