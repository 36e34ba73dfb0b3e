package baseline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/persist/code"
)

// A Match is what a saved place leads to today: a node, a function's code, or nothing.
type Match struct {
	// Place is the saved one, for a later save to pass on.
	Place *Place
	// Mod is the one that the place starts from.
	Mod  string
	Node *Node
	Code *code.Function
}

type matcher struct {
	*Baseline
	matches []Match // from 1
	// aligned has, for saved twins and the sums of today's, today's rank of each.
	aligned   map[[2]*Twins][]int
	functions map[any]map[string]*functionTwins // by outer function, or by mod
}

type functionTwins struct {
	functions []*code.Function
	sums      Twins
}

// Match follows each of a save's places. The result is by their numbers, so its first is empty.
func (b *Baseline) Match(script *snapshot.Script) ([]Match, error) {
	m := &matcher{Baseline: b, matches: make([]Match, 1), aligned: map[[2]*Twins][]int{}, functions: map[any]map[string]*functionTwins{}}
	twins := make([]*Twins, 1+len(script.Twins))
	for i, words := range script.Twins {
		twins[i+1] = &Twins{}
		for k := range words.Len() {
			twins[i+1].Sums = append(twins[i+1].Sums, words.At(k))
		}
	}
	for _, saved := range script.Places {
		isEarlier := func(number int) bool { return number >= 0 && number < len(m.matches) }
		if !isEarlier(saved.Parent) || saved.Twins < 0 || saved.Twins >= len(twins) || len(saved.Also) >= maxParents {
			return nil, snapshot.Damaged("a place that follows from none")
		}
		place := &Place{Parent: m.matches[saved.Parent].Place, Step: saved.Step, Twins: twins[saved.Twins], Rank: saved.Rank, Sum: saved.Sum}
		match := m.follow(m.matches[saved.Parent], place)
		found := []*Node{match.Node}
		for _, other := range saved.Also {
			if !isEarlier(other) || other == 0 {
				return nil, snapshot.Damaged("a place that follows from none")
			}
			place.Also = append(place.Also, m.matches[other].Place)
			found = append(found, m.matches[other].Node)
		}
		match.Node = m.choose(found, saved.Sum)
		m.matches = append(m.matches, match)
	}
	return m.matches, nil
}

func (m *matcher) follow(from Match, place *Place) Match {
	match := Match{Place: place, Mod: from.Mod}
	mod := m.rt.Mod(from.Mod)
	startsAtMod := mod != nil && from.Place != nil && from.Place.Parent == nil
	path, isFile := strings.CutPrefix(place.Step, fileStep)
	switch {
	case from.Place == nil:
		match.Mod, match.Node = place.Step, m.mods[place.Step]
	case from.Code != nil:
		match.Code = m.function(from.Code, from.Code.Inner, place)
	case startsAtMod && isFile:
		if chunk := mod.Chunk(path); chunk != nil {
			match.Code = m.code.Of(chunk)
		}
	case startsAtMod && strings.HasPrefix(place.Step, chunkStep):
		match.Code = m.function(mod, m.chunks[mod.Sandbox.Mod], place)
	case from.Node != nil:
		if t := m.children(from.Node)[place.Step]; t != nil {
			match.Node = pick(t.nodes, m.rank(place, t.sums))
		}
	}
	return match
}

func (m *matcher) function(owner any, siblings []*code.Function, place *Place) *code.Function {
	if m.functions[owner] == nil {
		byStep := map[string]*functionTwins{}
		for _, f := range siblings {
			t := cmp.Or(byStep[functionStep(f)], &functionTwins{})
			t.functions = append(t.functions, f)
			t.sums.Sums = append(t.sums.Sums, f.WholeSum)
			byStep[functionStep(f)] = t
		}
		m.functions[owner] = byStep
	}
	if t := m.functions[owner][place.Step]; t != nil {
		return pick(t.functions, m.rank(place, &t.sums))
	}
	return nil
}

const unmatched = -1

func pick[T any](twins []*T, rank int) *T {
	if rank == unmatched {
		return nil
	}
	return twins[rank]
}

// rank returns which of today's twins a place means.
func (m *matcher) rank(place *Place, today *Twins) int {
	if place.Twins == nil || today == nil {
		if today != nil && len(today.Sums) > 1 {
			return unmatched
		}
		return 0
	}
	key := [2]*Twins{place.Twins, today}
	if m.aligned[key] == nil {
		m.aligned[key] = align(place.Twins.Sums, today.Sums)
	}
	if place.Rank < 0 || place.Rank >= len(m.aligned[key]) {
		return unmatched
	}
	return m.aligned[key][place.Rank]
}

// align pairs saved twins with today's. Those whose contents are unchanged find each other
// wherever they are. The rest were edited in place if none has come, gone or moved, and
// otherwise cannot be told apart.
func align(saved, today []uint64) (ranks []int) {
	savedCounts, todaysRanks := map[uint64]int{}, map[uint64][]int{}
	for _, sum := range saved {
		savedCounts[sum]++
	}
	for rank, sum := range today {
		todaysRanks[sum] = append(todaysRanks[sum], rank)
	}
	steady := len(saved) == len(today)
	ranks = make([]int, len(saved))
	taken := map[uint64]int{}
	for i, sum := range saved {
		ranks[i] = unmatched
		if len(todaysRanks[sum]) == savedCounts[sum] {
			ranks[i] = todaysRanks[sum][taken[sum]]
			taken[sum]++
			steady = steady && ranks[i] == i
		}
	}
	for i := 0; steady && i < len(ranks); i++ {
		ranks[i] = i
	}
	return ranks
}

// choose settles what several ways that once led to one thing lead to now. They part when,
// say, `current = weapons.sword` is edited to start with the axe.
func (m *matcher) choose(found []*Node, sum uint64) *Node {
	found = slices.DeleteFunc(found, func(n *Node) bool { return n == nil })
	votes := map[*Node]int{}
	for _, n := range found {
		votes[n]++
	}
	var unchanged []*Node
	for n := range votes {
		if len(votes) > 1 && m.Sum(n) == sum {
			unchanged = append(unchanged, n)
		}
	}
	if len(unchanged) == 1 {
		return unchanged[0]
	}
	for n, count := range votes {
		if 2*count > len(found) {
			return n
		}
	}
	return nil
}
