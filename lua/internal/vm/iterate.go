package vm

// Next is next(object, key), for a table or a proxy. It bills the cleared slots that it passes.
func (m *Machine) Next(object, key Value) (nextKey, value Value) {
	if t := object.Table(); t != nil {
		m.chargeKey(key)
		nextKey, value, _ = m.advance(t, t.placeAfter(key))
		return nextKey, value
	}
	return m.proxy(object).Next(key)
}

// advance is Table.from, billed.
func (m *Machine) advance(t *Table, place int) (key, value Value, after int) {
	key, value, after = t.from(place)
	m.fuel -= int64(max(t.between(place, after)-1, 0))
	return key, value, after
}

// Item is rawget(object, i), for a table or a proxy.
func (m *Machine) Item(object Value, i int) Value {
	if t := object.Table(); t != nil {
		return t.GetInt(i)
	}
	if sequence, ok := object.Data().(Sequence); ok {
		return sequence.At(i)
	}
	return m.proxy(object).Get(Int(i))
}

func (m *Machine) proxy(object Value) Proxy {
	proxy := object.Proxy()
	if proxy == nil {
		m.Raise("bad argument #1 to 'next' (table expected, got %s)", object.Type())
	}
	return proxy
}

func next(c Call) int {
	if c.Arg(1).Type() != KindTable {
		c.Mistyped(1, "table")
	}
	key, value := c.Next(c.Arg(1), c.Arg(2))
	c.Charge(4)
	if key.IsNil() {
		return c.Return(Nil)
	}
	return c.Return(key, value)
}

// nextItem is the iterator of ipairs.
func nextItem(c Call) int {
	index, item := c.itemAfter(c.Arg(1), c.Arg(2))
	if item.IsNil() {
		return 0
	}
	return c.Return(index, item)
}

func (m *Machine) itemAfter(object, previous Value) (index, item Value) {
	i := 0
	if x := previous.Float(); x > -maxIndex && x < 1<<40 {
		i = int(x)
	}
	return Int(i + 1), m.Item(object, i+1)
}

// The registers of a generic for, from its A on.
const (
	forIterator = iota
	forState
	forControl
	// forPlace is where a traversal by next goes on. It is only a hint, checked against
	// the control, so that the table may change meanwhile.
	forPlace
	// ForVariables is the first of the loop's own variables.
	ForVariables
)

// iterate is the general case of OpIterate. It steps pairs, ipairs and walkers in
// place, and calls any other iterator.
func (m *Machine) iterate(th *Thread, i *Instruction, a int) {
	m.Charge(int(i.C))
	if m.takeOffer != nil && (th.stack[a+forState].bits == tagUserdata || th.stack[a+forIterator].bits == tagUserdata) {
		m.offerWalk(th, i.loop(), a)
	}
	iterator, state, control := th.stack[a+forIterator], th.stack[a+forState], th.stack[a+forControl]
	key, value := Nil, Nil
	switch walker, isWalker := iterator.Data().(Walker); {
	case iterator.bits == tagNextItem:
		if index, item := m.itemAfter(state, control); !item.IsNil() {
			key, value = index, item
			th.stack[a+forPlace] = Value{bits: uint64(max(index.Float(), 0))}
		}
	case iterator.bits == tagNext && state.bits == tagTable:
		var place int
		m.chargeKey(control)
		key, value, place = m.advance(state.Table(), state.Table().placeAfter(control))
		th.stack[a+forPlace] = Value{bits: uint64(place)}
	case iterator.bits == tagNext:
		key, value = m.Next(state, control)
	case isWalker:
		key, th.stack[a+forState] = walker.After(control, state)
	default:
		copy(th.stack[a+ForVariables:], th.stack[a:a+forPlace])
		m.call(a+ForVariables, 2, a+ForVariables, int(i.B))
		return
	}
	th.stack[a+ForVariables] = key
	for k := 1; k < int(i.B); k++ {
		th.stack[a+ForVariables+k] = value
		value = Nil
	}
}

const (
	tagNext     = tagNative - uint64(intrinsicNext)
	tagNextItem = tagNative - uint64(intrinsicNextItem)
)
