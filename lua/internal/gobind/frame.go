package gobind

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// A frame is the memory for one Go function's arguments and results. Calls that nest
// can share it: the function copies its arguments as it starts, and its results are
// read as soon as it ends.
type frame struct {
	in, out []unsafe.Pointer
	// call runs the function on the arguments, and fills in the results.
	call func()

	memory reflect.Value // a struct of the arguments, then the results
}

func newFrame(fn reflect.Value) *frame {
	t := fn.Type()
	var fields []reflect.StructField
	for i, part := range slices.AppendSeq(slices.Collect(t.Ins()), t.Outs()) {
		fields = append(fields, reflect.StructField{Name: fmt.Sprint("F", i), Type: part})
	}
	f := &frame{memory: reflect.New(reflect.StructOf(fields)).Elem()}
	places := fieldsOf(f.memory)
	var addresses []unsafe.Pointer
	for _, place := range places {
		addresses = append(addresses, place.Addr().UnsafePointer())
	}
	f.in, f.out = addresses[:t.NumIn()], addresses[t.NumIn():]
	in, out := places[:t.NumIn()], places[t.NumIn():]
	f.call = registerCall(fn, in, out)
	if f.call == nil {
		f.call = reflectCall(fn, in, out)
	}
	return f
}

func fieldsOf(v reflect.Value) (fields []reflect.Value) {
	for _, field := range v.Fields() {
		fields = append(fields, field)
	}
	return fields
}

func (f *frame) clear() { f.memory.SetZero() }

// reflectCall works for any function on any processor, but allocates its results.
func reflectCall(fn reflect.Value, in, out []reflect.Value) func() {
	return func() {
		for i, result := range fn.Call(in) {
			out[i].Set(result)
		}
	}
}
