package baseline

import (
	"math"
	"slices"

	"github.com/umg/umg/lua/internal/persist/code"
	"github.com/umg/umg/lua/internal/vm"
)

// An Image is a shallow copy of an object.
type Image struct {
	Items []vm.Value
	// Pairs are keys and values in turn. In a table, a nil value holds the place that
	// a removed key would return to.
	Pairs     []vm.Value
	Metatable vm.Value
	// Removed and Live are a table's wear.
	Removed, Live int
	// keyed says that the keys of Pairs are the mod's own, and so make steady steps.
	keyed  bool
	isCell bool
}

// ImageOf copies a table.
func ImageOf(t *vm.Table) (image Image) {
	image.Copy(t)
	return image
}

// Copy makes the image that of a table, in the room that it has.
func (image *Image) Copy(t *vm.Table) {
	*image = Image{Items: append(image.Items[:0], t.Items()...), Pairs: image.Pairs[:0], Metatable: MetatableOf(t), keyed: true}
	for key, value := range t.Fields() {
		image.Pairs = append(image.Pairs, key, value)
	}
	image.Removed, image.Live = t.Wear()
}

// MetatableOf returns Nil for a table that has none.
func MetatableOf(t *vm.Table) vm.Value {
	if t.Metatable() == nil {
		return vm.Nil
	}
	return t.Metatable().Value()
}

// WriteTo gives t the image's contents, but for its metatable. That must wait until it is
// filled itself, or its __mode would be missed.
func (image *Image) WriteTo(t *vm.Table) {
	t.Clear()
	t.SetItems(0, image.Items)
	for i := 0; i+1 < len(image.Pairs); i += 2 {
		key, value := image.Pairs[i], image.Pairs[i+1]
		switch {
		case !key.IsKey():
		case value.IsNil():
			t.Reserve(key)
		default:
			t.Set(key, value)
		}
	}
	t.SetWear(image.Removed, image.Live)
}

// Each visits all that an image holds, and says whether the step there is a name.
func (image *Image) Each(visit func(v vm.Value, isSteady bool)) {
	for i := 0; i+1 < len(image.Pairs); i += 2 {
		key, value := image.Pairs[i], image.Pairs[i+1]
		isPlain := Identity(key) == nil
		visit(value, image.keyed && isPlain)
		if !isPlain && !value.IsNil() {
			visit(key, false)
		}
	}
	for _, item := range image.Items {
		visit(item, image.isCell)
	}
	visit(image.Metatable, false)
}

// Contents copies what v holds now.
func (b *Baseline) Contents(v vm.Value) Image {
	if cell := v.Cell(); cell != nil {
		return Image{Items: []vm.Value{cell.Value}, Metatable: vm.Nil, isCell: true}
	}
	switch v.Kind() {
	case vm.KindTable:
		return ImageOf(v.Table())
	case vm.KindFunction:
		return functionImage(v.Function())
	case vm.KindThread:
		return b.threadImage(v.Thread())
	}
	image, _ := b.read(v)
	return image
}

func functionImage(fn *vm.Function) Image {
	image := Image{Metatable: vm.Nil}
	if !code.IsCompiled(fn) {
		for _, held := range fn.Upvalues {
			image.Items = append(image.Items, held.Value)
		}
		return image
	}
	for i, upvalue := range fn.Proto.Upvalues {
		image.Pairs = append(image.Pairs, vm.String(", local "+upvalue.Name), fn.Upvalues[i].InRegister())
	}
	image.Metatable = fn.Env.Value()
	return image
}

func (b *Baseline) threadImage(th *vm.Thread) Image {
	image := Image{Items: []vm.Value{vm.String(th.Status().String())}, Metatable: vm.Nil}
	if fn := th.Unstarted(); fn != nil {
		image.Items = append(image.Items, fn.Value())
	} else if th.Status() == vm.Suspended && !th.Carried() {
		for _, frame := range b.code.Frames(th) {
			image.Items = append(append(image.Items, vm.String(frame.Site)), frame.Varargs...)
			if frame.Fn != nil {
				image.Items = append(image.Items, frame.Fn.Value())
			}
			for _, slot := range frame.Slots {
				image.Pairs = append(image.Pairs, vm.String(", local "+slot.Name), slot.Value)
			}
		}
	}
	return image
}

// Changed says whether play has changed a node's own contents.
func (b *Baseline) Changed(n *Node) bool {
	if cell := n.Value.Cell(); cell != nil {
		return !Same(cell.Value, n.Was.Items[0])
	}
	if t := n.Value.Table(); t != nil {
		return !n.Was.Shows(t)
	}
	if fn := n.Value.Function(); code.IsCompiled(fn) {
		return fn.Env != n.Was.Metatable.Table()
	}
	if th := n.Value.Thread(); th != nil && th.Carried() {
		return true // there is no telling
	}
	now := b.Contents(n.Value)
	return !SameAll(now.Items, n.Was.Items) || !SameAll(now.Pairs, n.Was.Pairs)
}

// Shows says whether a table is as its image has it, down to the order of pairs. It
// allocates nothing, as every save asks it of every table that is kept.
func (image *Image) Shows(t *vm.Table) bool {
	removed, live := t.Wear()
	if removed != image.Removed || live != image.Live || t.Metatable() != image.Metatable.Table() || !SameAll(t.Items(), image.Items) {
		return false
	}
	pairs := image.Pairs
	for key, value := range t.Fields() {
		if len(pairs) == 0 || !Same(key, pairs[0]) || !Same(value, pairs[1]) {
			return false
		}
		pairs = pairs[2:]
	}
	return len(pairs) == 0
}

// Same is rawequal, but tells 0 from -0, and NaN is the same as itself.
func Same(a, b vm.Value) bool {
	if a.IsNumber() {
		return math.Float64bits(a.Float()) == math.Float64bits(b.Float())
	}
	return a.Equals(b) || a.IsNil() && b.IsNil()
}

// SameAll is Same for two lists.
func SameAll(a, b []vm.Value) bool { return slices.EqualFunc(a, b, Same) }

// Reset undoes the changes to a table, a cell or a closure.
func (b *Baseline) Reset(n *Node) {
	if cell := n.Value.Cell(); cell != nil {
		cell.Value = n.Was.Items[0]
	} else if t := n.Value.Table(); t != nil {
		n.Was.WriteTo(t)
		b.rt.VM.SetMetatable(t, n.Was.Metatable.Table())
	} else if fn := n.Value.Function(); code.IsCompiled(fn) {
		fn.Env = n.Was.Metatable.Table()
	}
}
