package columns

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/resolve"
)

// maxDepth is how deep calls are inlined, which also ends recursion.
const maxDepth = 8

// frame is the loop's body, or a call of a Lua function that is being inlined.
type frame struct {
	function *input
	proto    *vm.Proto
	caller   *frame // nil in the body
	depth    int
	locals   map[*resolve.Variable]*variable

	labels  []*label // in scope, innermost last
	loopEnd *label   // of the innermost inner loop
	round   []value  // for the variables of the inner loop that is about to run
	// away counts the returns so far, and the jumps that have yet to land.
	away    int
	returns []results
}

func newFrame(function *input, caller *frame) *frame {
	f := &frame{function: function, proto: function.value.Function().Proto, caller: caller, locals: map[*resolve.Variable]*variable{}}
	if caller != nil {
		f.depth = caller.depth + 1
	}
	return f
}

// local returns nil for a name from outside the frame.
func (f *frame) local(name *ast.IdentExpr) *variable { return f.locals[f.proto.Names.Uses[name]] }

// label returns nil for a label outside the loop.
func (f *frame) label(name string) *label {
	for _, l := range slices.Backward(f.labels) {
		if l.name == name {
			return l
		}
	}
	return nil
}

// call evaluates a call for all its results.
func (b *builder) call(e *ast.FuncCallExpr) []value {
	if e.Func == nil {
		return b.callMethod(e)
	}
	callees := b.value(e.Func)
	args := b.arguments(e)
	return b.eachList(callees, func(callee variant) []value { return b.callVariant(callee, spell(e.Func), args) })
}

// arguments are the values that a call is given.
type arguments struct {
	values []value
	// written is how many are sure to be there. Among the rest, nil may stand for no value.
	written int
}

func (b *builder) arguments(e *ast.FuncCallExpr) arguments {
	args := arguments{values: b.list(e.Args), written: len(e.Args)}
	if openCall(e.Args) != nil {
		args.written--
	}
	b.line = e.Line()
	b.spend(interpretedCall)
	return args
}

// callMethod finds the method of each receiver before it evaluates the arguments, as Lua does.
func (b *builder) callMethod(e *ast.FuncCallExpr) []value {
	receivers := b.value(e.Receiver)
	b.line = e.Line()
	found := map[variant]value{}
	b.each(receivers, func(receiver variant) value {
		found[receiver] = b.ownMethod(receiver, e.Method)
		return nil
	})
	args := b.arguments(e)
	return b.eachList(receivers, func(receiver variant) []value {
		withSelf := arguments{append([]value{{receiver}}, args.values...), args.written + 1}
		return b.eachList(found[receiver], func(callee variant) []value {
			if callee.kind == kindNil {
				return b.callEngineMethod(receiver, e.Method, b.exact(args))
			}
			return b.callVariant(callee, e.Method, withSelf)
		})
	})
}

// ownMethod returns what a receiver holds under a name. It is nil where the engine's method applies.
func (b *builder) ownMethod(receiver variant, name string) value {
	switch {
	case receiver.kind == kindEntity:
		return b.component(receiver, name)
	case b.groupOf(receiver) != nil:
		return nilValue
	case receiver.kind == kindObject && (receiver.input == nil || receiver.input.value.Table() != nil):
		return b.index(value{receiver}, b.literal(vm.String(name)))
	}
	return b.exit("calls the method %s", name)
}

func (b *builder) callVariant(callee variant, name string, args arguments) []value {
	in := callee.input
	if in == nil || in.value.Function() == nil {
		b.exit("calls %s, which each entity holds for itself or is no function; look functions up by a name in a small table", name)
		return nil
	}
	fn := in.value.Function()
	if known, ok := b.loop.compiler.builtins[fn]; ok {
		b.assumeOnce(in, "call", func() bool { return in.value.Function() == fn })
		return known(b, b.exact(args))
	}
	// A function that is made anew on each tick is the same code, and its upvalues are inputs.
	proto := fn.Proto
	b.assumeOnce(in, "call", func() bool { return in.value.Function() != nil && in.value.Function().Proto == proto })
	switch {
	case proto.Go != nil:
		b.exit("calls %s", name)
	case b.frame.depth == maxDepth:
		b.exit("calls %s more than %d calls deep", name, maxDepth)
	default:
		return b.inline(in, args.values)
	}
	return nil
}

// exact returns the arguments for a native function, to which nil and no value may differ.
func (b *builder) exact(args arguments) []value {
	for _, v := range args.values[min(args.written, len(args.values)):] {
		b.trap(b.rows(v, is(kindNil)), "passes a call's missing result straight to the engine; put it in a local first")
	}
	return args.values
}

// inline evaluates the body of a Lua function for the active rows.
func (b *builder) inline(function *input, args []value) []value {
	rows, line := b.active, b.line
	f := newFrame(function, b.frame)
	b.frame = f
	b.declare(f.proto.Names.Functions[f.proto.Syntax].Params, args)
	b.block(f.proto.Syntax.Stmts)
	if b.alive() {
		f.returns = append(f.returns, results{rows: b.active})
	}
	b.frame = f.caller
	b.active, b.line = rows, line
	return b.merge(f.returns)
}

func (b *builder) returnFrom(s *ast.ReturnStmt) {
	f := b.frame
	if f.caller == nil {
		b.endLoop()
		return
	}
	values := b.list(s.Exprs)
	if b.alive() {
		f.returns = append(f.returns, results{b.active, values})
		f.away++
		b.active = none
	}
}
