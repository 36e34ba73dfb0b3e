package gobind

import (
	"errors"
	"math/rand"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"testing/quick"
)

type mixed struct {
	A bool
	B float32
	C int16
	D string
	E struct{ X, Y float64 }
}

func TestRegisterCallsAgreeWithReflection(t *testing.T) {
	captured := 3
	random := rand.New(rand.NewSource(1))
	for _, c := range []struct {
		fits bool
		fn   any
	}{
		{true, func() {}},
		{true, func(a, b float64, n int, c float64) (float64, int, float64) { return a - b, n + captured, c }},
		{true, func(a int8, b uint16, c int32, d bool) (int64, int64, int64, bool, int8) {
			return int64(a), int64(b), int64(c), !d, a
		}},
		{true, func(a float32, b float64) (float64, float32) { return float64(a), float32(b / 1e300) }},
		{true, func(s string, list []int, p *int) (*int, []int, string, error) {
			return p, list, s + "!", errors.New(s)
		}},
		{true, func(m mixed, _ struct{}, n uint8) (uint8, mixed) { return n, m }},
		{true, func(a, b, c string, d []bool) ([]bool, string, string, string) { return d, c, b, a }},
		{true, strings.NewReplacer("a", "b").Replace},
		{false, func(a, b, c, d, e string) string { return a + b + c + d + e }},
		{false, func(a mixed) (b, c, d mixed) { return a, a, a }},
		{false, func(a struct{ Pair [2]int }) int { return a.Pair[1] }},
	} {
		fn := reflect.ValueOf(c.fn)
		f := newFrame(fn)
		places := fieldsOf(f.memory)
		in, out := places[:len(f.in)], places[len(f.in):]
		if got := registerCall(fn, in, out) != nil; got != (c.fits && passesInRegisters) {
			t.Errorf("%T is called in registers: %v", c.fn, got)
		}
		for range 100 {
			for _, place := range in {
				v, _ := quick.Value(place.Type(), random)
				place.Set(v)
			}
			f.call()
			for i, want := range fn.Call(in) {
				if !reflect.DeepEqual(out[i].Interface(), want.Interface()) {
					t.Fatalf("%T gave %v as result %d, want %v", c.fn, out[i], i, want)
				}
			}
		}
	}
}

func TestResultsSurviveCollections(t *testing.T) {
	// Each call leaves its result as the only way to an old object.
	f := newFrame(reflect.ValueOf(func(box *[]byte) []byte {
		contents := *box
		*box = nil
		return contents
	}))
	done := make(chan struct{})
	go func() {
		defer close(done)
		for range 20 {
			runtime.GC()
		}
	}()
	boxes := make([][]byte, 1000)
	for i := range boxes {
		boxes[i] = []byte(strings.Repeat("k", 64))
	}
	for {
		for i := range boxes {
			*(**[]byte)(f.in[0]) = &boxes[i]
			f.call()
			boxes[i] = *(*[]byte)(f.out[0])
			if string(boxes[i]) != strings.Repeat("k", 64) {
				t.Fatalf("a result was freed: %q", boxes[i])
			}
			garbage = []byte(strings.Repeat("x", 64))
		}
		select {
		case <-done:
			return
		default:
		}
	}
}

var garbage []byte
