package vm

import (
	"math"
	"unsafe"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/vm/resolve"
)

// Before each iteration of a loop over a [Walker], the machine can offer the loop to Go
// code, which may run any number of iterations and move the loop's own control value past
// them. So such a loop has no code or state of its own, and loops over tables pay nothing.

// A Loop is a for statement that may come to be offered.
type Loop struct {
	Syntax ast.Stmt
	// Registers has those of the function's local variables.
	Registers map[*resolve.Variable]int
	// Step is the index of a numeric loop's OpForUp.
	Step int
	// Indexed is what a numeric loop's variable was found to be a position in.
	Indexed ast.Expr

	// Skip is how many steps to take before the next offer. It never affects a result.
	Skip int
	// Data belongs to whoever takes the offers.
	Data any
}

// Operand returns the K of a loop's OpIterate, or of its OpForUp if the step is 1.
func (l *Loop) Operand() Value { return Value{bits: math.Float64bits(1), ref: unsafe.Pointer(l)} }

func (i *Instruction) loop() *Loop { return (*Loop)(i.K.ref) }

// A Subscript is an expression Object[i], where i is the variable of a numeric Loop.
type Subscript struct {
	Loop   *Loop
	Object ast.Expr
}

// Operand returns the K of the instruction that reads the subscript.
func (s *Subscript) Operand() Value { return Value{bits: tagNil, ref: unsafe.Pointer(s)} }

// An Offer is a running Loop, between two iterations. It is good until Lua next runs.
type Offer struct {
	*Loop
	Fn *Function
	// Subject is what a generic for walks.
	Subject Value
	// Control is the last position that was visited, or in "for v in x" the last value.
	// Before the first it is 0 or nil.
	Control *Value
	// ByValue says that the loop is a "for v in x".
	ByValue bool
	// Limit is the last position that it may visit.
	Limit float64

	frame []Value
}

// Local returns where a local variable of the running function keeps its value.
func (o *Offer) Local(register int) *Value {
	v := &o.frame[register]
	if v.bits == tagCell {
		return &(*Cell)(v.ref).Value
	}
	return v
}

// OfferLoops has loops offered to take, which must run no Lua.
func (m *Machine) OfferLoops(take func(Offer)) { m.takeOffer = take }

// offerWalk offers a generic for, whose state starts at a slot.
func (m *Machine) offerWalk(th *Thread, loop *Loop, slot int) {
	if loop.Skip > 0 {
		loop.Skip--
	} else {
		m.makeOffer(th, loop, slot)
	}
}

func (m *Machine) makeOffer(th *Thread, loop *Loop, slot int) {
	offer := th.offer(loop, slot+forControl)
	offer.Subject, offer.Limit = th.stack[slot+forState], math.Inf(1)
	if iterator := th.stack[slot+forIterator]; iterator.bits != tagNextItem && iterator.bits != tagNext {
		offer.Subject, offer.ByValue = iterator, true
	}
	m.takeOffer(offer)
}

// offerCount offers a numeric for, whose state starts at a slot.
func (m *Machine) offerCount(th *Thread, loop *Loop, slot int) {
	if loop.Skip == 0 {
		offer := th.offer(loop, slot)
		offer.Limit = th.stack[slot+1].Float()
		m.takeOffer(offer)
	}
	loop.Skip++ // for this step, which is run again
}

func (th *Thread) offer(loop *Loop, control int) Offer {
	f := th.frame()
	return Offer{Loop: loop, Fn: th.function(f), Control: &th.stack[control], frame: th.stack[f.base:]}
}

// noteSubscript has a numeric loop offered from now on, if its variable indexes a Walker.
func (m *Machine) noteSubscript(i *Instruction, r registers, object *Value) {
	if i.K.ref == nil {
		return
	}
	if _, ok := object.Data().(Walker); !ok {
		return
	}
	subscript := (*Subscript)(i.K.ref)
	i.K = Nil
	if loop := subscript.Loop; m.takeOffer != nil && loop.Indexed == nil {
		loop.Indexed = subscript.Object
		r.function().Proto.Code[loop.Step].Op = OpForOffered
	}
}
