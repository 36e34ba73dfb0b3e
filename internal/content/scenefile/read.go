package scenefile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/files/jsonfile"
)

// Read checks one of a mod's files. A mistake in it is a *jsonfile.Error.
func (l *Loader) Read(mod, path string) (*Scene, error) {
	file, data, err := l.script.File(mod, path)
	if err != nil {
		return nil, err
	}
	root, err := jsonfile.Parse(file, data)
	if err != nil {
		return nil, err
	}
	if root.Kind != jsonfile.Object {
		return nil, &jsonfile.Error{File: file, Line: root.Line, Message: fmt.Sprintf(
			`a scene must be an object of entities by name, not %s; write { "Name": { "components": {} } }`, root.Kind)}
	}
	s := &Scene{mod: mod, path: path, file: file, ids: map[string]ecs.Entity{}}
	// All the names come first, as an entity may name a later one.
	for _, member := range root.Members {
		s.Names = append(s.Names, member.Key)
		s.ids[member.Key] = placeholderID
	}
	for _, member := range root.Members {
		r := l.reader(s, member.Key)
		r.line = member.Line
		if err := r.readEntry(member.Value); err != nil {
			return nil, err
		}
		s.entries = append(s.entries, r.entry)
	}
	return s, nil
}

// reader reads one entity of a scene.
type reader struct {
	*Loader
	entry
	scene  *Scene
	entity string
	refers bool // the component being read names an entity
}

func (l *Loader) reader(s *Scene, entity string) *reader {
	return &reader{Loader: l, scene: s, entity: entity}
}

func (r *reader) at(line int, format string, args ...any) *jsonfile.Error {
	return &jsonfile.Error{File: r.scene.file, Line: line, Message: fmt.Sprintf("entity %.80q: ", r.entity) + fmt.Sprintf(format, args...)}
}

func (r *reader) fail(line int, format string, args ...any) error { return r.at(line, format, args...) }

var entryKeys = []string{"tags", "components", "type"}

func (r *reader) readEntry(node *jsonfile.Value) (err error) {
	if node.Kind != jsonfile.Object {
		return r.fail(node.Line, `it must be an object with "tags" or "components", not %v`, node)
	}
	for _, member := range node.Members {
		switch {
		case !slices.Contains(entryKeys, member.Key):
			err = r.unknownKey(member)
		case member.Value.Kind == jsonfile.Null:
		case member.Key == "tags":
			err = r.readTags(member.Value)
		case member.Key == "components":
			err = r.readComponents(member.Value)
		default:
			err = r.readType(member.Value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) unknownKey(member jsonfile.Member) error {
	cure := hint.Try(member.Key, entryKeys)
	if cure == "" {
		cure = `; if it is a component, move it under "components"`
	}
	return r.fail(member.Line, "there is no field %.80q%s", member.Key, cure)
}

func (r *reader) readType(node *jsonfile.Value) (err error) {
	if node.Kind != jsonfile.String {
		return r.fail(node.Line, "type must be the name of an entity type, not %v", node)
	}
	r.typ, err = r.script.Type(r.scene.mod, node.Text)
	if err != nil {
		return r.fail(node.Line, "type: %v", err)
	}
	return nil
}

func (r *reader) readTags(node *jsonfile.Value) error {
	if node.Kind != jsonfile.List {
		return r.fail(node.Line, `tags must be a list, such as ["enemy"], not %v`, node)
	}
	for i, tag := range node.Items {
		if tag.Kind != jsonfile.String || tag.Text == "" || tag.Text != strings.TrimSpace(tag.Text) {
			return r.fail(tag.Line, "tags[%d] must be the name of a component, not %v", i+1, tag)
		}
		if err := r.readComponent(tag.Text, tag.Line, &jsonfile.Value{Kind: jsonfile.Bool, Bool: true, Line: tag.Line}); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readComponents(node *jsonfile.Value) error {
	if node.Kind != jsonfile.Object && !empty(node) {
		return r.fail(node.Line, "components must be an object of values by name, not %v", node)
	}
	for _, member := range node.Members {
		if member.Value.Kind == jsonfile.Null {
			continue
		}
		if err := r.readComponent(member.Key, member.Line, member.Value); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readComponent(name string, line int, node *jsonfile.Value) error {
	if err := r.checkSpelling(name, line, node); err != nil {
		return err
	}
	c, err := r.script.Component(name)
	if err != nil {
		return r.fail(line, "%v", err)
	}
	r.refers = false
	v, err := r.value(c.Spec(), name, node)
	if err != nil {
		return err
	}
	if at := slices.IndexFunc(r.values, func(g given) bool { return g.Component == c }); at < 0 {
		r.values = append(r.values, given{ecs.Assignment{Component: c, Value: v}, node, r.refers})
	} else if r.values[at].Value != v {
		return r.fail(line, "%s is both a tag and a component with another value; take one of them out", name)
	}
	return nil
}

// checkSpelling looks at an undeclared name that is close to a declared one. Any
// name is allowed, so it only refuses one whose fields are all the other's.
func (r *reader) checkSpelling(name string, line int, node *jsonfile.Value) error {
	const shortest = 5 // most short names are close to some other
	known := r.world.FindComponent(name)
	if known != nil && (known.Spec() != nil || node.Kind != jsonfile.Object) {
		return nil
	}
	var declared []string
	for _, c := range r.world.Components() {
		if c.Spec() != nil {
			declared = append(declared, c.Name())
		}
	}
	meant := hint.Nearest(name, declared)
	if meant == "" {
		return nil
	}
	spec := r.world.FindComponent(meant).Spec()
	if len(node.Members) > 0 && !slices.ContainsFunc(node.Members, func(m jsonfile.Member) bool { return spec.Index(m.Key) < 0 }) {
		return r.fail(line, "there is no component %q; try %q, or declare it with components.define", name, meant)
	}
	if known == nil && len(name) >= shortest {
		r.scene.Warnings = append(r.scene.Warnings, r.at(line, "no mod declares or uses %q; try %q, or declare it with components.define", name, meant))
	}
	return nil
}
