package persist

import (
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/persist/baseline"
	"github.com/umg/umg/lua/internal/persist/code"
	"github.com/umg/umg/lua/internal/vm"
)

// A projection's function may return what no save can hold, or a closure whose code has
// since changed. So a load runs it again, and takes those parts from the new result.

// needsRecomputing says whether any object was left without a value.
func (r *restorer) needsRecomputing() bool {
	return r.state.HasOpaque() || slices.ContainsFunc(r.lost, func(l *loss) bool { return l.kind == lostFunction })
}

// A graft is a saved value, and what stands in its place in the new result.
type graft struct {
	saved snapshot.Value
	fresh vm.Value
}

// Graft implements entities.Decoder.
func (r *restorer) Graft(reference snapshot.Value, fresh ecs.Value) {
	for work := []graft{{reference, r.rt.FromValue(nil, fresh)}}; len(work) > 0; work = work[1:] {
		at, ok := snapshot.Index(work[0].saved, len(r.objects))
		fresh := work[0].fresh
		if !ok || r.grafted[at] || !isCode(fresh) {
			continue
		}
		r.grafted[at] = true
		o := &r.objects[at]
		lost := baseline.Lookup(r.dropped, r.made[at])
		switch {
		case o.Kind == snapshot.Opaque:
			r.made[at] = fresh
		case o.Kind == snapshot.ClosureObject && fresh.Function() != nil && lost != nil:
			r.made[at], lost.mended = fresh, true
			r.replaced[at] = true
		case o.Kind == snapshot.ClosureObject && code.IsCompiled(fresh.Function()):
			work = r.graftUpvalues(work, o, fresh.Function())
		case o.Kind == snapshot.TableObject && fresh.Table() != nil:
			work = r.graftFields(work, o, fresh.Table())
		}
	}
}

func (r *restorer) graftFields(work []graft, o *snapshot.Object, fresh *vm.Table) []graft {
	for i, item := range o.Items {
		work = append(work, graft{item, fresh.GetInt(i + 1)})
	}
	for i := 0; i+1 < len(o.Pairs); i += 2 {
		work = append(work, graft{o.Pairs[i+1], fresh.Get(r.value(o.Pairs[i]))})
	}
	return append(work, graft{o.Metatable, baseline.MetatableOf(fresh)})
}

func (r *restorer) graftUpvalues(work []graft, o *snapshot.Object, fresh *vm.Function) []graft {
	for i := 0; i+1 < len(o.Pairs); i += 2 {
		cell, ok := snapshot.Index(o.Pairs[i+1], len(r.objects))
		name, _ := o.Pairs[i].(string)
		upvalue := slices.IndexFunc(fresh.Proto.Upvalues, func(u vm.Upvalue) bool { return u.Name == name })
		if ok && upvalue >= 0 && len(r.objects[cell].Items) == 1 {
			work = append(work, graft{r.objects[cell].Items[0], fresh.Upvalues[upvalue].Value})
		}
	}
	return work
}
