package ecs

import (
	"errors"
	"fmt"

	"github.com/umg/umg/internal/basics/crash"
)

// guards stand between a world and Go code that misuses it.
type guards struct {
	// locked says why entities may not be changed now, ended why nothing may ever be
	// changed again, and stale why even reading is a mistake.
	locked, ended, stale error
	// report takes the errors of calls that return none. The mod is "" for whichever is running.
	report func(mod string, err error)
}

var errDrawing = errors.New("the world is read-only while it is being drawn; change it in a system or in @update")

// SetReporter says where errors go that have no caller to be returned to.
func (w Store) SetReporter(report func(mod string, err error)) { w.report = report }

// SetDrawing refuses Go's changes to entities for as long as a frame is being drawn.
func (w Store) SetDrawing(drawing bool) {
	w.locked = w.ended
	if drawing {
		w.locked = errDrawing
	}
}

// End has every later change from Go fail with cause, as the game is over. Calls
// that return no error give it to report.
func (w Store) End(cause error, report func(error)) {
	w.locked, w.ended = cause, cause
	w.report = func(_ string, err error) { report(err) }
}

// Supersede makes reading an ended world an error too, as another has taken its place.
func (w Store) Supersede() { w.stale = w.ended }

// Locked says why the world may not be changed now, or returns nil: a frame is being drawn,
// or the game is over. A module's function that other modules call should ask before it writes.
func (w *World) Locked() error { return w.locked }

// Ended says why the world may never be changed again.
func (w Store) Ended() error { return w.ended }

// Calling says whether the world is waiting for a callback, under which rows must not move.
func (w Store) Calling() bool { return w.quotas.depth > 0 || w.pending.holds > 0 }

// Flushed says whether a flush would have nothing to do.
func (w Store) Flushed() bool { return !w.pending.flushing && w.pending.size() == 0 }

// CheckComponent returns an error unless c is one of this world's.
func (w Store) CheckComponent(c *Component) error { return w.checkComponent(c) }

// CheckGroup returns an error unless g is one of this world's.
func (w Store) CheckGroup(g *Group) error { return w.checkGroup(g) }

// refuses reports err, if there is one, with the line that made the call.
func (w *World) refuses(err error) bool {
	if err != nil {
		w.reportMisuse(err)
	}
	return err != nil
}

func (w *World) reportMisuse(err error) { w.report("", crash.Here(err)) }

var (
	errNilComponent = errors.New("a component is nil, which FindComponent gives for a name that nothing has used; check its spelling")
	errNilField     = errors.New("a field is nil, which Component.Field gives for a name that the record lacks; check its spelling")
	errNilGroup     = errors.New("a group is nil; make one with World.Group")
	errNilType      = errors.New("the entity type is nil; make one with World.NewType")
	errNoItems      = errors.New("SetItems was called on a value that is not a list; make one with ecs.List")
	errNilCallback  = errors.New("the callback is nil")
)

func foreign(what string) error {
	return fmt.Errorf("%s belongs to another world, such as the one from before a load; look it up in this one", what)
}

// isNil refuses a nil receiver, which has no world to report to.
func isNil[T any](receiver *T, err error) bool {
	if receiver == nil {
		crash.Refuse(err)
	}
	return receiver == nil
}

func (w *World) checkComponent(c *Component) error {
	if err := w.checkOwn(c); err != nil {
		return err
	}
	return w.ended
}

func (w *World) checkOwn(c *Component) error {
	switch {
	case c == nil:
		return errNilComponent
	case c.world != w:
		return foreign(fmt.Sprintf("component %q", c.name))
	}
	return nil
}

func (w *World) checkField(f *Field) error {
	if f == nil {
		return errNilField
	}
	return w.checkComponent(f.component)
}

func (w *World) checkGroup(g *Group) error {
	switch {
	case g == nil:
		return errNilGroup
	case g.world != w:
		return foreign(fmt.Sprintf("the group of %q", g.Names()))
	}
	return w.ended
}

// unreadable refuses a group that is nil, or whose members are those from before a load.
func (g *Group) unreadable() bool {
	if g != nil && g.world.stale == nil {
		return false
	}
	return g.refuse()
}

// refuse is apart so that unreadable is inlined.
func (g *Group) refuse() bool { return isNil(g, errNilGroup) || g.world.refuses(g.world.stale) }

// checkValues looks at what an entity or a type is to be made of. The type may be nil.
func (w *World) checkValues(t *Type, values []Assignment) error {
	if t != nil && t.world != w {
		return foreign(fmt.Sprintf("entity type %q", t.name))
	}
	for i := range values {
		if err := w.checkComponent(values[i].Component); err != nil {
			return err
		}
	}
	return w.ended
}

// check runs the spec's own rule.
func (s *Spec) check(v Value) (err error) {
	if failure := crash.Guard(func() { err = s.Check(v) }); failure != nil {
		return fmt.Errorf("could not be checked: %w", failure)
	}
	return err
}
