package source

import (
	"fmt"
	"strings"

	"github.com/yuin/gopher-lua/ast"
)

type parser struct {
	lexer    lexer
	token    token
	previous token
	nesting  int
	chain    int
	varargs  bool // whether the function being read takes ...
}

func (p *parser) advance() token {
	p.previous, p.token = p.token, p.lexer.next()
	return p.previous
}

func (p *parser) lookAhead() string {
	ahead := p.lexer
	return ahead.next().kind
}

func (p *parser) accept(kind string) bool {
	if p.token.kind != kind {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(kind string) token {
	if p.token.kind != kind {
		p.expected("'" + kind + "'")
	}
	return p.advance()
}

// name returns a copy, so that compiled code does not keep the source alive.
func (p *parser) name() string { return strings.Clone(p.expect(name).value) }

// close reads the token that ends what opener began, and returns its line.
func (p *parser) close(kind string, opener token) int {
	if p.token.kind != kind && opener.line != p.token.line {
		p.fail(fmt.Sprintf("'%s' expected (to close '%s' at line %d)", kind, opener.value, opener.line))
	}
	return p.expect(kind).line
}

func (p *parser) expected(what string) { p.fail(what + " expected") }

func (p *parser) fail(message string) {
	Fail(p.token.line, "%s near '%s'%s", message, excerpt(p.token.value), p.cure())
}

// cures are for the habits of other languages, by how the text goes on.
var cures = [][2]string{
	{"!=", "write ~= for 'not equal'"}, {"!", "write 'not'"},
	{"&&", "write 'and'"}, {"||", "write 'or'"},
	{"+=", "write x = x + n"}, {"-=", "write x = x - n"}, {"*=", "write x = x * n"},
	{"/=", "write x = x / n"}, {"..=", "write x = x .. s"}, {"++", "write x = x + 1"},
	{"//", "comments start with --, and floor division is math.floor(a / b)"},
	{"&", "use bit.band"}, {"|", "use bit.bor"}, {"<<", "use bit.lshift"}, {">>", "use bit.rshift"},
	{"<const>", "Lua 5.1 has no <const>"},
}

func (p *parser) cure() string {
	if p.previous.kind == name && p.previous.value == "continue" {
		return "; Lua has no continue: use 'goto continue' and a ::continue:: label"
	}
	here := p.token.kind + p.lexer.text[:min(8, len(p.lexer.text))]
	for _, cure := range cures {
		if strings.HasPrefix(here, cure[0]) || p.previous.kind+p.token.kind == cure[0] {
			return "; " + cure[1]
		}
	}
	return ""
}

// nest counts a level of recursion; the caller undoes it with unnest.
func (p *parser) nest() (chain int) {
	if p.nesting++; p.nesting > MaxNesting {
		Fail(p.token.line, "chunk has too many syntax levels: the limit is %d", MaxNesting)
	}
	return p.chain
}

func (p *parser) unnest(chain int) { p.nesting, p.chain = p.nesting-1, chain }

// link counts a level that the tree gains without recursion here.
func (p *parser) link() {
	if p.chain++; p.chain > MaxChain {
		Fail(p.token.line, "statement too long: at most %d operators, fields, calls or elseifs in a row", MaxChain)
	}
}

func at[Node ast.PositionHolder](line int, node Node) Node {
	node.SetLine(line)
	return node
}

func spanning[Node ast.PositionHolder](first, last int, node Node) Node {
	node.SetLastLine(last)
	return at(first, node)
}
