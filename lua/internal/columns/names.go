package columns

import (
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/vm"
)

// What a name holds is only guessed at as a file loads. The guess decides what
// is reported and what is worth compiling, and never a result.

// variable is a local or a global of the file being scanned.
type variable struct {
	name   string
	global bool
	// assigned is what the file assigns to the variable, under "", and to its fields, under ".a.b".
	assigned map[string]*path
	walked   bool     // a loop's subject starts from it
	first    vm.Value // the value that it was declared with, if it is walked and the file's own
}

// path is a variable and then fields, such as config.weapons.speed.
type path struct {
	root   *variable
	fields string // ".weapons.speed"
	called bool   // it stands for the result of calling that
}

// scope is the variables that are visible at one point of a file.
type scope struct {
	locals   []*variable
	function int // where the innermost function's locals start
	globals  map[string]*variable
}

func (s *scope) declare(name string) *variable {
	s.locals = append(s.locals, &variable{name: name})
	return s.locals[len(s.locals)-1]
}

func (s *scope) find(name string) *variable {
	for _, local := range slices.Backward(s.locals) {
		if local.name == name {
			return local
		}
	}
	if s.globals[name] == nil {
		s.globals[name] = &variable{name: name, global: true}
	}
	return s.globals[name]
}

// pathOf returns nil for an expression that is not a path or a call of one.
func (s *scope) pathOf(e ast.Expr) *path {
	switch e := e.(type) {
	case *ast.IdentExpr:
		return &path{root: s.find(e.Value)}
	case *ast.AttrGetExpr:
		key, named := e.Key.(*ast.StringExpr)
		if p := s.pathOf(e.Object); named && p != nil && !p.called {
			p.fields += "." + key.Value
			return p
		}
	case *ast.FuncCallExpr:
		if p := s.pathOf(e.Func); p != nil && !p.called {
			p.called = true
			return p
		}
	}
	return nil
}

// assign notes that target is given the value of another path.
func (target *path) assign(value *path) {
	if target == nil || value == nil {
		return
	}
	if target.root.assigned == nil {
		target.root.assigned = map[string]*path{}
	}
	target.root.assigned[target.fields] = value
}

// maxAliases stops the following of names that are assigned to each other.
const maxAliases = 8

// meaning follows aliases to a name such as "math.sin" or "umg.group()". It
// gives "" if they end at a local.
func (p *path) meaning() string {
	if p == nil {
		return ""
	}
	root, fields, called := p.root, p.fields, p.called
	for range maxAliases {
		alias, rest := root.assigned[fields], ""
		if alias == nil {
			alias, rest = root.assigned[""], fields
		}
		if alias == nil || alias.called && (called || rest != "") {
			break
		}
		root, fields, called = alias.root, alias.fields+rest, called || alias.called
	}
	switch {
	case !root.global:
		return ""
	case called:
		return root.name + fields + "()"
	}
	return root.name + fields
}

// leadsToGroup goes by the source, and then by the values that loading has left.
func (c *Compiler) leadsToGroup(p *path, globals *vm.Table) bool {
	if meaning := p.meaning(); meaning == "umg.group()" || meaning == "umg.view()" {
		return true
	}
	return p != nil && !p.called && c.groupAt(p, globals) != nil
}

func (c *Compiler) groupAt(p *path, globals *vm.Table) *ecs.Group {
	if p.root.global {
		return c.fromLua(lookUp(globals.Value(), p.root.name+p.fields)).Group
	}
	if p.fields == "" {
		return c.fromLua(p.root.first).Group
	}
	return c.fromLua(lookUp(p.root.first, p.fields[1:])).Group
}

// lookUp follows a dotted path through tables. It runs no Lua.
func lookUp(v vm.Value, path string) vm.Value {
	for key := range strings.SplitSeq(path, ".") {
		if v.Table() == nil {
			return vm.Nil
		}
		v = v.Table().GetString(key)
	}
	return v
}
