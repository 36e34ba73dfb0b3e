package codegen

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

func flag(b bool) int {
	if b {
		return 1
	}
	return 0
}

// jumpIf returns jumps that are taken if e's truth is want. Otherwise the code
// falls through.
func (f *function) jumpIf(expr ast.Expr, want bool) []int {
	defer func(free int) { f.free = free }(f.free)
	if v := literal(expr); v != nil {
		if lua.LVAsBool(v) == want {
			return []int{f.jump()}
		}
		return nil
	}
	switch e := expr.(type) {
	case *ast.UnaryNotOpExpr:
		return f.jumpIf(e.Expr, !want)
	case *ast.RelationalOpExpr:
		return []int{f.compare(e, want)}
	case *ast.LogicalOpExpr:
		decides := e.Operator == "or" // the truth with which the left side settles it
		settled, jumps := f.jumpIf(e.Lhs, decides), f.jumpIf(e.Rhs, want)
		if decides == want {
			return append(settled, jumps...)
		}
		f.land(settled...)
		return jumps
	}
	return []int{f.test(f.inRegister(expr), want)}
}

// test returns a jump that is taken if the register's truth is want.
func (f *function) test(r int, want bool) int {
	f.emit(lua.OP_TEST, r, 0, flag(want))
	return f.jump()
}

func (f *function) compare(e *ast.RelationalOpExpr, want bool) int {
	lhs, rhs := f.operand(e.Lhs), f.operand(e.Rhs)
	names := []Name{f.nameOf(e.Lhs), f.nameOf(e.Rhs)}
	if e.Operator[0] == '>' {
		lhs, rhs, names[0], names[1] = rhs, lhs, names[1], names[0]
	}
	f.at(e)
	b, c := f.encode(lhs), f.encode(rhs)
	switch e.Operator {
	case "==", "~=":
		f.emit(lua.OP_EQ, flag(want == (e.Operator == "==")), b, c)
		return f.jump()
	case "<", ">":
		f.emit(lua.OP_LT, flag(want), b, c)
	default:
		f.emit(lua.OP_LE, flag(want), b, c)
	}
	f.name(names...)
	return f.jump()
}
