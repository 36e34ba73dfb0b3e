// Package baseline remembers what the mods' code had made when it had loaded, so that a
// save can tell what play has changed, and a load can find the same things in new code.
//
// Each such object is a [Node] with a copy of its contents. A node is known by its [Place]:
// the steps that lead to it from a root, such as a file's local or an entity type. A load
// takes those steps through today's baseline. No step is a bare position; see match.go.
//
// Read baseline.go, then steps.go, place.go and match.go.
package baseline

import (
	"slices"

	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/persist/code"
	"github.com/umg/umg/lua/internal/vm"
)

// A Node is an object or a cell that was there when the mods had loaded.
type Node struct {
	// Value may be a cell.
	Value vm.Value
	// Was is its contents then.
	Was Image
	// KeptBy is the mod of level 2 whose variables lead to it, if any.
	KeptBy string
	// Root is set for what has a name of its own.
	Root *Root

	// parents lead to it, the one with the steadiest step first.
	parents []*Node
	notes   *notes
}

// maxParents is how many ways to a node are kept, to check one against another.
const maxParents = 3

// A Root is where a place starts.
type Root struct {
	Mod, Step string
	Value     vm.Value
	// Kept says that its mod is of level 2.
	Kept bool
	// Own says that only its own mod's level decides whether it is kept.
	Own bool
	// Unsteady marks one whose step is more likely to change than a variable's name.
	Unsteady bool
}

// A Baseline is the nodes of one game.
type Baseline struct {
	// Nodes are in the order that they were found.
	Nodes []*Node

	rt    *bind.Runtime
	code  *code.Index
	read  Reader
	nodes map[any]*Node
	// mods have a node each, whose children are the roots.
	mods  map[string]*Node
	roots []*Root
	// chunks are those that loadstring made as the mods loaded, by mod.
	chunks map[*vm.Mod][]*code.Function
	// closures has the only closure of each function, or nil if there are several.
	closures   map[*vm.Proto]*Node
	codePlaces map[*code.Function]*Place
}

// A Reader gives the contents of userdata, and says whether it has an identity to keep.
type Reader func(userdata vm.Value) (contents Image, isNode bool)

// Take makes the baseline of all that the roots lead to. Of the strays, which are functions
// that entities hold, it takes only the files' locals that they use.
func Take(rt *bind.Runtime, index *code.Index, read Reader, roots []*Root, strays []*vm.Function) *Baseline {
	b := &Baseline{
		rt: rt, code: index, read: read,
		nodes: map[any]*Node{}, mods: map[string]*Node{},
		chunks: map[*vm.Mod][]*code.Function{}, closures: map[*vm.Proto]*Node{}, codePlaces: map[*code.Function]*Place{},
	}
	for _, root := range roots {
		b.addRoot(root)
	}
	for _, fn := range strays {
		b.addFileLocals(fn)
	}
	for i := 0; i < len(b.Nodes); i++ {
		b.copyContents(b.Nodes[i])
	}
	b.chooseParents()
	b.markKept()
	return b
}

// Identity returns what tells an object or a cell from all others, or nil for any other value.
func Identity(v vm.Value) any {
	if cell := v.Cell(); cell != nil {
		return cell
	}
	if object := v.Object(); object != nil {
		return object
	}
	return nil
}

// Lookup returns what a map that is keyed by [Identity] has for v, which may have none.
// On wasm, Go 1.26 crashes if a big map is asked for a nil interface.
func Lookup[V any](byIdentity map[any]V, v vm.Value) (found V) {
	if id := Identity(v); id != nil {
		return byIdentity[id]
	}
	return found
}

// Node returns v's node, or nil if it is newer than the baseline.
func (b *Baseline) Node(v vm.Value) *Node { return Lookup(b.nodes, v) }

// add returns v's node, making one if v can have one.
func (b *Baseline) add(v vm.Value) *Node {
	id := Identity(v)
	if known := b.Node(v); known != nil || id == nil {
		return known
	}
	n := &Node{Value: v}
	if v.Cell() == nil && v.Kind() == vm.KindUserdata {
		var isNode bool
		n.Was, isNode = b.read(v)
		if !isNode {
			return nil
		}
	}
	b.nodes[id] = n
	b.Nodes = append(b.Nodes, n)
	return n
}

func (b *Baseline) addRoot(root *Root) {
	n := b.add(root.Value)
	if n == nil {
		return
	}
	if n.Root == nil || root.Own && !n.Root.Own {
		n.Root = root
	}
	b.roots = append(b.roots, root)
	mod := b.modNode(root.Mod)
	mod.Was.Pairs = append(mod.Was.Pairs, vm.String(root.Step), root.Value)
}

