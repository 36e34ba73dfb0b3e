package lanes

import "math/bits"

// Few works on a short list of lanes, which is quicker than working on all of
// them when a branch is rarely taken. It packs them together to do so.
type Few struct {
	lanes    []uint16
	storage  [Rows]uint16
	operands [3]Vector
	out      Vector
	mask     Mask
	args     Args
}

// Count returns how many lanes are in m.
func (m *Mask) Count() (count int) {
	for _, word := range m {
		count += bits.OnesCount64(word)
	}
	return count
}

// List chooses the lanes that the other methods work on.
func (f *Few) List(m *Mask) {
	f.lanes = f.storage[:0]
	for lane := range m.Each {
		f.lanes = append(f.lanes, uint16(lane))
	}
}

// Run applies a kernel that gives numbers. The other lanes are left with any value.
func (f *Few) Run(k Kernel, args *Args) Operand {
	if args.IsUniform() {
		return k.Run(args)
	}
	f.runPacked(k, args)
	out := args.Out
	for i, lane := range f.lanes {
		out[lane%uint16(Rows)] = f.out[i%Rows]
	}
	return Varying(out)
}

// Compare applies a comparison. The other lanes are left out of its result.
func (f *Few) Compare(k Kernel, args *Args) {
	f.runPacked(k, args)
	*args.Mask = Mask{}
	for i, lane := range f.lanes {
		if f.mask.Has(i) {
			args.Mask.Add(int(lane))
		}
	}
}

// Patch copies the lanes from an operand to out.
func (f *Few) Patch(out *Vector, from Operand) {
	for _, lane := range f.lanes {
		out[lane%uint16(Rows)] = from.At(int(lane))
	}
}

func (f *Few) runPacked(k Kernel, args *Args) {
	if len(f.lanes) == 0 {
		return
	}
	p := &f.args
	p.A, p.B, p.C = f.pack(args.A, &f.operands[0]), f.pack(args.B, &f.operands[1]), f.pack(args.C, &f.operands[2])
	p.Out, p.Mask, p.N = &f.out, &f.mask, len(f.lanes)
	f.mask.SetFirst(p.N)
	k(p)
}

func (f *Few) pack(o Operand, into *Vector) Operand {
	if o.IsUniform() {
		return o
	}
	for i, lane := range f.lanes {
		into[i%Rows] = o.vector[lane%uint16(Rows)]
	}
	return Varying(into)
}
