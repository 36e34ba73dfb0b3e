package gopher

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/resolve"
)

// An operand is a slot that holds a value, or its cell. As in LuaJIT, a local is read
// when its operator runs, so a + f() sees what f does to a.
type operand struct {
	slot   slot
	isCell bool
}

// local returns the variable that e names, if it is one of this function's own.
func (f *function) local(e ast.Expr) *resolve.Variable {
	name, _ := e.(*ast.IdentExpr)
	if v := f.names.Uses[name]; v != nil && v.Owner == f.variables {
		return v
	}
	return nil
}

// operand evaluates e, unless it is a local.
func (f *function) operand(e ast.Expr) operand {
	if v := f.local(e); v != nil {
		return operand{f.slots[v], v.Captured}
	}
	return operand{slot: f.expression(e)}
}

// read returns a slot that holds o's value, which may be a new one.
func (f *function) read(o operand) slot {
	if !o.isCell {
		return o.slot
	}
	return f.push(site{}, func(_ *activation, v []vm.Value) vm.Value { return v[0].Cell().Value }, o.slot)
}

// variable returns the text that gives a variable's value.
func (f *function) variable(e *ast.IdentExpr) string {
	f.at(e)
	switch v := f.names.Uses[e]; {
	case v == nil:
		name := f.machine.Intern(e.Value)
		return f.operation(site{}, func(a *activation, _ []vm.Value) vm.Value { return a.Field(a.callee.Env.Value(), name) })
	case v.Owner != f.variables:
		n := f.variables.Upvalue(v)
		return f.operation(site{}, func(a *activation, _ []vm.Value) vm.Value { return a.callee.Upvalues[n].Value })
	}
	return f.read(f.operand(e)).String()
}

func (f *function) setVariable(e *ast.IdentExpr, value slot) {
	store := func(set func(a *activation, v []vm.Value), operands ...slot) {
		f.perform(site{}, func(a *activation, v []vm.Value) vm.Value {
			set(a, v)
			return vm.Nil
		}, operands...)
	}
	switch v := f.names.Uses[e]; {
	case v == nil:
		name := f.machine.Intern(e.Value)
		store(func(a *activation, v []vm.Value) { a.SetField(a.callee.Env.Value(), name, v[0]) }, value)
	case v.Owner != f.variables:
		n := f.variables.Upvalue(v)
		store(func(a *activation, v []vm.Value) { a.callee.Upvalues[n].Value = v[0] }, value)
	case v.Captured:
		store(func(_ *activation, v []vm.Value) { v[0].Cell().Value = v[1] }, f.slots[v], value)
	default:
		f.emit("%v = %v", f.slots[v], value)
	}
}

// closure returns the text that makes a function.
func (f *function) closure(e *ast.FunctionExpr) string {
	p := f.inner[e]
	var cells []slot
	for _, v := range f.names.Functions[e].Upvalues {
		if v.Owner == f.variables {
			cells = append(cells, f.slots[v])
		}
	}
	f.at(e)
	return f.operation(site{}, func(a *activation, cells []vm.Value) vm.Value {
		fn := vm.NewClosure(p, a.callee.Env)
		for n, u := range p.Upvalues {
			if u.InRegister {
				fn.Upvalues[n], cells = cells[0].Cell(), cells[1:]
			} else {
				fn.Upvalues[n] = a.callee.Upvalues[u.Index]
			}
		}
		return fn.Value()
	}, cells...)
}

// naming returns the site of an operation on some expressions.
func (f *function) naming(operands ...ast.Expr) site {
	names := make([]vm.Name, len(operands))
	for i, e := range operands {
		names[i] = f.nameOf(e)
	}
	return site{names: names}
}

// isName says whether a key is a short string that is written out.
func isName(key ast.Expr) bool {
	written, ok := key.(*ast.StringExpr)
	return ok && vm.String(written.Value).CanBeName()
}

// nameOf says what an error should call e's value.
func (f *function) nameOf(expr ast.Expr) vm.Name {
	switch e := expr.(type) {
	case *ast.IdentExpr:
		kind := "upvalue"
		if f.names.Uses[e] == nil {
			kind = "global"
		} else if f.local(e) != nil {
			kind = "local"
		}
		return vm.Name{Kind: kind, Name: e.Value}
	case *ast.AttrGetExpr:
		if key, ok := e.Key.(*ast.StringExpr); ok {
			return vm.Name{Kind: "field", Name: key.Value}
		}
	}
	return vm.Name{}
}
