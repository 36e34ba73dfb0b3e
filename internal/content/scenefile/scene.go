// Package scenefile spawns entities from JSON files, all of a file's or none.
//
// [Loader.Read] checks a whole file against the world's declarations, and
// [Loader.Spawn] makes what it read. [Loader.Rebase] brings the entities of a
// saved game up to date with their files.
//
// Start at scene.go.
package scenefile

import (
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/files/jsonfile"
)

// Script is what scenes leave to the scripting language.
type Script interface {
	// Component returns the component that a mod may write under a name.
	Component(name string) (*ecs.Component, error)
	// Type resolves a type's name as a mod would have it.
	Type(mod, name string) (*ecs.Type, error)
	// Table converts a list or an object that no declaration describes.
	Table(*jsonfile.Value) ecs.Value
	// File reads one of a mod's files, and returns the name that messages give it.
	File(mod, path string) (name string, data []byte, err error)
}

// Loader loads scenes into one world.
type Loader struct {
	world  ecs.Store
	script Script
	origin *ecs.Component
}

// NewLoader declares the component in which entities remember their scene.
func NewLoader(world ecs.Store, script Script, engine ecs.Origin) (*Loader, error) {
	origin, err := world.Define(originSpec, engine)
	return &Loader{world, script, origin}, err
}

// Scene is a file that has no mistakes.
type Scene struct {
	// Names are the entities', in the file's order.
	Names []string
	// Warnings point to what is allowed but looks misspelt.
	Warnings []*jsonfile.Error

	mod, path, file string
	entries         []entry
	// ids are the entities by name. Until they are spawned they are all placeholderID.
	ids map[string]ecs.Entity
}

// placeholderID passes the checks for an entity that is yet to be spawned. No entity has this id.
const placeholderID = ecs.Entity(1 << 52)

type entry struct {
	line   int
	typ    *ecs.Type
	values []given
}

// given is one component of an entry.
type given struct {
	ecs.Assignment
	source *jsonfile.Value
	// refers says that it names other entities, and so is set again once they exist.
	refers bool
}

// Spawn makes the scene's entities, in the order of its names, and runs no init.
func (l *Loader) Spawn(s *Scene) ([]ecs.Entity, error) {
	made, err := l.create(s)
	for i := 0; err == nil && i < len(made); i++ {
		err = l.link(s, i)
	}
	if err != nil {
		for _, e := range made {
			l.world.Delete(e)
		}
		return nil, err
	}
	return made, nil
}

func (l *Loader) create(s *Scene) (made []ecs.Entity, err error) {
	for i, entry := range s.entries {
		values := []ecs.Assignment{{Component: l.origin, Value: s.originOf(i)}}
		for _, v := range entry.values {
			values = append(values, v.Assignment)
		}
		e, err := l.world.Create(entry.typ, values...)
		if e != 0 {
			made = append(made, e)
			s.ids[s.Names[i]] = e
		}
		if err != nil {
			return made, l.reader(s, s.Names[i]).fail(entry.line, "%v", err)
		}
	}
	return made, nil
}

// link points an entity's fields at the others that they name.
func (l *Loader) link(s *Scene, i int) error {
	r := l.reader(s, s.Names[i])
	for _, v := range s.entries[i].values {
		if !v.refers {
			continue
		}
		value, err := r.value(v.Component.Spec(), v.Component.Name(), v.source)
		if err != nil {
			return err
		}
		if err := v.Component.Set(s.ids[r.entity], value); err != nil {
			return r.fail(v.source.Line, "%v", err)
		}
	}
	return nil
}
