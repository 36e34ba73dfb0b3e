package columns_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/host"
)

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// game is one file of Lua, run as a mod that uses nothing.
type game struct {
	*host.Host
	output bytes.Buffer // what it printed, and its errors
}

// declarations has the kinds of component that only Go can declare.
var declarations = native.Module{Name: "declarations", Install: func(h native.Host) error {
	h.Component(ecs.Spec{Name: "team", Kind: ecs.KindString, Interned: true})
	h.Component(ecs.Spec{Name: "level", Kind: ecs.KindNumber, Range: &ecs.Range{Min: -1000, Max: 1000, Whole: true}})
	h.Component(ecs.Spec{Name: "odd", Kind: ecs.KindNumber, Check: func(v ecs.Value) error {
		if v.Float() == 2 {
			return errors.New("must not be 2")
		}
		return nil
	}})
	return nil
}}

func start(t failer, dir, source string, options script.Options) *game {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatalf("%v\n%s", err, source)
		}
	}
	must(os.WriteFile(filepath.Join(dir, "umg_mod.json"), []byte(`{name: "test", native: ["declarations"]}`), 0o600))
	must(os.WriteFile(filepath.Join(dir, "main.lua"), []byte(source), 0o600))
	found, err := mod.Resolve(mod.Request{Targets: []string{dir}})
	must(err)

	g := &game{}
	options.Stdout, options.Timeout = &g.output, time.Hour
	g.Host, err = host.Load(host.Config{Mods: found.Mods, Natives: []native.Module{declarations}, Script: options, Stderr: &g.output})
	must(err)
	must(g.Start())
	return g
}

// state is every bit of every entity, in group order, after all the output.
func (g *game) state() []string {
	lines := strings.Split(g.output.String(), "\n")
	everything, _ := g.World.Group()
	for i := range everything.Len() {
		ref := g.World.Ref(everything.At(i))
		line := fmt.Append(nil, ref.Entity())
		for _, c := range ref.Components() {
			line = appendValue(append(append(line, ' '), c.Name()...), ref.Get(c))
		}
		lines = append(lines, string(line))
	}
	return lines
}

func appendValue(line []byte, v ecs.Value) []byte {
	line = fmt.Appendf(line, "=%d:%x%s", v.Kind(), math.Float64bits(v.Float()), v.Text())
	for _, item := range v.Items() {
		line = appendValue(line, item)
	}
	return line
}

// playBothWays fails unless some ticks and a frame leave the same state with and
// without the compiler. It returns the game that had it.
func playBothWays(t failer, dir, source string, ticks int) *game {
	t.Helper()
	compiled, interpreted := start(t, dir, source, script.Options{}), start(t, dir, source, script.Options{NoColumns: true})
	for _, g := range []*game{compiled, interpreted} {
		defer g.Close()
		for range ticks {
			_ = g.Step() // a fatal error is in the output too
		}
		_, _ = g.Picture()
	}
	got, want := append(compiled.state(), "the end"), append(interpreted.state(), "the end")
	for i := range got {
		if got[i] != want[i] {
			t.Fatalf("compiled:    %s\ninterpreted: %s", got[i], want[i])
		}
	}
	return compiled
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func interpretedRows(loop script.Loop) (rows int) {
	for _, fallback := range loop.Fallbacks {
		rows += fallback.Rows
	}
	return rows
}
