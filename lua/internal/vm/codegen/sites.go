package codegen

import (
	"fmt"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/outline"
	"github.com/umg/umg/lua/internal/vm/resolve"
)

// A save names where a function is suspended, and each value that it still needs, by the
// nodes of its source. This file translates those names to instructions and registers.
//
// So the compiler is free to change, under one rule: a temporary that is still needed
// after an instruction which can call must be reported to holds. The saved coroutines
// among the test fixtures fail if it needs one that an earlier release did not.

// A Site is an instruction at which a frame can be suspended.
type Site struct {
	// Name is a verb and the number of a node, as in "call@12".
	Name  string
	PC    int
	Slots []Slot
}

// A Slot is a register that is still needed after a site.
type Slot struct {
	// Name is that of a variable or a role, and the number of a node, as in "phase@3".
	Name     string
	Register int
	Kind     SlotKind
	Constant vm.Value
}

// A SlotKind says what the code takes for granted about a register.
type SlotKind uint8

// The kinds.
const (
	AnySlot      SlotKind = iota
	CellSlot              // a local that closures share
	NumberSlot            // the state of a numeric for
	TableSlot             // a table that its constructor is filling
	ConstantSlot          // it holds Slot.Constant, so a save need not
)

// Sites returns those of a function. It compiles it again, so
// that ordinary compiling does not pay for them.
func Sites(m *vm.Machine, p *vm.Proto) []Site {
	c := newChunk(m, p.Mod, p.File, p.Names)
	c.tracked = p.Syntax
	c.compile(p.Syntax)
	return c.sites
}

// A tracker follows what one function's registers hold. It is nil unless sites are wanted.
type tracker struct {
	numbers map[outline.Node]int
	node    outline.Node // that the next instruction belongs to
	held    map[int]held
	// locals name the variables by the statements that declare them.
	locals map[*resolve.Variable]Slot
}

type held struct {
	Slot
	node int
}

func (f *function) startTracking() {
	if f.tracked != f.proto.Syntax {
		return
	}
	t := &tracker{numbers: outline.Number(f.proto.Syntax), held: map[int]held{}, locals: map[*resolve.Variable]Slot{}}
	for i, v := range f.variables.Params {
		t.locals[v] = localSlot(v, 0, i)
	}
	for node, number := range t.numbers {
		if stmt, ok := node.(ast.Stmt); ok {
			for i, v := range f.names.Declared[stmt] {
				t.locals[v] = localSlot(v, number, i)
			}
		}
	}
	f.tracker = t
}

// localSlot has the variable's place in its list, which may hold one name twice.
func localSlot(v *resolve.Variable, node, place int) Slot {
	slot := Slot{Name: fmt.Sprintf("%s@%d.%d", v.Name, node, place+1)}
	if v.Captured {
		slot.Kind = CellSlot
	}
	return slot
}

func (t *tracker) reach(node outline.Node) {
	if t != nil && t.numbers[node] > 0 {
		t.node = node
	}
}

// release forgets what registers held before they were reserved again.
func (t *tracker) release(first, end int) {
	for r := first; t != nil && r < end; r++ {
		delete(t.held, r)
	}
}

// holds notes that register r has e's value.
func (f *function) holds(r int, e ast.Expr) {
	if f.tracker == nil {
		return
	}
	slot := Slot{}
	if v, ok := f.literal(e); ok {
		slot = Slot{Kind: ConstantSlot, Constant: v}
	}
	f.tracker.hold(r, e, "", slot)
}

// hold notes that register r plays a role in a node.
func (t *tracker) hold(r int, node outline.Node, role string, slot Slot) {
	if t != nil {
		slot.Name = fmt.Sprintf("(%s)@%d", role, t.numbers[node])
		t.held[r] = held{slot, t.numbers[node]}
	}
}

// holdValues notes the values that an assignment is about to store.
func (t *tracker) holdValues(first int, s *ast.AssignStmt) {
	for i := 0; t != nil && i < len(s.Lhs); i++ {
		t.hold(first+i, s, fmt.Sprint("value ", i+1), Slot{})
	}
}

// holdLoopState notes the hidden locals of a for loop, from register first on.
func (t *tracker) holdLoopState(first int, loop ast.Stmt) {
	if _, numeric := loop.(*ast.NumberForStmt); numeric {
		for i, role := range [...]string{"index", "limit", "step"} {
			t.hold(first+i, loop, role, Slot{Kind: NumberSlot})
		}
		return
	}
	for i, role := range [...]string{"iterator", "state", "control"} {
		t.hold(first+i, loop, role, Slot{})
	}
	t.hold(first+vm.ForVariables-1, loop, "hint", Slot{Kind: ConstantSlot, Constant: vm.Int(0)})
}

// track notes an instruction that is about to be emitted, if it can call.
func (f *function) track(i vm.Instruction) {
	t := f.tracker
	if t == nil || i.Op.Calls() == vm.CallsNothing {
		return
	}
	node := t.numbers[t.node]
	verb := t.verb(i.Op)
	site := Site{Name: fmt.Sprintf("%s@%d", verb, node), PC: f.pc()}
	// What comes from this node or a later one is used up by now, but these two go on with theirs.
	keepsOperands := verb == "join" || verb == "method"
	for r := range f.free {
		slot, named := Slot{}, false
		if r < len(f.locals) {
			slot, named = t.locals[f.locals[r]]
		}
		if h, ok := t.held[r]; ok && !named {
			slot = h.Slot
			named = r < len(f.locals) || h.Kind == TableSlot || keepsOperands || h.node < node
		}
		if named {
			slot.Register = r
			site.Slots = append(site.Slots, slot)
		}
	}
	f.sites = append(f.sites, site)
}

// verb tells apart the sites of one node.
func (t *tracker) verb(op vm.Op) string {
	switch _, inCall := t.node.(*ast.FuncCallExpr); op.Calls() {
	case vm.CallsFunction:
		return "call"
	case vm.CallsIterator:
		return "iterate"
	case vm.CallsSetter:
		return "set"
	case vm.CallsConcat:
		return "join"
	case vm.CallsComparison:
		return "compare"
	default:
		if inCall {
			return "method"
		}
		return "get"
	}
}
