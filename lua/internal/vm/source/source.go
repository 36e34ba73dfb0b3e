// Package source reads Lua text into gopher-lua's syntax tree, by LuaJIT's grammar.
//
// It answers these faults of gopher-lua's parse package: a byte-order mark, a
// #! line, a --[== banner and goto as a name are syntax errors; \x, \z and \u
// give wrong strings; "local f = function" looks like "local function f";
// nesting is unbounded, which is fatal later; a chain of calls over several
// lines has the first line's number; and errors say only "syntax error".
package source

import (
	"fmt"
	"strings"

	"github.com/yuin/gopher-lua/ast"
)

// Limits on one chunk.
const (
	MaxBytes   = 8 << 20
	MaxNesting = 200  // of blocks, brackets and operators
	MaxChain   = 5000 // of left-leaning forms: a+b+c, a.b.c, elseif
)

// An Error is a fault in the text.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("%d: %s", e.Line, e.Message) }

// Fail abandons the work on a chunk. Catch recovers from it.
func Fail(line int, format string, args ...any) {
	panic(&Error{line, fmt.Sprintf(format, args...)})
}

// Catch, when deferred, stores the error of a Fail.
func Catch(err **Error) {
	switch failure := recover().(type) {
	case nil:
	case *Error:
		*err = failure
	default:
		panic(failure)
	}
}

// Parse reads a chunk. "local function f" becomes "local f; f = function".
func Parse(text string) (chunk []ast.Stmt, err *Error) {
	defer Catch(&err)
	p := parser{lexer: lexer{text: prepare(text), line: 1}, varargs: true}
	p.advance()
	chunk = p.block()
	if p.token.kind != endOfText {
		p.expected("'<eof>'")
	}
	return chunk, nil
}

// prepare refuses what is not Lua text, drops what may precede it, and makes
// every line end in \n.
func prepare(text string) string {
	switch {
	case len(text) > MaxBytes:
		Fail(1, "source too large: the limit is %d MB; split it into several files", MaxBytes>>20)
	case strings.HasPrefix(text, "\x1b"):
		Fail(1, "cannot load precompiled Lua; use the source text")
	case strings.HasPrefix(text, "\xff\xfe"), strings.HasPrefix(text, "\xfe\xff"):
		Fail(1, "the file is UTF-16; save it as UTF-8")
	}
	text = strings.TrimPrefix(text, "\ufeff")
	if strings.Contains(text, "\r") {
		text = newlines.Replace(text)
	}
	if strings.HasPrefix(text, "#") {
		return "-- " + text
	}
	return text
}

var newlines = strings.NewReplacer("\r\n", "\n", "\n\r", "\n", "\r", "\n")
