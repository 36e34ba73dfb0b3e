package baseline

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/persist/code"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/outline"
)

// Steps and sums are kept in saves, so their spelling must not change.

// sumDepth is how many tables deep a sum looks.
const sumDepth = 3

// maxText is the longest string that a step spells out.
const maxText = 100

// notes are what is worked out about a node only if a save or a load needs it.
type notes struct {
	children map[string]*twins
	// steps has the first way to each child.
	steps map[*Node]Place
	sums  [sumDepth + 1]uint64
	// place has the other ways to it and to its parents, and plain has none.
	place, plain *Place
}

// twins are the children that one step leads to. Mostly there is one.
type twins struct {
	nodes []*Node
	// sums is nil if the step is a key, which only one can have.
	sums *Twins
}

func (n *Node) note() *notes {
	if n.notes == nil {
		n.notes = &notes{}
	}
	return n.notes
}

// children returns what a node held, by step.
func (b *Baseline) children(n *Node) map[string]*twins {
	known := n.note()
	if known.children != nil {
		return known.children
	}
	known.children, known.steps = map[string]*twins{}, map[*Node]Place{}
	b.eachStep(n, func(step string, child *Node, isKey bool) {
		t := known.children[step]
		if t == nil {
			t = &twins{}
			known.children[step] = t
		}
		if !isKey && t.sums == nil && len(t.nodes) == 0 {
			t.sums = &Twins{}
		}
		if _, met := known.steps[child]; !met {
			known.steps[child] = Place{Step: step, Twins: t.sums, Rank: len(t.nodes)}
		}
		t.nodes = append(t.nodes, child)
		if t.sums != nil {
			t.sums.Sums = append(t.sums.Sums, b.Sum(child))
		}
	})
	return known.children
}

func (b *Baseline) eachStep(n *Node, visit func(step string, child *Node, isKey bool)) {
	image := &n.Was
	for i := 0; i+1 < len(image.Pairs); i += 2 {
		key, child := image.Pairs[i], b.Node(image.Pairs[i+1])
		if keyNode := b.Node(key); keyNode != nil && !image.Pairs[i+1].IsNil() {
			visit(".<key "+b.label(key)+">", keyNode, false)
		}
		switch {
		case child == nil:
		case !image.keyed:
			visit(key.Text(), child, false)
		case Identity(key) != nil:
			visit("[<"+b.label(key)+">]", child, false)
		default:
			visit(keyStep(key), child, true)
		}
	}
	for _, item := range image.Items {
		if child := b.Node(item); child != nil && image.isCell {
			visit("", child, true)
		} else if child != nil {
			visit("[<"+b.label(item)+">]", child, false)
		}
	}
	if child := b.Node(image.Metatable); child != nil {
		visit(snapshot.MetatableStep, child, true)
	}
}

func keyStep(key vm.Value) string {
	switch {
	case key.IsNumber():
		return "[" + strconv.FormatFloat(key.Float(), 'g', -1, 64) + "]"
	case !key.IsString():
		return "[" + key.String() + "]"
	case strings.HasPrefix(key.Text(), "<"):
		return `["` + brief(key.Text()) + `"]`
	}
	return "." + brief(key.Text())
}

// brief ends a long text with its sum.
func brief(text string) string {
	if len(text) <= maxText {
		return text
	}
	return fmt.Sprintf("%s~%x", text[:maxText], emptySum.text(text))
}

// label says what an item of a list is, whatever its position. Strings are taken to say
// which thing a table is, and numbers to be tuning.
func (b *Baseline) label(v vm.Value) string {
	n := b.Node(v)
	switch fn := v.Function(); {
	case n == nil:
		return fmt.Sprint(v.Data()) // a group or a type
	case v.Cell() != nil:
		return "variable"
	case code.IsCompiled(fn):
		return "function " + b.code.Of(fn.Proto).Label
	case fn != nil:
		return "function " + fn.Proto.Name
	case v.Table() != nil:
		return tableLabel(&n.Was)
	case v.Kind() == vm.KindUserdata && len(n.Was.Items) > 0 && n.Was.Items[0].IsString():
		return brief(n.Was.Items[0].Text())
	}
	return v.Kind().String()
}

func tableLabel(image *Image) string {
	var texts []string
	for _, item := range image.Items {
		if item.IsString() {
			texts = append(texts, item.Text())
			break // the rest may be a list that grows
		}
	}
	best := len(outline.NamingFields)
	var name string
	for i := 0; i+1 < len(image.Pairs); i += 2 {
		key, value := image.Pairs[i], image.Pairs[i+1]
		if !key.IsString() || !value.IsString() {
			continue
		}
		text := key.Text() + "=" + value.Text()
		texts = append(texts, text)
		if rank := slices.Index(outline.NamingFields, key.Text()); rank >= 0 && rank < best {
			best, name = rank, text
		}
	}
	if name != "" {
		return brief(name)
	}
	slices.Sort(texts)
	return cmp.Or(brief(strings.Join(texts, " ")), "table")
}

// A sum is an FNV-1a hash.
type sum uint64

const emptySum sum = 14695981039346656037

func (s sum) text(text string) sum {
	for i := range len(text) {
		s = (s ^ sum(text[i])) * 1099511628211
	}
	return s.word(uint64(len(text)))
}

func (s sum) word(word uint64) sum {
	for range 8 {
		s = (s ^ sum(word&0xff)) * 1099511628211
		word >>= 8
	}
	return s
}

// Sum is the same for two nodes that had the same contents, as far as it looks.
func (b *Baseline) Sum(n *Node) uint64 { return b.nodeSum(n, sumDepth) }

// ListSum is Sum for some items. It leaves out what is inside them, which may be tuned.
func (b *Baseline) ListSum(items []vm.Value) uint64 {
	total := emptySum
	for _, item := range items {
		if b.Node(item) != nil {
			total = total.text(b.label(item))
		} else {
			total = total.word(b.valueSum(item, 0))
		}
	}
	return uint64(total)
}

func (b *Baseline) valueSum(v vm.Value, depth int) uint64 {
	if v.IsNumber() {
		return math.Float64bits(v.Float())
	}
	if Identity(v) == nil {
		return uint64(emptySum.text(v.Kind().String()).text(v.String()))
	}
	n := b.Node(v)
	if n == nil || depth == 0 || n.isOwnRoot() { // what has a name of its own is no part of another
		return 0
	}
	return b.nodeSum(n, depth-1)
}

func (b *Baseline) nodeSum(n *Node, depth int) uint64 {
	known := n.note()
	if known.sums[depth] != 0 {
		return known.sums[depth]
	}
	total := emptySum
	if fn := n.Value.Function(); code.IsCompiled(fn) {
		total = total.word(b.code.Of(fn.Proto).WholeSum)
	}
	for _, item := range n.Was.Items {
		total = total.word(b.valueSum(item, depth))
	}
	var fields uint64 // in any order
	for i := 0; i+1 < len(n.Was.Pairs); i += 2 {
		if key, value := n.Was.Pairs[i], n.Was.Pairs[i+1]; !value.IsNil() {
			fields += uint64(emptySum.word(b.valueSum(key, depth)).word(b.valueSum(value, depth)))
		}
	}
	known.sums[depth] = uint64(total.word(fields))
	return known.sums[depth]
}
