package wasmopt

var (
	getSP = instruction{op: localGet, arg: spLocal}

	// stackAddress is an offset from the stack pointer, worked out in 64 bits.
	stackAddress = []instruction{getSP, {op: extend}, {op: i64Const, arg: anyArg}, {op: i64Add}, {op: wrap}}
	// goCall pushes the address to return to, calls, and unwinds if the callee says so.
	goCall = []instruction{
		getSP, {op: i32Const, arg: 8}, {op: i32Sub}, {op: localTee, arg: spLocal}, {op: globalSet, arg: spGlobal},
		getSP, {op: i64Const, arg: anyArg}, {op: i64Store},
		{op: i32Const}, {op: call, arg: anyArg},
		{op: globalGet, arg: spGlobal}, {op: localSet, arg: spLocal}, {op: brIf, arg: anyArg},
	}
	// goReturn pops the frame, and then the address.
	goReturn = []instruction{
		getSP, {op: i32Const, arg: anyArg}, {op: i32Add}, {op: localTee, arg: spLocal}, {op: globalSet, arg: spGlobal},
		getSP, {op: i32Const, arg: 8}, {op: i32Add}, {op: localTee, arg: spLocal}, {op: globalSet, arg: spGlobal},
		{op: i32Const}, {op: ret},
	}
	fixedCopy = []instruction{{op: i32Const, arg: anyArg}, {op: memoryCopy}}
	fixedZero = []instruction{{op: i32Const}, {op: i32Const, arg: anyArg}, {op: memoryFill}}
)

// callAt is where the call itself stands in goCall.
const callAt = 9

// intrinsics replace calls of functions that are one instruction. Arguments and then the result are on Go's stack.
var intrinsics = map[string][]instruction{
	"runtime.fmin64":                 binaryCall(f64Load, f64Min, f64Store, 8),
	"runtime.fmax64":                 binaryCall(f64Load, f64Max, f64Store, 8),
	"runtime.fmin32":                 binaryCall(f32Load, f32Min, f32Store, 4),
	"runtime.fmax32":                 binaryCall(f32Load, f32Max, f32Store, 4),
	"internal_runtime_atomic.Load8":  loadCall(i64Load8, i64Store8),
	"internal_runtime_atomic.Load":   loadCall(i64Load32, i64Store32),
	"internal_runtime_atomic.Load64": loadCall(i64Load, i64Store),
}

func binaryCall(load, op, store opcode, size int64) []instruction {
	return []instruction{getSP, getSP, {op: load}, getSP, {op: load, arg: size}, {op: op}, {op: store, arg: 2 * size}}
}

// loadCall needs no atomic instruction, as there is one thread.
func loadCall(load, store opcode) []instruction {
	return []instruction{getSP, getSP, {op: i32Load}, {op: load}, {op: store, arg: 8}}
}

func (f *function) peephole(names map[int64]string) {
	out := make([]instruction, 0, len(f.code))
	for code := f.code; len(code) > 0; {
		replacement, used := f.improve(code, names)
		out = append(out, replacement...)
		code = code[used:]
	}
	f.code = out
}

// improve returns what to write in place of the first few instructions, and how many those are.
func (f *function) improve(code []instruction, names map[int64]string) (replacement []instruction, used int) {
	switch {
	case code[0].op == nop:
		return nil, 1
	case startsWith(code, stackAddress) && code[2].arg >= 0:
		if access := accessOf(code[len(stackAddress):]); access != nil {
			access.arg += code[2].arg
			return code[:1], len(stackAddress)
		}
	case startsWith(code, goCall):
		name := names[code[callAt].arg]
		if inline, ok := intrinsics[name]; ok {
			return inline, len(goCall)
		}
		// These only ever unwind. Knowing that, a browser saves no registers for them.
		if name == "runtime.sigpanic" || name == "runtime.morestack" || name == "runtime.morestack_noctxt" {
			return append(code[:callAt+1:callAt+1], instruction{op: ret}), len(goCall)
		}
	case startsWith(code, goReturn):
		return []instruction{
			getSP, {op: i32Const, arg: code[1].arg + 8}, {op: i32Add}, {op: globalSet, arg: spGlobal}, {op: i32Const}, {op: ret},
		}, len(goReturn)
	case startsWith(code, fixedCopy) && isShort(code[0].arg):
		return f.shortCopy(code[0].arg), len(fixedCopy)
	case startsWith(code, fixedZero) && isShort(code[1].arg):
		return f.shortZero(code[1].arg), len(fixedZero)
	}
	return code[:1], 1
}

// accessOf returns the load or store that takes as its address the value that was pushed just before code.
func accessOf(code []instruction) *instruction {
	above := 0
	for i := range code {
		in := &code[i]
		takes, gives, ok := in.op.arity()
		switch {
		case in.op == nop:
		case in.op.loads() && above == 0, in.op.stores() && above == 1:
			return in
		case !ok || takes > above:
			return nil
		}
		above += gives - takes
	}
	return nil
}

// Browsers call out of WebAssembly for memory.copy and memory.fill, which for a struct costs more than the work.
const vectorSize, maxShort = 16, 128

func isShort(size int64) bool { return vectorSize <= size && size <= maxShort }

// offsets cover size bytes in steps, of which the last may overlap the one before.
func offsets(size, step int64) (all []int64) {
	for at := int64(0); at < size; at += step {
		all = append(all, min(at, size-step))
	}
	return all
}

// scratch returns two locals for addresses.
func (f *function) scratch() (first, second int64) {
	run := localRun{2, i32Type}
	if f.locals[len(f.locals)-1] != run {
		f.locals = append(f.locals, run)
	}
	count := int64(1) // the parameter
	for _, run := range f.locals {
		count += run.count
	}
	return count - 2, count - 1
}

// shortCopy loads all before it stores any, since the two places may overlap.
func (f *function) shortCopy(size int64) []instruction {
	to, from := f.scratch()
	code := []instruction{{op: localSet, arg: from}, {op: localSet, arg: to}}
	all := offsets(size, vectorSize)
	for _, at := range all {
		code = append(code, instruction{op: localGet, arg: to}, instruction{op: localGet, arg: from}, instruction{op: v128Load, arg: at})
	}
	for i := range all {
		code = append(code, instruction{op: v128Store, arg: all[len(all)-1-i]})
	}
	return code
}

func (f *function) shortZero(size int64) []instruction {
	to, _ := f.scratch()
	code := []instruction{{op: localSet, arg: to}}
	for _, at := range offsets(size, 8) {
		code = append(code, instruction{op: localGet, arg: to}, instruction{op: i64Const}, instruction{op: i64Store, arg: at})
	}
	return code
}
