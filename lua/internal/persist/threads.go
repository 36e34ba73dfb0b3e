package persist

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/persist/baseline"
	"github.com/umg/umg/lua/internal/persist/code"
	"github.com/umg/umg/lua/internal/vm"
)

// The states of a saved coroutine.
const (
	threadNew       = "new"
	threadSuspended = "suspended"
	threadDead      = "dead"
)

func (s *saver) thread(th *vm.Thread, n *baseline.Node) snapshot.Object {
	switch {
	case s.isDefinition(n):
		return s.named(n)
	case th.Carried() && s.rt.Options.Backend == script.Gopher:
		return snapshot.Object{Kind: snapshot.Opaque, Name: snapshot.HostedCoroutine}
	case th.Carried():
		return snapshot.Object{Kind: snapshot.Opaque, Name: snapshot.CarriedCoroutine}
	case th.Status() == vm.Running || th.Status() == vm.Normal:
		return snapshot.Object{Kind: snapshot.Opaque, Name: snapshot.RunningCoroutine}
	}
	s.inCode = true
	saved := snapshot.Object{Kind: snapshot.ThreadObject, Name: threadDead, Place: s.placeOf(n), Change: s.changeOf(n)}
	if fn := th.Unstarted(); fn != nil {
		saved.Name, saved.Items = threadNew, []snapshot.Value{s.value(fn.Value())}
	} else if th.Status() == vm.Suspended {
		saved.Name = threadSuspended
		for _, frame := range s.code.Frames(th) {
			saved.Items = append(saved.Items, s.ready(s.frame(&frame)))
		}
	}
	return saved
}

func (s *saver) frame(frame *code.Frame) snapshot.Object {
	saved := snapshot.Object{Kind: snapshot.FrameObject, Name: frame.Site, ID: frame.Sum}
	if frame.Fn != nil {
		saved.Items = append([]snapshot.Value{s.value(frame.Fn.Value())}, s.values(frame.Varargs)...)
	}
	for _, slot := range frame.Slots {
		saved.Pairs = append(saved.Pairs, slot.Name, s.value(slot.Value))
	}
	return saved
}

// fillThread leaves th dead unless every one of its frames fits today's code.
func (r *restorer) fillThread(at int, th *vm.Thread) {
	o := &r.objects[at]
	switch {
	case o.Name == threadDead:
		th.Kill()
	case o.Name == threadNew && len(o.Items) == 1:
		r.fillNewThread(r.value(o.Items[0]), th)
	case o.Name == threadSuspended:
		r.fillSuspendedThread(at, th)
	default:
		r.fail(snapshot.Damaged("a coroutine that is %.40q", o.Name))
	}
}

func (r *restorer) fillNewThread(body vm.Value, th *vm.Thread) {
	if body.Function() == nil || r.isDropped(body) {
		th.Kill()
	} else {
		th.Restart(body.Function())
	}
}

func (r *restorer) fillSuspendedThread(at int, th *vm.Thread) {
	if r.rt.Options.Backend == script.Gopher {
		r.fail(errors.New("it has a suspended coroutine, which --lua gopher cannot resume; load it without that flag"))
		return
	}
	saved := r.framesOf(at)
	frames := make([]code.Frame, len(saved))
	var unfit *snapshot.Object
	for i, o := range saved {
		frames[i] = code.Frame{Site: o.Name, Sum: o.ID}
		if len(o.Items) > 0 && o.Name != code.ProtectedSite {
			fn := r.value(o.Items[0])
			if r.isFrozen(fn) {
				th.Kill()
				r.freeze(at, th.Value())
				r.fillLeftover(at, r.absent.leftovers[th])
				return
			}
			frames[i].Fn = fn.Function()
		}
		if !r.code.Fits(&frames[i]) {
			unfit = o
		}
	}
	if unfit != nil {
		r.dropThread(at, th, unfit, "its code has changed")
		return
	}
	for i, o := range saved {
		r.readSlots(o, &frames[i])
	}
	r.afterFilling = append(r.afterFilling, func() {
		if !r.code.Suspend(th, frames) && len(saved) > 0 {
			r.dropThread(at, th, saved[0], "what was saved of it does not fit its code")
		}
	})
}

// framesOf lets a frame be in one coroutine only, or a small file could describe vast stacks.
func (r *restorer) framesOf(thread int) (frames []*snapshot.Object) {
	for i, item := range r.objects[thread].Items {
		at, ok := snapshot.Index(item, len(r.objects))
		owner, owned := r.frameOwners[at]
		if !ok || r.objects[at].Kind != snapshot.FrameObject || owned && owner != [2]int{thread, i} {
			r.fail(snapshot.Damaged("a coroutine's frame"))
			return nil
		}
		r.frameOwners[at] = [2]int{thread, i}
		frames = append(frames, &r.objects[at])
	}
	return frames
}

func (r *restorer) readSlots(o *snapshot.Object, frame *code.Frame) {
	if frame.Fn != nil {
		frame.Varargs = r.values(o.Items[1:])
	}
	for i := 0; i+1 < len(o.Pairs); i += 2 {
		name, _ := o.Pairs[i].(string)
		frame.Slots = append(frame.Slots, code.Slot{Name: name, Value: r.slotValue(o.Pairs[i+1])})
	}
}

// slotValue is value, but admits a cell.
func (r *restorer) slotValue(saved snapshot.Value) vm.Value {
	if at, ok := snapshot.Index(saved, len(r.objects)); ok && r.objects[at].Kind == snapshot.CellObject {
		return r.object(at)
	}
	return r.value(saved)
}

func (r *restorer) dropThread(at int, th *vm.Thread, frame *snapshot.Object, cause string) {
	if r.linked[at] != nil && r.Reloading && r.roles[r.linked[at]] != taskThread {
		return // the files have just started it again
	}
	th.Kill()
	source := &snapshot.Source{}
	if len(frame.Items) > 0 {
		source = r.sourceOf(frame.Items[0])
	}
	name := fmt.Sprintf("the coroutine in the function at %s:%d", source.File, source.Line)
	r.drop(at, th, &loss{kind: lostCoroutine, name: name, source: source, cause: cause})
}

// sourceOf returns where a saved function was written, as far as that is known.
func (r *restorer) sourceOf(function snapshot.Value) *snapshot.Source {
	at, ok := snapshot.Index(function, len(r.objects))
	if !ok {
		return &snapshot.Source{}
	}
	if fn := r.made[at].Function(); r.objects[at].Source == nil && code.IsCompiled(fn) {
		return &snapshot.Source{Mod: fn.Proto.Mod.Name, File: fn.Proto.File, Line: fn.Proto.Line}
	}
	return cmp.Or(r.objects[at].Source, &snapshot.Source{Mod: r.match(r.objects[at].Place).Mod})
}
