package machine

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/internal/basics/number"
	"github.com/umg/umg/lua/internal/tables"
)

type concatOp struct{ op }

// Type joins from the right, each run of strings and numbers in one go.
func (o *concatOp) Type() lua.LValueType {
	m, L := o.m, o.m.L
	var buf [8]lua.LValue
	parts := buf[:0]
	for i := range o.N {
		parts = append(parts, L.Get(o.B.Register+1+i))
	}
	for last := len(parts) - 1; last > 0; {
		first := last
		for first > 0 && lua.LVCanConvToString(parts[first]) && lua.LVCanConvToString(parts[first-1]) {
			first--
		}
		if first < last {
			parts[first] = m.join(parts[first : last+1])
		} else {
			first--
			parts[first] = m.concatObjects(first, parts[first], parts[last])
		}
		last = first
	}
	write(L, o.A, parts[0])
	return proceed
}

func (m *Machine) join(parts []lua.LValue) lua.LValue {
	var buf [8]string
	texts, size := buf[:0], 0
	for _, part := range parts {
		text, ok := part.(lua.LString)
		if !ok {
			text = lua.LString(number.Format(float64(part.(lua.LNumber))))
		}
		texts, size = append(texts, string(text)), size+len(text)
	}
	m.used += int64(6 * len(parts))
	m.Reserve(size)
	return lua.LString(strings.Join(texts, ""))
}

// concatObjects uses __concat. lhs is the op's operand number i.
func (m *Machine) concatObjects(i int, lhs, rhs lua.LValue) lua.LValue {
	method := m.eitherMetamethod(lhs, rhs, "__concat")
	if tables.IsNil(method) {
		if lua.LVCanConvToString(lhs) {
			i, lhs = i+1, rhs
		}
		m.badOperand("concatenate", i, lhs)
	}
	return m.Apply(method, lhs, rhs)
}
