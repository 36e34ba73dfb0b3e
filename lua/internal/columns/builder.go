package columns

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/engine/ecs"
)

// These bound the work of building one program.
const (
	maxNodes       = 6000
	maxEffort      = 40_000 // in expressions and statements
	trapsPerEffort = 32     // searched
	maxVariants    = 40
	maxPasses      = 4
)

// builder evaluates a body for one archetype, with nodes in place of numbers. Both arms of
// a branch are evaluated, each under the mask of the rows that take it.
//
// A trapped row stays active, and what is worked out for it from then on is never used.
type builder struct {
	graph
	*program
	loop  *loop
	world ecs.Store

	frame  *frame
	line   int
	effort int

	guarded map[*input]bool
	assumed map[assumption]bool

	// These are the state of a row, which an arm that turns out to be trapped must not change.
	cells            []*cell
	outer            []*variable // by index in program.carried
	draws            *variable   // see [builder.random]
	deleted, changes variable
	undo             []assignment

	// found are the outer variables that this pass has seen assigned, and does not carry.
	found    []*input
	lastPass bool
}

// variable is anything that the body can assign to.
type variable struct {
	value value
	rows  ref // that declared a local, or have written to anything else
}

// assignment is what a variable was before it was set.
type assignment struct {
	variable *variable
	before   variable
}

// build compiles the loop for a table, and for the inputs as they are now.
func (l *loop) build(table *ecs.Table) *program {
	if len(l.inputs) > maxNodes { // programs hold on to those that they need
		clear(l.inputs)
	}
	// A variable must be known to be carried before it is first read, which takes another pass.
	var carried []*input
	for pass, size := 1, 0; ; pass++ {
		b := &builder{
			graph: newGraph(), program: &program{table: table, carried: carried},
			loop: l, world: l.compiler.world, line: l.Syntax.Line(), lastPass: pass == maxPasses,
			guarded: map[*input]bool{}, assumed: map[assumption]bool{},
		}
		b.body()
		size += len(b.nodes) + b.effort/4
		if len(b.found) == 0 {
			b.size = size
			return b.finish()
		}
		carried = append(carried, b.found...)
	}
}

// body evaluates one iteration.
func (b *builder) body() {
	b.frame = newFrame(b.loop.input(source{origin: fromRunning}), nil)
	b.spend(interpretedStep)
	b.startCarried()
	given := []value{numberValue(b.position()), b.selfValue()}
	var stmts []ast.Stmt
	switch s := b.loop.Syntax.(type) {
	case *ast.GenericForStmt:
		stmts = s.Stmts
	case *ast.NumberForStmt:
		stmts = s.Stmts
	}
	// One statement can walk either way, if what it walks is a variable.
	offer := &b.loop.compiler.entry.offer
	byValue := offer.ByValue
	b.assume(func() bool { return offer.ByValue == byValue })
	if byValue {
		given = given[1:]
	}
	b.declare(b.frame.proto.Names.Declared[b.loop.Syntax], given)
	b.block(stmts)
}

func (b *builder) position() ref { return b.add(node{op: opPosition}) }
func (b *builder) self() ref     { return b.add(node{op: opSelf}) }

func (b *builder) selfValue() value { return value{{kind: kindEntity, when: all, number: b.self()}} }

// set changes a variable in a way that can be undone.
func (b *builder) set(v *variable, to variable) {
	b.undo = append(b.undo, assignment{v, *v})
	*v = to
}

// mark adds the active rows to a variable that is only a set of rows.
func (b *builder) mark(v *variable) { b.set(v, variable{rows: b.or(v.rows, b.active)}) }

// checkpoint is a state of the builder to go back to.
type checkpoint struct{ undo, traps, found int }

func (b *builder) checkpoint() checkpoint { return checkpoint{len(b.undo), len(b.traps), len(b.found)} }

// rollBack forgets what was done since a checkpoint. The guards stay, so that the program
// is built again if the reason goes away.
func (b *builder) rollBack(to checkpoint) {
	for _, a := range slices.Backward(b.undo[to.undo:]) {
		*a.variable = a.before
	}
	b.undo = b.undo[:to.undo]
	b.traps = b.traps[:to.traps]
	b.found = b.found[:to.found]
}

