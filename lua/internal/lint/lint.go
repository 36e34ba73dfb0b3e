// Package lint finds mistakes in a mod's source, also in code that has not run,
// by comparing the names in its syntax tree with what the loaded game has.
//
// It reports only what is written as a literal, and keeps quiet wherever a mod may
// be probing on purpose: under pcall, and behind a test for something that is absent.
//
// Start at lint.go, then statements.go.
package lint

import (
	"fmt"
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/game/script/catalog"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm/source"
	"github.com/umg/umg/lua/internal/world"
)

// game is what all files are checked against.
type game struct {
	*world.Binding
	funcs   map[string]catalog.Func
	classes map[string]catalog.Class

	// A first walk over every mod fills these in, so that what is defined late counts too.
	defined  map[definition]bool
	mentions map[string]int // how often each word is a key or a string
	findings []script.Finding
}

// definition is a name that some code gives a meaning.
type definition struct{ kind, scope, name string }

// The kinds of definition. The scope of the first two is a mod, of the third a
// file, and of the rest the whole game.
const (
	assigned   = "assigned"
	probed     = "probed"
	reassigned = "reassigned"
	exposed    = "exposed"
	topicName  = "topic"
	typeName   = "type"
	actionName = "action"
	imageName  = "image"
)

// file is one walk over one file.
type file struct {
	*game
	mod               *bind.Mod
	name              string // as errors give it
	isTest, isLibrary bool
	chunk             []ast.Stmt
	// broken is why it could not be read, if so.
	broken *script.Finding

	path string // from the mod's root
	// requires are the files that it names to require, and prefixes start the names that it works out.
	requires, prefixes []string
	// used says that it runs, or that a file that is used may require it.
	used bool

	surveying bool
	quiet     bool
	// ownGlobals says that it calls module or setfenv, after which any global may be there.
	ownGlobals bool
	locals     []local
}

// Check returns the findings in the mods that were asked for.
func Check(rt *world.Binding, c *catalog.Catalog) []script.Finding {
	g := &game{
		Binding: rt, funcs: map[string]catalog.Func{}, classes: map[string]catalog.Class{},
		defined: map[definition]bool{}, mentions: map[string]int{},
	}
	for _, section := range c.Sections {
		for _, f := range section.Funcs {
			g.funcs[f.Name] = f
		}
		for _, class := range section.Classes {
			g.classes[class.Name] = class
		}
	}
	var files []*file
	for _, m := range rt.Mods {
		files = append(files, g.parse(m)...)
	}
	survey(files)
	// What a library's examples and specs define must not hide a slip in the rest.
	files = withoutUnusedLibraries(files)
	clear(g.defined)
	clear(g.mentions)
	survey(files)
	for _, f := range files {
		if f.mod.Named && f.broken != nil {
			g.findings = append(g.findings, *f.broken)
		}
	}
	for _, f := range files {
		if f.mod.Named {
			f.block(f.chunk)
		}
	}
	return g.findings
}

func survey(files []*file) {
	for _, f := range files {
		f.surveying = true
		f.block(f.chunk)
		f.surveying = false
	}
}

func (g *game) parse(m *bind.Mod) (files []*file) {
	failure := func(origin ecs.Origin, message string) *script.Finding {
		return &script.Finding{Origin: origin, Severity: script.Error, Code: "load", Message: message}
	}
	paths, err := m.Sources()
	if err != nil && m.Named {
		g.findings = append(g.findings, *failure(ecs.Origin{Mod: m.Name}, err.Error()))
	}
	for _, path := range paths {
		f := &file{game: g, mod: m, path: path, name: m.DisplayPath(path), isTest: mod.IsTest(path), isLibrary: m.IsLibrary(path)}
		origin := ecs.Origin{Mod: m.Name, File: f.name}
		text, err := m.ReadFile(path)
		if err != nil {
			f.broken = failure(origin, err.Error())
		} else if chunk, wrong := source.Parse(string(text)); wrong != nil {
			origin.Line = wrong.Line
			f.broken = failure(origin, wrong.Message)
		} else {
			f.chunk = chunk
		}
		files = append(files, f)
	}
	return files
}

func (f *file) report(severity script.Severity, code string, at ast.PositionHolder, format string, args ...any) {
	// Tests make mistakes on purpose, and running them finds the rest.
	if !f.surveying && !f.quiet && (!f.isTest || code == "global") {
		origin := ecs.Origin{Mod: f.mod.Name, File: f.name, Line: at.Line()}
		f.findings = append(f.findings, script.Finding{Origin: origin, Severity: severity, Code: code, Message: fmt.Sprintf(format, args...)})
	}
}

// quietly walks code in which a missing name may be intended.
func (f *file) quietly(quiet bool, walk func()) {
	before := f.quiet
	f.quiet = f.quiet || quiet
	walk()
	f.quiet = before
}

// needs reports the use of something whose owner, a mod or a native module, is
// in the game only by luck.
func (f *file) needs(at ast.PositionHolder, what, owner string) {
	switch {
	case f.reaches(owner):
	case f.Mod(owner) != nil:
		f.report(script.Warning, "dependency", at, `%s comes from mod %s, which is not a dependency; add it to "uses" or "optional"`, what, owner)
	default:
		f.report(script.Warning, "dependency", at, `%s comes from the native module %s; add that to "native", or a mod that has it to "uses"`, what, owner)
	}
}

func (f *file) reaches(owner string) bool {
	return owner == sim.Engine || slices.ContainsFunc(f.Mods, func(m *bind.Mod) bool {
		return f.declares(m.Name) && (m.Name == owner || slices.Contains(m.Native, owner))
	})
}

// declares says whether the file's mod is, uses, or may use the named one.
func (f *file) declares(name string) bool {
	return name == f.mod.Name || f.mod.DependsOn(name) || slices.ContainsFunc(f.mod.Optional, func(r mod.Requirement) bool {
		return r.Name == name || f.Mod(r.Name) != nil && f.Mod(r.Name).DependsOn(name)
	})
}
