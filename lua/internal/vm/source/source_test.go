package source_test

import (
	"strings"
	"testing"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/vm/source"
)

func TestStringLiterals(t *testing.T) {
	for literal, want := range map[string]string{
		`"\x41\u{e9}\65\0061\z  b"`: "AéA\x061b",
		"'a\\\r\nb'":                "a\nb",
		"[==[\r\na]]\rb]==]":        "a]]\nb",
		"--[=\n--[[ x ]] '\xff'":    "\xff",
	} {
		chunk, err := source.Parse("return " + literal)
		if err != nil {
			t.Errorf("%q: %v", literal, err)
		} else if got := chunk[0].(*ast.ReturnStmt).Exprs[0].(*ast.StringExpr).Value; got != want {
			t.Errorf("%q gives %q, want %q", literal, got, want)
		}
	}
}

// FuzzParse checks that any text is read or refused at a line that it has, and
// that a line put before it only moves the error down.
func FuzzParse(f *testing.F) {
	for _, text := range []string{
		"\ufeff#!lua\r\nlocal function f(a, ...) return a.b:c 'x' { 1, [2] = 0x1p4, d = ... } end",
		"--[==[ a ]==] for i = 1, 2 do goto x ::x:: end x = '\\x41\\u{e9}\\z \\065' .. [[\n]]",
		"if not a then elseif -b ^ #c then else repeat break until 1e-3 end while a do end",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, err := source.Parse(text)
		if lines := 1 + strings.Count(text, "\n") + strings.Count(text, "\r"); err != nil && (err.Line < 1 || err.Line > lines) {
			t.Fatalf("%v, in %d lines", err, lines)
		}
		_, plain := source.Parse(" " + text)
		_, moved := source.Parse("\n " + text)
		if (plain == nil) != (moved == nil) || plain != nil && moved.Line != plain.Line+1 {
			t.Fatalf("%v, but a line lower %v", plain, moved)
		}
	})
}

func TestPastedText(t *testing.T) {
	if _, err := source.Parse("\u00a0local\u2009é\u200b=1\u3000return é"); err != nil {
		t.Errorf("wide spaces: %v", err)
	}
	if _, err := source.Parse("\nprint(“hi”)"); err == nil || err.Line != 2 || !strings.HasSuffix(err.Message, `type "`) {
		t.Errorf("curly quotes: %v", err)
	}
	for text, want := range map[string]int{"x = 'é'": 0, "-- caf\xe9\nx = '\\xe9'": 0, "-- \xe9\nx = 'caf\xe9'": 2, "'\xe9": 0} {
		if got := source.NotUTF8(text); got != want {
			t.Errorf("%q: line %d, want %d", text, got, want)
		}
	}
}
