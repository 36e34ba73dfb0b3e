package source

import "github.com/yuin/gopher-lua/ast"

func (p *parser) blockEnds() bool {
	switch p.token.kind {
	case endOfText, "end", "else", "elseif", "until":
		return true
	}
	return false
}

func (p *parser) block() (stmts []ast.Stmt) {
	chain := p.nest()
	for ; !p.blockEnds(); p.chain = chain {
		switch p.token.kind {
		case ";":
			p.advance()
		case "local":
			stmts = append(stmts, p.local()...)
		case "return":
			stmts = append(stmts, p.returnStatement())
			p.unnest(chain)
			return stmts
		default:
			stmts = append(stmts, p.statement())
		}
	}
	p.unnest(chain)
	return stmts
}

func (p *parser) statement() ast.Stmt {
	first := p.token
	switch {
	case p.accept("if"):
		return p.ifStatement(first)
	case p.accept("for"):
		return p.forStatement(first)
	case p.accept("function"):
		return p.functionStatement(first)
	case p.accept("break"):
		return at(first.line, &ast.BreakStmt{})
	case p.accept("do"):
		body := p.block()
		return spanning(first.line, p.close("end", first), &ast.DoBlockStmt{Stmts: body})
	case p.accept("while"):
		condition := p.expression()
		body, last := p.loopBody(first)
		return spanning(first.line, last, &ast.WhileStmt{Condition: condition, Stmts: body})
	case p.accept("repeat"):
		body := p.block()
		last := p.close("until", first)
		return spanning(first.line, last, &ast.RepeatStmt{Stmts: body, Condition: p.expression()})
	case p.accept("::"):
		label := p.name()
		p.expect("::")
		return at(first.line, &ast.LabelStmt{Name: label})
	case first.kind == name && first.value == "goto" && p.lookAhead() == name:
		p.advance()
		return at(first.line, &ast.GotoStmt{Label: p.name()})
	}
	return p.callOrAssignment()
}

func (p *parser) loopBody(opener token) (body []ast.Stmt, lastLine int) {
	p.expect("do")
	body = p.block()
	return body, p.close("end", opener)
}

func (p *parser) ifStatement(opener token) ast.Stmt {
	p.link()
	stmt := at(p.previous.line, &ast.IfStmt{Condition: p.expression()})
	if p.token.kind == "=" {
		Fail(p.token.line, "'then' expected near '='; write == to compare")
	}
	p.expect("then")
	stmt.Then = p.block()
	if p.accept("elseif") {
		stmt.Else = []ast.Stmt{p.ifStatement(opener)}
		stmt.SetLastLine(p.previous.line)
		return stmt
	}
	if p.accept("else") {
		stmt.Else = p.block()
	}
	stmt.SetLastLine(p.close("end", opener))
	return stmt
}

func (p *parser) forStatement(opener token) ast.Stmt {
	names := p.names()
	if len(names) == 1 && p.accept("=") {
		loop := &ast.NumberForStmt{Name: names[0], Init: p.expression()}
		p.expect(",")
		loop.Limit = p.expression()
		if p.accept(",") {
			loop.Step = p.expression()
		}
		var last int
		loop.Stmts, last = p.loopBody(opener)
		return spanning(opener.line, last, loop)
	}
	if !p.accept("in") {
		p.expected("'=' or 'in'")
	}
	values := p.expressions()
	body, last := p.loopBody(opener)
	return spanning(opener.line, last, &ast.GenericForStmt{Names: names, Exprs: values, Stmts: body})
}

func (p *parser) names() []string {
	names := []string{p.name()}
	for p.accept(",") {
		names = append(names, p.name())
	}
	return names
}

func (p *parser) functionStatement(opener token) ast.Stmt {
	target := &ast.FuncName{Func: at(opener.line, &ast.IdentExpr{Value: p.name()})}
	for p.accept(".") {
		p.link()
		target.Func = p.field(target.Func)
	}
	if p.accept(":") {
		target = &ast.FuncName{Receiver: target.Func, Method: p.name()}
	}
	fn := p.function(opener)
	return spanning(opener.line, fn.LastLine(), &ast.FuncDefStmt{Name: target, Func: fn})
}

func (p *parser) local() []ast.Stmt {
	line := p.advance().line
	if opener := p.token; p.accept("function") {
		variable := at(line, &ast.IdentExpr{Value: p.name()})
		return []ast.Stmt{
			at(line, &ast.LocalAssignStmt{Names: []string{variable.Value}}),
			at(line, &ast.AssignStmt{Lhs: []ast.Expr{variable}, Rhs: []ast.Expr{p.function(opener)}}),
		}
	}
	stmt := at(line, &ast.LocalAssignStmt{Names: p.names()})
	if p.accept("=") {
		stmt.Exprs = p.expressions()
	}
	return []ast.Stmt{stmt}
}

func (p *parser) returnStatement() ast.Stmt {
	stmt := at(p.advance().line, &ast.ReturnStmt{})
	if !p.blockEnds() && p.token.kind != ";" {
		stmt.Exprs = p.expressions()
	}
	p.accept(";")
	return stmt
}

func (p *parser) callOrAssignment() ast.Stmt {
	line := p.token.line
	e, form := p.suffixed()
	if form == call {
		return at(line, &ast.FuncCallStmt{Expr: e})
	}
	stmt := at(line, &ast.AssignStmt{})
	for {
		if form != variable {
			p.fail("syntax error")
		}
		stmt.Lhs = append(stmt.Lhs, e)
		if !p.accept(",") {
			break
		}
		e, form = p.suffixed()
	}
	p.expect("=")
	stmt.Rhs = p.expressions()
	return stmt
}
