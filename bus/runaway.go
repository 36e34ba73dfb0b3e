package bus

import (
	"fmt"
	"slices"
	"strings"
)

const maxDepth = 100

// runaway is a chain of calls that hit maxDepth. Everything inside it is
// refused until it has unwound, or two handlers that each call again would
// take 2^maxDepth steps to finish.
type runaway struct {
	depth int // of the handler that began the cycle
	err   error
}

// checkDepth says whether a dispatch of next, or a callback if nil, may start.
func (d *Dispatcher) checkDepth(next *Topic) error {
	if d.runaway == nil {
		if len(d.running) < maxDepth {
			return nil
		}
		d.runaway = d.describeRunaway(next)
	}
	return d.runaway.err
}

func (d *Dispatcher) describeRunaway(next *Topic) *runaway {
	var names []string
	for _, h := range d.running {
		if h.topic != nil {
			names = append(names, h.topic.name)
		} else {
			names = append(names, h.options.Name)
		}
	}
	for first, name := range names {
		if length := slices.Index(names[first+1:], name); length >= 0 {
			cycle := strings.Join(names[first:first+length+2], " -> ")
			if d.running[first].topic == nil {
				return &runaway{first, fmt.Errorf("the function at %s sets itself off without end (%d deep); stop the cycle with a condition", name, maxDepth)}
			}
			return &runaway{first, fmt.Errorf(
				"events call each other without end (%s, %d deep); stop the cycle with a condition, or delay one call with umg.after",
				cycle, maxDepth)}
		}
	}
	last := "a callback"
	if next != nil {
		last = next.name
	}
	return &runaway{len(names) - 1, fmt.Errorf("calls nest more than %d deep at %s; delay one with umg.after", maxDepth, last)}
}
