package codegen

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/resolve"
)

// A place is a target of assignment whose table and key have been evaluated.
type place struct {
	target      ast.Expr
	object, key operand
}

func (f *function) assign(s *ast.AssignStmt) {
	if len(s.Lhs) == 1 && len(s.Rhs) == 1 {
		f.assignOne(s.Lhs[0], s.Rhs[0])
		return
	}
	f.need(f.free + len(s.Lhs)) // refuses too many targets before any work on them
	assigned := map[*resolve.Variable]bool{}
	for _, target := range s.Lhs {
		if name, ok := target.(*ast.IdentExpr); ok {
			assigned[f.names.Uses[name]] = true
		}
	}
	// A table or key is copied only if this statement also assigns its local.
	stable := func(e ast.Expr) operand {
		if name, ok := e.(*ast.IdentExpr); ok && assigned[f.names.Uses[name]] {
			return operand{register: f.push(e)}
		}
		return f.operand(e)
	}
	places := make([]place, len(s.Lhs))
	for i, target := range s.Lhs {
		places[i] = f.place(target, stable)
	}
	first := f.free
	f.values(s.Rhs, len(places))
	f.tracker.holdValues(first, s)
	for i, p := range slices.Backward(places) {
		f.store(p, first+i)
	}
}

func (f *function) assignOne(target, value ast.Expr) {
	defer f.nameFunction(target, value)
	home, r := f.findExpr(target)
	if home != inRegister {
		p := f.place(target, f.operand)
		f.store(p, f.inRegister(value))
		return
	}
	switch value.(type) {
	case *ast.LogicalOpExpr, *ast.TableExpr:
		// These build their value in steps, and would destroy the old one while it may still be read.
		f.load(operand{register: f.push(value)}, r)
	default:
		f.into(value, r)
	}
}

// nameFunction names the function that has just been compiled for a target, for profiles.
func (f *function) nameFunction(target, value ast.Expr) {
	if last := len(f.proto.Protos) - 1; last >= 0 && ast.Expr(f.proto.Protos[last].Syntax) == value {
		f.proto.Protos[last].Name = spelling(target)
	}
}

// spelling writes a name and the fields that follow it, and gives "" for anything else.
func spelling(target ast.Expr) string {
	switch e := target.(type) {
	case *ast.IdentExpr:
		return e.Value
	case *ast.AttrGetExpr:
		owner, isName := e.Object.(*ast.IdentExpr)
		if key, ok := e.Key.(*ast.StringExpr); ok && isName {
			return owner.Value + "." + key.Value
		} else if ok {
			return key.Value
		}
	}
	return ""
}

func (f *function) place(target ast.Expr, evaluate func(ast.Expr) operand) place {
	if field, ok := target.(*ast.AttrGetExpr); ok {
		return place{target, evaluate(field.Object), evaluate(field.Key)}
	}
	return place{target: target}
}

// store assigns a register to a place.
func (f *function) store(p place, value int) {
	f.at(p.target)
	if field, ok := p.target.(*ast.AttrGetExpr); ok {
		f.setIndex(p.object, p.key, value, f.nameOf(field.Object))
		return
	}
	name := p.target.(*ast.IdentExpr)
	switch home, index := f.find(name); home {
	case inRegister:
		f.load(operand{register: value}, index)
	case inCell:
		f.emitAB(vm.OpSetCell, value, index)
	case inUpvalue:
		f.emit(vm.Instruction{Op: vm.OpSetUpvalue, A: vm.Register(value), B: uint16(index)})
	default:
		f.emit(vm.Named(vm.OpSetGlobal, vm.Register(value), 0, f.machine.Intern(name.Value)))
	}
}

func (f *function) setIndex(object, key operand, value int, name vm.Name) {
	free := f.free
	a, b := vm.Register(value), vm.Register(f.register(object))
	if key.isName() {
		f.emit(vm.Named(vm.OpSetField, a, b, key.constant), name)
	} else {
		f.emit(vm.Instruction{Op: vm.OpSetIndex, A: a, B: b, C: vm.Register(f.register(key))}, name)
	}
	f.free = free
}