// trap leaves the active rows that are in a mask to the interpreter. It is for what seldom happens.
func (b *builder) trap(mask ref, format string, args ...any) {
	b.addTrap(mask, false, format, args...)
}

// fail traps every active row, for what is probably an error. It has no value to give.
func (b *builder) fail(format string, args ...any) value {
	b.addTrap(all, false, format, args...)
	return nil
}

// exit traps every active row, for something that only the interpreter can do.
func (b *builder) exit(format string, args ...any) value {
	b.addTrap(all, true, format, args...)
	return nil
}

func (b *builder) addTrap(mask ref, likely bool, format string, args ...any) {
	rows := b.and(b.active, mask)
	if rows != none && b.trapOver(rows) == nil && b.trapOver(mask) == nil {
		why := explain(b.frame.proto.File, b.line, format, args...)
		b.traps = append(b.traps, trap{rows: rows, likely: likely, obstacle: why})
	}
}

// rebuildAt has the trap that was just set for a mask teach the compiler something when it
// is sprung. If learn says that it has, the program is built again.
func (b *builder) rebuildAt(mask ref, learn func() bool) {
	if last := len(b.traps) - 1; last >= 0 && b.traps[last].rows == b.and(b.active, mask) {
		b.traps[last].learn = learn
	}
}

// trapOver returns a trap that plainly takes all of some rows, or nil.
func (b *builder) trapOver(rows ref) *trap {
	b.effort += len(b.traps) / trapsPerEffort
	for i := range b.traps {
		if b.implies(rows, b.traps[i].rows) {
			return &b.traps[i]
		}
	}
	return nil
}

// alive says whether any row that matters is active.
func (b *builder) alive() bool { return b.active != none && b.trapOver(b.active) == nil }

// withinBounds counts a step of the work, and traps the active rows if there has been too much.
func (b *builder) withinBounds() bool {
	b.effort++
	if b.effort > maxEffort || len(b.nodes) > maxNodes {
		b.exit("is very long, with all that it calls; split it into several loops")
		return false
	}
	return true
}

// under evaluates something for just those active rows that are in a mask.
func (b *builder) under(mask ref, evaluate func() value) (v value) {
	outer := b.active
	b.active = b.and(outer, mask)
	if b.alive() {
		v = evaluate()
	}
	b.active = outer
	return v
}

// each evaluates something for each variant of v, and puts the results together.
func (b *builder) each(v value, evaluate func(variant) value) value {
	results := b.eachList(v, func(one variant) []value { return []value{evaluate(one)} })
	if len(results) == 0 {
		return nil
	}
	return results[0]
}

// eachList is each for something that gives several values.
func (b *builder) eachList(v value, evaluate func(variant) []value) []value {
	var outcomes []results
	outer := b.active
	for _, one := range v {
		when := one.when
		if len(v) == 1 {
			when = all
		}
		one.when = all
		b.active = b.and(outer, when)
		if !b.alive() || !b.withinBounds() {
			continue
		}
		values := evaluate(one)
		if b.alive() {
			outcomes = append(outcomes, results{when, values})
		}
	}
	b.active = outer
	return b.merge(outcomes)
}

// results are the values that some rows have come to.
type results struct {
	rows   ref
	values []value
}

// merge puts together results that cover all the rows that matter. Short lists gain nils.
func (b *builder) merge(outcomes []results) []value {
	count := 0
	for _, o := range outcomes {
		count = max(count, len(o.values))
	}
	merged := make([]value, count)
	for i := range merged {
		for k, o := range slices.Backward(outcomes) {
			if k == len(outcomes)-1 {
				merged[i] = nth(o.values, i)
			} else {
				merged[i] = b.bounded(b.choose(o.rows, nth(o.values, i), merged[i]))
			}
		}
	}
	return merged
}

// bounded keeps a value's variants few.
func (b *builder) bounded(v value) value {
	if len(v) > maxVariants {
		return b.collapse(v)
	}
	return v
}
