package columns

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/lua/internal/vm"
)

// These bound what a mod can make the reports hold, with loadstring or long names.
const (
	maxReports   = 20_000
	maxFallbacks = 32
	maxReason    = 240
)

// report counts what became of the rows of one loop.
type report script.Loop

// Loops describes the loops that have run over groups, in the order that they first did.
func (c *Compiler) Loops() []script.Loop {
	loops := make([]script.Loop, len(c.reports))
	for i, r := range c.reports {
		loops[i] = script.Loop(*r)
		loops[i].Fallbacks = slices.SortedStableFunc(slices.Values(r.Fallbacks), func(a, b script.Fallback) int {
			return cmp.Compare(b.Rows, a.Rows)
		})
	}
	return loops
}

func (c *Compiler) newReport(p *vm.Proto, line int) *report {
	r := &report{Origin: ecs.Origin{Mod: p.Mod.Name, File: p.File, Line: line}}
	if len(c.reports) < maxReports {
		c.reports = append(c.reports, r)
	}
	return r
}

// An obstacle says why rows are left to the interpreter. One with no reason is not reported.
type obstacle = script.Obstacle

func explain(file string, line int, format string, args ...any) obstacle {
	reason := fmt.Sprintf(format, args...)
	return obstacle{File: file, Line: line, Reason: hint.Printable(fmt.Sprintf("%.*s", maxReason, reason))}
}

// obstacle is one that belongs to the loop as a whole.
func (r *report) obstacle(reason string) obstacle {
	return obstacle{File: r.File, Line: r.Line, Reason: reason}
}

func (r *report) noteFallback(why obstacle, rows int) {
	if why.Reason == "" {
		return
	}
	at := slices.IndexFunc(r.Fallbacks, func(f script.Fallback) bool { return f.Obstacle == why })
	if at >= 0 {
		r.Fallbacks[at].Rows += rows
	} else if len(r.Fallbacks) < maxFallbacks {
		r.Fallbacks = append(r.Fallbacks, script.Fallback{Obstacle: why, Rows: rows})
	}
}

// spell writes a name and its fields as the source has them.
func spell(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.IdentExpr:
		return e.Value
	case *ast.AttrGetExpr:
		if key, ok := e.Key.(*ast.StringExpr); ok {
			return spell(e.Object) + "." + key.Value
		}
		return spell(e.Object) + "[...]"
	}
	return "(...)"
}
