package vm

// step does any instruction that run has left, in full. It returns false when the frame
// that Go called through is reached.
func (m *Machine) step(i *Instruction) bool {
	th := m.thread
	base := int(th.frames[th.depth].base)
	r := th.registers(int32(base))
	a := base + int(i.A/valueSize) // r goes stale if Lua runs, so results are stored by slot

	switch i.Op {
	case OpCall:
		m.call(a, th.count(i, a+1), a, int(i.D))
	case OpTailCall:
		m.stepTailCall(th, a, th.count(i, a+1))
	case OpReturn:
		count := th.count(i, a)
		m.chargeValues(count)
		th.finish(a, count)
	case OpVarargs:
		m.stepVarargs(th, a, int(i.D), th.varargs(r.function().Proto))

	case OpGetGlobal:
		m.getField(i, a, r.function().Env.Value())
	case OpGetUpvalueField:
		m.getField(i, a, *r.upvalue(i.B))
	case OpMethod:
		m.getField(i, a, th.stack[a+1]) // where the loop has put the receiver
	case OpGetField:
		m.getField(i, a, *r.at(i.B))
	case OpGetItem:
		m.getIndex(a, *r.at(i.B), Int(int(i.D)))
	case OpGetUpvalueIndex:
		m.noteSubscript(i, r, r.upvalue(i.B))
		m.getIndex(a, *r.upvalue(i.B), *r.at(i.C))
	case OpGetIndex:
		m.noteSubscript(i, r, r.at(i.B))
		m.getIndex(a, *r.at(i.B), *r.at(i.C))
	case OpSetGlobal:
		m.setField(i, r.function().Env.Value(), *r.at(i.A))
	case OpSetField:
		m.setField(i, *r.at(i.B), *r.at(i.A))
	case OpSetIndex:
		m.setIndex(*r.at(i.B), *r.at(i.C), *r.at(i.A), false)

	case OpAdd, OpSub, OpMul, OpDiv, OpMod, OpPow:
		m.stepArithmetic(a, i.Op, *r.at(i.B), *r.at(i.C))
	case OpAddK, OpSubK, OpMulK, OpDivK, OpModK, OpPowK:
		m.stepArithmetic(a, i.Op-operators, *r.at(i.B), i.K)
	case OpKAdd, OpKSub, OpKMul, OpKDiv, OpKMod, OpKPow:
		m.stepArithmetic(a, i.Op-2*operators, i.K, *r.at(i.B))
	case OpNegate:
		m.stepArithmetic(a, OpNegate, *r.at(i.B), *r.at(i.B))
	case OpLength:
		m.stepLength(a, *r.at(i.B))
	case OpConcat:
		m.stepConcat(th, i, int(i.D))

	case OpEqual, OpNotEqual:
		m.test(i, OpEqual, *r.at(i.A), *r.at(i.B))
	case OpEqualK, OpNotEqualK:
		th.frame().branch(i, r.at(i.A).Equals(i.K))
	case OpLess, OpNotLess:
		m.test(i, OpLess, *r.at(i.A), *r.at(i.B))
	case OpLessEqual, OpNotLessEqual:
		m.test(i, OpLessEqual, *r.at(i.A), *r.at(i.B))
	case OpLessK, OpNotLessK:
		m.test(i, OpLess, *r.at(i.A), i.K)
	case OpLessEqualK, OpNotLessEqualK:
		m.test(i, OpLessEqual, *r.at(i.A), i.K)
	case OpGreaterK, OpNotGreaterK:
		m.test(i, OpLess, i.K, *r.at(i.A))
	case OpGreaterEqualK, OpNotGreaterEqualK:
		m.test(i, OpLessEqual, i.K, *r.at(i.A))

	case OpForOffered:
		m.offerCount(th, i.loop(), a)
		fallthrough
	case OpMeter, OpLoop, OpForUp, OpFor:
		m.refuel(int(i.C))
		th.frame().pc = i.previous()
	case OpForStart:
		if !m.StartFor(th.stack[a : a+4]) {
			th.frame().pc = i.jump()
		}
	case OpIterate:
		m.iterate(th, i, a)

	case OpNewCell:
		*r.at(i.A) = cellValue(&Cell{*r.at(i.A)})
	case OpClosure:
		*r.at(i.A) = closure(r, r.function().Proto.Protos[i.D]).Value()
	case OpNewTable:
		*r.at(i.A) = m.NewTable(int(i.B), int(i.C)).Value()
	case OpNewList:
		*r.at(i.A) = m.NewList(th.stack[base+int(i.B/valueSize):][:i.D]...).Value()
	case OpNewRecord:
		template := (*Template)(i.K.ref)
		*r.at(i.A) = m.NewRecord(template, th.stack[base+int(i.B/valueSize):][:len(template.names)]).Value()
	case OpCopyList:
		m.Charge(i.K.table().Len())
		*r.at(i.A) = m.NewList(i.K.table().Items()...).Value()
	case OpSetList:
		count := th.count(i, a+1)
		m.fuel -= int64(count)
		th.stack[a].table().SetItems(int(i.D), th.stack[a+1:][:count])

	case opExit:
		return false
	case opProtected:
		th.finishProtected()
	case opFinished:
		m.finishCoroutine()
	case opCompared, opComparedNot:
		th.depth--
		th.frame().branch(th.frame().pc, th.stack[base].Truthy() == (i.Op == opCompared))
	case opJoined:
		m.resumeConcat(th, th.stack[base])
	default:
		m.Raise("internal error: instruction %d has no general case", i.Op)
	}
	return true
}

