package lint

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/engine/ecs"
)

func literal(e ast.Expr) (string, bool) {
	text, ok := e.(*ast.StringExpr)
	if !ok {
		return "", false
	}
	return text.Value, true
}

func (f *file) expressions(list []ast.Expr) (meanings []meaning) {
	for _, e := range list {
		meanings = append(meanings, f.expression(e))
	}
	return meanings
}

func (f *file) expression(expression ast.Expr) meaning {
	switch e := expression.(type) {
	case *ast.StringExpr:
		if f.surveying {
			f.mentions[e.Value]++
		}
	case *ast.IdentExpr:
		if known, isLocal := f.local(e.Value); isLocal {
			return known
		}
		return f.global(e, e.Value)
	case *ast.AttrGetExpr:
		return f.index(e)
	case *ast.FuncCallExpr:
		return f.call(e)
	case *ast.FunctionExpr:
		f.body(e.ParList.Names, nil, e.Stmts)
	case *ast.TableExpr:
		for _, field := range e.Fields {
			f.expressions([]ast.Expr{field.Key, field.Value})
		}
	case *ast.LogicalOpExpr:
		return f.logical(e, f.expression)
	case *ast.RelationalOpExpr:
		return f.comparison(e)
	case *ast.UnaryNotOpExpr:
		operand := f.test(e.Expr)
		return meaning{absent: operand.absent || f.isCertain(operand)}
	case *ast.ArithmeticOpExpr:
		f.expressions([]ast.Expr{e.Lhs, e.Rhs})
	case *ast.StringConcatOpExpr:
		f.expressions([]ast.Expr{e.Lhs, e.Rhs})
	case *ast.UnaryMinusOpExpr:
		f.expression(e.Expr)
	case *ast.UnaryLenOpExpr:
		f.expression(e.Expr)
	}
	return meaning{}
}

// test walks an expression of which only the truth is wanted, so that it may name
// something to learn whether it is there.
func (f *file) test(e ast.Expr) meaning {
	if logical, ok := e.(*ast.LogicalOpExpr); ok {
		return f.logical(logical, f.test)
	}
	m := f.expression(e)
	if m.path != "" && f.surveying {
		f.defined[definition{probed, f.mod.Name, m.path}] = true
	}
	return m
}

func (f *file) logical(e *ast.LogicalOpExpr, walkRight func(ast.Expr) meaning) meaning {
	left, right := f.test(e.Lhs), meaning{}
	f.quietly(left.absent || e.Operator == "or" && f.isCertain(left), func() { right = walkRight(e.Rhs) })
	return meaning{absent: left.absent || right.absent}
}

func (f *file) comparison(e *ast.RelationalOpExpr) meaning {
	walk := f.expression
	_, withNil := e.Rhs.(*ast.NilExpr)
	if withNil {
		walk = f.test
	}
	left := walk(e.Lhs)
	f.expression(e.Rhs)
	return meaning{absent: left.absent || left.path == "_VERSION" || withNil && e.Operator == "==" && f.isCertain(left)}
}

// isCertain says whether a value is one that every mod has, so that code for the case
// that it is missing is for another Lua, or for the client.
func (f *file) isCertain(m meaning) bool {
	if m.path == "" || m.absent {
		return false
	}
	fn := f.lookup(m.path).Function()
	return m.path == "server" || m.path == "bit" || fn != nil && fn.IsNative()
}

func (f *file) index(e *ast.AttrGetExpr) meaning {
	object := f.expression(e.Object)
	f.expression(e.Key)
	key, named := literal(e.Key)
	switch {
	case !named:
		return meaning{entity: object.group}
	case object.absent:
		return meaning{absent: true}
	case object.component != nil:
		field := f.recordField(e, object, key)
		return meaning{entity: field != nil && field.Kind == ecs.KindEntity && !object.guess}
	case object.path == "_G":
		return meaning{path: key}
	case object.path != "" && !f.member(e, object.path, key):
		return meaning{path: member(object.path, key), absent: true}
	}
	result := meaning{path: member(object.path, key)}
	if c := f.World.FindComponent(key); c != nil && c.Spec() != nil && c.Spec().Kind == ecs.KindRecord && object.path == "" {
		result.component, result.guess = c, !object.entity
	}
	return result
}
