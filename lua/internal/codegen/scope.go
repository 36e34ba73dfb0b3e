package codegen

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/source"
)

type local struct {
	name     string
	captured bool // by a closure, so leaving its scope must close it
}

// An upvalue is a register or an upvalue of the enclosing function.
type upvalue struct {
	name    string
	inLocal bool
	index   int
}

type scope struct {
	parent  *scope
	base    int // the number of locals outside it
	labels  map[string]label
	pending map[string][]*exit // jumps out of it, or to a label still to come
}

type label struct{ pc, locals int }

// An exit is a goto or break. It has two instructions, for a close and a jump:
// whether a local that it leaves is captured is known only at the function's end.
type exit struct {
	pc, line int
	label    string
	locals   []*local // in scope at the jump
	level    int      // how many of them are in scope where it is pending
	to       *label
}

// breakLabel is a name that no goto can spell.
const breakLabel = "break"

// declare brings locals into scope, in the next registers.
func (f *function) declare(names ...string) {
	f.free = len(f.locals)
	f.reserve(len(names))
	for _, name := range names {
		f.locals = append(f.locals, &local{name: name})
	}
}

// resolve finds a variable: a local's register or an upvalue's index.
func (f *function) resolve(name string) (kind string, index int) {
	for r, l := range slices.Backward(f.locals) {
		if l.name == name {
			return "local", r
		}
	}
	if i := slices.IndexFunc(f.upvalues, func(u upvalue) bool { return u.name == name }); i >= 0 {
		return "upvalue", i
	}
	if f.parent == nil {
		return "global", 0
	}
	kind, index = f.parent.resolve(name)
	if kind == "global" {
		return kind, 0
	}
	if kind == "local" {
		f.parent.locals[index].captured = true
	}
	if len(f.upvalues) == maxUpvalues {
		f.fail("function uses more than %d outer locals; gather some in a table", maxUpvalues)
	}
	f.upvalues = append(f.upvalues, upvalue{name, kind == "local", index})
	f.proto.DbgUpvalues = append(f.proto.DbgUpvalues, name)
	return "upvalue", len(f.upvalues) - 1
}

func anyCaptured(locals []*local) bool {
	return slices.ContainsFunc(locals, func(l *local) bool { return l.captured })
}

func (f *function) openScope() { f.scope = &scope{parent: f.scope, base: len(f.locals)} }

// closeLocals gives closures their own copies of the scope's locals.
func (f *function) closeLocals() {
	if anyCaptured(f.locals[f.scope.base:]) {
		f.emit(lua.OP_CLOSE, f.scope.base, 0, 0)
	}
}

func (f *function) closeScope() {
	f.closeLocals()
	inner := f.scope
	// Clipping keeps later declarations out of the slices that exits hold.
	f.scope, f.locals, f.free = inner.parent, slices.Clip(f.locals[:inner.base]), inner.base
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
	e := &exit{pc: f.jump(), line: f.line, label: label, locals: f.locals, level: len(f.locals)}
	f.word(abc(lua.OP_JMP, 0, 0, 0))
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
	s.labels[name] = label{f.pc(), locals}
	for _, e := range s.pending[name] {
		if e.level < locals {
			source.Fail(e.line, "<goto %s> jumps into the scope of local '%s'; declare it before the goto", name, f.locals[e.level].name)
		}
		s.route(e)
	}
	delete(s.pending, name)
}

func (f *function) finishExits() {
	for _, e := range f.exits {
		f.line = e.line
		switch {
		case e.to == nil && e.label == breakLabel:
			f.fail("no loop to break")
		case e.to == nil:
			f.fail("undefined label '%s'", e.label)
		}
		f.aim(e.to.pc, e.pc, e.pc+1)
		if level := min(e.to.locals, e.level); anyCaptured(e.locals[level:]) {
			f.proto.Code[e.pc] = abc(lua.OP_CLOSE, level, 0, 0)
		}
	}
}
