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
	th := m.thread
	i := th.frames[th.depth].pc
	r := th.registers(th.frames[th.depth].base)

	var object *Value // whose field is wanted
	var t *Table      // where that is looked for
	var x float64     // the result of arithmetic
	for {
		i = i.next()
		switch i.Op {
		case OpMove:
			r.at(i.A).set(r.at(i.B))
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
			if object = r.at(i.B); object.bits == tagTable && uint32(i.D) <= object.table().length {
				if v := object.table().items.plus(int(i.D) - 1); v.bits != tagNil {
					r.at(i.A).set(v)
					continue
				}
			}
		case OpGetIndex:
			object = r.at(i.B)
			if object.bits != tagTable {
				break
			}
			t = object.table()
			key := r.at(i.C)
			v := t.item(key.float())
			if v == nil {
				if !key.isProbed() || key.bits == 1<<63 {
					break
				}
				v = &Nil
				if slot := t.shape.probe(key.bits); slot != absent {
					if t.shape.keys[slot].ref != key.ref {
						break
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
					t.items.plus(int(t.length)).set(value)
					t.length++
					continue
				}
				goto slow
			case !key.isProbed():
				goto slow
			default:
				slot := t.shape.probe(key.bits)
				if slot == absent || t.shape.keys[slot].ref != key.ref {
					goto slow
				}
				v = t.fields.plus(slot)
			}
			if v.bits != tagNil {
				v.set(value)
				continue
			}

		case OpAdd:
			x = r.float(i.B) + r.float(i.C)
			goto result
		case OpSub:
			x = r.float(i.B) - r.float(i.C)
			goto result
		case OpMul:
			x = r.float(i.B) * r.float(i.C)
			goto result
		case OpDiv:
			x = r.float(i.B) / r.float(i.C)
			goto result
		case OpMod:
			x = modulo(r.float(i.B), r.float(i.C))
			goto result
		case OpAddK, OpKAdd:
			x = r.float(i.B) + i.K.float()
			goto result
		case OpSubK:
			x = r.float(i.B) - i.K.float()
			goto result
		case OpMulK, OpKMul:
			x = r.float(i.B) * i.K.float()
			goto result
		case OpDivK:
			x = r.float(i.B) / i.K.float()
			goto result
		case OpModK:
			x = modulo(r.float(i.B), i.K.float())
			goto result
		case OpPowK:
			if i.K.float() == 2 {
				x = r.float(i.B) * r.float(i.B)
				goto result
			}
		case OpKSub:
			x = i.K.float() - r.float(i.B)
			goto result
		case OpKDiv:
			x = i.K.float() / r.float(i.B)
			goto result
		case OpNegate:
			x = -r.float(i.B)
			goto result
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
				if !equal && !(a.bits == tagEntity || a.bits == tagTable && a.table().meta == nil) {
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
				goto jump
			} else if r.float(i.A) >= r.float(i.B) {
				continue
			}
		case OpNotLess:
			if r.float(i.A) < r.float(i.B) {
				continue
			} else if r.float(i.A) >= r.float(i.B) {
				goto jump
			}
		case OpLessEqual:
			if r.float(i.A) <= r.float(i.B) {
				goto jump
			} else if r.float(i.A) > r.float(i.B) {
				continue
			}
		case OpNotLessEqual:
			if r.float(i.A) <= r.float(i.B) {
				continue
			} else if r.float(i.A) > r.float(i.B) {
				goto jump
			}
		case OpLessK, OpNotGreaterEqualK:
			if r.float(i.A) < i.K.float() {
				goto jump
			} else if r.float(i.A) >= i.K.float() {
				continue
			}
		case OpNotLessK, OpGreaterEqualK:
			if r.float(i.A) < i.K.float() {
				continue
			} else if r.float(i.A) >= i.K.float() {
				goto jump
			}
		case OpLessEqualK, OpNotGreaterK:
			if r.float(i.A) <= i.K.float() {
				goto jump
			} else if r.float(i.A) > i.K.float() {
				continue
			}
		case OpNotLessEqualK, OpGreaterK:
			if r.float(i.A) <= i.K.float() {
				continue
			} else if r.float(i.A) > i.K.float() {
				goto jump
			}
		case OpJump:
			goto jump

		case OpMeter, OpLoop:
			if m.fuel >= int64(i.C) {
				m.fuel -= int64(i.C)
				goto jump
			}
		case OpForStart:
			v := r.at(i.A)
			if start, limit := v.float(), v.plus(1).float(); v.plus(2).float() > 0 {
				if start <= limit {
					v.plus(3).setFloat(start)
					continue
				} else if start > limit {
					goto jump
				}
			}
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
			goto jump
		case OpIterate:
			v := r.at(i.A)
			if v.plus(forState).bits != tagTable || m.fuel < int64(i.C) || i.B > 2 {
				break
			}
			t = v.plus(forState).table()
			control, key := v.plus(forControl), v.plus(ForVariables)
			place := v.plus(forPlace).bits
			var value *Value
			switch {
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
				if slot >= uint64(len(t.shape.keys)) || t.shape.keys[slot].bits != control.bits || t.shape.keys[slot].ref != control.ref {
					goto slow
				}
			}
			if place < uint64(t.length) {
				if value = t.items.plus(int(place)); value.bits == tagNil {
					break
				}
				key.setFloat(float64(int64(place + 1)))
			} else {
				place = max(place, firstField)
				if place-firstField >= uint64(len(t.shape.keys)) {
					goto ended
				}
				if value = t.fields.plus(int(place - firstField)); value.bits == tagNil {
					break
				}
				key.set(&t.shape.keys[place-firstField])
			}
			key.plus(1).set(value)
			control.set(key)
			v.plus(forPlace).bits = place + 1
			m.fuel -= int64(i.C)
			goto jump
		case OpIterated:
			if v := r.at(i.A); v.plus(ForVariables).bits != tagNil {
				v.plus(forControl).set(v.plus(ForVariables))
				i = i.jump()
			}
			continue

		case OpCall, OpTailCall:
			callee := r.at(i.A)
			if callee.bits == tagLua {
				goto call
			}
			// An intrinsic has one result. What is left in its slot stands for that.
			if i.B-1 > 1 || uint32(i.D+1) > 2 {
				break
			}
			a, b := callee.plus(1), callee.plus(int(i.B))
			switch Intrinsic(min(tagNative-callee.bits, uint64(intrinsicCount))) {
			case IntrinsicFloor:
				if !(math.Abs(a.float()) < wholeRange) {
					goto slow
				}
				x = floor(a.float())
			case IntrinsicCeil:
				if !(math.Abs(a.float()) < wholeRange) {
					goto slow
				}
				x = -floor(-a.float())
			case IntrinsicSqrt:
				x = math.Sqrt(a.float())
			case IntrinsicAbs:
				x = math.Abs(a.float())
			case IntrinsicMin:
				if x = a.float(); x >= b.float() {
					x = b.float()
				} else if !(x < b.float()) {
					goto slow
				}
			case IntrinsicMax:
				if x = a.float(); x <= b.float() {
					x = b.float()
				} else if !(x > b.float()) {
					goto slow
				}
			case IntrinsicType:
				switch {
				case a.bits == tagTable:
					callee.set(&typeNames[KindTable])
				case a.bits < tagString:
					callee.set(&typeNames[KindNumber])
				case a.IsString():
					callee.set(&typeNames[KindString])
				default:
					goto slow
				}
				goto called
			case IntrinsicSetMetatable:
				if i.B != 2 || a.bits != tagTable || b.bits != tagTable || a.table().meta != nil || b.table().shape.hasMode {
					goto slow
				}
				a.table().meta = b.table()
				callee.set(a)
				goto called
			case IntrinsicInsert:
				if i.B != 2 || i.D != 0 || a.bits != tagTable || b.bits == tagNil || !a.table().canAppend() {
					goto slow
				}
				a.table().items.plus(int(a.table().length)).set(b)
				a.table().length++
				continue
			default:
				goto slow
			}
			if x == x {
				callee.setFloat(x)
				goto called
			}
		case OpReturnOne:
			f := &th.frames[th.depth]
			th.registers(f.result).first.set(r.at(i.A))
			if f.wanted != 1 {
				th.endResults(f, 1)
			}
			goto leave
		case OpReturn:
			f := &th.frames[th.depth]
			count := int(i.B)
			if count == Open {
				count = th.top - int(f.base) - int(i.A/valueSize)
			}
			if count > maxQuickResults {
				break
			}
			if f.wanted != All {
				count = min(count, int(f.wanted))
			}
			for k := range count {
				th.registers(f.result).first.plus(k).set(r.at(i.A).plus(k))
			}
			th.endResults(f, count)
			goto leave
		}
	slow:
		th.frames[th.depth].pc = i
		return i

	result:
		if x != x {
			goto slow
		}
		r.at(i.A).setFloat(x)
		continue

	jump:
		i = i.jump()
		continue

	ended:
		m.fuel -= int64(i.C)
		i = i.next()
		continue

	called:
		if i.D == All {
			th.top = int(th.frames[th.depth].base) + int(i.A/valueSize) + 1
		}
		continue

	leave:
		th.depth--
		i = th.frames[th.depth].pc
		r = th.registers(th.frames[th.depth].base)
		continue

	call:
		{
			p := (*Function)(r.at(i.A).ref).Proto
			f := &th.frames[th.depth]
			base := f.base + int32(i.A/valueSize) + 1
			count := int(i.B)
			if count == Open {
				count = th.top - int(base)
			}
			if int(base)+p.Registers >= len(th.stack) || th.depth+1 >= len(th.frames) || m.fuel < int64(p.Cost) {
				goto slow
			}
			if i.Op == OpCall {
				f.pc = i
				th.depth++
				f = &th.frames[th.depth]
				f.base, f.result = base, base-1
				f.wanted, f.tail, f.shift = int16(i.D), false, 0
				r = registers{r.at(i.A).plus(1)}
			} else if f.shift == 0 {
				for k := range min(count, p.Params) + 1 {
					r.first.plus(k - 1).set(r.at(i.A).plus(k))
				}
				f.tail = true
			} else {
				goto slow
			}
			for ; count < p.Params; count++ {
				r.first.plus(count).setTag(tagNil)
			}
			m.fuel -= int64(p.Cost)
			i = p.entry()
			continue
		}

	getField:
		if i.knows(object) {
			ref := (*ecs.Ref)(object.ref)
			s := ref.Shortcut(i.name)
			if s.Numbers != nil {
				x = s.Numbers.Float(ref.Row())
				goto result
			}
			if s.Record == 0 {
				goto slow
			}
			*r.at(i.A) = Value{bits: tagEntity - uint64(s.Record), ref: object.ref}
			continue
		}
		if object.bits == tagTable {
			t = object.table()
		} else if object.IsString() {
			if t = r.function().Proto.Mod.StringMeta.inherited(); t == nil {
				goto slow
			}
		} else {
			goto slow
		}
		for range maxInherited {
			slot := int(i.C)
			if t.shape.id != i.D {
				slot = t.shape.probe(i.K.bits)
				if slot != absent {
					if t.shape.keys[slot].ref != i.K.ref {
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
				m.missed.set(object)
				m.missedName = i.K.bits
				r.at(i.A).setTag(tagNil)
				goto next
			}
			if t = t.meta.inherited(); t == nil {
				break
			}
		}
		goto slow

	setField:
		{
			value, slot := r.at(i.A), int(i.C)
			if t.shape.id != i.D {
				slot = t.shape.probe(i.K.bits)
				if slot == absent {
					// A constructor function adds the same key to the same shape each time.
					next := t.shape.latest
					slot = len(t.shape.keys)
					if next == nil || next.keys[slot].ref != i.K.ref || next.keys[slot].bits != i.K.bits ||
						slot >= int(t.fieldRoom) || value.bits == tagNil || t.removed > slack || t.intercepts() {
						goto slow
					}
					t.shape = next
					t.fields.plus(slot).set(value)
					continue
				}
				if t.shape.keys[slot].ref != i.K.ref {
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
