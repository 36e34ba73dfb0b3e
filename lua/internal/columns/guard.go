package columns

import "github.com/umg/umg/lua/internal/vm"

// A program is right for as long as its guards and assumptions hold. They are checked on
// every entry, as the interpreter may have run anything since the last. In between, nothing
// that they depend on can change: compiled code writes only to columns, from which inputs are
// kept apart by [entry.watched], and to carried variables, which are no inputs.

// guard is what a program assumed of an input.
type guard struct {
	input *input
	kind  kind
	// carried is the variable that the input is another name for, or notCarried.
	carried int
}

// read returns an input's value, and makes the program depend on its kind.
func (b *builder) read(from source) value { return b.use(b.loop.input(from)) }

func (b *builder) literal(v vm.Value) value { return b.use(b.loop.literal(v)) }

func (b *builder) use(in *input) value {
	b.guard(in)
	if index := b.carriedAt(in.slot); index != notCarried {
		return b.outer[index].value
	}
	v := variant{kind: in.kind, when: all, input: in}
	switch in.kind {
	case kindUnknown:
		return b.exit("reads a value that needs a metamethod, or that is not there; put it in a local before the loop")
	case kindNumber:
		return numberValue(b.uniform(in))
	case kindRecord:
		_, v.record = in.value.Record()
		b.assume(func() bool {
			_, record := in.value.Record()
			return record == v.record
		})
	}
	if in.kind.hasID() {
		v.number = b.uniform(in)
	}
	return value{v}
}

func (b *builder) guard(in *input) {
	if in.origin != fromLiteral && !b.guarded[in] {
		b.guarded[in] = true
		b.guards = append(b.guards, guard{in, in.kind, b.carriedAt(in.slot)})
	}
}

// assume makes the program depend on a fact about inputs that it has guarded.
func (b *builder) assume(holds func() bool) { b.assumptions = append(b.assumptions, holds) }

// assumeOnce is assume for the one fact that an input is being used for, which it is often.
func (b *builder) assumeOnce(in *input, use string, holds func() bool) {
	key := assumption{in, use}
	if in.origin != fromLiteral && !b.assumed[key] {
		b.assumed[key] = true
		b.assume(holds)
	}
}

type assumption struct {
	input *input
	use   string
}

// name returns a string that is the same for every row, and makes the program depend on it.
func (b *builder) name(v variant) (string, bool) {
	if v.kind != kindText || v.input == nil {
		return "", false
	}
	text := v.input.value.Text()
	b.assumeOnce(v.input, "name", func() bool { return v.input.value.Text() == text })
	return text, true
}

// admits says whether a program may run now. If so, its inputs have been read.
func (c *Compiler) admits(p *program) bool {
	for _, in := range p.carried {
		c.refresh(in)
	}
	for _, g := range p.guards {
		in := c.refresh(g.input)
		if in.kind != g.kind || p.carriedAt(in.slot) != g.carried {
			return false
		}
	}
	// Some inputs are worked out from others, and need no guard of their own.
	c.readInputs(p)
	for _, holds := range p.assumptions {
		if !holds() {
			return false
		}
	}
	return true
}

func (c *Compiler) readInputs(p *program) {
	for _, in := range p.derived {
		c.refresh(in)
	}
	c.numberTexts(p)
}
