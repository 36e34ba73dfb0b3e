package columns

import (
	"math"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/columns/lanes"
	"github.com/umg/umg/lua/internal/vm"
)

const (
	// maxRounds is how far an inner loop is unrolled.
	maxRounds = 64
	// firstRounds is how far to start with, if that differs from row to row.
	firstRounds = 4
)

// A roundTest sets the variables of an inner loop for a round, from 0, and returns the rows that run it.
type roundTest func(round int) ref

func (b *builder) innerLoop(stmt ast.Stmt) {
	switch s := stmt.(type) {
	case *ast.NumberForStmt:
		b.unroll(s, s.Stmts, b.numericFor(s))
	case *ast.GenericForStmt:
		b.unroll(s, s.Stmts, b.genericFor(s))
	case *ast.WhileStmt:
		b.unroll(s, s.Stmts, func(int) ref { return b.truthy(b.value(s.Condition)) })
	case *ast.RepeatStmt:
		b.unroll(s, s.Stmts, func(round int) ref {
			if round == 0 {
				return all
			}
			return b.not(b.truthy(b.value(s.Condition)))
		})
	}
}

// unroll evaluates the rounds of an inner loop one after another. Once rows have begun to
// leave it, it does as many more as the loop has been seen to need, and traps the rest.
func (b *builder) unroll(loop ast.Stmt, body []ast.Stmt, test roundTest) {
	f, start := b.frame, b.region()
	outerEnd := f.loopEnd
	end := &label{}
	f.loopEnd = end
	_, counted := loop.(*ast.NumberForStmt)
	_, listed := loop.(*ast.GenericForStmt)
	doubtful := 0
	for round := 0; b.alive(); round++ {
		b.line = loop.Line()
		running := test(round)
		if running != all || !counted && !listed {
			doubtful++
		}
		b.leaveUnless(running, end)
		switch {
		case !b.alive():
		case round == maxRounds:
			b.exit("has an inner loop of more than %d rounds", maxRounds)
		case doubtful > b.loop.roundsOf(loop):
			b.exit("has an inner loop that runs for long")
			l := b.loop
			b.rebuildAt(all, func() bool { return l.unrollFurther(loop) })
		default:
			b.spend(interpretedOperator)
			b.bindRound(loop)
			b.block(body)
		}
	}
	f.loopEnd = outerEnd
	b.land(end, start)
}

// leaveUnless sends the active rows that are not in a mask to a label.
func (b *builder) leaveUnless(mask ref, end *label) {
	staying := b.and(b.active, mask)
	if staying != b.active {
		b.active = b.andNot(b.active, mask)
		b.jump(end)
		b.active = staying
	}
}

// bindRound declares a for loop's variables, with the values that its test has left.
func (b *builder) bindRound(loop ast.Stmt) {
	b.declare(b.frame.proto.Names.Declared[loop], b.frame.round)
}

func (l *loop) roundsOf(inner ast.Stmt) int { return max(l.rounds[inner], firstRounds) }

// unrollFurther notes that an inner loop needed more rounds, and says whether it can have them.
func (l *loop) unrollFurther(inner ast.Stmt) bool {
	before := l.roundsOf(inner)
	l.rounds[inner] = min(2*before, maxRounds)
	return before < maxRounds
}

func never(int) ref { return none }

func (b *builder) numericFor(s *ast.NumberForStmt) roundTest {
	counter := b.number(b.value(s.Init))
	limit := b.number(b.value(s.Limit))
	step := b.constant(1)
	if s.Step != nil {
		step = b.number(b.value(s.Step))
	}
	by := b.inputOf(step)
	if by == nil || by.number == 0 || !(math.Abs(by.number) <= math.MaxFloat64) {
		b.exit("has an inner loop whose step is 0, or differs from entity to entity")
		return never
	}
	stride := by.number
	b.assumeOnce(by, "step", func() bool { return by.number == stride })
	rounds, steady := b.countRounds(b.inputOf(counter), b.inputOf(limit), stride)
	return func(round int) ref {
		if round > 0 {
			counter = b.apply(lanes.Add, counter, step)
		}
		b.frame.round = []value{numberValue(counter)}
		switch {
		case steady:
			return maskIf(round < rounds)
		case stride > 0:
			return b.compare(lanes.LessOrEqual, counter, limit)
		}
		return b.compare(lanes.LessOrEqual, limit, counter)
	}
}

