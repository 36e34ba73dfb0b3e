package persist

import (
	"fmt"
	"slices"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/world"
)

// lostValue is a saved value that a mod's declarations no longer have a place for.
type lostValue struct {
	snapshot.Loss
	value vm.Value
}

// Plain implements entities.Decoder.
func (r *restorer) Plain(was *ecs.Spec, v ecs.Value) ecs.Value {
	plain, _ := world.ToValue(nil, "", r.plain(was, v)) // with no spec it cannot fail
	return plain
}

// plain is FromValue for a world whose entities are not all there yet.
func (r *restorer) plain(spec *ecs.Spec, v ecs.Value) vm.Value {
	if v.Kind() == ecs.KindEntity {
		return r.entity(v.Entity())
	}
	if v.Kind() != ecs.KindList && v.Kind() != ecs.KindRecord {
		return r.rt.FromValue(nil, v)
	}
	return r.rt.TableOf(spec, v, r.plain).Value()
}

// Declared implements entities.Decoder.
func (r *restorer) Declared(now *ecs.Spec, v ecs.Value) ecs.Value {
	if converted, err := world.ToValue(now, now.Name, r.rt.FromValue(nil, v)); err == nil {
		return converted
	}
	return v
}

// Lost implements entities.Decoder.
func (r *restorer) Lost(lost snapshot.Loss, was *ecs.Spec, v ecs.Value) {
	r.losses = append(r.losses, lostValue{lost, r.plain(was, v)})
}

// migrations returns the handlers of a mod whose version has changed.
func (r *restorer) migrations(m *bind.Mod) []*bus.Handler {
	if m == nil || r.isNewcomer(m.Name) || r.Versions[m.Name] == m.Version {
		return nil
	}
	return r.handlersOfMigrate(m.Name)
}

func (r *restorer) handlersOfMigrate(mod string) []*bus.Handler {
	return slices.DeleteFunc(r.migrate.Handlers(), func(h *bus.Handler) bool { return h.Mod() != mod })
}

// reportLosses tells of those that no migration will see. To go on without a
// whole component would lose it from every later save, so that is refused.
func (r *restorer) reportLosses() error {
	told := map[[2]string]bool{}
	for _, l := range r.losses {
		if !l.Mended && !r.Reloading && len(r.migrations(r.rt.Mod(l.Mod))) == 0 {
			return fmt.Errorf("entity %d no longer fits mod %s: %s; play it with the version of %s that saved it, "+
				"or give the mod a new version and a handler of @migrate", l.Entity, l.Mod, l.Cause, l.Mod)
		}
		if key := [2]string{l.Component, l.Field}; !told[key] {
			told[key] = true
			if len(r.migrations(r.rt.Mod(l.Mod))) == 0 {
				r.warn(l.Mod, "%s, so what the saved game had there is not kept", l.Cause)
			}
		}
	}
	return nil
}

// runMigrations runs for each mod that has a new version, or has lost some of its own state.
func (r *restorer) runMigrations(lost map[string][]vm.Value) error {
	for _, m := range r.rt.Mods {
		handlers := r.migrations(m)
		if len(lost[m.Name]) > 0 {
			handlers = r.handlersOfMigrate(m.Name)
		}
		if len(handlers) == 0 {
			continue
		}
		entries := r.rt.VM.NewList(append(r.lostValues(m.Name), lost[m.Name]...)...)
		arguments := []vm.Value{r.text(r.Versions[m.Name]), vm.String(m.Version), entries.Value()}
		for _, h := range handlers {
			if _, ok := h.Run(r.rt.NewArguments(arguments)); !ok {
				r.fail(fmt.Errorf("mod %s failed to bring it up from version %s; see its error above", m.Name, r.Versions[m.Name]))
			}
		}
	}
	return r.err
}

func (r *restorer) lostValues(mod string) (entries []vm.Value) {
	for _, l := range r.losses {
		if l.Mod != mod {
			continue
		}
		entry := r.rt.VM.NewTable(0, 4)
		entry.SetString("entity", r.entity(ecs.Entity(l.Entity)))
		entry.SetString("component", vm.String(l.Component))
		if l.Field != "" {
			entry.SetString("field", vm.String(l.Field))
		}
		entry.SetString("value", l.value)
		entries = append(entries, entry.Value())
	}
	return entries
}
