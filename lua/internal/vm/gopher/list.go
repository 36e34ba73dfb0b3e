package gopher

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/codegen"
)

// values evaluates a list into exactly n new slots.
func (f *function) values(list []ast.Expr, n int) {
	end := f.free + slot(n)
	for _, e := range list {
		f.expression(e)
	}
	if endsOpen(list) {
		f.spread(1, n-len(list)+1)
	}
	for f.free < end {
		f.constant(vm.Nil)
	}
	f.free = end
}

func endsOpen(list []ast.Expr) bool { return len(list) > 0 && codegen.IsOpen(list[len(list)-1]) }

// spread puts part of the activation's list in new slots.
func (f *function) spread(from, to int) {
	for n := from; n < to; n++ {
		f.push(site{free: true}, func(a *activation, _ []vm.Value) vm.Value { return nth(a.list, n) })
	}
}

// openValues evaluates a list into new slots, except for the values of a last call or
// "...". It returns an action that adds those to the operands, and then does do.
func (f *function) openValues(list []ast.Expr, do action) action {
	for _, e := range list {
		f.expression(e)
	}
	if !endsOpen(list) {
		return do
	}
	f.free--
	return func(a *activation, operands []vm.Value) vm.Value { return do(a, append(operands, a.list...)) }
}

// call leaves the first result in a new slot, and all of them in the activation's list.
func (f *function) call(e *ast.FuncCallExpr, do action) {
	first := f.free
	at := site{names: []vm.Name{{Kind: "method", Name: e.Method}}}
	if e.Func != nil {
		f.expression(e.Func)
		at = f.naming(e.Func)
	} else {
		key := &ast.StringExpr{Value: e.Method}
		receiver, name := f.expression(e.Receiver), f.expression(key)
		f.at(e)
		f.emit("result = %s", f.operation(f.naming(e.Receiver), getter(key), receiver, name))
		f.emit("%v = %v %[2]v = result", name, receiver)
	}
	do = f.openValues(e.Args, do)
	at.op = vm.OpCall
	f.at(e)
	f.put(first, f.operation(at, do, f.span(first)...))
}

// table stores the items in the same batches as the machine does. That decides which wins
// in {[1] = a, b}, and where a list with holes ends.
func (f *function) table(e *ast.TableExpr) {
	f.at(e)
	t := f.push(site{}, func(a *activation, _ []vm.Value) vm.Value {
		a.Charge(16)
		return a.NewTable(0, 0).Value()
	})
	stored := 0
	store := func(last ...ast.Expr) {
		after := stored
		do := f.openValues(last, func(_ *activation, v []vm.Value) vm.Value {
			v[0].Table().SetItems(after, v[1:])
			return vm.Nil
		})
		f.perform(site{}, do, f.span(t)...)
		stored += int(f.free-t) - 1
		f.free = t + 1
	}
	for i, field := range e.Fields {
		switch waiting := f.free; {
		case field.Key != nil:
			key, value := f.pair(field.Key, field.Key, field.Value)
			f.perform(site{}, f.setter(field.Key), t, key, value)
			f.free = waiting
		case i == len(e.Fields)-1:
			store(field.Value)
		case waiting == t+codegen.Batch:
			f.expression(field.Value)
			store()
		default:
			f.expression(field.Value)
		}
	}
	if f.free > t+1 {
		store()
	}
}
