package outline

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/internal/basics/number"
)

// A Node is a statement or an expression.
type Node = ast.PositionHolder

// Number counts a function's nodes from 1 in the order of its source, each before its
// parts. An inner function is one node. Functions with one Sum have the same numbers.
func Number(fn *ast.FunctionExpr) map[Node]int {
	numbers := map[Node]int{}
	var visit func(Node)
	visit = func(node Node) {
		next := len(numbers) + 1
		numbers[node] = next
		eachChild(node, visit)
	}
	each(visit, fn.Stmts...)
	return numbers
}

func sumOf(fn *ast.FunctionExpr) uint64 {
	sum := fnv.New64a()
	fmt.Fprint(sum, fn.ParList.Names, fn.ParList.HasVargs)
	var text []byte
	var visit func(Node)
	visit = func(node Node) {
		kind, detail := describe(node)
		text = binary.AppendUvarint(append(text[:0], kind...), uint64(len(detail)))
		text = append(text, detail...)
		sum.Write(text)
		eachChild(node, visit)
		text = append(text[:0], ')')
		sum.Write(text)
	}
	each(visit, fn.Stmts...)
	return sum.Sum64()
}

func combine(sums []uint64) uint64 {
	sum := fnv.New64a()
	for _, part := range sums {
		sum.Write(binary.LittleEndian.AppendUint64(nil, part))
	}
	return sum.Sum64()
}

// describe gives all that a node says besides its children, and how those are grouped.
func describe(node Node) (kind, detail string) {
	switch n := node.(type) {
	case *ast.LocalAssignStmt:
		return "local", strings.Join(n.Names, ",")
	case *ast.AssignStmt:
		return "=", fmt.Sprint(len(n.Lhs))
	case *ast.FuncDefStmt:
		return "define", n.Name.Method
	case *ast.FuncCallStmt:
		return "statement", ""
	case *ast.ReturnStmt:
		return "return", ""
	case *ast.DoBlockStmt:
		return "do", ""
	case *ast.IfStmt:
		return "if", fmt.Sprint(len(n.Then))
	case *ast.WhileStmt:
		return "while", ""
	case *ast.RepeatStmt:
		return "repeat", ""
	case *ast.NumberForStmt:
		return "for", n.Name
	case *ast.GenericForStmt:
		return "in", strings.Join(n.Names, ",")
	case *ast.BreakStmt:
		return "break", ""
	case *ast.GotoStmt:
		return "goto", n.Label
	case *ast.LabelStmt:
		return "label", n.Name
	}
	return describeExpression(node)
}

func describeExpression(node Node) (kind, detail string) {
	switch n := node.(type) {
	case *ast.NilExpr:
		return "nil", ""
	case *ast.TrueExpr:
		return "true", ""
	case *ast.FalseExpr:
		return "false", ""
	case *ast.NumberExpr:
		x, _ := number.Parse(n.Value)
		return "number", string(binary.LittleEndian.AppendUint64(nil, math.Float64bits(x)))
	case *ast.StringExpr:
		return "string", n.Value
	case *ast.IdentExpr:
		return "name", n.Value
	case *ast.Comma3Expr:
		return "...", fmt.Sprint(n.AdjustRet)
	case *ast.AttrGetExpr:
		return "index", ""
	case *ast.FuncCallExpr:
		return "call", fmt.Sprint(n.Method, n.AdjustRet)
	case *ast.TableExpr:
		var keyed []byte
		for _, field := range n.Fields {
			keyed = fmt.Append(keyed, field.Key != nil)
		}
		return "table", string(keyed)
	case *ast.ArithmeticOpExpr:
		return "operator", n.Operator
	case *ast.RelationalOpExpr:
		return "operator", n.Operator
	case *ast.LogicalOpExpr:
		return "operator", n.Operator
	case *ast.StringConcatOpExpr:
		return "operator", ".."
	case *ast.UnaryMinusOpExpr:
		return "prefix", "-"
	case *ast.UnaryNotOpExpr:
		return "prefix", "not"
	case *ast.UnaryLenOpExpr:
		return "prefix", "#"
	}
	return "function", ""
}

// each passes over the nodes that are nil.
func each[T Node](visit func(Node), nodes ...T) {
	for _, node := range nodes {
		if Node(node) != nil {
			visit(node)
		}
	}
}

// eachChild visits a node's parts in the order of the source. A function has none.
func eachChild(node Node, visit func(Node)) {
	switch n := node.(type) {
	case *ast.LocalAssignStmt:
		each(visit, n.Exprs...)
	case *ast.AssignStmt:
		each(visit, n.Lhs...)
		each(visit, n.Rhs...)
	case *ast.FuncDefStmt:
		each(visit, n.Name.Func, n.Name.Receiver, ast.Expr(n.Func))
	case *ast.FuncCallStmt:
		visit(n.Expr)
	case *ast.ReturnStmt:
		each(visit, n.Exprs...)
	case *ast.DoBlockStmt:
		each(visit, n.Stmts...)
	case *ast.IfStmt:
		visit(n.Condition)
		each(visit, n.Then...)
		each(visit, n.Else...)
	case *ast.WhileStmt:
		visit(n.Condition)
		each(visit, n.Stmts...)
	case *ast.RepeatStmt:
		each(visit, n.Stmts...)
		visit(n.Condition)
	case *ast.NumberForStmt:
		each(visit, n.Init, n.Limit, n.Step)
		each(visit, n.Stmts...)
	case *ast.GenericForStmt:
		each(visit, n.Exprs...)
		each(visit, n.Stmts...)
	default:
		eachOperand(node, visit)
	}
}

func eachOperand(node Node, visit func(Node)) {
	switch n := node.(type) {
	case *ast.AttrGetExpr:
		each(visit, n.Object, n.Key)
	case *ast.FuncCallExpr:
		each(visit, n.Func, n.Receiver)
		each(visit, n.Args...)
	case *ast.TableExpr:
		for _, field := range n.Fields {
			each(visit, field.Key, field.Value)
		}
	case *ast.ArithmeticOpExpr:
		each(visit, n.Lhs, n.Rhs)
	case *ast.RelationalOpExpr:
		each(visit, n.Lhs, n.Rhs)
	case *ast.LogicalOpExpr:
		each(visit, n.Lhs, n.Rhs)
	case *ast.StringConcatOpExpr:
		each(visit, n.Lhs, n.Rhs)
	case *ast.UnaryMinusOpExpr:
		visit(n.Expr)
	case *ast.UnaryNotOpExpr:
		visit(n.Expr)
	case *ast.UnaryLenOpExpr:
		visit(n.Expr)
	}
}
