package scenefile

import (
	"fmt"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/files/jsonfile"
)

// empty is true of [] and {}, which tools written in Lua cannot tell apart.
func empty(node *jsonfile.Value) bool {
	return node.Kind >= jsonfile.List && len(node.Items)+len(node.Members) == 0
}

// value converts a node for a place that spec declares, or nil if none does.
// Checking at every level, innermost first, gives a mistake its own line.
func (r *reader) value(spec *ecs.Spec, path string, node *jsonfile.Value) (ecs.Value, error) {
	v, err := r.convert(spec, path, node)
	if err != nil || spec == nil {
		return v, err
	}
	if _, err := r.world.Conform(spec, path, v); err != nil {
		return v, r.fail(node.Line, "%v", err)
	}
	return v, nil
}

func (r *reader) convert(spec *ecs.Spec, path string, node *jsonfile.Value) (ecs.Value, error) {
	wanted := ecs.KindAny
	if spec != nil {
		wanted = spec.Kind
	}
	switch {
	case node.Kind == jsonfile.Null:
		return ecs.Value{}, nil
	case wanted == ecs.KindEntity:
		return r.reference(path, node)
	case node.Kind == jsonfile.Bool:
		return ecs.Bool(node.Bool), nil
	case node.Kind == jsonfile.Number:
		return ecs.Number(node.Number), nil
	case node.Kind == jsonfile.String:
		return ecs.String(node.Text), nil
	case wanted == ecs.KindRecord && (node.Kind == jsonfile.Object || empty(node)):
		return r.record(spec, path, node)
	case wanted == ecs.KindList && (node.Kind == jsonfile.List || empty(node)):
		return r.list(spec, path, node)
	case wanted == ecs.KindRecord:
		return ecs.Value{}, r.fail(node.Line, "%s must be an object of fields, in { }, not a list", path)
	case wanted == ecs.KindList:
		return ecs.Value{}, r.fail(node.Line, "%s must be a list, in [ ], not an object", path)
	}
	return r.script.Table(node), nil
}

func (r *reader) reference(path string, node *jsonfile.Value) (ecs.Value, error) {
	if node.Kind != jsonfile.String {
		return ecs.Value{}, r.fail(node.Line, "%s must be the name of an entity in this scene, not %v", path, node)
	}
	id, known := r.scene.ids[node.Text]
	if !known {
		return ecs.Value{}, r.fail(node.Line, "%s names %v, which is not in this scene%s", path, node, hint.Try(node.Text, r.scene.Names))
	}
	r.refers = true
	return id.Value(), nil
}

func (r *reader) record(spec *ecs.Spec, path string, node *jsonfile.Value) (v ecs.Value, err error) {
	fields := make([]ecs.Value, len(spec.Fields))
	for _, member := range node.Members {
		at := spec.VisibleIndex(member.Key)
		if at < 0 {
			return v, r.fail(member.Line, "%s has no field %.80q%s", path, member.Key, hint.TryOrList(member.Key, spec.VisibleNames()))
		}
		if member.Value.Kind == jsonfile.Null {
			// Exporters write NaN as null, and the default would hide that.
			if field := &spec.Fields[at]; field.Kind == ecs.KindNumber && !field.Optional {
				return v, r.fail(member.Line, "%s.%s is null; give it a number, or leave it out", path, member.Key)
			}
			continue
		}
		fields[at], err = r.value(&spec.Fields[at], path+"."+member.Key, member.Value)
		if err != nil {
			return v, err
		}
	}
	return ecs.Record(fields...), nil
}

func (r *reader) list(spec *ecs.Spec, path string, node *jsonfile.Value) (v ecs.Value, err error) {
	items := make([]ecs.Value, len(node.Items))
	for i, item := range node.Items {
		items[i], err = r.value(spec.Elem, fmt.Sprintf("%s[%d]", path, i+1), item)
		if err != nil {
			return v, err
		}
	}
	return ecs.List(items...), nil
}
