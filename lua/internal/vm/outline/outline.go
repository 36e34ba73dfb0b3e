// Package outline names the parts of a chunk by what its source says, so that a save can
// point into code without holding any, and without depending on how it is compiled.
//
// outline.go has functions and their labels, and nodes.go the numbering and the sums.
// Saves keep all three, so none may change: docs/save-format.md defines them.
package outline

import (
	"strconv"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/vm/resolve"
)

// maxLabel bounds a label, which nested constructors would otherwise grow without end.
const maxLabel = 200

// A Function is a function as it is written, or a whole chunk.
type Function struct {
	Syntax *ast.FunctionExpr
	Inner  []*Function
	// Label is what it is assigned or passed to. Several may share one.
	Label string
	// Sum changes with its own code, and WholeSum with its inner functions' too.
	// Neither changes with layout or comments.
	Sum, WholeSum uint64
	// FileLocals are those of its upvalues that are declared once, outside any function or loop.
	FileLocals map[string]bool
}

// Of returns the outline of a chunk.
func Of(main *ast.FunctionExpr, names *resolve.Names) *Function {
	o := &outliner{names: names}
	o.findFileLocals(main)
	return o.function(main, "")
}

type outliner struct {
	names      *resolve.Names
	fileLocals map[*resolve.Variable]bool
}

// findFileLocals prefers the outermost of those that share a name, and otherwise takes none.
func (o *outliner) findFileLocals(main *ast.FunctionExpr) {
	o.fileLocals = map[*resolve.Variable]bool{}
	taken := map[string]bool{}
	for stmts := main.Stmts; len(stmts) > 0; {
		var deeper []ast.Stmt
		declared := map[string][]*resolve.Variable{}
		for _, stmt := range stmts {
			switch s := stmt.(type) {
			case *ast.LocalAssignStmt:
				for _, v := range o.names.Declared[s] {
					declared[v.Name] = append(declared[v.Name], v)
				}
			case *ast.DoBlockStmt:
				deeper = append(deeper, s.Stmts...)
			case *ast.IfStmt:
				deeper = append(append(deeper, s.Then...), s.Else...)
			}
		}
		for name, variables := range declared {
			o.fileLocals[variables[0]] = len(variables) == 1 && !taken[name]
			taken[name] = true
		}
		stmts = deeper
	}
}

func (o *outliner) function(e *ast.FunctionExpr, label string) *Function {
	f := &Function{Syntax: e, Label: label, Sum: sumOf(e), FileLocals: map[string]bool{}}
	for _, v := range o.names.Functions[e].Upvalues {
		f.FileLocals[v.Name] = o.fileLocals[v]
	}
	for _, stmt := range e.Stmts {
		o.visit(f, stmt, "function")
	}
	sums := []uint64{f.Sum}
	for _, inner := range f.Inner {
		sums = append(sums, inner.WholeSum)
	}
	f.WholeSum = combine(sums)
	return f
}

// visit finds the functions directly inside f. One that stands in node takes label.
func (o *outliner) visit(f *Function, node Node, label string) {
	label = label[:min(len(label), maxLabel)]
	switch n := node.(type) {
	case *ast.FunctionExpr:
		f.Inner = append(f.Inner, o.function(n, label))
	case *ast.FuncDefStmt:
		if n.Name.Func != nil {
			o.visit(f, n.Func, spell(n.Name.Func))
		} else {
			o.visit(f, n.Func, spell(n.Name.Receiver)+"."+n.Name.Method)
		}
	case *ast.LocalAssignStmt:
		for i, e := range n.Exprs {
			o.visit(f, e, n.Names[min(i, len(n.Names)-1)])
		}
	case *ast.AssignStmt:
		for _, e := range n.Lhs {
			o.visit(f, e, label)
		}
		for i, e := range n.Rhs {
			o.visit(f, e, spell(n.Lhs[min(i, len(n.Lhs)-1)]))
		}
	case *ast.TableExpr:
		o.visitFields(f, n, label)
	case *ast.ReturnStmt:
		o.visitChildren(f, n, "return")
	case *ast.FuncCallExpr:
		o.visitChildren(f, n, spellCall(n))
	default:
		o.visitChildren(f, n, label)
	}
}

func (o *outliner) visitChildren(f *Function, node Node, label string) {
	eachChild(node, func(child Node) { o.visit(f, child, label) })
}

func (o *outliner) visitFields(f *Function, table *ast.TableExpr, label string) {
	for _, field := range table.Fields {
		if field.Key == nil {
			o.visit(f, field.Value, label+"["+nameOfItem(field.Value)+"]")
			continue
		}
		o.visit(f, field.Key, label)
		o.visit(f, field.Value, label+spellKey(field.Key))
	}
}

// NamingFields are those by which an item of a list is known, the best first.
var NamingFields = []string{"id", "key", "name"}

// nameOfItem returns "name=fireball" for { name = "fireball", ... }, and otherwise "".
func nameOfItem(item ast.Expr) string {
	table, ok := item.(*ast.TableExpr)
	if !ok {
		return ""
	}
	for _, name := range NamingFields {
		for _, field := range table.Fields {
			key, _ := field.Key.(*ast.StringExpr)
			if value, ok := field.Value.(*ast.StringExpr); ok && key != nil && key.Value == name {
				return name + "=" + value.Value
			}
		}
	}
	return ""
}

// spell writes a dotted name, and "?" for any other expression.
func spell(e ast.Expr) string {
	const maxSteps = 8
	suffix := ""
	for range maxSteps {
		switch part := e.(type) {
		case *ast.IdentExpr:
			return part.Value + suffix
		case *ast.AttrGetExpr:
			suffix = spellKey(part.Key) + suffix
			e = part.Object
		case *ast.FuncCallExpr:
			if part.Func == nil {
				return "?" + suffix
			}
			suffix = spellArguments(part) + suffix
			e = part.Func
		}
	}
	return "?" + suffix
}

func spellKey(key ast.Expr) string {
	switch key := key.(type) {
	case *ast.StringExpr:
		return "." + key.Value
	case *ast.NumberExpr:
		return "[" + key.Value + "]"
	case *ast.IdentExpr:
		return "[" + key.Value + "]"
	}
	return "[?]"
}

// spellCall writes a call with only its strings, as in umg.on("@tick"): numbers get tuned.
func spellCall(call *ast.FuncCallExpr) string {
	if call.Func == nil {
		return spell(call.Receiver) + ":" + call.Method + spellArguments(call)
	}
	return spell(call.Func) + spellArguments(call)
}

func spellArguments(call *ast.FuncCallExpr) string {
	var texts []string
	for _, argument := range call.Args {
		if text, ok := argument.(*ast.StringExpr); ok {
			texts = append(texts, strconv.QuoteToASCII(text.Value[:min(len(text.Value), maxLabel)]))
		}
	}
	return "(" + strings.Join(texts, ", ") + ")"
}
