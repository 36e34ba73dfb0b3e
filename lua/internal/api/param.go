package api

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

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

	kinds   uint16 // a bit for each lua.LValueType
	classes []*class
	nouns   []string
}

const anyKind = math.MaxUint16

// plainTypes are the type names that need no class.
var plainTypes = map[string]lua.LValueType{
	"nil": lua.LTNil, "boolean": lua.LTBool, "number": lua.LTNumber, "integer": lua.LTNumber, "string": lua.LTString,
	"function": lua.LTFunction, "table": lua.LTTable, "thread": lua.LTThread, "userdata": lua.LTUserData,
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
	p := Param{Name: name}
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
	if p.Type = strings.Join(alternatives, "|"); optional || optionalName {
		p.Type += "?"
		p.kinds |= 1 << lua.LTNil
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
		p.classes, p.nouns = append(p.classes, rt.classes[name]), append(p.nouns, rt.classes[name].Noun)
		return nil
	case strings.HasPrefix(strings.TrimPrefix(name, "("), "fun("):
		kind = lua.LTFunction
	case strings.HasPrefix(name, `"`):
		kind = lua.LTString
	case strings.HasSuffix(name, "[]") || strings.HasPrefix(name, "{") || strings.HasPrefix(name, "table<"):
		kind = lua.LTTable
	default:
		known := []string{"any", "boolean", "entity", "function", "group", "number", "string", "table"}
		return fmt.Errorf("the argument %q has the unknown type %q%s", p.Name, name, hint.TryOrList(name, known))
	}
	if p.kinds&(1<<kind) == 0 && kind != lua.LTNil {
		p.nouns = append(p.nouns, "a "+kind.String())
	}
	p.kinds |= 1 << kind
	return nil
}

// check returns an error that starts with the parameter's name if v does not suit it.
func (p *Param) check(v lua.LValue) error {
	if p.kinds == anyKind {
		return nil
	}
	if n, ok := v.(lua.LNumber); ok && math.IsNaN(float64(n)) {
		return p.mismatch(v)
	}
	if p.kinds&(1<<v.Type()) != 0 {
		return nil
	}
	switch v := v.(type) {
	case *lua.LUserData:
		if _, posing := v.Value.(vm.Proxy); posing && p.kinds&(1<<lua.LTTable) != 0 {
			return nil
		}
		if object, ok := v.Value.(Object); ok && p.takes(object.Class()) {
			return nil
		}
	case *lua.LTable:
		for _, c := range p.classes {
			if c.Plain {
				return c.checkFields(p.Name, v)
			}
		}
	}
	return p.mismatch(v)
}

func (p *Param) takes(wanted *Class) bool {
	return slices.ContainsFunc(p.classes, func(c *class) bool { return c.Class == wanted })
}

func (p *Param) mismatch(v lua.LValue) error {
	if p.Name == "self" {
		return errors.New("call it with a colon, not a dot")
	}
	name := p.Name
	if name == "..." {
		name = "each further argument"
	}
	return fmt.Errorf("%s must be %s, not %s", name, strings.Join(p.nouns, " or "), Describe(v))
}

// CheckFields checks a table of options against a plain class, as an argument would be.
func (rt *Runtime) CheckFields(plain *Class, path string, table *lua.LTable) error {
	return rt.classes[plain.Name].checkFields(path, table)
}

func (c *class) checkFields(path string, table *lua.LTable) error {
	for key := range Pairs(table) {
		if !slices.ContainsFunc(c.fields, func(p Param) bool { return key == lua.LString(p.Name) }) {
			var known []string
			for _, field := range c.fields {
				known = append(known, field.Name)
			}
			return unknownField(path, key, known)
		}
	}
	for i := range c.fields {
		if err := c.fields[i].check(table.RawGetString(c.fields[i].Name)); err != nil {
			return fmt.Errorf("%s.%w", path, err)
		}
	}
	return nil
}

func unknownField(path string, key lua.LValue, known []string) error {
	name, ok := key.(lua.LString)
	if !ok {
		return fmt.Errorf("%s takes named fields, and has %s as a key%s", path, Describe(key), hint.TryOrList("", known))
	}
	return fmt.Errorf("%s has no field %q%s", path, string(name), hint.TryOrList(string(name), known))
}

func tryKey[V any](name string, known map[string]V) string {
	return hint.Try(name, slices.Collect(maps.Keys(known)))
}

// Describe words a value for an error message.
func Describe(v lua.LValue) string {
	switch v := v.(type) {
	case *lua.LNilType, lua.LBool:
		return v.String()
	case lua.LNumber:
		if math.IsNaN(float64(v)) {
			return "NaN"
		}
		return vm.FormatNumber(float64(v))
	case lua.LString:
		return fmt.Sprintf("the string %.40q", string(v))
	case *lua.LUserData:
		if object, ok := v.Value.(Object); ok {
			return object.Class().Noun
		}
	}
	return "a " + vm.TypeName(v)
}
