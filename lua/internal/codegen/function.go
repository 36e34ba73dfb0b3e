package codegen

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/source"
)

const (
	maxRegisters = 250
	maxUpvalues  = 250
	// A Meter bills the code that follows it in advance, branches included. A
	// statement gets a new one once the last has this much on its bill.
	meterSpan = 48
)

// A function is the state of compiling one Lua function.
type function struct {
	parent    *function
	proto     *lua.FunctionProto
	info      *Info
	constants map[any]int
	meters    map[int]*int // the cost of each, by its constant
	meter     *int
	line      int

	locals   []*local // in scope; each one's index is its register
	upvalues []upvalue
	scope    *scope
	exits    []*exit
	free     int // the first unused register
}

func newFunction(parent *function, name string, target Target) *function {
	return &function{
		parent:    parent,
		proto:     &lua.FunctionProto{SourceName: name, Constants: []lua.LValue{lua.LNil}, NumUsedRegisters: 2},
		info:      &Info{LValue: lua.LNil, Target: target, Operands: map[int][]Name{}},
		constants: map[any]int{lua.LNil: 0},
		meters:    map[int]*int{},
	}
}

func (f *function) compile(e *ast.FunctionExpr, method bool) *lua.FunctionProto {
	p := f.proto
	p.LineDefined, p.LastLineDefined, f.line = e.Line(), e.LastLine(), max(e.Line(), 1)
	if e.ParList.HasVargs {
		p.IsVarArg = lua.VarArgIsVarArg
	}
	f.openScope()
	if method {
		f.declare("self")
	}
	f.declare(e.ParList.Names...)
	p.NumParameters = uint8(len(f.locals))
	f.startMeter()
	f.statements(e.Stmts, true)
	f.line = max(e.LastLine(), 1)
	f.emit(lua.OP_RETURN, 0, 1, 0)
	f.finishExits()

	for k, cost := range f.meters {
		p.Constants[k] = f.info.Target.Implement(Op{Code: Meter, N: *cost})
	}
	p.Constants = append(p.Constants, f.info)
	p.NumUpvalues = uint8(len(f.upvalues))
	return p
}

func (f *function) fail(format string, args ...any) { source.Fail(f.line, format, args...) }

// at makes the next instructions belong to node's line, if it has one.
func (f *function) at(node ast.PositionHolder) {
	if node.Line() > 0 {
		f.line = node.Line()
	}
}

func (f *function) pc() int { return len(f.proto.Code) }

func (f *function) word(word uint32) {
	f.proto.Code = append(f.proto.Code, word)
	f.proto.DbgSourcePositions = append(f.proto.DbgSourcePositions, f.line)
}

func (f *function) emit(opcode, a, b, c int) {
	*f.meter += cost(opcode)
	f.word(abc(opcode, a, b, c))
}

// emitBx relies on Bx being B and C together.
func (f *function) emitBx(opcode, a, bx int) { f.emit(opcode, a, bx, 0) }

// reserve takes n registers and returns the first.
func (f *function) reserve(n int) int {
	first := f.free
	if f.free += n; f.free > maxRegisters {
		f.fail("function or expression too complex: it needs more than %d locals and temporary values at once", maxRegisters)
	}
	// A tail call drops the last register of the new frame, so keep one spare.
	f.proto.NumUsedRegisters = max(f.proto.NumUsedRegisters, uint8(f.free+1))
	return first
}

func (f *function) addConstant(v lua.LValue) int {
	if len(f.proto.Constants) > maxBx {
		f.fail("function too large: it has more than %d constants; split it", maxBx)
	}
	f.proto.Constants = append(f.proto.Constants, v)
	return len(f.proto.Constants) - 1
}

func (f *function) constant(v lua.LValue) int {
	key := identity(v)
	k, ok := f.constants[key]
	if !ok {
		k = f.addConstant(v)
		f.constants[key] = k
	}
	return k
}

// identity tells 0 from -0, which are equal as map keys.
func identity(v lua.LValue) any {
	if x, ok := v.(lua.LNumber); ok {
		return math.Float64bits(float64(x))
	}
	return v
}

// encodeConstant gives the B or C field for a constant. One that is out of the
// field's reach is loaded into a new register.
func (f *function) encodeConstant(k int) int {
	if k < constantBit {
		return k | constantBit
	}
	r := f.reserve(1)
	f.emitBx(lua.OP_LOADK, r, k)
	return r
}

func (f *function) encode(o Operand) int {
	if o.Constant == nil {
		return o.Register
	}
	return f.encodeConstant(f.constant(o.Constant))
}

// op emits an Op; names are those of its operands.
func (f *function) op(op Op, names ...Name) {
	key := [...]any{op, identity(op.B.Constant), identity(op.C.Constant), identity(op.D.Constant)}
	k, ok := f.constants[key]
	if !ok {
		k = f.addConstant(f.info.Target.Implement(op))
		f.constants[key] = k
	}
	f.run(k)
	*f.meter++
	f.name(names...)
}

func (f *function) run(k int) {
	free := f.free
	f.emit(lua.OP_EQ, 0, f.encodeConstant(k), f.encode(Operand{Constant: lua.LNil}))
	f.free = free
}

func (f *function) startMeter() {
	k := f.addConstant(lua.LNil)
	f.meter = new(int)
	f.meters[k] = f.meter
	f.run(k)
}

// name records the names of the last instruction's operands.
func (f *function) name(names ...Name) {
	if slices.ContainsFunc(names, func(n Name) bool { return n.Kind != "" }) {
		f.info.Operands[f.pc()-1] = names
	}
}

// jump emits a jump for land to aim, and returns its place.
func (f *function) jump() int {
	f.emit(lua.OP_JMP, 0, 0, 0)
	return f.pc() - 1
}

// aim points the jumps at target.
func (f *function) aim(target int, jumps ...int) {
	for _, pc := range jumps {
		distance := target - pc - 1
		if distance > maxJump || distance < -maxJump {
			f.fail("control structure too long; move part of it into a function")
		}
		old := Instruction(f.proto.Code[pc])
		f.proto.Code[pc] = abx(old.Opcode(), old.A(), distance+maxJump)
	}
}

// land points the jumps at the next instruction.
func (f *function) land(jumps ...int) { f.aim(f.pc(), jumps...) }
