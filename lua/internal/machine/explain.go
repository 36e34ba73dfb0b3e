package machine

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/lua/internal/codegen"
	"github.com/umg/umg/lua/internal/tables"
)

// maxCandidates bounds the keys of one table that a spelling hint considers.
const maxCandidates, candidateCost = 500, 50

// pc returns the index of the instruction that a Lua frame is running. GetInfo
// tells only its line, so for a moment each instruction's line is its index.
func (m *Machine) pc(f Frame) int {
	proto := f.Fn.Proto
	for len(m.indexes) < len(proto.Code) {
		m.indexes = append(m.indexes, len(m.indexes))
	}
	lines := proto.DbgSourcePositions
	proto.DbgSourcePositions = m.indexes
	pc := frameOf(f.state, f.debug).Line
	proto.DbgSourcePositions = lines
	return pc
}

// operandName returns the name of an operand of f's running instruction.
func (m *Machine) operandName(f Frame, operand int) codegen.Name {
	if info := codegen.InfoOf(f.Fn); info != nil {
		if names := info.Operands[m.pc(f)]; operand < len(names) {
			return names[operand]
		}
	}
	return codegen.Name{}
}

// CalledAsMethod reports whether the running Go function was called with a colon.
func (m *Machine) CalledAsMethod() bool {
	caller, ok := m.Frame(1)
	return ok && m.operandName(caller, 0).Kind == "method"
}

// culprit names an operand of the instruction that failed: in the running
// function, or in its caller if that is a string's arithmetic metamethod.
func (m *Machine) culprit(operand int) codegen.Name {
	f, ok := m.Frame(0)
	if ok && f.Fn.IsG && f.Fn.Env == m.stringMeta {
		f, ok = m.Frame(1)
	}
	if !ok {
		return codegen.Name{}
	}
	return m.operandName(f, operand)
}

// badOperand raises the error for an operand of the running instruction.
func (m *Machine) badOperand(action string, operand int, v lua.LValue) {
	name := m.culprit(operand)
	if name.Kind == "" {
		m.Raise("attempt to %s a %s value", action, TypeName(v))
	}
	m.Raise("attempt to %s %s '%s' (a %s value)%s", action, name.Kind, name.Name, TypeName(v), m.spelling(name, v))
}

func (m *Machine) badArithmetic(lhs, rhs lua.LValue) {
	if _, ok := m.ToNumber(lhs); ok {
		m.badOperand("perform arithmetic on", 1, rhs)
	}
	m.badOperand("perform arithmetic on", 0, lhs)
}

// spelling suggests a name for a global or field that was nil. It looks in the
// value that last lacked a field, and in what that inherits from.
func (m *Machine) spelling(name codegen.Name, v lua.LValue) string {
	if !tables.IsNil(v) || m.missed.name != name.Name || name.Kind == "local" || name.Kind == "upvalue" {
		return ""
	}
	var known []string
	object := m.missed.object
	if m.Substitute != nil {
		if cure := m.Substitute(m.mod.Globals, object, name.Name); cure != "" {
			return cure
		}
	}
	if _, ok := object.(lua.LString); ok {
		object = m.mod.StringMeta.RawGetString("__index")
	}
	if named, ok := AsProxy(object).(interface{ Names() []string }); ok {
		known = named.Names()
	}
	for depth := 0; depth < maxMetaChain && TypeName(object) == "table"; depth++ {
		key, _ := m.NextKey(object, lua.LNil)
		for seen := 0; !tables.IsNil(key) && seen < maxCandidates; seen++ {
			if text, ok := key.(lua.LString); ok {
				known = append(known, string(text))
			}
			key, _ = m.NextKey(object, key)
		}
		object = m.Metamethod(object, "__index")
	}
	m.used += int64(len(known) * candidateCost)
	return hint.Try(name.Name, known)
}

// throwStock raises an error that gopher-lua has put on L's stack. Those of its
// own instructions are worded afresh.
func throwStock(L *lua.LState) {
	m, value := Of(L), L.Get(-1)
	text, ok := value.(lua.LString)
	if !ok {
		Throw(value)
	}
	// With no Lua on this thread, gopher-lua leaves the place blank.
	if message, blank := strings.CutPrefix(string(text), " "); blank {
		text = lua.LString(m.position() + message)
	}
	if strings.HasSuffix(string(text), "registry overflow") {
		m.Raise("stack overflow")
	}
	if f, ok := m.Frame(0); !ok || f.state != L {
		// A thread with no frame has failed to call its function, as in pcall(nil).
		if fn := L.Get(firstSlot); strings.HasSuffix(string(text), "non-function object") {
			text = lua.LString(fmt.Sprintf("attempt to call a %s value", TypeName(fn)))
		}
	} else if !f.Fn.IsG {
		m.explain(f)
	}
	Throw(text)
}

// explain raises the error of f's running instruction, if it knows the opcode.
func (m *Machine) explain(f Frame) {
	instruction := codegen.Instruction(f.Fn.Proto.Code[m.pc(f)])
	operands := func() (lhs, rhs lua.LValue) {
		b, c := instruction.Operands(f.Fn.Proto)
		return read(f.state, &b), read(f.state, &c)
	}
	switch instruction.Opcode() {
	case lua.OP_CALL, lua.OP_TAILCALL:
		m.badOperand("call", 0, f.state.Get(instruction.A()+1))
	case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV:
		m.badArithmetic(operands())
	case lua.OP_UNM:
		operand, _ := operands()
		m.badOperand("perform arithmetic on", 0, operand)
	case lua.OP_LT, lua.OP_LE:
		m.BadComparison(operands())
	}
}

// BadComparison raises the error for two values that have no order.
func (m *Machine) BadComparison(lhs, rhs lua.LValue) {
	message := fmt.Sprintf("attempt to compare %s with %s", TypeName(lhs), TypeName(rhs))
	if TypeName(lhs) == TypeName(rhs) {
		message = fmt.Sprintf("attempt to compare two %s values", TypeName(lhs))
	}
	for i, v := range []lua.LValue{lhs, rhs} {
		if name := m.culprit(i); tables.IsNil(v) && name.Kind != "" {
			message += fmt.Sprintf(" (%s '%s' is nil)%s", name.Kind, name.Name, m.spelling(name, v))
		}
	}
	m.Raise("%s", message)
}
