package events

import (
	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/world"
)

// foldWidth is how many values of each answer a reducer function gets.
const foldWidth = 3

var stockReducers = []*bus.Reducer{bus.Or, bus.And, bus.Add, bus.Multiply, bus.Min, bus.Max}

func questionLibrary(w *world.Binding) bind.Library {
	return bind.Library{
		Title: "Questions",
		Funcs: []bind.Func{
			{Name: "umg.defineQuestion", Params: `name: string, reducer: "or"|"and"|"add"|"multiply"|"min"|"max"|function, arguments: string[]?`,
				Writes: true, Declares: true, Go: func(c bind.Call) int {
					c.Info(c.Define(readReducer(c), c.Arg(3))).Reducer = c.Arg(2)
					return 0
				}, Doc: "Defines a question. The named reducers skip nil answers. A function gets up to three values of the total and of the next answer, " +
					"interleaved as `(total1, next1, total2, next2, total3, next3)`, nil answers included."},
			{Name: "umg.answer", Params: "question: string, " + listenParams, Returns: "umg.Handle", Writes: true, Declares: true,
				Overloads: []string{"question: string, handler: function"},
				Cure:      listenCure,
				Go:        func(c bind.Call) int { return listen(w, c, c.Question(1)) },
				Doc:       "Adds an answerer, with the same orders and filters as `umg.on`."},
			{Name: "umg.ask", Params: "question: string, ...: any", Returns: "any ...", Go: bind.Ask,
				Doc: "Runs every answerer and returns their combined answer: nil if there are none, and its own results if there is one."},
		},
	}
}

func readReducer(c bind.Call) *bus.Reducer {
	if fn := c.Function(2); fn != nil {
		return functionReducer(c.Runtime, c.Mod, fn, c.Origin())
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
func functionReducer(rt *bind.Runtime, m *bind.Mod, fn *vm.Function, origin ecs.Origin) *bus.Reducer {
	var switchedOff error
	return &bus.Reducer{Name: "function", Fold: func(total, next bus.Reply) (bus.Reply, error) {
		if switchedOff != nil {
			return nil, switchedOff
		}
		args := make([]vm.Value, 0, 2*foldWidth)
		for i := range foldWidth {
			args = append(args, bind.ReplyValue(total, i), bind.ReplyValue(next, i))
		}
		results, err := m.Call(fn, args)
		if err != nil {
			problem := rt.Problem(m.Name, err)
			problem.Traceback = "" // the asker's error will have its own
			if bind.Exhausted(err) {
				problem.Message += "; the reducer given at " + origin.String() + " is switched off"
				switchedOff = problem
			}
			return nil, problem
		}
		return bind.ToReply(results[:min(len(results), foldWidth)]), nil
	}}
}
