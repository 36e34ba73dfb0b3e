package gobind

import (
	"fmt"
	"reflect"
)

// A struct may have fields that Lua is never shown. A copy that has been through Lua lacks them.

func isShown(field reflect.StructField) bool {
	if field.Anonymous {
		return field.Type.Kind() == reflect.Struct
	}
	return field.IsExported() && field.Tag.Get("lua") != "-"
}

// isCopied says whether Lua is given the parts of a t, rather than a handle or a value of its own.
func (b *Binding) isCopied(t reflect.Type) bool { return t != valueType && b.objects[t] == nil }

// Unseen implements bind.GoPayload.
func (s *structCodec) Unseen(payload any) string {
	path, lost := s.b.unseen(reflect.ValueOf(payload))
	if !lost {
		return ""
	}
	return path[1:]
}

// unseen finds the first part of v that would not come back from Lua.
func (b *Binding) unseen(v reflect.Value) (path string, lost bool) {
	const exact = 1 << 53
	switch {
	case v.IsZero() || !b.isCopied(v.Type()):
	case v.CanInt():
		return "", v.Int() > exact || v.Int() < -exact
	case v.CanUint():
		return "", v.Uint() > exact
	case v.Kind() == reflect.Func:
		return "", true
	case v.Kind() == reflect.Pointer:
		return b.unseen(v.Elem())
	case v.Kind() == reflect.Slice:
		for i := range v.Len() {
			if path, lost := b.unseen(v.Index(i)); lost {
				return fmt.Sprintf("[%d]%s", i, path), true
			}
		}
	case v.Kind() == reflect.Map:
		for _, item := range v.Seq2() {
			if _, lost := b.unseen(item); lost {
				return "", true
			}
		}
	case v.Kind() == reflect.Struct:
		for field, part := range v.Fields() {
			if !isShown(field) && !part.IsZero() {
				return "." + field.Name, true
			}
			if path, lost := b.unseen(part); lost {
				return "." + field.Name + path, true
			}
		}
	}
	return "", false
}

// overwrite sets what Lua can see of target to what it gave, and keeps the rest. It
// writes through none of target's pointers or slices, which Go may share.
func (b *Binding) overwrite(target, given reflect.Value) {
	switch t := target.Type(); {
	case !b.isCopied(t):
		target.Set(given)
	case t.Kind() == reflect.Struct:
		for field, part := range target.Fields() {
			if isShown(field) {
				b.overwrite(part, given.FieldByIndex(field.Index))
			}
		}
	case t.Kind() == reflect.Func && given.IsNil(): // Lua reads one as nil
	case t.Kind() == reflect.Pointer && !target.IsNil() && !given.IsNil():
		copied := reflect.New(t.Elem())
		copied.Elem().Set(target.Elem())
		b.overwrite(copied.Elem(), given.Elem())
		target.Set(copied)
	case t.Kind() == reflect.Slice && target.Len() == given.Len():
		copied := reflect.AppendSlice(reflect.MakeSlice(t, 0, target.Len()), target)
		for i := range copied.Len() {
			b.overwrite(copied.Index(i), given.Index(i))
		}
		target.Set(copied)
	default:
		target.Set(given)
	}
}
