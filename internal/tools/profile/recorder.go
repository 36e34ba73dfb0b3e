// Package profile times every handler and system of a game.
//
// Start at recorder.go. worst.go finds stutters, lines.go adds up Lua's functions and
// lines, and table.go and pprof.go write the results.
package profile

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/umg/umg/bus"
)

// Site is a handler as people know it. All that one line registers share a site.
type Site struct {
	Mod string
	// Topic is "" for a group's callback, a projection's function or a type's init.
	Topic string
	// Name is a Lua handler's file and line, or a native system's name.
	Name string
}

// Cost is what a site, or a mod, has used.
type Cost struct {
	Site
	Calls int64
	// Self leaves out the handlers that it set off, but not the flush that followed it.
	Self time.Duration
	// Worst is the most Self in any one tick.
	Worst Peak
}

// node is a site, as reached through one chain of handlers.
type node struct {
	Site
	calls int64
	self  time.Duration
	// Other nodes share these, as a worst tick is not the sum of theirs.
	siteMeter, modMeter *meter
	children            map[Site]*node
}

// Recorder is a [bus.Watcher]. Its zero value is ready.
type Recorder struct {
	root  node
	stack []*node
	since time.Time
	worst worst
	// Now is the clock; nil means the real one.
	Now func() time.Time
}

// Enter implements [bus.Watcher].
func (r *Recorder) Enter(h *bus.Handler) {
	site := Site{Mod: h.Mod(), Name: h.Options().Name}
	if h.Topic() != nil {
		site.Topic = h.Topic().Name()
	}
	parent := r.bill()
	n := parent.children[site]
	if n == nil {
		if parent.children == nil {
			parent.children = map[Site]*node{}
		}
		n = &node{Site: site, siteMeter: r.worst.sites.of(site), modMeter: r.worst.mods.of(site.modOnly())}
		parent.children[site] = n
	}
	n.calls++
	r.worst.sites.count(n.siteMeter)
	r.worst.mods.count(n.modMeter)
	r.stack = append(r.stack, n)
}

// Leave implements [bus.Watcher].
func (r *Recorder) Leave(*bus.Handler) {
	r.bill()
	r.stack = r.stack[:len(r.stack)-1]
}

// bill gives the time since the last change to the running handler, and returns it.
func (r *Recorder) bill() *node {
	before := r.since
	clock := time.Now
	if r.Now != nil {
		clock = r.Now
	}
	r.since = clock()
	if len(r.stack) == 0 {
		return &r.root
	}
	running := r.stack[len(r.stack)-1]
	took := r.since.Sub(before)
	running.self += took
	running.siteMeter.self += took
	running.modMeter.self += took
	return running
}

// walk visits each chain of handlers, outermost first, in a fixed order.
func (n *node) walk(chain []*node, visit func([]*node)) {
	for _, site := range slices.SortedFunc(maps.Keys(n.children), compareSites) {
		longer := append(chain, n.children[site])
		visit(longer)
		n.children[site].walk(longer, visit)
	}
}

func compareSites(a, b Site) int {
	return cmp.Or(cmp.Compare(a.Mod, b.Mod), cmp.Compare(a.Topic, b.Topic), cmp.Compare(a.Name, b.Name))
}

// BySite returns the cost of each handler, the costliest first.
func (r *Recorder) BySite() []Cost { return r.sum(r.worst.sites, func(s Site) Site { return s }) }

// ByMod returns the cost of each mod and native module, the costliest first.
func (r *Recorder) ByMod() []Cost { return r.sum(r.worst.mods, Site.modOnly) }

func (r *Recorder) sum(peaks meters, key func(Site) Site) []Cost {
	totals := map[Site]Cost{}
	r.root.walk(nil, func(chain []*node) {
		n := chain[len(chain)-1]
		site := key(n.Site)
		total := totals[site]
		totals[site] = Cost{Site: site, Calls: total.Calls + n.calls, Self: total.Self + n.self, Worst: peaks.bySite[site].peak}
	})
	return slices.SortedFunc(maps.Values(totals), costliestFirst)
}

func costliestFirst(a, b Cost) int {
	return cmp.Or(cmp.Compare(b.Self, a.Self), compareSites(a.Site, b.Site))
}

func (s Site) modOnly() Site { return Site{Mod: s.Mod} }

// Event names what the site handles.
func (s Site) Event() string { return cmp.Or(s.Topic, "(callback)") }

// Label names the site within its event.
func (s Site) Label() string { return cmp.Or(s.Name, s.Mod) }
