package codegen

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/tables"
)

// emptyRoom is the list room of {}, which would otherwise grow straight to 32.
const emptyRoom = 2

// table builds a table in the first free register.
func (f *function) table(e *ast.TableExpr) {
	r := f.reserve(1)
	f.at(e)
	if list := literalList(e); list != nil {
		f.op(Op{Code: List, A: r, B: Operand{Constant: list}})
		return
	}
	items, named := 0, 0
	for _, field := range e.Fields {
		if field.Key == nil {
			items++
		} else if _, ok := field.Key.(*ast.StringExpr); ok {
			named++
		}
	}
	room := items
	if items == 0 && named == 0 {
		room = emptyRoom
	}
	f.emit(lua.OP_NEWTABLE, r, min(room, maxBC), min(max(named, 1), maxBC))
	f.fields(e.Fields, r)
	if items > 0 && items+named < len(e.Fields) {
		f.op(Op{Code: Settle, A: r})
	}
}

// literalList returns the table of a long constructor that holds only literal
// items, such as a tile map, or else nil.
func literalList(e *ast.TableExpr) *lua.LTable {
	if len(e.Fields) < lua.FieldsPerFlush {
		return nil
	}
	values := make([]lua.LValue, len(e.Fields))
	for i, field := range e.Fields {
		if values[i] = literal(field.Value); values[i] == nil || field.Key != nil {
			return nil
		}
	}
	return tables.List(values)
}

// fields fills the table in register r. Items wait in the registers above it,
// and are stored in batches.
func (f *function) fields(fields []*ast.Field, r int) {
	batch := 1
	for i, field := range fields {
		switch {
		case field.Key != nil:
			f.keyed(field, r)
		case i == len(fields)-1 && isOpen(field.Value):
			f.several(field.Value, lua.MultRet)
			f.storeBatch(r, 0, batch)
		case f.push(field.Value) == r+lua.FieldsPerFlush:
			f.storeBatch(r, lua.FieldsPerFlush, batch)
			batch++
		}
	}
	if waiting := f.free - r - 1; waiting > 0 {
		f.storeBatch(r, waiting, batch)
	}
}

func (f *function) storeBatch(r, count, batch int) {
	if batch <= maxBC {
		f.emit(lua.OP_SETLIST, r, count, batch)
	} else {
		f.emit(lua.OP_SETLIST, r, count, 0)
		f.word(uint32(batch))
	}
	f.free = r + 1
}

func (f *function) keyed(field *ast.Field, r int) {
	free := f.free
	key, value := f.operand(field.Key), f.operand(field.Value)
	if isString(key) {
		f.emit(lua.OP_SETTABLE, r, f.encode(key), f.encode(value))
	} else {
		f.at(field.Key)
		f.op(Op{Code: SetIndex, B: Operand{Register: r}, C: key, D: value})
	}
	f.free = free
}
