package columns

import (
	"slices"

	"github.com/umg/umg/lua/internal/vm"
)

// body is a loop's body with its names resolved. It holds only what may compile.
type body struct {
	indexed     bool // the loop gives a position, then the member
	variables   int  // how many of those two it names; they take the first slots
	statements  []*term
	terms       int
	slots       int // for locals and labels
	outerLocals []string
	// breakEven is about how many rows make compiled code, which works out every
	// branch, quicker than the interpreter.
	breakEven int
}

// term is an expression or a statement.
type term struct {
	form  form
	line  int
	slot  int
	name  string
	value vm.Value
	args  []*term
	// lists are the targets and values of an assignment, or the arms of an if.
	lists [2][]*term
}

type form uint8

const (
	formLiteral    form = iota // value
	formLocal                  // slot
	formOuterLocal             // slot, in outerLocals
	formGlobal                 // name
	formIndex                  // args[0][args[1]]
	formOperator               // name, args
	formCall                   // result number slot of args[0](args[1:]), which seems to be name
	formMethod                 // args[0]:name(args[1:])

	formDeclare // lists
	formAssign  // lists
	formIf      // args[0], lists
	formGoto    // slot
	formLabel   // slot
)

// certainTerms counts the terms that every row goes through.
func certainTerms(terms []*term) (count int) {
	for _, each := range terms {
		count += 1 + certainTerms(each.args)
		if each.form != formIf {
			count += certainTerms(each.lists[0]) + certainTerms(each.lists[1])
		} else if slices.ContainsFunc(each.lists[0], func(s *term) bool { return s.form == formGoto }) {
			break
		}
	}
	return count
}

// isSteady says whether an expression is a literal or is read from outside the loop.
func (e *term) isSteady() bool {
	if e.form == formIndex {
		return e.args[0].isSteady()
	}
	return e.form == formLiteral || e.form == formOuterLocal || e.form == formGlobal
}
