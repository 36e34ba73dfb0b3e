package codegen

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/vm"
)

const (
	// Batch is how many values of a constructor may wait in registers.
	Batch = 48
	// crowded is how many registers may be in use for a record's values to wait there too.
	crowded = vm.MaxRegisters / 4
)

// table builds a table in r, which is the first free register.
func (f *function) table(e *ast.TableExpr, r int) {
	items, names := 0, []string(nil)
	for _, field := range e.Fields {
		if field.Key == nil {
			items++
		} else if key, _ := f.literal(field.Key); key.CanBeName() {
			names = append(names, key.Text())
		}
	}
	f.at(e)
	switch count := len(e.Fields); {
	case count == 0:
	case count == len(names) && count <= Batch && f.free < crowded:
		f.gather(e, vm.Instruction{Op: vm.OpNewRecord, K: f.machine.NewTemplate(names...).Operand()}, r)
		return
	case count == items && count <= Batch && !IsOpen(e.Fields[count-1].Value):
		f.gather(e, vm.Instruction{Op: vm.OpNewList, D: int32(count)}, r)
		return
	case count == items && f.literalList(e, r):
		return
	}
	f.reserve(1)
	f.tracker.hold(r, e, "table", Slot{Kind: TableSlot})
	f.emit(vm.Instruction{Op: vm.OpNewTable, A: vm.Register(r), B: uint16(min(items, Batch)), C: uint16(min(len(names), Batch))})
	f.fields(e.Fields, r)
}

// gather evaluates a constructor's values, and makes the table of them in one instruction.
func (f *function) gather(e *ast.TableExpr, i vm.Instruction, r int) {
	values := make([]ast.Expr, len(e.Fields))
	for k, field := range e.Fields {
		values[k] = field.Value
	}
	f.pushAll(values)
	i.A, i.B = vm.Register(r), vm.Register(r)
	f.bill(len(e.Fields))
	f.emit(i)
}

// literalList compiles a constructor that holds only literal items, such as a tile map.
func (f *function) literalList(e *ast.TableExpr, r int) (ok bool) {
	values := make([]vm.Value, len(e.Fields))
	for i, field := range e.Fields {
		if values[i], ok = f.literal(field.Value); !ok {
			return false
		}
	}
	f.emit(vm.Instruction{Op: vm.OpCopyList, A: vm.Register(r), K: f.machine.NewList(values...).Value()})
	return true
}

// fields fills the table in register r. Items wait in the registers above it.
func (f *function) fields(fields []*ast.Field, r int) {
	stored := 0
	store := func(count int) {
		f.emit(vm.Instruction{Op: vm.OpSetList, A: vm.Register(r), B: uint16(count), D: int32(stored)})
		stored += count
		f.free = r + 1
	}
	for i, field := range fields {
		switch {
		case field.Key != nil:
			f.keyed(field, r)
		case i == len(fields)-1 && IsOpen(field.Value):
			f.several(field.Value, vm.All)
			store(vm.Open)
		default:
			if f.push(field.Value) == r+Batch {
				store(Batch)
			}
		}
	}
	if waiting := f.free - r - 1; waiting > 0 {
		store(waiting)
	}
}

func (f *function) keyed(field *ast.Field, r int) {
	free := f.free
	key := f.operand(field.Key)
	value := f.inRegister(field.Value)
	f.at(field.Key)
	f.setIndex(operand{register: r}, key, value, vm.Name{})
	f.free = free
}
