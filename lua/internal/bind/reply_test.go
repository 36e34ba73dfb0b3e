package bind

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/lua/internal/vm"
)

func TestATallyAgreesWithTheBus(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, reducer := range []*bus.Reducer{bus.Or, bus.And, bus.Add, bus.Multiply, bus.Min, bus.Max} {
		choices := []vm.Value{vm.Nil, vm.Int(0), vm.Int(2), vm.Int(-3)}
		if !reducer.Numeric {
			choices = append(choices, vm.False, vm.True, vm.String("yes"))
		}
		for range 500 {
			got := tally{reducer: reducer}
			var want bus.Reply
			for i := range 4 {
				answer := make([]vm.Value, random.IntN(3))
				for k := range answer {
					answer[k] = choices[random.IntN(len(choices))]
				}
				got.add(answer)
				if i == 0 {
					want = ToReply(answer)
				} else {
					want, _ = reducer.Fold(want, ToReply(answer))
				}
				if !reflect.DeepEqual(ToReply(got.total), want) {
					t.Fatalf("%s gave %v after %v, want %v", reducer.Name, got.total, answer, want)
				}
			}
		}
	}
}
