package bind

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/game/script/catalog"
	"github.com/umg/umg/lua/internal/vm"
)

// Param is a parameter of a function or an event, or a field of a table of options.
type Param struct {
	// Name is "..." for any number of further arguments.
	Name string
	// Type is in LuaLS form, and ends in "?" if nil is allowed.
	Type string
	Doc  string

	variadic bool
	kinds    uint16 // a bit for each vm.Kind
	entities bool   // an entity suits it, as one or as a table
	classes  []*class
	nouns    []string
}

const anyKind = math.MaxUint16

// plainTypes are the type names that need no class.
var plainTypes = map[string]vm.Kind{
	"nil": vm.KindNil, "boolean": vm.KindBool, "number": vm.KindNumber, "integer": vm.KindNumber, "string": vm.KindString,
	"function": vm.KindFunction, "table": vm.KindTable, "thread": vm.KindThread, "userdata": vm.KindUserdata,
}

// shortClassNames are how mods name classes in an event's argument list.
var shortClassNames = map[string]string{"entity": "umg.Entity", "group": "umg.Group"}

// ParseParams reads a list in the form of [Func.Params].
func (rt *Runtime) ParseParams(list string) ([]Param, error) {
	params, known := rt.parsed[list]
	if known {
		return params, nil
	}
	for _, text := range catalog.Split(list, ',') {
		param, err := rt.parseParam(text)
		if err != nil {
			return nil, err
		}
		params = append(params, param)
	}
	rt.parsed[list] = params
	return params, nil
}

// mustParse is for declarations written in Go, which tests exercise.
func (rt *Runtime) mustParse(list string) []Param {
	params, err := rt.ParseParams(list)
	if err != nil {
		panic(err)
	}
	return params
}

func (rt *Runtime) parseParam(text string) (Param, error) {
	name, types, ok := strings.Cut(text, ":")
	name, optionalName := strings.CutSuffix(strings.TrimSpace(name), "?")
	if !ok || name == "" {
		return Param{}, fmt.Errorf("cannot read the argument %q; write it as \"name: type\"", text)
	}
	types, optional := strings.CutSuffix(strings.TrimSpace(types), "?")
	p := Param{Name: name, variadic: name == "..."}
	alternatives := catalog.Split(types, '|')
	if len(alternatives) == 0 {
		return p, fmt.Errorf("the argument %q needs a type after the colon", name)
	}
	for i, alternative := range alternatives {
		if full, ok := shortClassNames[alternative]; ok {
			alternatives[i] = full
		}
		if err := rt.allow(&p, alternatives[i]); err != nil {
			return p, err
		}
	}
	p.Type = strings.Join(alternatives, "|")
	p.entities = p.allows(vm.KindTable) || slices.Contains(alternatives, shortClassNames["entity"])
	if optional || optionalName {
		p.Type += "?"
		p.kinds |= 1 << vm.KindNil
	}
	return p, nil
}

// allow widens p by one alternative of its type.
func (rt *Runtime) allow(p *Param, name string) error {
	kind, plain := plainTypes[name]
	switch {
	case plain:
	case name == "any":
		p.kinds = anyKind
		return nil
	case rt.classes[name] != nil:
		p.classes = append(p.classes, rt.classes[name])
		p.nouns = append(p.nouns, rt.classes[name].Noun)
		return nil
	case strings.HasPrefix(strings.TrimPrefix(name, "("), "fun("):
		kind = vm.KindFunction
	case strings.HasPrefix(name, `"`):
		kind = vm.KindString
	case strings.HasSuffix(name, "[]") || strings.HasPrefix(name, "{") || strings.HasPrefix(name, "table<"):
		kind = vm.KindTable
	default:
		known := []string{"any", "boolean", "entity", "function", "group", "number", "string", "table"}
		return fmt.Errorf("the argument %q has the unknown type %q%s", p.Name, name, hint.TryOrList(name, known))
	}
	if !p.allows(kind) && kind != vm.KindNil {
		p.nouns = append(p.nouns, "a "+kind.String())
	}
	p.kinds |= 1 << kind
	return nil
}

// UncheckedParam describes a parameter that something else checks.
func UncheckedParam(name, luaType, doc string) Param {
	return Param{Name: name, Type: luaType, Doc: doc, kinds: anyKind}
}

func (p *Param) allows(kind vm.Kind) bool { return p.kinds&(1<<kind) != 0 }
