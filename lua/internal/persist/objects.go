package persist

import (
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/events"
	"github.com/umg/umg/lua/internal/persist/baseline"
	"github.com/umg/umg/lua/internal/persist/code"
	"github.com/umg/umg/lua/internal/tasks"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/stdlib"
	"github.com/umg/umg/lua/internal/world"
)

// makeObject makes what only a saved game has: objects with places, and those with code.
func (r *restorer) makeObject(at int) vm.Value {
	o := &r.objects[at]
	if o.Place == 0 {
		return r.makeNew(at)
	}
	match := r.match(o.Place)
	for _, n := range []*baseline.Node{match.Node, r.nodeOfAlias(o)} {
		if n != nil && r.fits(o, n) && r.link(at, n) {
			return n.Value
		}
	}
	return r.makeUnmatched(at, match.Mod)
}

func (r *restorer) nodeOfAlias(o *snapshot.Object) *baseline.Node {
	if named := r.names.byName[o.Name]; named != nil {
		return r.baseline.Node(named.Value())
	}
	return nil
}

// fits says whether a node is of the sort that an object is.
func (r *restorer) fits(o *snapshot.Object, n *baseline.Node) bool {
	v := n.Value
	if v.Cell() != nil || v.IsNil() {
		return o.Kind == snapshot.CellObject && v.Cell() != nil
	}
	switch fn := v.Function(); o.Kind {
	case snapshot.TableObject:
		return v.Table() != nil && (o.Change == nil || r.roles[n] != engineOwned)
	case snapshot.NamedTable:
		return true
	case snapshot.NamedFunction:
		return fn != nil
	case snapshot.ClosureObject:
		// A variable that once held this function may start with another now.
		if fn == nil || o.Source == nil {
			return false
		}
		moved := r.match(o.Source.Code).Code
		return moved == nil || moved.Proto == fn.Proto || o.Name != ""
	case snapshot.NativeObject:
		return fn != nil && r.resumable(o) != nil && r.resumable(o).Proto == fn.Proto
	case snapshot.ThreadObject:
		return v.Thread() != nil && !v.Thread().Carried()
	case snapshot.CustomObject:
		custom, ok := vm.As[Custom](v)
		return ok && custom.Class().Name == o.Name
	}
	return false
}

// link makes an object a node of today's, unless it would be the second to fill that node.
func (r *restorer) link(at int, n *baseline.Node) bool {
	if r.objects[at].Change != nil {
		if r.claimed[n] {
			return false
		}
		r.claimed[n] = true
	}
	r.linked[at] = n
	return true
}

// makeUnmatched makes a copy of what today's files no longer make, or make in another place.
func (r *restorer) makeUnmatched(at int, mod string) vm.Value {
	o := &r.objects[at]
	switch o.Kind {
	case snapshot.NamedTable, snapshot.NamedFunction:
		_, name := r.spell(o.Place)
		r.missing[name] = true
		if o.Kind == snapshot.NamedFunction {
			return r.freeze(at, missingFunction(name).Value())
		}
		return r.freeze(at, r.rt.VM.NewTable(0, 0).Value())
	case snapshot.ClosureObject, snapshot.NativeObject:
		return r.makeNew(at)
	case snapshot.TableObject, snapshot.CellObject, snapshot.ThreadObject, snapshot.CustomObject:
	default:
		return r.fail(snapshot.Damaged("an object of kind %d with a place", o.Kind))
	}
	isBareCell := o.Kind == snapshot.CellObject && len(o.Items) == 0
	if isBareCell && !r.isAbsent(mod) {
		return vm.Nil
	}
	v, ok := r.make(o)
	if !ok {
		v = r.makeNew(at)
	}
	switch {
	case v.IsNil():
	case r.isAbsent(mod):
		r.freeze(at, v)
		r.absent.leftovers[baseline.Identity(v)].usable = !isBareCell && o.Kind != snapshot.ThreadObject
		if o.Change != nil {
			r.absent.roots = append(r.absent.roots, v)
		}
	default:
		r.noteUnmatched(at, v)
	}
	return v
}

