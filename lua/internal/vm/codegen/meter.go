package codegen

import (
	"math"

	"github.com/umg/umg/lua/internal/vm"
)

// A meter bills a stretch of code as a whole, branches included: a function's on entry,
// and a loop's at each jump back. Once one has meterSpan on its bill, the next statement
// gets an OpMeter, so that little is paid for that does not run.
type meter struct {
	cost int
	pc   int // of the instruction that carries it, or 0 for the function's own
}

const meterSpan = 48

// cost is what an instruction is billed, roughly in proportion to its time.
func cost(i vm.Instruction) int {
	switch i.Op {
	case vm.OpNewTable, vm.OpNewList, vm.OpNewRecord:
		return 16
	case vm.OpClosure, vm.OpNewCell:
		return 8
	case vm.OpCall, vm.OpTailCall:
		return 4
	case vm.OpSetIndex, vm.OpSetField, vm.OpPow, vm.OpPowK, vm.OpKPow:
		return 2
	case vm.OpNils:
		return 1 + int(i.D)/4
	}
	return 1
}

func (f *function) bill(cost int) {
	f.meter.cost += cost
	f.billed += cost
}

// startMeter has a new meter pay for the code that follows.
func (f *function) startMeter() *meter {
	f.meter = &meter{}
	f.meters = append(f.meters, f.meter)
	return f.meter
}

// renewMeter goes before a statement.
func (f *function) renewMeter() {
	if f.meter.cost >= meterSpan || f.machine.Sampling() {
		m := f.startMeter()
		m.pc = f.emit(vm.Instruction{Op: vm.OpMeter})
	}
}

func (f *function) finishMeters() {
	for _, m := range f.meters {
		if m.pc > 0 {
			f.proto.Code[m.pc].C = billOperand(m.cost)
		}
	}
}

func billOperand(cost int) uint16 { return uint16(min(cost, math.MaxUint16)) }
