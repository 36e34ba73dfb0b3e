package source

import "github.com/yuin/gopher-lua/ast"

const unaryPriority = 8

// priority gives how tightly a binary operator binds on its left and right.
func priority(operator string) (left, right int) {
	switch operator {
	case "or":
		return 1, 1
	case "and":
		return 2, 2
	case "==", "~=", "<", "<=", ">", ">=":
		return 3, 3
	case "..":
		return 5, 4
	case "+", "-":
		return 6, 6
	case "*", "/", "%":
		return 7, 7
	case "^":
		return 10, 9
	}
	return 0, 0
}

func binary(operator string, lhs, rhs ast.Expr) ast.Expr {
	switch operator {
	case "or", "and":
		return &ast.LogicalOpExpr{Operator: operator, Lhs: lhs, Rhs: rhs}
	case "==", "~=", "<", "<=", ">", ">=":
		return &ast.RelationalOpExpr{Operator: operator, Lhs: lhs, Rhs: rhs}
	case "..":
		return &ast.StringConcatOpExpr{Lhs: lhs, Rhs: rhs}
	}
	return &ast.ArithmeticOpExpr{Operator: operator, Lhs: lhs, Rhs: rhs}
}

func (p *parser) expressions() []ast.Expr {
	list := []ast.Expr{p.expression()}
	for p.accept(",") {
		list = append(list, p.expression())
	}
	return list
}

func (p *parser) expression() ast.Expr { return p.operand(0) }

// operand reads an expression whose operators bind tighter than limit.
func (p *parser) operand(limit int) ast.Expr {
	chain := p.nest()
	e := p.unary()
	for left, right := priority(p.token.kind); left > limit; left, right = priority(p.token.kind) {
		p.link()
		operator := p.advance()
		e = at(operator.line, binary(operator.kind, e, p.operand(right)))
	}
	p.unnest(chain)
	return e
}

func (p *parser) unary() ast.Expr {
	first := p.token
	var e ast.Expr
	switch {
	case p.accept(numeral):
		e = &ast.NumberExpr{Value: first.value}
	case p.accept(quoted):
		e = &ast.StringExpr{Value: first.value}
	case p.accept("nil"):
		e = &ast.NilExpr{}
	case p.accept("true"):
		e = &ast.TrueExpr{}
	case p.accept("false"):
		e = &ast.FalseExpr{}
	case p.accept("not"):
		e = &ast.UnaryNotOpExpr{Expr: p.operand(unaryPriority)}
	case p.accept("-"):
		e = &ast.UnaryMinusOpExpr{Expr: p.operand(unaryPriority)}
	case p.accept("#"):
		e = &ast.UnaryLenOpExpr{Expr: p.operand(unaryPriority)}
	case p.accept("function"):
		e = p.function(first)
	case first.kind == "{":
		e = p.table()
	case first.kind == "...":
		if !p.varargs {
			p.fail("cannot use '...' outside a vararg function")
		}
		p.advance()
		e = &ast.Comma3Expr{}
	default:
		e, _ = p.suffixed()
		return e
	}
	return at(first.line, e)
}

// A form says how a suffixed expression may be used as a statement.
type form int

const (
	value form = iota
	variable
	call
)

func (p *parser) primary() (ast.Expr, form) {
	first := p.token
	if first.kind == name {
		return at(first.line, &ast.IdentExpr{Value: p.name()}), variable
	}
	if !p.accept("(") {
		p.fail("unexpected symbol")
	}
	e := p.expression()
	p.close(")", first)
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = true
	case *ast.Comma3Expr:
		e.AdjustRet = true
	}
	return e, value
}

func (p *parser) suffixed() (ast.Expr, form) {
	e, form := p.primary()
	for ; ; p.link() {
		switch first := p.token; first.kind {
		case ".":
			p.advance()
			e, form = p.field(e), variable
		case "[":
			p.advance()
			e, form = at(first.line, &ast.AttrGetExpr{Object: e, Key: p.expression()}), variable
			p.expect("]")
		case ":":
			p.advance()
			e, form = p.arguments(&ast.FuncCallExpr{Receiver: e, Method: p.name()}), call
		case "(", "{", quoted:
			e, form = p.arguments(&ast.FuncCallExpr{Func: e}), call
		default:
			return e, form
		}
	}
}

func (p *parser) field(object ast.Expr) ast.Expr {
	line := p.token.line
	return at(line, &ast.AttrGetExpr{Object: object, Key: at(line, &ast.StringExpr{Value: p.name()})})
}

func (p *parser) arguments(e *ast.FuncCallExpr) ast.Expr {
	first := p.token
	switch first.kind {
	case quoted, "{":
		e.Args = []ast.Expr{p.unary()}
	case "(":
		if first.line != p.previous.endLine {
			Fail(first.line, "ambiguous syntax (function call x new statement) near '('; join the lines, or put ; between them")
		}
		if p.advance(); p.token.kind != ")" {
			e.Args = p.expressions()
		}
		p.close(")", first)
	default:
		p.expected("function arguments")
	}
	return at(first.line, e)
}

func (p *parser) table() ast.Expr {
	opener := p.advance()
	table := &ast.TableExpr{}
	for p.token.kind != "}" {
		field := &ast.Field{}
		if line := p.token.line; p.accept("[") {
			field.Key = p.expression()
			p.expect("]")
			p.expect("=")
		} else if p.token.kind == name && p.lookAhead() == "=" {
			field.Key = at(line, &ast.StringExpr{Value: p.name()})
			p.advance()
		}
		field.Value = p.expression()
		table.Fields = append(table.Fields, field)
		if !p.accept(",") && !p.accept(";") {
			break
		}
	}
	table.SetLastLine(p.close("}", opener))
	return table
}

func (p *parser) function(opener token) *ast.FunctionExpr {
	parameters := &ast.ParList{}
	p.expect("(")
	for more := p.token.kind != ")"; more; more = !parameters.HasVargs && p.accept(",") {
		if parameters.HasVargs = p.accept("..."); !parameters.HasVargs {
			parameters.Names = append(parameters.Names, p.name())
		}
	}
	p.expect(")")
	outer := p.varargs
	p.varargs = parameters.HasVargs
	body := p.block()
	p.varargs = outer
	return spanning(opener.line, p.close("end", opener), &ast.FunctionExpr{ParList: parameters, Stmts: body})
}
