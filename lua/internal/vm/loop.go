package vm

import (
	"math"

	"github.com/umg/umg/engine/ecs"
)

// maxInherited is how many __index tables the loop follows by itself.
const maxInherited = 8

// run does the common case of each instruction, and returns the first that needs more.
//
// It calls nothing that is not inlined, so Go keeps i and r in machine registers; a test
// checks that. A case that is done says "continue". One that falls out of the switch must
// have changed nothing, since step will do the whole instruction again.
func (m *Machine) run() *Instruction {
	i := m.thread.frame().pc.next()
	r := m.thread.registers(m.thread.frame().base)

	var object *Value // whose field is wanted
	var t *Table      // where that is looked for
	var th *Thread    // which only calls and returns need, so it is not kept in a register
	var count int     // of a call's arguments
	for ; ; i = i.next() {
		switch i.Op {
		case OpEnter, math.MaxUint8: // neither is run, but with both Go checks no bounds
			continue
		case OpMove:
			r.at(i.A).set(r.at(i.B))
			continue
		case OpMoveTwo:
			r.at(i.A).set(r.at(i.B))
			r.at(i.A).plus(1).set(r.at(i.C))
			continue
		case OpConstant:
			r.at(i.A).set(&i.K)
			continue
		case OpNils:
			for k := range int(i.D) {
				r.at(i.A).plus(k).setTag(tagNil)
			}
			continue
		case OpGetUpvalue:
			r.at(i.A).set(r.upvalue(i.B))
			continue
		case OpSetUpvalue:
			r.upvalue(i.B).set(r.at(i.A))
			continue
		case OpGetCell:
			r.at(i.A).set((*Value)(r.at(i.B).ref))
			continue
		case OpSetCell:
			(*Value)(r.at(i.B).ref).set(r.at(i.A))
			continue

		case OpGetGlobal:
			t = r.function().Env
			if t.shape.id == i.D {
				if v := t.fields.plus(int(i.C)); v.bits != tagNil {
					r.at(i.A).set(v)
					continue
				}
			}
		case OpGetUpvalueField:
			object = r.upvalue(i.B)
			goto getField
		case OpMethod:
			object = r.at(i.A).plus(1)
			object.set(r.at(i.B))
			goto getField
		case OpGetField:
			object = r.at(i.B)
			if object.bits == tagTable && object.table().shape.id == i.D {
				if v := object.table().fields.plus(int(i.C)); v.bits != tagNil {
					r.at(i.A).set(v)
					continue
				}
			}
			goto getField
		case OpSetGlobal:
			t = r.function().Env
			goto setField
		case OpSetField:
			object = r.at(i.B)
			if object.bits == tagTable {
				t = object.table()
				goto setField
			}
			if i.knows(object) && !*m.drawing {
				if ref := (*ecs.Ref)(object.ref); ref.Shortcut(i.name).Store(ref.Row(), r.float(i.A)) {
					continue
				}
			}
		case OpGetItem:
			object = r.at(i.B)
			if object.bits == tagTable && uint32(i.D) <= object.table().length {
				if v := object.table().items.plus(int(i.D) - 1); v.bits != tagNil {
					r.at(i.A).set(v)
					continue
				}
			}
		case OpGetUpvalueIndex:
			object = r.upvalue(i.B)
			goto getIndex
		case OpGetIndex:
			object = r.at(i.B)
			goto getIndex
		case OpSetIndex:
			object = r.at(i.B)
			if object.bits != tagTable {
				break
			}
			t = object.table()
			key, value := r.at(i.C), r.at(i.A)
			v := t.item(key.float())
			switch {
			case value.bits == tagNil: // only popping is quick
				if v != nil && key.float() == float64(t.length) && (t.length == 1 || v.plus(-1).bits != tagNil) {
					v.setTag(tagNil)
					t.length--
					continue
				}
				goto slow
			case v != nil:
			case key.float() == float64(t.length+1):
				if t.canAppend() && !t.intercepts() {
					t.push(value)
					continue
				}
				goto slow
			case !key.isProbed():
				goto slow
			default:
				slot := t.shape.probe(key.hash(), key.bits)
				if slot == absent || t.shape.key(slot).ref != key.ref {
					goto slow
				}
				v = t.fields.plus(slot)
			}
			if v.bits != tagNil {
				v.set(value)
				continue
			}

		case OpAdd:
			if x := r.float(i.B) + r.float(i.C); notNaN(x) {
				r.at(i.A).setFloat(x)
				continue
			}
		case OpSub:
			if x := r.float(i.B) - r.float(i.C); notNaN(x) {
				r.at(i.A).setFloat(x)
				continue
			}
		case OpMul:
			if x := r.float(i.B) * r.float(i.C); notNaN(x) {
				r.at(i.A).setFloat(x)
				continue
			}
		case OpDiv:
			if x := r.float(i.B) / r.float(i.C); notNaN(x) {
				r.at(i.A).setFloat(x)
				continue
			}
		case OpMod:
			if x := modulo(r.float(i.B), r.float(i.C)); notNaN(x) {
				r.at(i.A).setFloat(x)
				continue
			}
		case OpAddK, OpKAdd:
			if x := r.float(i.B) + i.K.float(); notNaN(x) {
				r.at(i.A).setFloat(x)
				continue
			}
		case OpSubK:
			if x := r.float(i.B) - i.K.float(); notNaN(x) {
				r.at(i.A).setFloat(x)
				continue
			}
		case OpMulK, OpKMul:
			if x := r.float(i.B) * i.K.float(); notNaN(x) {
				r.at(i.A).setFloat(x)
				continue
			}
		case OpDivK:
			if x := r.float(i.B) / i.K.float(); notNaN(x) {
				r.at(i.A).setFloat(x)
				continue
			}
		case OpModK:
			if x := modulo(r.float(i.B), i.K.float()); notNaN(x) {
				r.at(i.A).setFloat(x)
				continue
			}
		case OpPowK:
			if i.K.float() == 2 {
				if x := r.float(i.B) * r.float(i.B); notNaN(x) {
					r.at(i.A).setFloat(x)
					continue
				}
			}
		case OpKSub:
			if x := i.K.float() - r.float(i.B); notNaN(x) {
				r.at(i.A).setFloat(x)
				continue
			}
		case OpKDiv:
			if x := i.K.float() / r.float(i.B); notNaN(x) {
				r.at(i.A).setFloat(x)
				continue
			}
		case OpNegate:
			if x := -r.float(i.B); notNaN(x) {
				r.at(i.A).setFloat(x)
				continue
			}
		case OpNot:
			tag := uint64(tagFalse)
			if r.at(i.B).bits >= tagFalse {
				tag = tagTrue
			}
			r.at(i.A).setTag(tag)
			continue
		case OpLength:
			if v := r.at(i.B); v.bits == tagTable {
				r.at(i.A).setFloat(float64(v.table().length))
				continue
			} else if v.IsString() {
				r.at(i.A).setFloat(float64(v.textLength()))
				continue
			}

		case OpTrue:
			if r.at(i.A).bits < tagFalse {
				i = i.jump()
			}
			continue
		case OpFalse:
			if r.at(i.A).bits >= tagFalse {
				i = i.jump()
			}
			continue
		case OpEqual, OpNotEqual:
			a, b := r.at(i.A), r.at(i.B)
			equal := a.float() == b.float()
			if !equal && a.bits == b.bits {
				equal = a.ref == b.ref && a.bits != canonicalNaN
				if !equal && a.bits != tagEntity && (a.bits != tagTable || a.table().meta != nil) { // strings, or __eq
					break
				}
			}
			if equal == (i.Op == OpEqual) {
				i = i.jump()
			}
			continue
		case OpEqualK:
			if v := r.at(i.A); v.bits != i.K.bits {
				continue
			} else if v.ref == i.K.ref {
				i = i.jump()
				continue
			}
		case OpNotEqualK:
			if v := r.at(i.A); v.bits != i.K.bits {
				i = i.jump()
				continue
			} else if v.ref == i.K.ref {
				continue
			}
		case OpEqualNumber:
			if r.float(i.A) == i.K.float() {
				i = i.jump()
			}
			continue
		case OpNotEqualNumber:
			if r.float(i.A) != i.K.float() {
				i = i.jump()
			}
			continue

		// With a NaN neither a test nor its opposite holds, and step sees whether it is a number.
		case OpLess:
			if r.float(i.A) < r.float(i.B) {
				i = i.jump()
				continue
			} else if r.float(i.A) >= r.float(i.B) {
				continue
			}
		case OpNotLess:
			if r.float(i.A) < r.float(i.B) {
				continue
			} else if r.float(i.A) >= r.float(i.B) {
				i = i.jump()
				continue
			}
		case OpLessEqual:
			if r.float(i.A) <= r.float(i.B) {
				i = i.jump()
				continue
			} else if r.float(i.A) > r.float(i.B) {
				continue
			}
		case OpNotLessEqual:
			if r.float(i.A) <= r.float(i.B) {
				continue
			} else if r.float(i.A) > r.float(i.B) {
				i = i.jump()
				continue
			}
		case OpLessK, OpNotGreaterEqualK:
			if r.float(i.A) < i.K.float() {
				i = i.jump()
				continue
			} else if r.float(i.A) >= i.K.float() {
				continue
			}
		case OpNotLessK, OpGreaterEqualK:
			if r.float(i.A) < i.K.float() {
				continue
			} else if r.float(i.A) >= i.K.float() {
				i = i.jump()
				continue
			}
		case OpLessEqualK, OpNotGreaterK:
			if r.float(i.A) <= i.K.float() {
				i = i.jump()
				continue
			} else if r.float(i.A) > i.K.float() {
				continue
			}
		case OpNotLessEqualK, OpGreaterK:
			if r.float(i.A) <= i.K.float() {
				continue
			} else if r.float(i.A) > i.K.float() {
				i = i.jump()
				continue
			}
		case OpJump:
			i = i.jump()
			continue

		case OpMeter, OpLoop:
			if m.fuel >= int64(i.C) {
				m.fuel -= int64(i.C)
				i = i.jump()
				continue
			}
		case OpForStart:
			v := r.at(i.A)
			if start, limit := v.float(), v.plus(1).float(); v.plus(2).float() > 0 {
				if start <= limit {
					v.plus(3).setFloat(start)
					continue
				} else if start > limit {
					i = i.jump()
					continue
				}
			}
		case OpForOffered:
			if i.loop().Skip == 0 {
				break
			}
			i.loop().Skip--
			fallthrough
		case OpForUp:
			if m.fuel >= int64(i.C) {
				m.fuel -= int64(i.C)
				v := r.at(i.A)
				if x := v.float() + i.K.float(); x <= v.plus(1).float() {
					v.bits = math.Float64bits(x)
					v.plus(3).setFloat(x)
					i = i.jump()
				}
				continue
			}
		case OpFor:
			if m.fuel >= int64(i.C) {
				m.fuel -= int64(i.C)
				v := r.at(i.A)
				if x := v.float() + v.plus(2).float(); within(x, v.plus(1).float(), v.plus(2).float()) {
					v.bits = math.Float64bits(x)
					v.plus(3).setFloat(x)
					i = i.jump()
				}
				continue
			}
		case OpIterateStart:
			r.at(i.A).plus(forPlace).setTag(0)
			i = i.jump()
			continue
		case OpIterate:
			v := r.at(i.A)
			if v.plus(forState).bits != tagTable || m.fuel < int64(i.C) || i.B > 2 {
				break
			}
			t = v.plus(forState).table()
			control, key := v.plus(forControl), v.plus(ForVariables)
			place := v.plus(forPlace).bits
			var value *Value
			switch { // make sure that place is where the control says
			case v.bits == tagNextItem && control.float() == float64(int64(place)):
				if place >= uint64(t.length) {
					if place > uint64(t.length) && t.shape.hasSparse {
						goto slow
					}
					goto ended
				}
			case v.bits != tagNext:
				goto slow
			case place == 0 && control.bits == tagNil, place <= uint64(t.length) && place != 0:
			default:
				slot := place - firstField - 1
				if slot >= uint64(len(t.shape.keys)) || !t.shape.key(int(slot)).is(control) {
					goto slow
				}
			}
			if place < uint64(t.length) {
				value = t.items.plus(int(place))
				if value.bits == tagNil {
					break
				}
				key.setFloat(float64(int64(place + 1)))
			} else {
				place = max(place, firstField)
				if place-firstField >= uint64(len(t.shape.keys)) {
					goto ended
				}
				value = t.fields.plus(int(place - firstField))
				if value.bits == tagNil {
					break
				}
				key.set(t.shape.key(int(place - firstField)))
			}
			key.plus(1).set(value)
			control.set(key)
			v.plus(forPlace).bits = place + 1
			m.fuel -= int64(i.C)
			i = i.jump()
			continue
		case OpIterated:
			if v := r.at(i.A); v.plus(ForVariables).bits != tagNil {
				v.plus(forControl).set(v.plus(ForVariables))
				i = i.jump()
			}
			continue

		case OpCall, OpTailCall:
			callee := r.at(i.A)
			th, count = m.thread, int(i.B)
			if count == Open {
				count = th.top - th.slot(i.A) - 1
			}
			if callee.isCompiled() {
				goto call
			}
			if count == 0 {
				break
			}
			a, b := callee.plus(1), callee.plus(count)
			x := notANumber
			switch Intrinsic(min(tagNative-callee.bits, uint64(intrinsicCount))) {
			case IntrinsicFloor:
				x = floor(a.float())
			case IntrinsicCeil:
				x = -floor(-a.float())
			case IntrinsicSqrt:
				x = math.Sqrt(a.float())
			case IntrinsicAbs:
				x = math.Abs(a.float())
			case IntrinsicMin:
				if count <= 2 {
					x = lesser(a.float(), b.float())
				}
			case IntrinsicMax:
				if count <= 2 {
					x = -lesser(-a.float(), -b.float())
				}
			case IntrinsicType:
				name := a.plainTypeName()
				if name == nil {
					goto slow
				}
				callee.set(name)
				goto calledForOne
			case IntrinsicSetMetatable:
				if count != 2 || a.bits != tagTable || b.bits != tagTable || a.table().meta != nil || b.table().shape.hasMode {
					goto slow
				}
				a.table().meta = b.table()
				callee.set(a)
				goto calledForOne
			case IntrinsicInsert:
				if count != 2 || i.D != 0 || a.bits != tagTable || b.bits == tagNil || !a.table().canAppend() {
					goto slow
				}
				a.table().push(b)
				continue
			case IntrinsicAssert:
				if a.bits >= tagFalse || uint32(i.D) > 1 {
					goto slow
				}
				callee.set(a)
				continue
			case IntrinsicPairs, IntrinsicIPairs:
				if a.bits != tagTable || i.D != 3 {
					goto slow
				}
				if callee.bits == tagNative-uint64(IntrinsicPairs) {
					callee.set(&m.PairsIterator)
					a.plus(1).setTag(tagNil)
				} else {
					callee.set(&m.IPairsIterator)
					a.plus(1).setFloat(0)
				}
				continue
			}
			if notNaN(x) {
				callee.setFloat(x)
				goto calledForOne
			}
		case OpVarargs:
			th = m.thread
			values := th.varargs(r.function().Proto)
			if i.D != All || len(values) > maxQuickResults || th.slot(i.A)+len(values) > len(th.stack) {
				break
			}
			for k := range values {
				r.at(i.A).plus(k).set(&values[k])
			}
			th.top = th.slot(i.A) + len(values)
			continue
		case OpReturnOne:
			th = m.thread
			f := th.frame()
			th.registers(f.result).first.set(r.at(i.A))
			if f.wanted != 1 {
				th.endResults(f, 1)
			}
			goto leave
		case OpReturn:
			th = m.thread
			f := th.frame()
			count = int(i.B)
			if count == Open {
				count = th.top - int(f.base) - int(i.A/valueSize)
			}
			if count > maxQuickResults {
				break
			}
			if f.wanted != All {
				count = min(count, int(f.wanted))
			}
			r.at(i.A).copyTo(th.registers(f.result).first, count)
			th.endResults(f, count)
			goto leave
		}

		// The rest are the parts that several cases share, which would be functions if a call were allowed.
	slow:
		m.thread.frame().pc = i
		return i

	ended: // a generic for has no more, so its OpIterated is passed over
		m.fuel -= int64(i.C)
		i = i.next()
		continue

	calledForOne: // an intrinsic has left its one result in A
		if i.D == All {
			th.top = th.slot(i.A) + 1
		}
		for k := 1; k < int(i.D); k++ {
			r.at(i.A).plus(k).setTag(tagNil)
		}
		continue

	leave: // the results are in place
		th.depth--
		i = th.frame().pc
		r = th.registers(th.frame().base)
		continue

	call: // of a Lua function, with count arguments
		{
			callee, f := r.at(i.A), th.frame()
			p := (*Function)(callee.ref).Proto
			base := int(f.base) + int(i.A/valueSize) + 1
			if base+count+p.Params+p.Registers+1 >= len(th.stack) || th.depth+1 >= len(th.frames) || m.fuel < int64(p.Cost) {
				goto slow
			}
			for ; count < p.Params; count++ {
				callee.plus(count + 1).setTag(tagNil)
			}
			switch {
			case i.Op == OpCall && callee.bits == tagLua:
				f.pc = i
				th.depth++
				f.above().open(base, base-1, int(i.D))
				r = registers{callee.plus(1)}
			case i.Op == OpCall && count <= maxQuickResults: // it takes ..., and moves above them
				f.pc = i
				th.depth++
				f.above().open(base+count+1, base-1, int(i.D))
				f.above().shift = int32(count + 1)
				r = registers{callee.plus(count + 2)}
				callee.copyTo(r.first.plus(-1), p.Params+1)
			case callee.bits == tagLua && f.shift == 0: // a tail call
				callee.copyTo(r.first.plus(-1), p.Params+1)
				f.tail = true
			default:
				goto slow
			}
			m.fuel -= int64(p.Cost)
			i = p.entry()
			continue
		}

	getIndex: // A = object[C]
		if object.bits == tagTable {
			t = object.table()
			key := r.at(i.C)
			v := t.item(key.float())
			if v == nil {
				if !key.isProbed() || key.bits == negativeZero {
					goto slow
				}
				v = &Nil
				if slot := t.shape.probe(key.hash(), key.bits); slot != absent {
					if t.shape.key(slot).ref != key.ref {
						goto slow
					}
					v = t.fields.plus(slot)
				}
			}
			if v.bits != tagNil {
				r.at(i.A).set(v)
				continue
			}
			if t.meta == nil {
				r.at(i.A).setTag(tagNil)
				continue
			}
		}
		goto slow

	getField: // A = object[K]
		switch {
		case i.knows(object):
			ref := (*ecs.Ref)(object.ref)
			switch s := ref.Shortcut(i.name); {
			case s.Numbers != nil:
				if x := s.Numbers.Float(ref.Row()); notNaN(x) {
					r.at(i.A).setFloat(x)
					continue
				}
			case s.Record != 0:
				*r.at(i.A) = Value{bits: tagEntity - uint64(s.Record), ref: object.ref}
				continue
			case s.Absent:
				m.miss(object, i)
				r.at(i.A).setTag(tagNil)
				continue
			case s.Bools != nil:
				if x := s.Bools.Float(ref.Row()); notNaN(x) {
					r.at(i.A).setTag(tagFalse - uint64(int64(x))) // x is 0 or 1
					continue
				}
			case s.Boxes != nil:
				if held, ok := s.Boxes.Object(ref.Row()).(*Table); ok {
					*r.at(i.A) = held.Value()
					continue
				}
			}
			goto slow
		case object.bits == tagTable:
			t = object.table()
		case object.IsString():
			t = r.function().Proto.Mod.StringMeta.inherited()
		default:
			goto slow
		}
		for m.hops = maxInherited; t != nil && m.hops > 0; m.hops-- {
			slot := int(i.C)
			if t.shape.id != i.D {
				slot = t.shape.probe(nameHash(i.K.bits), i.K.bits)
				if slot != absent {
					if t.shape.key(slot).ref != i.K.ref {
						break
					}
					i.cache(t.shape, slot)
				}
			}
			if slot != absent && t.fields.plus(slot).bits != tagNil {
				r.at(i.A).set(t.fields.plus(slot))
				goto next
			}
			if t.meta == nil {
				m.miss(object, i)
				r.at(i.A).setTag(tagNil)
				goto next
			}
			t = t.meta.inherited()
		}
		goto slow

	setField: // t[K] = A, if that needs no new room and removes no key
		{
			value, slot := r.at(i.A), int(i.C)
			if t.shape.id != i.D {
				slot = t.shape.probe(nameHash(i.K.bits), i.K.bits)
				if slot == absent {
					// A constructor function adds the same key to the same shape each time.
					next := t.shape.latest
					slot = len(t.shape.keys)
					if next == nil || !next.key(slot).is(&i.K) ||
						slot >= int(t.fieldRoom) || value.bits == tagNil || t.removed > slack || t.intercepts() {
						goto slow
					}
					t.shape = next
					t.fields.plus(slot).set(value)
					continue
				}
				if t.shape.key(slot).ref != i.K.ref {
					goto slow
				}
				i.cache(t.shape, slot)
			}
			v := t.fields.plus(slot)
			if v.bits == tagNil || value.bits == tagNil {
				goto slow
			}
			v.set(value)
		}
	next:
	}
}
