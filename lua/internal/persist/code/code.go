// Package code relates running functions to their source, which is all that a save may
// say of them: a function is its place in an outline, and a frame is a site and named values.
//
// Read code.go, then frames.go.
package code

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/codegen"
	"github.com/umg/umg/lua/internal/vm/outline"
)

// A Function is one function of a chunk, or the chunk itself.
type Function struct {
	*outline.Function
	Proto *vm.Proto
	Outer *Function
	Inner []*Function
	Chunk *Function

	sites []codegen.Site // once they are needed
}

// An Index outlines each chunk when it is first asked about.
type Index struct {
	machine   *vm.Machine
	functions map[*vm.Proto]*Function
}

// NewIndex returns an empty index.
func NewIndex(m *vm.Machine) *Index { return &Index{m, map[*vm.Proto]*Function{}} }

// IsCompiled says whether a function is a mod's, and not the engine's.
func IsCompiled(fn *vm.Function) bool { return fn != nil && !fn.IsNative() }

// ChunkOf returns the outermost code around p.
func ChunkOf(p *vm.Proto) *vm.Proto {
	for p.Outer != nil {
		p = p.Outer
	}
	return p
}

// Of returns what is known of compiled code.
func (x *Index) Of(p *vm.Proto) *Function {
	if x.functions[p] == nil {
		chunk := ChunkOf(p)
		x.add(chunk, outline.Of(chunk.Syntax, chunk.Names), nil)
	}
	return x.functions[p]
}

func (x *Index) add(p *vm.Proto, source *outline.Function, outer *Function) *Function {
	f := &Function{Function: source, Proto: p, Outer: outer}
	f.Chunk = f
	if outer != nil {
		f.Chunk = outer.Chunk
	}
	x.functions[p] = f
	compiled := make(map[*ast.FunctionExpr]*vm.Proto, len(p.Protos))
	for _, inner := range p.Protos {
		compiled[inner.Syntax] = inner
	}
	for _, inner := range source.Inner {
		if proto := compiled[inner.Syntax]; proto != nil {
			f.Inner = append(f.Inner, x.add(proto, inner, f))
		}
	}
	return f
}

func (x *Index) sitesOf(f *Function) []codegen.Site {
	if f.sites == nil {
		f.sites = codegen.Sites(x.machine, f.Proto)
	}
	return f.sites
}
