package api

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/basics/hint"
)

// TopicInfo is what Lua knows of an event or a question.
type TopicInfo struct {
	// Params is nil if the arguments are not checked.
	Params []Param
	Origin ecs.Origin
	// Reducer is what the question was defined with: a name or a function.
	Reducer lua.LValue

	goArguments *structCodec
}

// Info returns the record of a topic, whether Lua or Go defined it.
func (rt *Runtime) Info(t *bus.Topic) *TopicInfo {
	info, seen := t.Script.(*TopicInfo)
	if !seen {
		info = &TopicInfo{Origin: ecs.Origin{Mod: t.Mod()}, Reducer: lua.LNil}
		if t.Reducer() != nil {
			info.Reducer = lua.LString(t.Reducer().Name)
		}
		t.Script = info
	}
	// Go may take up a mod's event at any time.
	if payload, _ := t.GoTypes(); payload != nil && info.goArguments == nil {
		info.goArguments = native.Must(rt.structCodec(payload))
		if info.Params == nil {
			info.Params = info.goArguments.params()
		}
	}
	return info
}

// DefineEngineEvent adds an event whose arguments are Lua values, before any mod has loaded.
func (rt *Runtime) DefineEngineEvent(name, params, doc string) *bus.Topic {
	t := native.Must(rt.Bus.Define(name, nil))
	t.Doc, rt.Info(t).Params = doc, rt.mustParse(params)
	return t
}

// define adds the topic named by argument 1.
func (c Call) define(reducer *bus.Reducer, argumentList lua.LValue) *bus.Topic {
	c.Check(c.CheckNewName(c.String(1)))
	params, err := c.readArgumentList(argumentList)
	c.Check(err)
	t, err := c.Mod.Bus.Define(c.String(1), reducer)
	c.Check(err)
	info := c.Info(t)
	info.Params, info.Origin = params, c.Origin()
	return t
}

func (rt *Runtime) readArgumentList(list lua.LValue) ([]Param, error) {
	if list == lua.LNil {
		return nil, nil
	}
	elements, err := ListOf("the argument list", list)
	if err != nil {
		return nil, fmt.Errorf(`%w; write it as { "target: entity", "amount: number" }`, err)
	}
	params := []Param{}
	for _, element := range elements {
		text, ok := element.(lua.LString)
		if !ok {
			return nil, fmt.Errorf(`the argument list holds %s; write each argument as "name: type"`, Describe(element))
		}
		param, err := rt.parseParam(string(text))
		if err != nil {
			return nil, err
		}
		params = append(params, param)
	}
	return params, nil
}

// CheckNewName applies the rules on who may define what.
func (c Call) CheckNewName(name string) error {
	prefix, rest, namespaced := strings.Cut(name, ":")
	switch {
	case name == "" || namespaced && rest == "" || len(name) > 200:
		return errors.New("a name must have from 1 to 200 characters, after any prefix")
	case name[0] == '@':
		return fmt.Errorf("names that start with @ belong to the engine; try %q", c.namespace()+":"+name[1:])
	case namespaced && prefix != c.Mod.Name && prefix != c.namespace():
		return fmt.Errorf("only mod %s may define %q; try %q", prefix, name, c.namespace()+":"+rest)
	}
	return nil
}

// namespace is the mod that a definition is for: a library defines things for
// whichever mod is loading.
func (c Call) namespace() string {
	if c.Loading != nil {
		return c.Loading.Name
	}
	return c.Mod.Name
}

// Event returns the event that argument i names.
func (c Call) Event(i int) *bus.Topic {
	t := c.topic(i, "event", "umg.defineEvent")
	if t.Reducer() != nil {
		c.Fail("%q is a question; use umg.answer and umg.ask with it", t.Name())
	}
	return t
}

// Question returns the question that argument i names.
func (c Call) Question(i int) *bus.Topic {
	t := c.topic(i, "question", "umg.defineQuestion")
	if t.Reducer() == nil {
		c.Fail("%q is an event; use umg.on and umg.call with it", t.Name())
	}
	return t
}

func (c Call) topic(i int, kind, definer string) *bus.Topic {
	name := c.String(i)
	t := c.Bus.Topic(name)
	if t == nil {
		var known []string
		for _, other := range c.Bus.Topics() {
			known = append(known, other.Name())
		}
		c.Bill(len(known) * hintCost)
		cure, caller := hint.Try(name, known), c.owner(c.Origin().File)
		if owner := c.absentOwner(name); cure == "" && owner != "" {
			cure = "; " + caller.HowToUse(owner)
		} else if cure == "" {
			cure = fmt.Sprintf("; define it first with %s, or %s", definer, caller.HowToUse(""))
		}
		c.Fail("no %s %q%s", kind, name, cure)
	}
	return t
}

// CheckCall checks that a mod may call t with these arguments.
func (rt *Runtime) CheckCall(t *bus.Topic, args []lua.LValue) error {
	if t.Name()[0] == '@' {
		return fmt.Errorf("only the engine calls %q; define an event of your own", t.Name())
	}
	info := rt.Info(t)
	err := CheckArguments(info.Params, args)
	if err == nil && info.goArguments != nil {
		err = info.goArguments.pullArguments(args, reflect.New(info.goArguments.goType).Elem())
	}
	if err != nil {
		return fmt.Errorf("%q: %w", t.Name(), err)
	}
	return nil
}

// CheckArguments checks a call against an argument list, if that is not nil.
func CheckArguments(params []Param, args []lua.LValue) error {
	if params == nil {
		return nil
	}
	for i := range max(len(params), len(args)) {
		v, p := lua.LNil, min(i, len(params)-1)
		variadic := p >= 0 && params[p].Name == "..."
		if i < len(args) {
			v = args[i]
		}
		switch {
		case variadic && i >= len(args), i > p && !variadic && v == lua.LNil:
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
