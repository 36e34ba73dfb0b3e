package events

import (
	"fmt"
	"math"
	"reflect"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/game/sim"
)

// foldWidth is how many values of each answer a reducer function gets.
const foldWidth = 3

var stockReducers = []*bus.Reducer{bus.Or, bus.And, bus.Add, bus.Multiply, bus.Min, bus.Max}

var questionLibrary = bind.Library{
	Title: "Questions",
	Funcs: []bind.Func{
		{Name: "umg.defineQuestion", Params: `name: string, reducer: "or"|"and"|"add"|"multiply"|"min"|"max"|function, arguments: string[]?`,
			Writes: true, Go: func(c bind.Call) int {
				c.Info(c.define(c.reducer(), c.Arg(3))).Reducer = c.Arg(2)
				return 0
			}, Doc: "Defines a question. The named reducers skip nil answers. A function gets up to three values of the total and of the next answer, " +
				"interleaved as `(total1, next1, total2, next2, total3, next3)`, nil answers included."},
		{Name: "umg.answer", Params: "question: string, " + listenParams, Returns: "umg.Handle", Writes: true,
			Overloads: []string{"question: string, handler: function"},
			Cure:      listenCure,
			Go:        func(c bind.Call) int { return c.listen(c.Question(1)) },
			Doc:       "Adds an answerer, with the same orders and filters as `umg.on`."},
		{Name: "umg.ask", Params: "question: string, ...: any", Returns: "any ...", Go: ask,
			Doc: "Runs every answerer and returns their combined answer: nil if there are none, and its own results if there is one."},
	},
}

func (c bind.Call) reducer() *bus.Reducer {
	if fn := c.Function(2); fn != nil {
		return c.Mod.functionReducer(fn, c.Origin())
	}
	var names []string
	for _, reducer := range stockReducers {
		if reducer.Name == c.String(2) {
			return reducer
		}
		names = append(names, reducer.Name)
	}
	c.Fail("no reducer %q%s", c.String(2), hint.TryOrList(c.String(2), names))
	return nil
}

// functionReducer is switched off, as a handler is, if it exhausts its budget.
func (m *bind.Mod) functionReducer(fn *vm.Function, origin ecs.Origin) *bus.Reducer {
	var switchedOff error
	return &bus.Reducer{Name: "function", Fold: func(total, next bus.Reply) (bus.Reply, error) {
		if switchedOff != nil {
			return nil, switchedOff
		}
		args := make([]vm.Value, 0, 2*foldWidth)
		for i := range foldWidth {
			args = append(args, bind.ReplyValue(total, i), bind.ReplyValue(next, i))
		}
		results, err := m.rt.VM.Call(m.Sandbox, fn, args, nil)
		if err != nil {
			problem := m.rt.Problem(m.Name, err)
			if problem.Traceback = ""; exhausted(err) { // the asker's error will have its own
				problem.Message += "; the reducer given at " + origin.String() + " is switched off"
				switchedOff = problem
			}
			return nil, problem
		}
		return bind.ToReply(results[:min(len(results), foldWidth)]), nil
	}}
}

func ask(c bind.Call) int {
	reply := c.dispatchChecked(c.Question(1))
	count := max(len(reply), 1)
	for i := range count {
		c.L.Push(bind.ReplyValue(reply, i))
	}
	return count
}

// reply checks an answerer's results against what the question can use.
func (cb *bind.Callback) reply(t *bus.Topic, results []vm.Value) (bus.Reply, error) {
	reply := bind.ToReply(results)
	first := reply.First()
	_, wanted := t.GoTypes()
	if t.Reducer().Numeric {
		wanted = reflect.TypeFor[float64]()
	}
	number, _ := first.(float64)
	switch {
	case first == nil || wanted == nil || reflect.TypeOf(first) == wanted && !math.IsNaN(number):
		return reply, nil
	case wanted.Kind() == reflect.Bool:
		return bus.Reply{true}, nil // any other Lua value is true
	case first == false:
		return nil, nil // as from `return ent.armour and 0.5`
	}
	noun := "a number"
	if wanted.Kind() == reflect.String {
		noun = "a string"
	}
	return nil, &sim.Problem{Origin: cb.Origin, Message: fmt.Sprintf(
		"an answer to %q must be %s or nil, not %s", t.Name(), noun, bind.Describe(results[0]))}
}

// ToReply converts the results of an answer.
func bind.ToReply(values []vm.Value) bus.Reply {
	if len(values) == 0 {
		return nil
	}
	reply := make(bus.Reply, len(values))
	for i, v := range values {
		switch v := v.(type) {
		case *vm.NilType:
		case lua.LBool:
			reply[i] = bool(v)
		case lua.LNumber:
			reply[i] = float64(v)
		case lua.LString:
			reply[i] = string(v)
		default:
			reply[i] = v
		}
	}
	return reply
}

// ReplyValue returns one of a reply's values, or nil past its end.
func bind.ReplyValue(reply bus.Reply, i int) vm.Value {
	if i < len(reply) {
		switch v := reply[i].(type) {
		case bool:
			return vm.Bool(v)
		case float64:
			return vm.Number(v)
		case string:
			return vm.String(v)
		case vm.Value:
			return v
		}
	}
	return vm.Nil
}
