package gobind

import (
	"reflect"
	"runtime"
	"unsafe"
)

// reflect.Call costs more than most bound functions do. On amd64 and arm64 Go passes
// arguments and results in registers, integers and floats each in their own sequence
// (src/cmd/compile/abi-internal.md), so any function whose values all fit in them can be
// called as the one type below. TestRegisterCallsAgreeWithReflection holds Go to that.
const passesInRegisters = runtime.Compiler == "gc" && (runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64")

const integerRegisters, floatRegisters = 9, 8

type registerFunc func(i0, i1, i2, i3, i4, i5, i6, i7, i8 uint64, f0, f1, f2, f3, f4, f5, f6, f7 float64) (
	j0, j1, j2, j3, j4, j5, j6, j7, j8 uint64, g0, g1, g2, g3, g4, g5, g6, g7 float64)

type registers struct {
	i [integerRegisters]uint64
	f [floatRegisters]float64
}

// A word is a part of a value that has a register to itself.
type word struct {
	address unsafe.Pointer
	// register is an offset in registers. Both processors are little-endian, so a
	// narrow value starts there too.
	register, size uintptr
	pointer        bool
}

// registerCall returns a function that calls fn on in and fills out, or nil if they do not fit.
func registerCall(fn reflect.Value, in, out []reflect.Value) func() {
	arguments, results := assign(in), assign(out)
	if !passesInRegisters || !arguments.fits() || !results.fits() {
		return nil
	}
	call := *(*registerFunc)(addressOfCopy(fn))
	return func() {
		var r registers
		for _, w := range arguments.words {
			to := unsafe.Add(unsafe.Pointer(&r), w.register)
			switch w.size {
			case 8:
				*(*uint64)(to) = *(*uint64)(w.address)
			case 4:
				*(*uint64)(to) = uint64(*(*uint32)(w.address))
			case 2:
				*(*uint64)(to) = uint64(*(*uint16)(w.address))
			default:
				*(*uint64)(to) = uint64(*(*uint8)(w.address))
			}
		}
		i, f := &r.i, &r.f
		i[0], i[1], i[2], i[3], i[4], i[5], i[6], i[7], i[8], f[0], f[1], f[2], f[3], f[4], f[5], f[6], f[7] = call(
			i[0], i[1], i[2], i[3], i[4], i[5], i[6], i[7], i[8], f[0], f[1], f[2], f[3], f[4], f[5], f[6], f[7])
		// The collector does not know these for pointers until they are stored, so this loop
		// must call nothing. If a signal stops it, its whole frame is taken for pointers.
		for _, w := range results.words {
			from := unsafe.Add(unsafe.Pointer(&r), w.register)
			switch {
			case w.pointer:
				*(*unsafe.Pointer)(w.address) = *(*unsafe.Pointer)(from)
			case w.size == 8:
				*(*uint64)(w.address) = *(*uint64)(from)
			case w.size == 4:
				*(*uint32)(w.address) = *(*uint32)(from)
			case w.size == 2:
				*(*uint16)(w.address) = *(*uint16)(from)
			default:
				*(*uint8)(w.address) = *(*uint8)(from)
			}
		}
	}
}

// An assignment gives out registers as the compiler does.
type assignment struct {
	words            []word
	integers, floats uintptr
	unsupported      bool
}

func assign(places []reflect.Value) *assignment {
	a := &assignment{}
	for _, place := range places {
		a.add(place.Type(), place.Addr().UnsafePointer())
	}
	return a
}

func (a *assignment) fits() bool {
	return !a.unsupported && a.integers <= integerRegisters && a.floats <= floatRegisters
}

func (a *assignment) add(t reflect.Type, address unsafe.Pointer) {
	switch t.Kind() {
	case reflect.Array, reflect.Complex64, reflect.Complex128:
		a.unsupported = true
	case reflect.Struct:
		for field := range t.Fields() {
			a.add(field.Type, unsafe.Add(address, field.Offset))
		}
	case reflect.String:
		a.add(reflect.TypeFor[struct {
			bytes  unsafe.Pointer
			length int
		}](), address)
	case reflect.Slice:
		a.add(reflect.TypeFor[struct {
			items            unsafe.Pointer
			length, capacity int
		}](), address)
	case reflect.Interface:
		a.add(reflect.TypeFor[struct{ table, data unsafe.Pointer }](), address)
	case reflect.Float32, reflect.Float64:
		a.words = append(a.words, word{address: address, register: 8 * (integerRegisters + a.floats), size: t.Size()})
		a.floats++
	default:
		pointer := t.Kind() > reflect.Complex128 // a pointer, function, map or channel
		a.words = append(a.words, word{address: address, register: 8 * a.integers, size: t.Size(), pointer: pointer})
		a.integers++
	}
}
