package api

import (
	"reflect"

	"github.com/umg/umg/engine/ecs"
)

// SpecTypeName returns the name, such as "image", of the type with a check of its
// own that a spec was declared as, or "".
func (rt *Runtime) SpecTypeName(spec *ecs.Spec) string {
	for name, known := range rt.SpecTypes {
		if known.Check != nil && reflect.ValueOf(known.Check).Pointer() == reflect.ValueOf(spec.Check).Pointer() {
			return name
		}
	}
	return ""
}
