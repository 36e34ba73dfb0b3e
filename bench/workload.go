package main

import (
	"fmt"
	"math"
	"strings"
)

// workload is a run of umg, and what it is held against.
type workload struct {
	// name may start with a family and a slash. A family's speeds are averaged.
	name   string
	ours   command
	rivals []command
	// same lists the figures that both sides print, and how closely they must agree.
	same []figure
}

// figure is a number that measures work done.
type figure struct {
	name string
	// tolerance is a share of the rival's value.
	tolerance float64
}

// unchecked is the tolerance of a figure that is only shown.
var unchecked = math.Inf(1)

// command is a run of umg or of a peer, in this folder.
type command struct {
	label string
	// program is empty for the umg that is being measured.
	program string
	args    []string
}

// mod returns a run of a mod or a Lua file in this folder. Each setting is KEY=VALUE.
func mod(name string, settings ...string) command {
	args := []string{"run", "./" + name, "--headless", "--ticks", "360", "--json"}
	for _, setting := range settings {
		args = append(args, "--set", name+"."+setting)
	}
	return command{label: name, args: args}
}

// peer returns a run of another Lua.
func peer(program string, args ...string) command {
	return command{label: program, program: program, args: args}
}

func (c command) named(label string) command {
	c.label = label
	return c
}

// compare describes the work that each side did, and says whether it agrees.
func (w *workload) compare(ours, rival result) (work string, agrees bool) {
	var parts []string
	agrees = true
	for _, f := range w.same {
		a, printedA := ours.figures[f.name]
		b, printedB := rival.figures[f.name]
		part := fmt.Sprintf("%s %.12g : %.12g", f.name, a, b)
		if !printedA || !printedB || math.Abs(a-b) > f.tolerance*math.Abs(b) {
			part, agrees = part+" DIFFERS", false
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", "), agrees
}
