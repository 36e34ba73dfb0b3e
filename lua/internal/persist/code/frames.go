package code

import (
	"slices"
	"strings"

	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/codegen"
)

// A Frame is a suspended function in the terms of its source.
type Frame struct {
	// Fn is nil in a pcall.
	Fn *vm.Function
	// Site names where it is suspended, in the code whose sum is Sum.
	Site    string
	Sum     uint64
	Varargs []vm.Value
	// Slots may hold cells.
	Slots []Slot
}

// A Slot is a variable, a value that an expression has waiting, or one of the notes below.
type Slot struct {
	Name  string
	Value vm.Value
}

// ProtectedSite is the Site of a pcall or an xpcall.
const ProtectedSite = "pcall"

// Notes on a frame. No variable has such a name.
const (
	handlerNote = "(handler)"
	tailNote    = "(tail)"
	negatedNote = "(negated)"
	partsNote   = "(parts)"
)

// Frames describes a coroutine that is suspended and not carried.
func (x *Index) Frames(th *vm.Thread) []Frame {
	suspensions := th.Suspensions()
	frames := make([]Frame, len(suspensions))
	for i, s := range suspensions {
		if s.Fn == nil {
			frames[i] = Frame{Site: ProtectedSite, Slots: []Slot{{handlerNote, s.Handler}}}
		} else {
			frames[i] = x.describe(&s)
		}
	}
	return frames
}

func (x *Index) describe(s *vm.Suspension) Frame {
	f := x.Of(s.Fn.Proto)
	sites := x.sitesOf(f)
	at, _ := slices.BinarySearchFunc(sites, s.PC, func(site codegen.Site, pc int) int { return site.PC - pc })
	frame := Frame{Fn: s.Fn, Site: sites[at].Name, Sum: f.Sum, Varargs: s.Varargs}
	for _, slot := range sites[at].Slots {
		if slot.Kind != codegen.ConstantSlot {
			frame.Slots = append(frame.Slots, Slot{slot.Name, s.Registers[slot.Register]})
		}
	}
	if s.Tail {
		frame.Slots = append(frame.Slots, Slot{tailNote, vm.True})
	}
	if s.Negated {
		frame.Slots = append(frame.Slots, Slot{negatedNote, vm.True})
	}
	if s.Parts > 0 {
		frame.Slots = append(frame.Slots, Slot{partsNote, vm.Int(s.Parts)})
	}
	return frame
}

// Fits says whether a frame's function still has the code that it was suspended in.
func (x *Index) Fits(frame *Frame) bool {
	if frame.Site == ProtectedSite {
		return true
	}
	return IsCompiled(frame.Fn) && x.Of(frame.Fn.Proto).Sum == frame.Sum
}

// Suspend makes th a coroutine with the frames, which must fit, and whose cells must be
// filled. It returns false if they are impossible. This is where a stranger's save is kept
// from the loop: every register that the code takes for granted is checked here.
func (x *Index) Suspend(th *vm.Thread, frames []Frame) bool {
	suspensions := make([]vm.Suspension, len(frames))
	for i := range frames {
		var ok bool
		suspensions[i], ok = x.suspension(&frames[i])
		if !ok {
			return false
		}
	}
	return th.Suspend(suspensions)
}

func (x *Index) suspension(frame *Frame) (s vm.Suspension, ok bool) {
	values := make(map[string]vm.Value, len(frame.Slots))
	for _, slot := range frame.Slots {
		values[slot.Name] = slot.Value
	}
	if frame.Site == ProtectedSite {
		handler, found := values[handlerNote]
		return vm.Suspension{Handler: plain(handler)}, found
	}
	if frame.Fn.Proto.Go != nil {
		return s, false // another back end runs it
	}
	sites := x.sitesOf(x.Of(frame.Fn.Proto))
	at := slices.IndexFunc(sites, func(site codegen.Site) bool { return site.Name == frame.Site })
	if at < 0 {
		return s, false
	}
	s = vm.Suspension{Fn: frame.Fn, PC: sites[at].PC, Varargs: frame.Varargs}
	s.Registers = slices.Repeat([]vm.Value{vm.Nil}, frame.Fn.Proto.Registers)
	_, s.Tail = values[tailNote]
	_, s.Negated = values[negatedNote]
	if parts := values[partsNote].Float(); parts >= 1 && parts <= vm.MaxRegisters {
		s.Parts = int(parts)
	}
	for _, slot := range sites[at].Slots {
		saved, found := values[slot.Name]
		if !found && slot.Kind != codegen.ConstantSlot {
			return s, false
		}
		s.Registers[slot.Register], ok = register(slot, saved)
		if !ok {
			return s, false
		}
	}
	return s, true
}

// register fits a saved value to its slot. An edit to an inner function may have
// changed whether a local is shared, and so whether it is in a cell.
func register(slot codegen.Slot, saved vm.Value) (_ vm.Value, ok bool) {
	switch slot.Kind {
	case codegen.ConstantSlot:
		return slot.Constant, true
	case codegen.CellSlot:
		if saved.Cell() == nil {
			saved = (&vm.Cell{Value: saved}).InRegister()
		}
		return saved, true
	case codegen.NumberSlot:
		return saved, saved.IsNumber()
	case codegen.TableSlot:
		return saved, saved.Table() != nil
	}
	return plain(saved), true
}

func plain(v vm.Value) vm.Value {
	if cell := v.Cell(); cell != nil {
		return cell.Value
	}
	return v
}

// Local returns the name of a slot that is a variable.
func (s Slot) Local() (name string, ok bool) {
	name, _, _ = strings.Cut(s.Name, "@")
	return name, !strings.HasPrefix(name, "(")
}

// Plain returns the slot's value, out of any cell.
func (s Slot) Plain() vm.Value { return plain(s.Value) }
