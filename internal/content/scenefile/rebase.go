package scenefile

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/files/jsonfile"
)

// originSpec is kept by the entities that have a component with a Rebase.
var originSpec = ecs.Spec{
	Name: "sceneOrigin", Kind: ecs.KindRecord,
	Doc: "The engine's note of which scene an entity came from, so that a saved game can follow changes to the file.",
	Fields: []ecs.Spec{
		{Name: "mod", Kind: ecs.KindString, Hidden: true},
		{Name: "path", Kind: ecs.KindString, Hidden: true},
		{Name: "name", Kind: ecs.KindString, Hidden: true},
		{Name: "was", Kind: ecs.KindString, Hidden: true}, // those components as the file gave them, in JSON
	},
}

// The places of originSpec's fields.
const (
	originMod = iota
	originPath
	originName
	originWas
)

// rebasable returns the values that a saved game should follow.
func (e *entry) rebasable() []given {
	return slices.DeleteFunc(slices.Clone(e.values), func(v given) bool {
		return v.Component.Spec() == nil || v.Component.Spec().Rebase == nil || v.refers
	})
}

// originOf returns an entry's origin, or nil if it needs none.
func (s *Scene) originOf(i int) ecs.Value {
	was := &jsonfile.Value{Kind: jsonfile.Object}
	for _, v := range s.entries[i].rebasable() {
		was.Members = append(was.Members, jsonfile.Member{Key: v.Component.Name(), Value: v.source})
	}
	if len(was.Members) == 0 {
		return ecs.Value{}
	}
	return ecs.Record(ecs.String(s.mod), ecs.String(s.path), ecs.String(s.Names[i]), ecs.String(encode(was)))
}

// encode writes a node the same way however its file was laid out.
func encode(node *jsonfile.Value) string {
	var parts []string
	switch node.Kind {
	case jsonfile.Number:
		return strings.Replace(strconv.FormatFloat(node.Number, 'g', -1, 64), "Inf", "Infinity", 1)
	case jsonfile.String:
		return quote(node.Text)
	case jsonfile.List:
		for _, item := range node.Items {
			parts = append(parts, encode(item))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case jsonfile.Object:
		for _, member := range node.Members {
			parts = append(parts, quote(member.Key)+":"+encode(member.Value))
		}
		slices.Sort(parts)
		return "{" + strings.Join(parts, ",") + "}"
	}
	return node.String()
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always can be
	return string(quoted)
}

// Rebase brings the entities of a game that has just been loaded up to date with
// their scenes. Where a scene or an entry is gone, they stay as they were saved.
// Each error is for a scene that is there but could not be followed.
func (l *Loader) Rebase() (failures []error) {
	group, err := l.world.Group(l.origin)
	if err != nil {
		return []error{err}
	}
	scenes := map[[2]string]*Scene{}
	for at := range group.Len() {
		e := group.At(at)
		origin := l.origin.Get(e).Items()
		modName, path := origin[originMod].Text(), origin[originPath].Text()
		key := [2]string{modName, path}
		s, read := scenes[key]
		if !read {
			s, err = l.Read(modName, path)
			if _, isMistake := errors.AsType[*jsonfile.Error](err); isMistake {
				failures = append(failures, err)
			}
			scenes[key] = s
		}
		if s == nil {
			continue
		}
		if err := l.reader(s, origin[originName].Text()).rebase(e, origin[originWas].Text()); err != nil {
			failures = append(failures, fmt.Errorf("%s: the saved entity %q cannot follow this file: %w", s.file, origin[originName].Text(), err))
		}
	}
	return failures
}

func (r *reader) rebase(e ecs.Entity, wasText string) error {
	i := slices.Index(r.scene.Names, r.entity)
	if i < 0 {
		return nil
	}
	origin := r.scene.originOf(i)
	if origin.Kind() == ecs.KindNil || origin.Items()[originWas].Text() == wasText {
		return nil
	}
	was, err := jsonfile.Parse("the save", []byte(wasText))
	if err != nil {
		return err
	}
	for _, now := range r.scene.entries[i].rebasable() {
		if before := was.Get(now.Component.Name()); before != nil && now.Component.Has(e) {
			if err := r.rebaseComponent(e, before, now.Assignment); err != nil {
				return err
			}
		}
	}
	return r.origin.Set(e, origin)
}

func (r *reader) rebaseComponent(e ecs.Entity, before *jsonfile.Value, now ecs.Assignment) error {
	c, spec := now.Component, now.Component.Spec()
	was, err := r.value(spec, c.Name(), before)
	if err != nil {
		return err
	}
	// Both have been checked, so this only fills in defaults.
	was, _ = r.world.Conform(spec, c.Name(), was)
	today, _ := r.world.Conform(spec, c.Name(), now.Value)
	return c.Set(e, spec.Rebase(c.Get(e), was, today))
}
