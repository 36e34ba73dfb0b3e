package tiles

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/tiles/internal/tiled"
)

// referrer says what a property that refers to an object comes to.
type referrer func(tiled.ObjectID) ecs.Value

func objectNumber(id tiled.ObjectID) ecs.Value { return ecs.Number(float64(id)) }

// plainValue converts a property's value for a place with no spec.
func (t *tiles) plainValue(value any, refer referrer) ecs.Value {
	switch value := value.(type) {
	case string:
		return ecs.String(value)
	case float64:
		return ecs.Number(value)
	case bool:
		return ecs.Bool(value)
	case tiled.ObjectID:
		return refer(value)
	case tiled.Properties:
		fields := map[string]ecs.Value{}
		for _, member := range value {
			fields[member.Name] = t.plainValue(member.Value, refer)
		}
		return t.world.NewTable(fields)
	case []any:
		var items []ecs.Value
		for _, item := range value {
			items = append(items, t.plainValue(item, refer))
		}
		return t.world.NewTable(nil, items...)
	}
	return ecs.Value{}
}

// declaredValue converts a property's value for a spec, which may be nil. Tiled
// saves only the members of a class that were changed, so the rest come from start.
func (t *tiles) declaredValue(spec *ecs.Spec, value any, start ecs.Value, refer referrer) (ecs.Value, error) {
	if spec == nil {
		return t.plainValue(value, refer), nil
	}
	switch value := value.(type) {
	case string:
		return parsed(spec.Kind, value), nil
	case tiled.ObjectID:
		if spec.Kind == ecs.KindNumber {
			return objectNumber(value), nil
		}
	case tiled.Properties:
		if spec.Kind == ecs.KindRecord {
			return t.recordValue(spec, value, start, refer)
		}
	case []any:
		if spec.Kind == ecs.KindList {
			return t.listValue(spec.Elem, value, refer)
		}
	}
	return t.plainValue(value, refer), nil
}

// parsed reads a string as the kind that is wanted, if it can: that is Tiled's default type, and old files' only one.
func parsed(wanted ecs.Kind, text string) ecs.Value {
	x, err := strconv.ParseFloat(text, 64)
	switch {
	case wanted == ecs.KindNumber && err == nil && !math.IsNaN(x):
		return ecs.Number(x)
	case wanted == ecs.KindBool && (text == "true" || text == "false"):
		return ecs.Bool(text == "true")
	}
	return ecs.String(text)
}

func (t *tiles) recordValue(spec *ecs.Spec, members tiled.Properties, start ecs.Value, refer referrer) (ecs.Value, error) {
	fields := make([]ecs.Value, len(spec.Fields))
	copy(fields, start.Items())
	for _, member := range members {
		at := spec.Index(member.Name)
		if at < 0 || spec.Fields[at].Hidden {
			return ecs.Value{}, member.Errorf("%s has no field %.60q%s", spec.Name, member.Name, native.Suggest(member.Name, fieldNames(spec)))
		}
		var err error
		fields[at], err = t.declaredValue(&spec.Fields[at], member.Value, fields[at], refer)
		if err != nil {
			return ecs.Value{}, err
		}
	}
	return ecs.Record(fields...), nil
}

func (t *tiles) listValue(elem *ecs.Spec, list []any, refer referrer) (_ ecs.Value, err error) {
	items := make([]ecs.Value, len(list))
	for i := 0; i < len(list) && err == nil; i++ {
		items[i], err = t.declaredValue(elem, list[i], ecs.Value{}, refer)
	}
	return ecs.List(items...), err
}

func fieldNames(record *ecs.Spec) (names []string) {
	for _, field := range record.Fields {
		if !field.Hidden {
			names = append(names, field.Name)
		}
	}
	return names
}

// refers says whether a value has a reference to an object anywhere in it.
func refers(value any) bool {
	switch value := value.(type) {
	case tiled.Properties:
		return slices.ContainsFunc(value, func(member tiled.Property) bool { return refers(member.Value) })
	case []any:
		return slices.ContainsFunc(value, refers)
	}
	_, isReference := value.(tiled.ObjectID)
	return isReference
}

// spell writes a value out, so that a save can tell later whether the file has changed it.
func spell(value any) string {
	var parts []string
	switch value := value.(type) {
	case tiled.Properties:
		for _, member := range value {
			parts = append(parts, strconv.Quote(member.Name)+"="+spell(member.Value))
		}
		slices.Sort(parts)
	case []any:
		for _, item := range value {
			parts = append(parts, spell(item))
		}
	default:
		return fmt.Sprintf("%#v", value)
	}
	return "{" + strings.Join(parts, ",") + "}"
}
