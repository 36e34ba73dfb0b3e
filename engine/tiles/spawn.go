package tiles

import (
	"errors"
	"maps"
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/tiles/internal/tiled"
)

// ownLooks are the components that make an entity's tile needless.
var ownLooks = []string{"image", "circle"}

// spawnedObject is what a map remembers of an object that it spawned.
type spawnedObject struct {
	// entity is 0 once it has been deleted.
	entity ecs.Entity
	class  string
	// given spells each value that the file gave it.
	given map[string]string
}

// components returns what the file gives an object's entity, with x and y measured from Tiled's 0, 0.
func (o *mapObject) components() tiled.Properties {
	centre := o.centre()
	pose := tiled.Properties{{Position: o.Position, Name: "x", Value: centre.X}, {Position: o.Position, Name: "y", Value: centre.Y}}
	if o.Degrees != 0 && o.Properties.Find("rot") == nil {
		pose = append(pose, tiled.Property{Position: o.Position, Name: "rot", Value: o.Radians()})
	}
	return append(pose, slices.DeleteFunc(slices.Clone(o.Properties), func(p tiled.Property) bool {
		return p.Name == "x" || p.Name == "y" || p.Value == nil
	})...)
}

func (o *mapObject) spelled() map[string]string {
	given := map[string]string{}
	for _, p := range o.components() {
		given[p.Name] = spell(p.Value)
	}
	return given
}

// spawner puts the objects of a file into the world.
type spawner struct {
	*tiles
	file    *mapFile
	zero    tiled.Point
	spawned map[int]spawnedObject
}

// refer gives the entity of an object or, for one that is not spawned, its id.
func (s *spawner) refer(id tiled.ObjectID) ecs.Value {
	if target, known := s.spawned[int(id)]; known {
		return target.entity.Value()
	}
	return objectNumber(id)
}

func (s *spawner) assignment(o *mapObject, p tiled.Property) (ecs.Assignment, error) {
	c, err := s.world.Component(p.Name)
	if err != nil {
		return ecs.Assignment{}, p.Errorf("%v", err)
	}
	value, err := s.declaredValue(c.Spec(), p.Value, o.spawns.Get(c), s.refer)
	switch c {
	case s.x:
		value = ecs.Number(value.Float() + s.zero.X)
	case s.y:
		value = ecs.Number(value.Float() + s.zero.Y)
	}
	return ecs.Assignment{Component: c, Value: value}, err
}

// firstValues leaves out the properties that refer to objects, which may not be there yet.
func (s *spawner) firstValues(o *mapObject) (values []ecs.Assignment, err error) {
	for _, p := range o.components() {
		if refers(p.Value) {
			continue
		}
		value, err := s.assignment(o, p)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

func (o *mapObject) blame(err error) error {
	if _, placed := errors.AsType[*tiled.Error](err); err == nil || placed {
		return err
	}
	return o.Errorf("the %.60s with id %d: %v; change its properties in Tiled", o.Class, o.ID, err)
}

// checkObjects finds the properties that their components would refuse, before anything is spawned.
func (t *tiles) checkObjects(f *mapFile) error {
	s := spawner{tiles: t, file: f}
	for _, o := range f.objects {
		if o.spawns == nil || t.host.Spend(1+len(o.Properties)) {
			continue
		}
		values, err := s.firstValues(o)
		if err == nil {
			_, err = t.world.Prototype(o.spawns, values...)
		}
		if err != nil {
			return o.blame(err)
		}
	}
	return nil
}

// populate brings a map's entities into line with its file, given those that it spawned before.
func (t *tiles) populate(e ecs.Entity, f *mapFile, before map[int]spawnedObject) error {
	m, err := t.open(e)
	if err != nil {
		return err
	}
	s := spawner{tiles: t, file: f, zero: t.zeroOf(m), spawned: map[int]spawnedObject{}}
	for _, key := range slices.Sorted(maps.Keys(before)) {
		if o := f.byKey[key]; o != nil && o.Class == before[key].class {
			s.spawned[key] = before[key]
		} else {
			t.world.Delete(before[key].entity)
		}
	}
	for _, step := range []func(*mapObject) error{s.spawn, s.update} {
		for _, o := range f.objects {
			if o.spawns != nil && err == nil && !t.host.Spend(1+len(o.Properties)) {
				err = o.blame(step(o))
			}
		}
	}
	return errors.Join(err, t.remember(e, f, s.spawned))
}

// spawn makes an object's entity, unless it has had one.
func (s *spawner) spawn(o *mapObject) error {
	if _, had := s.spawned[o.key]; had {
		return nil
	}
	values, err := s.firstValues(o)
	if err != nil {
		return err
	}
	e, err := s.world.Spawn(o.spawns, values...)
	if err != nil {
		return err
	}
	given := map[string]string{}
	for _, p := range o.components() {
		if !refers(p.Value) {
			given[p.Name] = spell(p.Value)
		}
	}
	s.spawned[o.key] = spawnedObject{e, o.Class, given}
	if o.Shape != tiled.TileShape || !o.Visible || s.hasLook(e) {
		return nil
	}
	return s.files.tileImage.Set(e, ecs.Record(ecs.String(s.file.layout.source), ecs.Number(float64(o.key))))
}

func (s *spawner) hasLook(e ecs.Entity) bool {
	// Without the mod sprites, that name may mean anything.
	if sprite := s.world.FindComponent("sprite"); sprite != nil && sprite.Origin().Mod == "sprites" && sprite.Has(e) {
		return true
	}
	return slices.ContainsFunc(ownLooks, func(name string) bool {
		c := s.world.FindComponent(name)
		return c != nil && c.Has(e)
	})
}

// update gives an entity what the file has for it and it has not been given, and
// leaves the rest as play has made it.
func (s *spawner) update(o *mapObject) error {
	was := s.spawned[o.key]
	given := o.spelled()
	moved := given["x"] != was.given["x"] || given["y"] != was.given["y"]
	for _, p := range o.components() {
		changed := given[p.Name] != was.given[p.Name] || moved && (p.Name == "x" || p.Name == "y")
		if !changed {
			continue
		}
		value, err := s.assignment(o, p)
		if err == nil {
			err = value.Component.Set(was.entity, value.Value)
		}
		if err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(was.given)) {
		if c := s.world.FindComponent(name); c != nil && given[name] == "" {
			s.host.Report(o.blame(c.Set(was.entity, o.spawns.Get(c))))
		}
	}
	s.spawned[o.key] = spawnedObject{was.entity, o.Class, given}
	return nil
}
