package columns

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/internal/basics/number"
	"github.com/umg/umg/lua/internal/vm"
)

// A loop past these sizes stays in the interpreter.
const (
	maxTerms = 2000
	// Rewriting a loop takes registers, of which a function has only so many.
	maxLocals = 140
)

// translator turns syntax into terms. It goes on after an obstacle, keeping the first.
type translator struct {
	body
	outer   *scope
	locals  []named
	labels  []named // those still ahead, in the enclosing blocks
	refusal *obstacle
}

type named struct {
	name string
	slot int
}

func translate(loop *ast.GenericForStmt, indexed bool, outer *scope) (*body, *obstacle) {
	t := translator{body: body{indexed: indexed, variables: len(loop.Names)}, outer: outer}
	for _, name := range loop.Names {
		t.locals = append(t.locals, t.newSlot(name))
	}
	t.statements = t.block(loop.Stmts)
	if t.terms > maxTerms || len(outer.locals)-outer.function+len(t.outerLocals)+t.slots > maxLocals {
		t.refuse(loop, "is very long, or is in a function with very many locals; split it up")
	}
	for _, s := range t.statements {
		t.checkUnconditional(s)
	}
	if t.refusal != nil {
		return nil, t.refusal
	}
	t.breakEven = min(1+(t.terms+8)/(certainTerms(t.statements)+4), smallGroup)
	return &t.body, nil
}

func (t *translator) refuse(at ast.PositionHolder, format string, args ...any) *term {
	if t.refusal == nil {
		t.refusal = new(explain(at.Line(), format, args...))
	}
	return &term{value: vm.Nil}
}

// checkUnconditional refuses a write that would send every row to the interpreter.
func (t *translator) checkUnconditional(s *term) {
	if s.form != formAssign || t.refusal != nil || slices.ContainsFunc(t.statements, func(s *term) bool { return s.form == formLabel }) {
		return
	}
	for i, value := range s.lists[1][:min(len(s.lists[0]), len(s.lists[1]))] {
		if s.lists[0][i].form == formIndex && value.form == formLiteral && (value.value.IsNil() || value.value.IsString()) {
			t.refusal = &obstacle{Line: s.line, Reason: "writes a string or nil to every entity; only numbers and booleans are written in columns"}
		}
	}
}

func (t *translator) newSlot(name string) named {
	t.slots++
	return named{name, t.slots - 1}
}

func slotOf(names []named, name string) int {
	for _, n := range slices.Backward(names) {
		if n.name == name {
			return n.slot
		}
	}
	return -1
}

func (t *translator) block(stmts []ast.Stmt) []*term {
	outerLocals := len(t.locals)
	for _, stmt := range slices.Backward(stmts) {
		if label, ok := stmt.(*ast.LabelStmt); ok {
			t.labels = append(t.labels, t.newSlot(label.Name))
		}
	}
	var out []*term
	for _, stmt := range stmts {
		if do, ok := stmt.(*ast.DoBlockStmt); ok {
			out = append(out, t.block(do.Stmts)...)
			continue
		}
		s := t.statement(stmt)
		s.line, out = stmt.Line(), append(out, s)
		t.terms++
	}
	// Passed labels stay, without a slot, to hide outer ones of the same name.
	for _, stmt := range stmts {
		if _, ok := stmt.(*ast.LabelStmt); ok {
			t.labels = t.labels[:len(t.labels)-1]
		}
	}
	t.locals = t.locals[:outerLocals]
	return out
}

func (t *translator) statement(stmt ast.Stmt) *term {
	switch stmt := stmt.(type) {
	case *ast.LocalAssignStmt:
		s := &term{form: formDeclare, lists: [2][]*term{1: t.list(stmt.Exprs)}}
		for _, name := range stmt.Names {
			t.locals = append(t.locals, t.newSlot(name))
			s.lists[0] = append(s.lists[0], &term{form: formLocal, slot: t.slots - 1})
		}
		return s
	case *ast.AssignStmt:
		return &term{form: formAssign, lists: [2][]*term{t.targets(stmt.Lhs), t.list(stmt.Rhs)}}
	case *ast.FuncCallStmt:
		return t.expression(stmt.Expr)
	case *ast.IfStmt:
		return &term{form: formIf, args: t.expressions(stmt.Condition), lists: [2][]*term{t.block(stmt.Then), t.block(stmt.Else)}}
	case *ast.GotoStmt:
		if slot := slotOf(t.labels, stmt.Label); slot >= 0 {
			return &term{form: formGoto, slot: slot}
		}
		return t.refuse(stmt, "jumps back or out of the loop with goto; only a jump ahead, such as goto continue, compiles")
	case *ast.LabelStmt:
		return t.label(stmt.Name)
	case *ast.BreakStmt, *ast.ReturnStmt:
		return t.refuse(stmt, "can end early, with break or return; use if or goto continue to skip entities")
	case *ast.FuncDefStmt:
		return t.refuse(stmt, "makes a function; define it outside the loop")
	}
	return t.refuse(stmt, "has another loop inside it; move that part to a loop of its own")
}