// countRounds makes the program depend on how often a numeric loop runs, if its bounds are inputs.
func (b *builder) countRounds(first, limit *input, step float64) (rounds int, steady bool) {
	if first == nil || limit == nil {
		return 0, false
	}
	count := func() (rounds int) {
		for x := first.number; rounds <= maxRounds && (step > 0 && x <= limit.number || step < 0 && x >= limit.number); x += step {
			rounds++
		}
		return rounds
	}
	rounds = count()
	b.assume(func() bool { return count() == rounds })
	if rounds > maxRounds {
		b.exit("has an inner loop of more than %d rounds", maxRounds)
	}
	return rounds, true
}

// genericFor takes ipairs of anything, pairs of a small table, and any walk of a group.
func (b *builder) genericFor(s *ast.GenericForStmt) roundTest {
	state := b.list(s.Exprs)
	iterators, subject := nth(state, 0), nth(state, 1)
	if len(iterators) == 1 && len(state) == 1 && b.groupOf(iterators[0]) != nil {
		return b.items(iterators, 1)
	}
	m := b.loop.compiler.vm
	switch start := nth(state, 2); {
	case len(start) != 1:
	case b.isFunction(iterators, m.IPairsIterator) && start[0].kind == kindNumber && b.isConstant(start[0].number, 0):
		return b.items(subject, 0)
	case !b.isFunction(iterators, m.PairsIterator) || start[0].kind != kindNil || len(subject) != 1:
	case b.groupOf(subject[0]) != nil:
		return b.items(subject, 0)
	default:
		if keys, few := b.keysOf(subject[0]); few {
			return b.fields(subject[0], keys)
		}
	}
	b.exit("has an inner loop over an iterator, or over the pairs of a big or varying table")
	return never
}

// isFunction says whether v is one function for every row, and makes the program depend on that.
func (b *builder) isFunction(v value, fn vm.Value) bool {
	if len(v) != 1 || v[0].input == nil || !v[0].input.value.Equals(fn) {
		return false
	}
	in := v[0].input
	b.assumeOnce(in, "iterator", func() bool { return in.value.Equals(fn) })
	return true
}

// items steps as ipairs does. The loop's variables start at the index, or at 1 for the item.
func (b *builder) items(list value, firstVariable int) roundTest {
	if len(list) == 1 && list[0].input != nil {
		b.refuseLong(list[0].input)
	}
	return func(round int) ref {
		index := b.literal(vm.Int(round + 1))
		item := b.each(list, func(table variant) value {
			if table.kind != kindObject {
				return b.exit("has an inner loop over what is neither a table nor a group")
			}
			return b.indexTable(table, index[0], fromRawIndex)
		})
		present := filter(item, isNot(kindNil))
		b.frame.round = []value{index, present}[firstVariable:]
		if len(present) == len(item) {
			return all
		}
		return b.rows(item, isNot(kindNil))
	}
}

// refuseLong spares the guards on all the items of a list that cannot be unrolled anyway.
func (b *builder) refuseLong(list *input) {
	isLong := func() bool {
		length, _ := b.loop.compiler.lengthOf(list.value)
		return length > maxRounds
	}
	if isLong() {
		b.assume(isLong)
		b.exit("has an inner loop of more than %d rounds", maxRounds)
	}
}

// fields steps as pairs does, through a table that has these keys.
func (b *builder) fields(table variant, keys []vm.Value) roundTest {
	return func(round int) ref {
		if round == len(keys) {
			return none
		}
		key := b.literal(keys[round])
		b.frame.round = []value{key, b.indexTable(table, key[0], fromRawIndex)}
		return all
	}
}
