package vm_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/umg/umg/lua/internal/vm"
)

// A model is a table as the docs describe it.
type model struct {
	values map[any]float64 // by a float64 or a string
	// fresh has the keys that were set once and never removed, in that order.
	fresh []any
	seen  map[any]bool
}

func (m *model) set(key any, value float64) {
	if !m.seen[key] {
		m.fresh = append(m.fresh, key)
	}
	m.values[key], m.seen[key] = value, true
}

func (m *model) remove(key any) {
	delete(m.values, key)
	m.fresh = slices.DeleteFunc(m.fresh, func(other any) bool { return other == key })
}

// forgetList gives up the places of the keys that the list has taken.
func (m *model) forgetList(length int) {
	m.fresh = slices.DeleteFunc(m.fresh, func(key any) bool {
		x, _ := key.(float64)
		return x >= 1 && x <= float64(length) && x == float64(int(x))
	})
}

func valueOf(key any) vm.Value {
	if name, ok := key.(string); ok {
		return vm.String(name)
	}
	return vm.Number(key.(float64))
}

func keyOf(v vm.Value) any {
	if v.IsString() {
		return v.Text()
	}
	return v.Float()
}

func keysOf(t *vm.Table) (keys []any) {
	for key, _ := t.Next(vm.Nil); !key.IsNil(); key, _ = t.Next(key) {
		keys = append(keys, keyOf(key))
	}
	return keys
}

func randomKey(random *rand.Rand, t *vm.Table, spread int) any {
	n := random.IntN(spread)
	keys := []any{float64(t.Len() + 1), float64(t.Len()), float64(n), float64(n) + 0.5, float64(n * 1000), fmt.Sprint("k", n), fmt.Sprintf("%070d", n)}
	return keys[random.IntN(len(keys))]
}

func (m *model) check(machine *vm.Machine, t *vm.Table) error {
	keys := keysOf(t)
	if len(keys) != len(m.values) {
		return fmt.Errorf("pairs gives %v, want the keys of %v", keys, m.values)
	}
	for key, want := range m.values {
		if got := t.Get(valueOf(key)); got.Float() != want || !slices.Contains(keys, key) {
			return fmt.Errorf("at %v is %v, want %v", key, got, want)
		}
	}
	if t.Len() > 0 && t.GetInt(t.Len()).IsNil() || !t.GetInt(t.Len()+1).IsNil() {
		return fmt.Errorf("%d is no border of %v", t.Len(), keys)
	}
	var list []any
	for i := 1; i <= t.Len(); i++ {
		if !t.GetInt(i).IsNil() {
			list = append(list, float64(i))
		}
	}
	if !slices.Equal(keys[:len(list)], list) {
		return fmt.Errorf("%v does not start with the list %v", keys, list)
	}
	got := slices.DeleteFunc(slices.Clone(keys[len(list):]), func(key any) bool { return !slices.Contains(m.fresh, key) })
	want := slices.DeleteFunc(slices.Clone(m.fresh), func(key any) bool { return slices.Contains(list, key) })
	if !slices.Equal(got, want) {
		return fmt.Errorf("the other keys come as %v, want %v", got, want)
	}
	duplicate := machine.NewTable(0, 0)
	for key, value := range t.All() {
		duplicate.Set(key, value)
	}
	if !slices.Equal(keysOf(duplicate), keys) {
		return fmt.Errorf("a copy of %v has the order %v", keys, keysOf(duplicate))
	}
	return nil
}

// sweep removes keys during a traversal, which must still meet each of the others once.
func (m *model) sweep(random *rand.Rand, t *vm.Table) error {
	left := keysOf(t)
	for key, _ := t.Next(vm.Nil); !key.IsNil(); key, _ = t.Next(key) {
		if len(left) == 0 || left[0] != keyOf(key) {
			return fmt.Errorf("met %v, with %v left", key, left)
		}
		gone := left[random.IntN(2)*random.IntN(len(left))]
		left = left[1:]
		if random.IntN(3) > 0 {
			t.Set(valueOf(gone), vm.Nil)
			m.remove(gone)
			left = slices.DeleteFunc(left, func(other any) bool { return other == gone })
		}
	}
	if len(left) > 0 {
		return fmt.Errorf("never met %v", left)
	}
	return nil
}

func TestTablesFollowTheModel(t *testing.T) {
	machine := vm.New(vm.Options{}) // one for all, so that tables share shapes
	for seed := range uint64(120) {
		random := rand.New(rand.NewPCG(seed, 0))
		table, m := machine.NewTable(random.IntN(12), random.IntN(12)), &model{values: map[any]float64{}, seen: map[any]bool{}}
		spread, removals := 2<<random.IntN(7), random.IntN(60)
		for step := range 600 {
			var err error
			switch key, choice := randomKey(random, table, spread), random.IntN(100); {
			case step%200 == 199:
				err = m.sweep(random, table)
			case choice < removals:
				table.Set(valueOf(key), vm.Nil)
				m.remove(key)
			case choice%2 == 0 && valueOf(key).CanBeName():
				machine.SetField(table.Value(), valueOf(key), vm.Int(step))
				m.set(key, float64(step))
			default:
				table.Set(valueOf(key), vm.Int(step))
				m.set(key, float64(step))
			}
			m.forgetList(table.Len())
			if err == nil && step%25 == 0 {
				err = m.check(machine, table)
			}
			if err != nil {
				t.Fatalf("seed %d, step %d: %v", seed, step, err)
			}
		}
	}
}