// makeNew makes an object that is no node of today's.
func (r *restorer) makeNew(at int) vm.Value {
	switch o := &r.objects[at]; o.Kind {
	case snapshot.GoneObject:
		if o.ID < uint64(len(r.state.World.Gone)) {
			return r.rt.EntityOf(r.world.Gone(int(o.ID))).Value()
		}
	case snapshot.TimerObject:
		holder := r.rt.NewObject(events.Timer{})
		r.holdTimer(holder.Userdata(), o.ID)
		return holder
	case snapshot.RecordView:
		return r.recordView(o)
	case snapshot.NestedView:
		return vm.NewUserdata(nil) // until its entity is there
	case snapshot.TypeObject:
		if r.declaring {
			return vm.Nil // it may yet be defined, and whatever holds it is filled again
		}
		return r.standIn(o)
	case snapshot.CustomObject:
		return r.keptCustom(o)
	case snapshot.NamedTable, snapshot.NamedFunction, snapshot.Opaque:
		return r.standIn(o)
	default:
		return r.makeCode(at)
	}
	return r.fail(snapshot.Damaged("a deleted entity that is not listed"))
}

func (r *restorer) makeCode(at int) vm.Value {
	switch o := &r.objects[at]; o.Kind {
	case snapshot.ClosureObject:
		return r.closure(at)
	case snapshot.CellObject:
		return (&vm.Cell{Value: vm.Nil}).InRegister()
	case snapshot.NativeObject:
		return r.native(o)
	case snapshot.ThreadObject:
		return vm.NewDeadCoroutine().Value()
	case snapshot.FrameObject: // only a frozen coroutine's is made
		return r.freeze(at, vm.NewUserdata(nil))
	case snapshot.TaskObject:
		return r.task(at)
	case snapshot.DeclarationObject:
		if r.declaring && o.Source != nil {
			return vm.Nil // its turn is still to come
		}
		return r.rt.NewObject(&bind.Handle{})
	case snapshot.FilesystemObject:
		return r.rt.NewObject(r.Keeper.files.of(o.Name))
	case snapshot.ProxyObject:
		return stdlib.NewProxy()
	}
	return r.fail(snapshot.Damaged("an object of kind %d", r.objects[at].Kind))
}

func (r *restorer) recordView(o *snapshot.Object) vm.Value {
	if len(o.Items) != 1 {
		return r.fail(snapshot.Damaged("a view without an entity"))
	}
	entity := world.AsEntity(r.valueOfKind(o.Items[0], snapshot.EntityObject, snapshot.GoneObject))
	c := r.rt.World.FindComponent(o.Name)
	switch {
	case entity != nil && c != nil && c.Spec() != nil && c.Spec().Kind == ecs.KindRecord:
		return entity.Record(c).Value()
	case r.declaring:
		return vm.Nil
	}
	return r.rt.VM.NewTable(0, 0).Value()
}

// standIn holds the place of a value that went by a name which nothing has any more.
func (r *restorer) standIn(o *snapshot.Object) vm.Value {
	var standIn vm.Object = r.rt.VM.NewTable(0, 0)
	if o.Kind == snapshot.NamedFunction || o.Kind == snapshot.Opaque {
		standIn = missingFunction(o.Name)
	}
	r.standIns[standIn] = snapshot.Object{Kind: o.Kind, Name: o.Name}
	return standIn.Value()
}

// keptCustom holds an object of a native module that is not on, and goes into later saves as it came.
func (r *restorer) keptCustom(o *snapshot.Object) vm.Value {
	if len(o.Items) != 1 {
		return r.standIn(o)
	}
	data, _ := o.Items[0].(string)
	return vm.NewUserdata(snapshot.Object{Kind: o.Kind, Name: o.Name, Items: []snapshot.Value{data}})
}

func (r *restorer) fillObject(at int) {
	o, v := &r.objects[at], r.made[at]
	n := r.linked[at]
	if n != nil && o.Change == nil || r.replaced[at] {
		return
	}
	if left := baseline.Lookup(r.absent.leftovers, v); left != nil {
		if !left.usable {
			r.fillLeftover(at, left)
			return
		}
		defer r.fillLeftover(at, left)
	}
	switch {
	case o.Kind == snapshot.TableObject && n != nil:
		r.merge(o, n)
	case o.Kind == snapshot.TableObject && v.Table() == nil:
		r.fillDetachedView(o, v.Data().(*world.Nested))
	case o.Kind == snapshot.CellObject && len(o.Items) == 1:
		v.Cell().Value = r.value(o.Items[0])
	case o.Kind == snapshot.ClosureObject && code.IsCompiled(v.Function()):
		r.fillClosure(o, v.Function())
	case o.Kind == snapshot.NativeObject:
		r.fillNative(o, v.Function())
	case o.Kind == snapshot.ThreadObject:
		r.fillThread(at, v.Thread())
	case o.Kind == snapshot.TaskObject:
		r.fillTask(o, v.Data().(*tasks.Task))
	case o.Kind == snapshot.ProxyObject:
		v.Userdata().Meta = r.value(o.Metatable).Table()
	default:
		r.fill(o, v)
	}
}
