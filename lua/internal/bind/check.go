package bind

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/lua/internal/vm"
)

// plainlyFit says whether each argument suits its parameter by its kind alone, which is
// quick to see. If not they may still be right, and [Param.check] decides.
func plainlyFit(params []Param, args []vm.Value) bool {
	for i := range params {
		p := &params[i]
		switch {
		case p.kinds == anyKind:
		case p.variadic:
			return i == len(params)-1 && p.plainlyTakesAll(args[min(i, len(args)):])
		case i >= len(args):
			if !p.allows(vm.KindNil) {
				return false
			}
		case !p.plainlyTakes(args[i]):
			return false
		}
	}
	return true
}

func (p *Param) plainlyTakesAll(values []vm.Value) bool {
	return !slices.ContainsFunc(values, func(v vm.Value) bool { return !p.plainlyTakes(v) })
}

func (p *Param) plainlyTakes(v vm.Value) bool {
	switch {
	case v.IsNumber():
		return p.allows(vm.KindNumber) && !math.IsNaN(v.Float())
	case v.IsString():
		return p.allows(vm.KindString)
	case p.entities && v.Entity() != nil:
		return true
	case len(p.classes) > 0 && v.Userdata() != nil && p.takesObject(v):
		return true
	}
	return p.allows(v.Kind())
}

func (p *Param) takesObject(v vm.Value) bool {
	object, ok := v.Data().(Object)
	if !ok {
		return false
	}
	wanted := object.Class()
	return slices.ContainsFunc(p.classes, func(c *class) bool { return c.Class == wanted })
}

// check returns an error that starts with the parameter's name if v does not suit it.
func (p *Param) check(v vm.Value) error {
	if p.kinds == anyKind || p.plainlyTakes(v) || p.allows(vm.KindTable) && v.Proxy() != nil {
		return nil
	}
	if table := v.Table(); table != nil {
		for _, c := range p.classes {
			if c.Plain {
				return c.checkFields(p.Name, table)
			}
		}
	}
	return p.mismatch(v)
}

func (p *Param) mismatch(v vm.Value) error {
	if p.Name == "self" {
		return errors.New("call it with a colon, not a dot")
	}
	name := p.Name
	if p.variadic {
		name = "each further argument"
	}
	return fmt.Errorf("%s must be %s, not %s", name, strings.Join(p.nouns, " or "), Describe(v))
}

// CheckArguments checks a call against an argument list, if that is not nil.
func CheckArguments(params []Param, args []vm.Value) error {
	if params == nil || len(args) <= len(params) && plainlyFit(params, args) {
		return nil
	}
	for i := range max(len(params), len(args)) {
		v := first(args[min(i, len(args)):])
		p := min(i, len(params)-1)
		variadic := p >= 0 && params[p].variadic
		switch {
		case variadic && i >= len(args), i > p && !variadic && v.IsNil():
		case i > p && !variadic:
			return fmt.Errorf("it takes %d arguments, but got %d", len(params), len(args))
		default:
			if err := params[p].check(v); err != nil {
				return fmt.Errorf("argument %d: %w", i+1, err)
			}
		}
	}
	return nil
}

// CheckFields checks a table of options against a plain class, as an argument would be.
func (rt *Runtime) CheckFields(plain *Class, path string, table *vm.Table) error {
	return rt.classes[plain.Name].checkFields(path, table)
}

func (c *class) checkFields(path string, table *vm.Table) error {
	for key := range table.All() {
		if !slices.ContainsFunc(c.fields, func(p Param) bool { return key.Text() == p.Name }) {
			var known []string
			for _, field := range c.fields {
				known = append(known, field.Name)
			}
			return UnknownField(path, key, known)
		}
	}
	for i := range c.fields {
		if err := c.fields[i].check(table.GetString(c.fields[i].Name)); err != nil {
			return fmt.Errorf("%s.%w", path, err)
		}
	}
	return nil
}

// UnknownField returns the error for a key that the thing at path does not have.
func UnknownField(path string, key vm.Value, known []string) error {
	name, ok := key.AsString()
	if !ok {
		return fmt.Errorf("%s takes named fields, and has %s as a key%s", path, Describe(key), hint.TryOrList("", known))
	}
	return fmt.Errorf("%s has no field %q%s", path, name, hint.TryOrList(name, known))
}

// Describe words a value for an error message.
func Describe(v vm.Value) string {
	switch {
	case isNaN(v):
		return "NaN"
	case v.IsString():
		return fmt.Sprintf("the string %.40q", v.Text())
	case v.Object() == nil:
		return v.String()
	}
	if object, ok := v.Data().(Object); ok {
		return object.Class().Noun
	}
	return "a " + v.Type().String()
}

func isNaN(v vm.Value) bool { return v.IsNumber() && math.IsNaN(v.Float()) }
