package vm

import (
	"fmt"

	"github.com/umg/umg/internal/basics/hint"
)

// maxCandidates bounds the keys of one table that a spelling hint considers.
const maxCandidates, candidateCost = 500, 50

// culprit names an operand of the running instruction.
func (m *Machine) culprit(operand int) Name { return m.thread.operand(m.thread.depth, operand) }

// badOperand raises the error for an operand of the running instruction.
func (m *Machine) badOperand(action string, operand int, v Value) {
	name := m.culprit(operand)
	if name.Kind == "" {
		m.Raise("attempt to %s a %s value", action, v.Type())
	}
	m.Raise("attempt to %s %s '%s' (a %s value)%s", action, name.Kind, name.Name, v.Type(), m.spelling(name, v))
}

func (m *Machine) badCall(callee Value) {
	f := m.thread.frame()
	switch {
	case f.pc == &protectedStub[0]: // as in pcall(nil), which has no place
		Throw(String(fmt.Sprintf("attempt to call a %s value", callee.Type())))
	case f.pc == nil:
	case f.pc.Op == OpCall || f.pc.Op == OpTailCall:
		m.badOperand("call", 0, callee)
	case f.pc.Op == OpIterate && callee.Type() == KindTable:
		m.Raise("attempt to call a table value; loop over pairs(t) or ipairs(t)")
	}
	m.Raise("attempt to call a %s value", callee.Type())
}

// badComparison raises the error for two values that have no order.
func (m *Machine) badComparison(lhs, rhs Value) {
	message := fmt.Sprintf("attempt to compare %s with %s", lhs.Type(), rhs.Type())
	if lhs.Type() == rhs.Type() {
		message = fmt.Sprintf("attempt to compare two %s values", lhs.Type())
	}
	for i, v := range []Value{lhs, rhs} {
		if name := m.culprit(i); v.IsNil() && name.Kind != "" {
			message += fmt.Sprintf(" (%s '%s' is nil)%s", name.Kind, name.Name, m.spelling(name, v))
		}
	}
	m.Raise("%s", message)
}

// spelling suggests a name for a global or field that was nil. It looks in the value
// that last lacked a field, and in what that inherits from.
func (m *Machine) spelling(name Name, v Value) string {
	if !v.IsNil() || m.missedName != String(name.Name).bits || name.Kind == "local" || name.Kind == "upvalue" {
		return ""
	}
	object := m.missed
	if substitute := m.options.Substitute; substitute != nil {
		if cure := substitute(m.Author().Globals, object, name.Name); cure != "" {
			return cure
		}
	}
	var known []string
	if named, ok := object.Data().(interface{ Names() []string }); ok {
		known = named.Names()
	}
	if object.IsString() {
		object = m.metamethod(object, eventIndex)
	}
	for depth := 0; depth < maxMetaChain && object.Type() == KindTable; depth++ {
		key, _ := m.Next(object, Nil)
		for seen := 0; !key.IsNil() && seen < maxCandidates; seen++ {
			if key.IsString() {
				known = append(known, key.text())
			}
			key, _ = m.Next(object, key)
		}
		object = m.metamethod(object, eventIndex)
	}
	m.fuel -= int64(len(known) * candidateCost)
	return hint.Try(name.Name, known)
}

// BadArgument raises the error for an argument of the running Native, as LuaJIT words it.
func (m *Machine) BadArgument(i int, why string) {
	f, _ := m.Frame(nil, 0)
	name := f.Name()
	if name.Name == "" {
		name.Name = f.Fn.Proto.Name
	}
	if name.Kind == "method" {
		i--
	}
	if i == 0 {
		m.Raise("calling '%s' on bad self (%s)", name.Name, why)
	}
	m.Raise("bad argument #%d to '%s' (%s)", i, name.Name, why)
}

// Mistyped is BadArgument for one of the wrong type.
func (c Call) Mistyped(i int, wanted string) {
	got := c.Arg(i).Type().String()
	if i > len(c.Args) {
		got = "no value"
	}
	c.BadArgument(i, wanted+" expected, got "+got)
}