func (t *translator) label(name string) *term {
	s := &term{form: formLabel, slot: slotOf(t.labels, name)}
	for i := range t.labels {
		if t.labels[i].slot == s.slot {
			t.labels[i].slot = -1
		}
	}
	return s
}

func (t *translator) targets(exprs []ast.Expr) []*term {
	targets := t.expressions(exprs...)
	for i, root := range targets {
		for root.form == formIndex {
			root = root.args[0]
		}
		if root.form != formLocal {
			t.refuse(exprs[i], "assigns to %s, which is outside the loop; write only to the loop's locals and its entity", spell(exprs[i]))
		}
	}
	return targets
}

func (t *translator) expressions(exprs ...ast.Expr) []*term {
	out := make([]*term, len(exprs))
	for i, e := range exprs {
		out[i] = t.expression(e)
		out[i].line = e.Line()
		t.terms++
	}
	return out
}

// list is expressions, with a term for each result of a call at the end.
func (t *translator) list(exprs []ast.Expr) []*term {
	before := t.terms
	out := t.expressions(exprs...)
	if last := len(out) - 1; last >= 0 && out[last].form == formCall && out[last].name == normalize && !exprs[last].(*ast.FuncCallExpr).AdjustRet {
		second, third := *out[last], *out[last]
		second.slot, third.slot = 1, 2
		t.terms += 2 * min(t.terms-before, maxTerms) // its arguments are evaluated each time
		return append(out, &second, &third)
	}
	return out
}

func (t *translator) expression(e ast.Expr) *term {
	switch e := e.(type) {
	case *ast.NilExpr:
		return &term{value: vm.Nil}
	case *ast.TrueExpr:
		return &term{value: vm.True}
	case *ast.FalseExpr:
		return &term{value: vm.False}
	case *ast.StringExpr:
		return &term{value: vm.String(e.Value)}
	case *ast.NumberExpr:
		if x, ok := number.Parse(e.Value); ok {
			return &term{value: vm.Number(x)}
		}
		return t.refuse(e, "has a malformed number")
	case *ast.IdentExpr:
		return t.variable(e.Value)
	case *ast.AttrGetExpr:
		args := t.expressions(e.Object, e.Key)
		if !args[1].isSteady() {
			return t.refuse(e, "looks up a key that it works out for each entity; keep the value in a component")
		}
		return &term{form: formIndex, args: args}
	case *ast.FuncCallExpr:
		return t.call(e)
	case *ast.StringConcatOpExpr:
		return t.refuse(e, "joins strings; do that in a loop of its own")
	case *ast.TableExpr, *ast.FunctionExpr:
		return t.refuse(e, "makes a table or a function; write fields one by one, or make it outside the loop")
	case *ast.Comma3Expr:
		return t.refuse(e, "uses ...; put the values in locals before the loop")
	}
	operator, operands := operatorOf(e)
	return &term{form: formOperator, name: operator, args: t.expressions(operands...)}
}

func (t *translator) variable(name string) *term {
	if slot := slotOf(t.locals, name); slot >= 0 {
		return &term{form: formLocal, slot: slot}
	}
	if t.outer.find(name).global {
		return &term{form: formGlobal, name: name}
	}
	if !slices.Contains(t.outerLocals, name) {
		t.outerLocals = append(t.outerLocals, name)
	}
	return &term{form: formOuterLocal, slot: slices.Index(t.outerLocals, name)}
}

func (t *translator) call(e *ast.FuncCallExpr) *term {
	if e.Func == nil {
		if methods[e.Method] == nil {
			return t.refuse(e, "calls the method %s; move that call to a loop of its own", e.Method)
		}
		return &term{form: formMethod, name: e.Method, args: append(t.expressions(e.Receiver), t.list(e.Args)...)}
	}
	callee, name := t.expressions(e.Func), t.outer.pathOf(e.Func).meaning()
	if !callee[0].isSteady() || builtins[name] == nil {
		return t.refuse(e, "calls %s, which is not a pure math function; write it out, or move the call to a loop of its own", spell(e.Func))
	}
	return &term{form: formCall, name: name, args: append(callee, t.list(e.Args)...)}
}

// spell writes a name and its fields as the source has them.
func spell(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.IdentExpr:
		return e.Value
	case *ast.AttrGetExpr:
		if key, ok := e.Key.(*ast.StringExpr); ok {
			return spell(e.Object) + "." + key.Value
		}
		return spell(e.Object) + "[...]"
	}
	return "(...)"
}