// count returns how many values an instruction has, from a slot on.
func (th *Thread) count(i *Instruction, first int) int {
	if i.B == Open {
		return th.top - first
	}
	return int(i.B)
}

// stepTailCall calls a native function in the ordinary way, so that its errors have a line.
func (m *Machine) stepTailCall(th *Thread, slot, count int) {
	if th.stack[slot].Function() == nil {
		m.insertCallHandler(th, slot, count)
		count++
	}
	if th.stack[slot].isCompiled() {
		m.tailCall(th, slot, count)
	} else {
		m.call(slot, count, slot, All)
	}
}

func (m *Machine) stepVarargs(th *Thread, slot, wanted int, values []Value) {
	if wanted == All {
		wanted = len(values)
		m.chargeValues(wanted)
		m.reserve(th, slot+wanted)
		th.top = slot + wanted
	}
	for k := range wanted {
		if k < len(values) {
			th.stack[slot+k].set(&values[k])
		} else {
			th.stack[slot+k] = Nil
		}
	}
}

func (m *Machine) getField(i *Instruction, slot int, object Value) {
	switch {
	case object.isRow():
		if v, ok := i.getColumn(object); ok {
			m.thread.stack[slot] = m.noteMiss(object, i.K, v)
			return
		}
	case object.IsString():
		i.learn(m.metamethod(object, eventIndex).Table())
	default:
		i.learn(object.Table())
	}
	result, holder := m.lookUp(object, i.K)
	if holder.IsNil() {
		m.thread.stack[slot] = m.noteMiss(object, i.K, result)
	} else {
		m.callMetamethod(slot, result, holder, i.K)
	}
}

func (m *Machine) getIndex(slot int, object, key Value) {
	result, holder := m.lookUp(object, key)
	if holder.IsNil() {
		m.thread.stack[slot] = result
	} else {
		m.callMetamethod(slot, result, holder, key)
	}
}

func (m *Machine) setField(i *Instruction, object, value Value) {
	if object.isRow() && !*m.drawing && i.setColumn(object, value) {
		return
	}
	m.setIndex(object, i.K, value, true)
	i.learn(object.Table())
}

func (m *Machine) setIndex(object, key, value Value, written bool) {
	if handler, holder := m.store(object, key, value, written); !handler.IsNil() {
		m.callMetamethod(discarded, handler, holder, key, value)
	}
}

func (m *Machine) stepArithmetic(slot int, op Op, lhs, rhs Value) {
	result, handler := m.arithmetic(op, lhs, rhs)
	if handler.IsNil() {
		m.thread.stack[slot] = result
	} else {
		m.callMetamethod(slot, handler, lhs, rhs)
	}
}

func (m *Machine) stepLength(slot int, v Value) {
	result, handler := m.length(v)
	if handler.IsNil() {
		m.thread.stack[slot] = result
	} else {
		m.callMetamethod(slot, handler, v, Nil)
	}
}

// stepConcat joins the first count parts of an OpConcat.
func (m *Machine) stepConcat(th *Thread, i *Instruction, count int) {
	base := int(th.frame().base)
	parts := th.stack[base+int(i.B/valueSize):][:count]
	left, handler := m.concat(parts)
	if handler.IsNil() {
		th.stack[base+int(i.A/valueSize)] = parts[0]
	} else {
		m.callUnder(joinedStub, left-1, handler, parts[left-2], parts[left-1])
	}
}

// resumeConcat takes the result of a __concat, which is the last of the parts that are left.
func (m *Machine) resumeConcat(th *Thread, joined Value) {
	count := int(th.frame().shift)
	th.depth--
	f := th.frame()
	th.stack[int(f.base)+int(f.pc.B/valueSize)+count-1] = joined
	m.stepConcat(th, f.pc, count)
}

func (m *Machine) test(i *Instruction, op Op, lhs, rhs Value) {
	switch v := m.compare(op, lhs, rhs); {
	case v.handler.IsNil():
		m.thread.frame().branch(i, v.holds)
	case v.swapped:
		m.callUnder(comparedNotStub, 0, v.handler, rhs, lhs)
	default:
		m.callUnder(comparedStub, 0, v.handler, lhs, rhs)
	}
}

// branch jumps if a test's comparison holds or, for an opposite test, if it does not.
func (f *frame) branch(i *Instruction, holds bool) {
	if holds == ((i.Op-OpTrue)%2 == 0) {
		f.pc = i.jump()
	}
}

// StartFor makes numbers of the start, limit and step of a loop, and says whether it runs.
// If so, the value after those three is its variable.
func (m *Machine) StartFor(state []Value) bool {
	for k, what := range [...]string{"initial value", "limit", "step"} {
		x, ok := m.ToNumber(state[k])
		if !ok {
			m.Raise("'for' %s must be a number", what)
		}
		state[k] = Number(x)
	}
	state[3] = state[0]
	return within(state[0].Float(), state[1].Float(), state[2].Float())
}

func closure(r registers, p *Proto) *Function {
	outer := r.function()
	fn := NewClosure(p, outer.Env)
	for k, u := range p.Upvalues {
		if u.InRegister {
			fn.Upvalues[k] = (*Cell)(r.first.plus(u.Index).ref)
		} else {
			fn.Upvalues[k] = outer.Upvalues[u.Index]
		}
	}
	return fn
}
