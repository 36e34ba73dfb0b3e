package codegen

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/resolve"
	"github.com/umg/umg/lua/internal/vm/source"
)

type scope struct {
	parent  *scope
	base    int // the number of locals outside it
	labels  map[string]label
	pending map[string][]*exit // jumps out of it, or to a label still to come
}

type label struct{ pc, billed int }

// An exit is a goto or a break.
type exit struct {
	pc, line, billed int
	label            string
	level            int // how many locals are in scope where it is pending
	to               *label
}

// breakLabel is a name that no goto can spell.
const breakLabel = "break"

// declare brings variables into scope, in the next registers, which hold their values.
func (f *function) declare(variables ...*resolve.Variable) {
	f.free = len(f.locals)
	for _, v := range variables {
		f.registers[v] = f.reserve(1)
		f.locals = append(f.locals, v)
		if v.Captured {
			f.emitAB(vm.OpNewCell, f.registers[v], 0)
		}
	}
}

// declareHidden keeps the next n registers for a loop's own state.
func (f *function) declareHidden(n int) {
	for range n {
		f.declare(&resolve.Variable{Name: "(for state)"})
	}
}

// A home is where a variable is kept.
type home int

const (
	inGlobals  home = iota
	inRegister      // a local
	inCell          // a local that closures share; its register holds the cell
	inUpvalue
)

// find returns where a name's variable is: with its register, or its upvalue's number.
func (f *function) find(e *ast.IdentExpr) (home, int) {
	switch v := f.names.Uses[e]; {
	case v == nil:
		return inGlobals, 0
	case v.Owner != f.variables:
		return inUpvalue, f.variables.Upvalue(v)
	case v.Captured:
		return inCell, f.registers[v]
	default:
		return inRegister, f.registers[v]
	}
}

// findExpr is find for any expression. What is not a name counts as a global.
func (f *function) findExpr(e ast.Expr) (home, int) {
	if name, ok := e.(*ast.IdentExpr); ok {
		return f.find(name)
	}
	return inGlobals, 0
}

func (f *function) openScope() { f.scope = &scope{parent: f.scope, base: len(f.locals)} }

func (f *function) closeScope() {
	inner := f.scope
	f.scope = inner.parent
	f.locals = f.locals[:inner.base]
	f.free = inner.base
	for _, exits := range inner.pending {
		for _, e := range exits {
			e.level = inner.base
			f.scope.route(e)
		}
	}
}

func (s *scope) route(e *exit) {
	if to, ok := s.labels[e.label]; ok {
		e.to = &to
		return
	}
	if s.pending == nil {
		s.pending = map[string][]*exit{}
	}
	s.pending[e.label] = append(s.pending[e.label], e)
}

func (f *function) exit(label string) {
	e := &exit{pc: f.jump(), line: f.line, label: label, level: len(f.locals)}
	e.billed = f.billed
	f.exits = append(f.exits, e)
	f.scope.route(e)
}

// label defines a label with so many locals in scope.
func (f *function) label(name string, locals int) {
	s := f.scope
	if _, ok := s.labels[name]; ok {
		f.fail("duplicate label '%s'", name)
	}
	if s.labels == nil {
		s.labels = map[string]label{}
	}
	s.labels[name] = label{f.pc(), f.billed}
	for _, e := range s.pending[name] {
		if e.level < locals {
			source.Fail(e.line, "<goto %s> jumps into the scope of local '%s'; declare it before the goto", name, f.locals[e.level].Name)
		}
		s.route(e)
	}
	delete(s.pending, name)
}

// finishExits aims each exit. One that goes back is a loop, and pays for what it spans.
func (f *function) finishExits() {
	for _, e := range f.exits {
		f.line = e.line
		switch {
		case e.to == nil && e.label == breakLabel:
			f.fail("no loop to break")
		case e.to == nil:
			f.fail("undefined label '%s'", e.label)
		case e.to.pc <= e.pc:
			f.proto.Code[e.pc] = vm.Instruction{Op: vm.OpLoop, C: billOperand(min(e.billed-e.to.billed, meterSpan))}
		}
		f.aim(e.to.pc, e.pc)
	}
}
