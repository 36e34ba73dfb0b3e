package baseline

import (
	"slices"
	"strings"

	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/persist/code"
	"github.com/umg/umg/lua/internal/vm"
)

// A Place is [snapshot.Place] with pointers. It is never changed once it is made.
type Place struct {
	Parent *Place
	Step   string
	Twins  *Twins
	Rank   int
	Also   []*Place
	Sum    uint64
}

// Twins are the sums of the things that share a step.
type Twins struct{ Sums []uint64 }

// PlaceOf returns the way to a node, with some of the others that there were.
func (b *Baseline) PlaceOf(n *Node) *Place {
	for _, link := range unplaced(n, func(known *notes) *Place { return known.place }) {
		parent := link.parents[0]
		place := b.stepFrom(parent.notes.place, parent, link)
		for _, other := range link.parents[1:] {
			place.Also = append(place.Also, b.stepFrom(b.plainPlace(other), other, link))
			place.Sum = b.Sum(link)
		}
		link.notes.place = place
	}
	return n.notes.place
}

// plainPlace has no other ways, which would lead on through the whole baseline and round again.
func (b *Baseline) plainPlace(n *Node) *Place {
	for _, link := range unplaced(n, func(known *notes) *Place { return known.plain }) {
		link.notes.plain = b.stepFrom(link.parents[0].notes.plain, link.parents[0], link)
	}
	return n.notes.plain
}

// unplaced returns the nodes from a root to n that lack a place. Mods choose how many there are.
func unplaced(n *Node, placeIn func(*notes) *Place) (chain []*Node) {
	for ; placeIn(n.note()) == nil; n = n.parents[0] {
		chain = append(chain, n)
	}
	slices.Reverse(chain)
	return chain
}

func (b *Baseline) stepFrom(from *Place, parent, child *Node) *Place {
	b.children(parent)
	place := parent.notes.steps[child]
	place.Parent = from
	return &place
}

// The first steps to code.
const (
	fileStep  = "the code of "
	chunkStep = "the chunk "
)

// PlaceOfCode returns nil for code that loadstring made during play, which no load could find.
func (b *Baseline) PlaceOfCode(p *vm.Proto) *Place {
	m := b.rt.Mod(p.Mod.Name)
	chunk := code.ChunkOf(p)
	isKnown := func(f *code.Function) bool { return f.Proto == chunk }
	if m.PathOf(chunk) == "" && !slices.ContainsFunc(b.chunks[p.Mod], isKnown) {
		return nil
	}
	return b.placeOfFunction(m, b.code.Of(p))
}

func (b *Baseline) placeOfFunction(m *bind.Mod, f *code.Function) *Place {
	if place := b.codePlaces[f]; place != nil {
		return place
	}
	switch path := m.PathOf(f.Proto); {
	case f.Outer != nil:
		b.placeSiblings(b.placeOfFunction(m, f.Outer), f.Outer.Inner)
	case path == "":
		b.placeSiblings(b.modNode(m.Name).notes.place, b.chunks[m.Sandbox.Mod])
	default:
		b.codePlaces[f] = &Place{Parent: b.modNode(m.Name).notes.place, Step: fileStep + path}
	}
	return b.codePlaces[f]
}

func (b *Baseline) placeSiblings(parent *Place, siblings []*code.Function) {
	groups := map[string]*Twins{}
	for _, f := range siblings {
		step := functionStep(f)
		if groups[step] == nil {
			groups[step] = &Twins{}
		}
		b.codePlaces[f] = &Place{Parent: parent, Step: step, Twins: groups[step], Rank: len(groups[step].Sums)}
		groups[step].Sums = append(groups[step].Sums, f.WholeSum)
	}
}

func functionStep(f *code.Function) string {
	if f.Outer != nil {
		return ", " + f.Label
	}
	if strings.HasPrefix(f.Proto.File, "[string ") { // its name is its text, which may be edited
		return chunkStep + "[string]"
	}
	return chunkStep + brief(f.Proto.File)
}

// A Writer numbers places for a save, each after those that it refers to.
type Writer struct {
	script *snapshot.Script
	places map[*Place]int
	twins  map[*Twins]int
}

// NewWriter returns one that adds to script.
func NewWriter(script *snapshot.Script) *Writer {
	return &Writer{script, map[*Place]int{}, map[*Twins]int{}}
}

// Number returns a place's number from 1, or 0 for nil.
func (w *Writer) Number(place *Place) int {
	for work := []*Place{place}; len(work) > 0; {
		last := len(work) - 1
		p := work[last]
		if p == nil || w.places[p] != 0 {
			work = work[:last]
			continue
		}
		for _, needed := range append([]*Place{p.Parent}, p.Also...) {
			if needed != nil && w.places[needed] == 0 {
				work = append(work, needed)
			}
		}
		if len(work) == last+1 {
			w.write(p)
		}
	}
	return w.places[place]
}

func (w *Writer) write(p *Place) {
	saved := snapshot.Place{Parent: w.places[p.Parent], Step: p.Step, Rank: p.Rank, Sum: p.Sum}
	for _, other := range p.Also {
		saved.Also = append(saved.Also, w.places[other])
	}
	if p.Twins != nil && w.twins[p.Twins] == 0 {
		words := snapshot.NewWords(len(p.Twins.Sums))
		for _, sum := range p.Twins.Sums {
			words = words.Append(sum)
		}
		w.script.Twins = append(w.script.Twins, words)
		w.twins[p.Twins] = len(w.script.Twins)
	}
	saved.Twins = w.twins[p.Twins]
	w.script.Places = append(w.script.Places, saved)
	w.places[p] = len(w.script.Places)
}
