package vm

import "github.com/umg/umg/internal/basics/number"

// ToNumber converts a number or a numeric string.
func (m *Machine) ToNumber(v Value) (float64, bool) {
	if v.IsString() {
		m.Charge(10 + v.textLength()/4)
		return number.Parse(v.text())
	}
	return v.AsNumber()
}

const operators = OpPow - OpAdd + 1

func compute(op Op, a, b float64) float64 {
	switch op {
	case OpAdd:
		return a + b
	case OpSub:
		return a - b
	case OpMul:
		return a * b
	case OpDiv:
		return a / b
	case OpMod:
		return number.Mod(a, b)
	case OpPow:
		return number.Pow(a, b)
	}
	return -a
}

// Arithmetic works out an op from OpAdd to OpPow, or OpNegate with its operand twice.
func (m *Machine) Arithmetic(op Op, lhs, rhs Value) Value {
	result, handler := m.arithmetic(op, lhs, rhs)
	if handler.IsNil() {
		return result
	}
	return m.Apply(handler, lhs, rhs)
}

// arithmetic returns the result, or else the handler to call.
func (m *Machine) arithmetic(op Op, lhs, rhs Value) (result, handler Value) {
	if lhs.IsText() && rhs.IsText() {
		a, aIsNumber := m.ToNumber(lhs)
		b, bIsNumber := m.ToNumber(rhs)
		if aIsNumber && bIsNumber {
			return Number(compute(op, a, b)), Nil
		}
	}
	event := eventNegate
	if op != OpNegate {
		event = arithmeticEvents[op-OpAdd]
	}
	handler = m.eitherMetamethod(lhs, rhs, event)
	if handler.IsNil() {
		if _, ok := m.ToNumber(lhs); ok {
			m.badOperand("perform arithmetic on", 1, rhs)
		}
		m.badOperand("perform arithmetic on", 0, lhs)
	}
	return Nil, handler
}

// Length is #v.
func (m *Machine) Length(v Value) Value {
	result, handler := m.length(v)
	if handler.IsNil() {
		return result
	}
	return m.Apply(handler, v, Nil)
}

func (m *Machine) length(v Value) (result, handler Value) {
	if v.IsString() {
		return Int(v.textLength()), Nil
	}
	if t := v.Table(); t != nil {
		return Int(t.Len()), Nil
	}
	if proxy := v.Proxy(); proxy != nil {
		return Int(proxy.Len()), Nil
	}
	handler = m.metamethod(v, eventLength)
	if handler.IsNil() {
		m.badOperand("get length of", 0, v)
	}
	return Nil, handler
}

// A verdict is the outcome of a comparison, or the handler that decides it.
type verdict struct {
	holds   bool
	handler Value
	// swapped says that it is "not handler(rhs, lhs)", as for <= with only __lt.
	swapped bool
}

// Compare works out OpEqual, OpLess or OpLessEqual.
func (m *Machine) Compare(op Op, lhs, rhs Value) bool {
	v := m.compare(op, lhs, rhs)
	switch {
	case v.handler.IsNil():
		return v.holds
	case v.swapped:
		return !m.Apply(v.handler, rhs, lhs).Truthy()
	}
	return m.Apply(v.handler, lhs, rhs).Truthy()
}

func (m *Machine) compare(op Op, lhs, rhs Value) verdict {
	v := verdict{handler: Nil}
	strings := lhs.IsString() && rhs.IsString()
	if strings && lhs.textLength() > shortString && (op != OpEqual || lhs.bits == rhs.bits) {
		m.ChargeBytes(min(lhs.textLength(), rhs.textLength()))
	}
	switch {
	case op == OpEqual:
		v.holds = lhs.Equals(rhs)
		if !v.holds && lhs.bits == rhs.bits && !strings {
			v.handler = m.commonMetamethod(lhs, rhs, eventEqual)
		}
	case lhs.IsNumber() && rhs.IsNumber():
		v.holds = lhs.Float() < rhs.Float() || op == OpLessEqual && lhs.Float() == rhs.Float()
	case strings && op == OpLess:
		v.holds = lhs.text() < rhs.text()
	case strings:
		v.holds = lhs.text() <= rhs.text()
	default:
		return m.order(op, lhs, rhs)
	}
	return v
}

// order finds the handler of < or <= for two objects.
func (m *Machine) order(op Op, lhs, rhs Value) verdict {
	v := verdict{handler: Nil}
	if op == OpLessEqual {
		v.handler = m.commonMetamethod(lhs, rhs, eventLessEqual)
	}
	if v.handler.IsNil() {
		v.handler = m.commonMetamethod(lhs, rhs, eventLess)
		v.swapped = op == OpLessEqual
	}
	if v.handler.IsNil() || lhs.Kind() != rhs.Kind() {
		m.badComparison(lhs, rhs)
	}
	return v
}

// commonMetamethod returns a handler if both values have the same.
func (m *Machine) commonMetamethod(lhs, rhs, event Value) Value {
	if handler := m.metamethod(lhs, event); !handler.IsNil() && handler.Equals(m.metamethod(rhs, event)) {
		return handler
	}
	return Nil
}

// Concat is the parts joined by "..". It overwrites them.
func (m *Machine) Concat(parts []Value) Value {
	for {
		left, handler := m.concat(parts)
		if handler.IsNil() {
			return parts[0]
		}
		parts[left-2] = m.Apply(handler, parts[left-2], parts[left-1])
		parts = parts[:left-1]
	}
}

// concat joins from the right, in place, each run of strings and numbers in one go. It
// stops with one part left, or with the handler for the last two of those that are left.
func (m *Machine) concat(parts []Value) (left int, handler Value) {
	last := len(parts) - 1
	first := last
	for first > 0 && parts[first].IsText() && parts[first-1].IsText() {
		first--
	}
	if first < last {
		parts[first] = m.join(parts[first:])
	}
	if first == 0 {
		return 1, Nil
	}
	lhs, rhs := parts[first-1], parts[first]
	handler = m.eitherMetamethod(lhs, rhs, eventConcat)
	if handler.IsNil() && lhs.IsText() {
		m.badOperand("concatenate", first, rhs)
	} else if handler.IsNil() {
		m.badOperand("concatenate", first-1, lhs)
	}
	return first + 1, handler
}

func (m *Machine) join(parts []Value) Value {
	const numberBytes = 24 // at most
	size := 0
	for k := range parts {
		if parts[k].IsString() {
			size += parts[k].textLength()
		} else {
			size += numberBytes
		}
	}
	m.fuel -= int64(6 * len(parts))
	b := m.NewBuilder()
	b.Grow(size)
	for k := range parts {
		b.AddText(parts[k])
	}
	return b.Value()
}
