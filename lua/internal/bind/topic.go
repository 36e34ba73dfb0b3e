package bind

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/lua/internal/vm"
)

// TopicInfo is what Lua knows of an event or a question.
type TopicInfo struct {
	// Params is nil if the arguments are not checked.
	Params []Param
	Origin ecs.Origin
	// Reducer is what the question was defined with: a name or a function.
	Reducer vm.Value

	goPayload GoPayload // nil unless Go uses the topic
	// unfit says why there is no goPayload, though Go uses the topic.
	unfit error
	// fromLua says that Lua defined the topic, so that Go's struct has no say in its calls.
	fromLua bool
}

// Info returns the record of a topic, whether Lua or Go defined it.
func (rt *Runtime) Info(t *bus.Topic) *TopicInfo {
	info, seen := t.Script.(*TopicInfo)
	if !seen {
		info = &TopicInfo{Origin: ecs.Origin{Mod: t.Mod()}, Reducer: vm.Nil}
		if t.Reducer() != nil {
			info.Reducer = vm.String(t.Reducer().Name)
		}
		t.Script = info
	}
	// Go may take up a mod's event at any time.
	if payload, _ := t.GoTypes(); payload != nil && info.goPayload == nil && info.unfit == nil {
		info.bind(rt, t, payload)
	}
	return info
}

func (info *TopicInfo) bind(rt *Runtime, t *bus.Topic, payload reflect.Type) {
	carrier, err := rt.BindPayload(payload)
	if err != nil {
		info.unfit = fmt.Errorf("%q is for Go only: %w", t.Name(), err)
		return
	}
	info.goPayload = carrier
	if info.Params == nil && !info.fromLua {
		info.Params = carrier.Params()
	}
}

// DefineEngineEvent adds an event whose arguments are Lua values, before any mod has loaded.
func (rt *Runtime) DefineEngineEvent(name, params, doc string) *bus.Topic {
	t := native.Must(rt.Bus.Define(name, nil))
	t.Doc = doc
	rt.Info(t).Params = rt.mustParse(params)
	return t
}

// Define adds the topic named by argument 1.
func (c Call) Define(reducer *bus.Reducer, argumentList vm.Value) *bus.Topic {
	c.Check(c.CheckNewName(c.String(1)))
	params, err := c.readArgumentList(argumentList)
	c.Check(err)
	t, err := c.Mod.Bus.Define(c.String(1), reducer)
	c.Check(err)
	info := c.Info(t)
	info.Params, info.Origin = params, c.Origin()
	info.fromLua = true
	return t
}

func (rt *Runtime) readArgumentList(list vm.Value) ([]Param, error) {
	if list.IsNil() {
		return nil, nil
	}
	elements, err := ListOf("the argument list", list)
	if err != nil {
		return nil, fmt.Errorf(`%w; write it as { "target: entity", "amount: number" }`, err)
	}
	params := []Param{}
	for _, element := range elements {
		text, ok := element.AsString()
		if !ok {
			return nil, fmt.Errorf(`the argument list holds %s; write each argument as "name: type"`, Describe(element))
		}
		param, err := rt.parseParam(text)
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
		return fmt.Errorf("names that start with @ belong to the engine; try %q", c.Namespace()+":"+name[1:])
	case namespaced && prefix != c.Mod.Name && prefix != c.Namespace():
		return fmt.Errorf("only mod %s may define %q; try %q", prefix, name, c.Namespace()+":"+rest)
	}
	return nil
}

// Namespace is the mod that a definition is for: a library defines things for
// whichever mod is loading.
func (c Call) Namespace() string {
	if c.Loading != nil {
		return c.Loading.Name
	}
	return c.Mod.Name
}

// Event returns the event that argument i names.
func (c Call) Event(i int) *bus.Topic { return c.event(i) }

// event takes a pointer, like the rest of the way of umg.call, to spare a copy of the Call.
func (c *Call) event(i int) *bus.Topic {
	t := c.topic(i, "event", "umg.defineEvent")
	if t.Reducer() != nil {
		c.Fail("%q is a question; use umg.answer and umg.ask with it", t.Name())
	}
	return t
}

// Question returns the question that argument i names.
func (c Call) Question(i int) *bus.Topic { return c.question(i) }

func (c *Call) question(i int) *bus.Topic {
	t := c.topic(i, "question", "umg.defineQuestion")
	if t.Reducer() == nil {
		c.Fail("%q is an event; use umg.on and umg.call with it", t.Name())
	}
	return t
}

func (c *Call) topic(i int, kind, definer string) *bus.Topic {
	if t := c.topics.Get(c.Arg(i)); t != nil {
		return t
	}
	name := c.String(i)
	t := c.Bus.Topic(name)
	if t == nil {
		c.Fail("no %s %q%s", kind, name, c.cureForTopic(name, definer))
	}
	c.topics.Add(name, t)
	return t
}

func (c Call) cureForTopic(name, definer string) string {
	var known []string
	for _, other := range c.Bus.Topics() {
		known = append(known, other.Name())
	}
	c.Bill(len(known) * hintCost)
	if try := hint.Try(name, known); try != "" {
		return try
	}
	caller := c.owner(c.Origin().File)
	if owner := c.AbsentOwner(name); owner != "" {
		return "; " + caller.HowToUse(owner)
	}
	return fmt.Sprintf("; define it first with %s, or %s", definer, caller.HowToUse(""))
}

// CheckCall checks that a mod may call t with these arguments.
func (rt *Runtime) CheckCall(t *bus.Topic, args []vm.Value) error {
	if t.Name()[0] == '@' {
		return fmt.Errorf("only the engine calls %q; define an event of your own", t.Name())
	}
	info := rt.Info(t)
	if info.unfit != nil {
		return info.unfit
	}
	err := CheckArguments(info.Params, args)
	if err == nil && info.goPayload != nil && !info.fromLua {
		err = info.goPayload.Check(args)
	}
	if err != nil {
		return fmt.Errorf("%q: %w", t.Name(), err)
	}
	return nil
}