func (b *Baseline) modNode(name string) *Node {
	if b.mods[name] == nil {
		b.mods[name] = &Node{Value: vm.Nil, Was: Image{Metatable: vm.Nil}, notes: &notes{}}
		b.mods[name].notes.place = &Place{Step: name}
		b.mods[name].notes.plain = b.mods[name].notes.place
	}
	return b.mods[name]
}

func (b *Baseline) copyContents(n *Node) {
	if n.Value.Cell() != nil || n.Value.Kind() != vm.KindUserdata {
		n.Was = b.Contents(n.Value)
	}
	if fn := n.Value.Function(); code.IsCompiled(fn) {
		b.addFileLocals(fn)
		_, isTwin := b.closures[fn.Proto]
		b.closures[fn.Proto] = n
		if isTwin {
			b.closures[fn.Proto] = nil
		}
	}
	n.Was.Each(func(v vm.Value, _ bool) { b.add(v) })
}

// addFileLocals makes roots of the files' locals that a closure uses. One that none uses is dead.
func (b *Baseline) addFileLocals(fn *vm.Function) {
	f := b.code.Of(fn.Proto)
	m := b.rt.Mod(fn.Proto.Mod.Name)
	if m.PathOf(f.Chunk.Proto) == "" {
		if !slices.Contains(b.chunks[fn.Proto.Mod], f.Chunk) {
			b.chunks[fn.Proto.Mod] = append(b.chunks[fn.Proto.Mod], f.Chunk)
		}
		return
	}
	for i, upvalue := range fn.Proto.Upvalues {
		cell := fn.Upvalues[i].InRegister()
		if known := b.Node(cell); f.FileLocals[upvalue.Name] && (known == nil || known.Root == nil) {
			b.addRoot(&Root{Mod: m.Name, Step: localStep(m, f, upvalue.Name), Value: cell, Kept: m.API >= KeepingLevel, Own: true})
		}
	}
}

// KeepingLevel is the level of the API from which a mod's variables are saved.
const KeepingLevel = 2

func localStep(m *bind.Mod, f *code.Function, name string) string {
	return m.PathOf(f.Chunk.Proto) + ": local " + name
}

// FileLocal returns the cell that a new closure of f would have for an upvalue, if
// that is one of its file's locals, and otherwise nil.
func (b *Baseline) FileLocal(f *code.Function, name string) *vm.Cell {
	m := b.rt.Mod(f.Proto.Mod.Name)
	if twins := b.children(b.modNode(m.Name))[localStep(m, f, name)]; f.FileLocals[name] && twins != nil && len(twins.nodes) == 1 {
		return twins.nodes[0].Value.Cell()
	}
	return nil
}

// OnlyClosure returns the one closure of p that the mods made as they loaded, or nil.
func (b *Baseline) OnlyClosure(p *vm.Proto) *Node { return b.closures[p] }

// chooseParents goes breadth first, and takes an unsteady step only when no other is left.
func (b *Baseline) chooseParents() {
	type edge struct{ parent, child *Node }
	var steady, unsteady []edge
	push := func(e edge, isSteady bool) {
		if isSteady {
			steady = append(steady, e)
		} else {
			unsteady = append(unsteady, e)
		}
	}
	for _, root := range b.roots {
		if n := b.Node(root.Value); !n.Root.Own || n.Root == root {
			push(edge{b.modNode(root.Mod), n}, !root.Unsteady)
		}
	}
	for len(steady)+len(unsteady) > 0 {
		queue := &steady
		if len(steady) == 0 {
			queue = &unsteady
		}
		e := (*queue)[0]
		*queue = (*queue)[1:]
		n := e.child
		if len(n.parents) == maxParents || slices.Contains(n.parents, e.parent) {
			continue
		}
		n.parents = append(n.parents, e.parent)
		if len(n.parents) > 1 {
			continue
		}
		n.Was.Each(func(v vm.Value, isSteady bool) {
			if child := b.Node(v); child != nil && !child.isOwnRoot() {
				push(edge{n, child}, isSteady)
			}
		})
	}
}

func (n *Node) isOwnRoot() bool { return n.Root != nil && n.Root.Own }

func (b *Baseline) markKept() {
	for _, root := range b.roots {
		start := b.Node(root.Value)
		if !root.Kept || start.KeptBy != "" || start.isOwnRoot() && start.Root != root {
			continue
		}
		start.KeptBy = root.Mod
		for work := []*Node{start}; len(work) > 0; work = work[1:] {
			work[0].Was.Each(func(v vm.Value, _ bool) {
				if child := b.Node(v); child != nil && child.KeptBy == "" && !child.isOwnRoot() {
					child.KeptBy = root.Mod
					work = append(work, child)
				}
			})
		}
	}
}
