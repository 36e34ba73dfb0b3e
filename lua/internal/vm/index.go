package vm

// Each operation that may need a metamethod comes in two halves. The first, such as
// lookUp, returns either the result or the handler to call. An instruction gives that
// handler a frame, so that it may yield; Go code, through the exported half, invokes it.

// Index is object[key].
func (m *Machine) Index(object, key Value) Value {
	result, holder := m.lookUp(object, key)
	if holder.IsNil() {
		return result
	}
	return m.Apply(result, holder, key)
}

// lookUp follows __index. If holder is not nil, the result is a handler to call with it.
func (m *Machine) lookUp(object, key Value) (result, holder Value) {
	m.chargeKey(key)
	for depth := range maxMetaChain {
		t := object.Table()
		if t != nil {
			if result = t.Get(key); !result.IsNil() {
				return result, Nil
			}
		} else if indexer, ok := object.Data().(Indexer); ok {
			return indexer.Index(key), Nil
		}
		handler := m.metamethod(object, eventIndex)
		switch {
		case handler.Function() != nil:
			return handler, object
		case !handler.IsNil():
			object = handler
		case t == nil:
			m.badOperand("index", depth, object) // only the first in a chain has a name
		default:
			return Nil, Nil
		}
	}
	m.Raise("loop in gettable")
	return Nil, Nil
}

// noteMiss returns what an object gave for a name, and remembers if that was nil.
func (m *Machine) noteMiss(object, key, result Value) Value {
	if result.IsNil() {
		m.missed, m.missedName = object, key.bits
	}
	return result
}

// chargeKey bills the hashing of a long string.
func (m *Machine) chargeKey(key Value) {
	if key.IsString() && key.textLength() > shortString {
		m.fuel -= int64(2 * key.textLength() / bytesPerUnit)
	}
}

// SetIndex is object[key] = value.
func (m *Machine) SetIndex(object, key, value Value) {
	if handler, holder := m.store(object, key, value, false); !handler.IsNil() {
		m.Invoke(handler, holder, key, value)
	}
}

// store follows __newindex. It makes the assignment, or returns a handler to call with holder.
func (m *Machine) store(object, key, value Value, written bool) (handler, holder Value) {
	m.chargeKey(key)
	for depth := range maxMetaChain {
		t := object.Table()
		handler = Nil
		if t == nil {
			if indexer, ok := object.Data().(Indexer); ok {
				indexer.SetIndex(key, value)
				return Nil, Nil
			}
			handler = m.metamethod(object, eventNewIndex)
		} else if t.intercepts() && t.Get(key).IsNil() {
			handler = t.meta.getField(eventNewIndex)
		}
		switch {
		case handler.Function() != nil:
			return handler, object
		case !handler.IsNil():
			object = handler
		case t == nil:
			m.badOperand("index", depth, object)
		case written:
			t.setField(key, value, true)
			return Nil, Nil
		default:
			m.RawSet(t, key, value)
			return Nil, Nil
		}
	}
	m.Raise("loop in settable")
	return Nil, Nil
}

// intercepts says whether t may have a __newindex.
func (t *Table) intercepts() bool { return t.meta != nil && t.meta.shape.hasNewIndex }

// RawSet is rawset(t, key, value), which refuses a bad key.
func (m *Machine) RawSet(t *Table, key, value Value) {
	if key.IsNil() {
		m.Raise("table index is nil")
	} else if !key.IsKey() {
		m.Raise("table index is NaN")
	}
	keys := len(t.shape.keys)
	t.Set(key, value)
	if len(t.shape.keys) != keys {
		m.fuel -= newKeyCost
	}
}

const newKeyCost = 16

// cache has an instruction remember where a table keeps its name.
func (i *Instruction) cache(s *shape, slot int) {
	if s.id != 0 && slot < Open {
		i.D, i.C = s.id, uint16(slot)
	}
}

// learn caches the slot of the instruction's name in t, or in what t inherits from. If
// that key is another copy of the name, it is swapped for this one, which the loop can match.
func (i *Instruction) learn(t *Table) {
	for depth := 0; t != nil && depth < maxMetaChain; depth++ {
		if slot := t.shape.find(i.K); slot != absent {
			t.shape.keys[slot] = i.K
			i.cache(t.shape, slot)
			return
		}
		if t.meta == nil {
			return
		}
		t = t.meta.getField(eventIndex).Table()
	}
}
