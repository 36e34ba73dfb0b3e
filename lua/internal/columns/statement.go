package columns

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/vm/resolve"
)

// label is a place ahead that rows can jump to.
type label struct {
	name   string
	rows   ref
	jumps  int
	passed bool
}

// jump sends the active rows to a label.
func (b *builder) jump(to *label) {
	to.rows = b.or(to.rows, b.active)
	to.jumps++
	b.frame.away++
	b.active = none
}

// region is where a stretch of code began.
type region struct {
	rows ref
	away int
}

func (b *builder) region() region { return region{b.active, b.frame.away} }

// land makes the rows that have jumped to a label active again.
func (b *builder) land(at *label, in region) {
	at.passed = true
	b.frame.away -= at.jumps
	b.rejoin(at.rows, in)
}

// rejoin adds rows to the active ones. If that leaves none of a region's rows away, it uses
// the region's own mask, which says the same more simply.
func (b *builder) rejoin(rows ref, in region) {
	if b.frame.away == in.away {
		b.active = in.rows
	} else {
		b.active = b.or(b.active, rows)
	}
}

func (b *builder) block(stmts []ast.Stmt) {
	f, start := b.frame, b.region()
	outer := len(f.labels)
	for _, stmt := range stmts {
		if s, ok := stmt.(*ast.LabelStmt); ok {
			f.labels = append(f.labels, &label{name: s.Name})
		}
	}
	for _, stmt := range stmts {
		if s, ok := stmt.(*ast.LabelStmt); ok {
			b.land(f.label(s.Name), start)
			continue
		}
		b.line = stmt.Line()
		if b.alive() && b.withinBounds() {
			b.statement(stmt)
		}
	}
	f.labels = f.labels[:outer]
}

func (b *builder) statement(stmt ast.Stmt) {
	switch s := stmt.(type) {
	case *ast.LocalAssignStmt:
		b.declare(b.frame.proto.Names.Declared[s], b.list(s.Exprs))
	case *ast.AssignStmt:
		b.assign(s.Lhs, s.Rhs)
	case *ast.FuncCallStmt:
		b.call(s.Expr.(*ast.FuncCallExpr))
	case *ast.DoBlockStmt:
		b.block(s.Stmts)
	case *ast.IfStmt:
		b.branch(s)
	case *ast.GotoStmt:
		b.goTo(b.frame.label(s.Label))
	case *ast.BreakStmt:
		b.goTo(b.frame.loopEnd)
	case *ast.ReturnStmt:
		b.returnFrom(s)
	case *ast.NumberForStmt, *ast.GenericForStmt, *ast.WhileStmt, *ast.RepeatStmt:
		b.innerLoop(s)
	default:
		b.exit("makes a function; define it outside the loop")
	}
}

// goTo jumps to a label, which is nil if it is outside the loop.
func (b *builder) goTo(to *label) {
	switch {
	case to == nil:
		b.endLoop()
	case to.passed:
		b.exit("jumps back with goto; write a while loop")
	default:
		b.jump(to)
	}
}

// endLoop has the interpreter take the row at which the loop ends, which needs no excuse.
func (b *builder) endLoop() { b.exit("") }

func (b *builder) branch(s *ast.IfStmt) {
	condition := b.truthy(b.value(s.Condition))
	b.spend(interpretedOperator)
	start := b.region()
	otherwise := b.andNot(start.rows, condition)
	if !b.arm(b.and(start.rows, condition), s.Then) {
		otherwise = start.rows // trapped rows may come along, and the mask is simpler
	}
	afterThen := b.active
	b.arm(otherwise, s.Else)
	b.rejoin(afterThen, start)
}

// arm evaluates statements for some rows, and says whether any of those will be committed.
// If not, all that is kept of it is one trap.
func (b *builder) arm(rows ref, stmts []ast.Stmt) bool {
	b.active = rows
	start, before := b.region(), b.checkpoint()
	if !b.alive() {
		return false
	}
	b.block(stmts)
	if b.frame.away != start.away || b.alive() {
		return true
	}
	whole := *b.trapOver(rows)
	b.rollBack(before)
	whole.rows = rows
	b.traps = append(b.traps, whole)
	return false
}

func (b *builder) declare(names []*resolve.Variable, values []value) {
	for i, name := range names {
		b.frame.locals[name] = &variable{nth(values, i), b.active}
	}
}

// assign evaluates everything first, and then stores from the right, as Lua does.
func (b *builder) assign(targets, exprs []ast.Expr) {
	var parts []ast.Expr // the object and the key of each target that has them
	for _, target := range targets {
		if field, ok := target.(*ast.AttrGetExpr); ok {
			parts = append(parts, field.Object, field.Key)
		}
	}
	places := b.values(parts)
	values := b.list(exprs)
	b.checkUnchanged(parts, places)
	for i, target := range slices.Backward(targets) {
		if name, ok := target.(*ast.IdentExpr); ok {
			b.assignName(name, nth(values, i))
			continue
		}
		last := len(places) - 2
		b.assignField(places[last], places[last+1], nth(values, i))
		places = places[:last]
	}
}

func (b *builder) assignName(name *ast.IdentExpr, v value) {
	local := b.frame.local(name)
	if local == nil {
		b.assignOuter(b.loop.variable(b.frame.function, name), v)
		return
	}
	if !b.implies(local.rows, b.active) {
		v = b.bounded(b.choose(b.active, v, local.value))
	}
	b.set(local, variable{v, local.rows})
}

func (b *builder) assignField(objects, keys, v value) {
	b.spend(interpretedField)
	b.each(objects, func(object variant) value {
		return b.each(keys, func(key variant) value {
			if object.kind == kindObject {
				b.assignInTable(object, key, v)
			} else {
				b.store(object, key, v)
			}
			return nil
		})
	})
}
