package profile

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/game/script"
)

// Lines adds up samples of Lua's stack, over a whole run and in each of its slowest ticks.
type Lines struct {
	tick             int64 // 0 until the game has started
	functions, lines tally
	slowTicks        map[int64]*tally
}

// A tally has the time of each line, or of each function as a Frame with no line.
type tally struct {
	all    time.Duration
	spent  map[script.Frame]*spent
	sample int
}

type spent struct {
	// self is the time as the innermost frame, and total as any.
	self, total time.Duration
	sample      int // the last that counted toward total, so that a recursion counts once
}

// NewLines returns a profile that breaks down the ticks that a Recorder found slowest.
func NewLines(r *Recorder) *Lines {
	l := &Lines{slowTicks: map[int64]*tally{}}
	for _, slow := range r.worst.slowest {
		l.slowTicks[slow.Tick] = &tally{}
	}
	return l
}

// EndTick goes after the game's start, and after each tick.
func (l *Lines) EndTick() { l.tick++ }

// Sample is for [script.Options].
func (l *Lines) Sample(stack []script.Frame, took time.Duration) {
	if l.tick == 0 {
		return
	}
	l.lines.add(stack, took)
	if slow := l.slowTicks[l.tick]; slow != nil {
		slow.add(stack[:1], took)
	}
	for i := range stack {
		stack[i].Line = 0
	}
	l.functions.add(stack, took)
}

func (t *tally) add(stack []script.Frame, took time.Duration) {
	if t.spent == nil {
		t.spent = map[script.Frame]*spent{}
	}
	t.all += took
	t.sample++
	for depth, frame := range stack {
		s := t.spent[frame]
		if s == nil {
			s = &spent{}
			t.spent[frame] = s
		}
		if depth == 0 {
			s.self += took
		}
		if s.sample != t.sample {
			s.sample = t.sample
			s.total += took
		}
	}
}

func (t *tally) costliest(top int) []script.Frame {
	frames := slices.SortedFunc(maps.Keys(t.spent), func(a, b script.Frame) int {
		return cmp.Or(cmp.Compare(t.spent[b].self, t.spent[a].self),
			cmp.Compare(a.File, b.File), cmp.Compare(a.Defined, b.Defined), cmp.Compare(a.Line, b.Line))
	})
	return frames[:min(top, len(frames))]
}

func (t *tally) share(d time.Duration) string {
	return fmt.Sprintf("%7.1f%%", 100*float64(d)/float64(max(t.all, 1)))
}

func (t *tally) shares(frame script.Frame) string {
	return t.share(t.spent[frame].self) + "\t" + t.share(t.spent[frame].total)
}

func functionName(f script.Function) string {
	if f.Defined == 0 {
		return "(the file)"
	}
	return cmp.Or(hint.OneLine(f.Name), "(no name)")
}

func (l *Lines) writeCosts(table io.Writer, top int) {
	if l == nil || l.lines.all == 0 {
		return
	}
	const heads = "\n    self\t   total\t"
	fmt.Fprintln(table, heads+"Lua function")
	for _, f := range l.functions.costliest(top) {
		fmt.Fprintf(table, "%s\t%s\t%s:%d\n", l.functions.shares(f), functionName(f.Function), hint.OneLine(f.File), max(f.Defined, 1))
	}
	fmt.Fprintln(table, heads+"Lua line")
	for _, f := range l.lines.costliest(top) {
		fmt.Fprintf(table, "%s\t%s:%d\tin %s\n", l.lines.shares(f), hint.OneLine(f.File), f.Line, functionName(f.Function))
	}
}

func (l *Lines) writeTick(table io.Writer, tick int64) {
	if l == nil {
		return
	}
	slow := l.slowTicks[tick]
	for _, f := range slow.costliest(keptSites) {
		fmt.Fprintf(table, "%s\t\tof its Lua is at %s:%d, in %s\n", slow.share(slow.spent[f].self), hint.OneLine(f.File), f.Line, functionName(f.Function))
	}
}
