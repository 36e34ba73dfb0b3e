package bind

import (
	"fmt"
	"reflect"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/lua/internal/vm"
)

// answer returns an answerer's results as the question can use them.
func (cb *Callback) answer(t *bus.Topic, results []vm.Value) ([]vm.Value, error) {
	wanted := answerKind(t)
	switch answer := first(results); {
	case answer.IsNil() || wanted == vm.KindNil || answer.Kind() == wanted && !isNaN(answer):
		return results, nil
	case wanted == vm.KindBool:
		return append(results[:0], vm.True), nil // any other Lua value is true
	case !answer.Truthy():
		return nil, nil // as from `return ent.armour and 0.5`
	}
	return nil, &sim.Problem{Origin: cb.Origin, Message: fmt.Sprintf(
		"an answer to %q must be a %s or nil, not %s", t.Name(), wanted, Describe(results[0]))}
}

// A tally combines answers as the bus's stock reducers do, but as Lua values, which
// allocates nothing. It serves the questions that only mods ask and answer.
type tally struct {
	reducer  *bus.Reducer // nil if the bus is to combine them
	answered bool
	total    []vm.Value
}

func canTally(t *bus.Topic) bool {
	payload, _ := t.GoTypes()
	r := t.Reducer()
	return payload == nil && (r.Numeric || r == bus.Or || r == bus.And)
}

func (t *tally) add(next []vm.Value) {
	a, b := first(t.total), first(next)
	switch {
	case t.answered && b.IsNil():
	case a.IsNil():
		t.total = append(t.total[:0], next...)
	case t.reducer.Numeric:
		t.total = append(t.total[:0], vm.Number(t.combine(a.Float(), b.Float())))
	case a.Truthy() == (t.reducer == bus.And): // it is not yet decided
		t.total = append(t.total[:0], next...)
	}
	t.answered = true
}

func (t *tally) combine(a, b float64) float64 {
	switch t.reducer {
	case bus.Add:
		return a + b
	case bus.Multiply:
		return a * b
	case bus.Min:
		return min(a, b)
	}
	return max(a, b)
}

// answerKind returns what a question must be answered with, or KindNil for anything.
func answerKind(t *bus.Topic) vm.Kind {
	_, result := t.GoTypes()
	switch {
	case t.Reducer().Numeric:
		return vm.KindNumber
	case result == nil:
		return vm.KindNil
	case result.Kind() == reflect.Bool:
		return vm.KindBool
	case result.Kind() == reflect.String:
		return vm.KindString
	}
	return vm.KindNumber
}

// ToReply converts the results of an answer.
func ToReply(values []vm.Value) bus.Reply {
	if len(values) == 0 {
		return nil
	}
	reply := make(bus.Reply, len(values))
	for i, v := range values {
		switch v.Kind() {
		case vm.KindNil:
		case vm.KindBool:
			reply[i] = v.Truthy()
		case vm.KindNumber:
			reply[i] = v.Float()
		case vm.KindString:
			reply[i] = v.Text()
		default:
			reply[i] = v.Object()
		}
	}
	return reply
}

// ReplyValue returns one of a reply's values, or nil past its end.
func ReplyValue(reply bus.Reply, i int) vm.Value {
	if i < len(reply) {
		switch v := reply[i].(type) {
		case bool:
			return vm.Bool(v)
		case float64:
			return vm.Number(v)
		case string:
			return vm.String(v)
		case vm.Object:
			return v.Value()
		}
	}
	return vm.Nil
}
