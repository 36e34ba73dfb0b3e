package ecs

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/umg/umg/internal/basics/crash"
)

// Limits on one thing. Each is far above honest use.
const (
	maxComponentsPerEntity = 200
	maxFields              = 200
	maxNameLength          = 1024
	maxSpecPath            = 16 * maxNameLength
	maxCallbackDepth       = 1000
)

// quotas are the limits on what all mods make together.
type quotas struct {
	components, types, groups, rules, tables, names quota

	// running is given by the host. While the world is calling an observer or a
	// value function, the mod that added it pays instead.
	running  func() string
	callback string
	depth    int
}

func newQuotas() quotas {
	return quotas{
		components: newQuota(4096, "component names", "keep changing keys in a table inside one component"),
		types:      newQuota(10_000, "entity types", "define each once, and pass what varies to spawn"),
		groups:     newQuota(2000, "groups", "use fewer combinations of components"),
		rules:      newQuota(2000, "projections", "add each once, as the mod loads"),
		names:      newQuota(65_536, "different names in use", "give entities names from a smaller set"),
		tables: quota{
			limit: 50_000, ceiling: math.MaxUint16, // a slot has 16 bits for its table
			what: "different combinations of components", cure: "keep flags that vary freely as fields of one record",
		},
		running: func() string { return "" },
	}
}

// SetPayer tells the world how to learn whose code is running, to count what it
// makes against that mod. The name "" is the host, which loads saved games.
func (w Store) SetPayer(running func() string) { w.quotas.running = running }

func (w *World) payer() string {
	if w.quotas.callback != "" {
		return w.quotas.callback
	}
	return w.quotas.running()
}

// callFor charges a mod for what its callback makes, and blames it for a panic.
func (w *World) callFor(mod string, callback func()) {
	if w.quotas.depth >= maxCallbackDepth {
		w.report(mod, crash.Here(fmt.Errorf("projections set each other off more than %d deep; make them only return a value", maxCallbackDepth)))
		return
	}
	outer := w.quotas.callback
	w.quotas.callback = mod
	w.quotas.depth++
	err := crash.Guard(callback)
	w.quotas.depth--
	w.quotas.callback = outer
	if err != nil {
		w.report(mod, err)
	}
}

// quota is a pool that mods share. When it fills, the mod that holds most gets no
// more, and each other gets a reserve, so that one mod's fault stops no other.
type quota struct {
	limit      int
	ceiling    int // what the reserves may bring it to
	what, cure string

	total int
	held  map[string]int
	// These two are from when total last reached the limit.
	heldWhenFull map[string]int
	culprit      string
}

// reserveShare is how many reserves make a limit.
const reserveShare = 4

func newQuota(limit int, what, cure string) quota {
	return quota{limit: limit, ceiling: 2 * limit, what: what, cure: cure}
}

// check returns an error if a mod may have no more.
func (q *quota) check(mod string) error {
	switch {
	case q.total < q.limit:
		return nil
	case mod != "" && (mod == q.culprit || q.held[mod]-q.heldWhenFull[mod] >= q.limit/reserveShare):
		return fmt.Errorf("more than %d %s, of which mod %s made %d; %s", q.limit, q.what, mod, q.held[mod], q.cure)
	case q.total < q.ceiling:
		return nil
	case q.culprit != "":
		return fmt.Errorf("more than %d %s, of which mod %s made %d; %s", q.limit, q.what, q.culprit, q.held[q.culprit], q.cure)
	}
	return fmt.Errorf("more than %d %s; %s", q.limit, q.what, q.cure)
}

// take is check, and then add.
func (q *quota) take(mod string) error {
	if err := q.check(mod); err != nil {
		return err
	}
	q.add(mod)
	return nil
}

func (q *quota) add(mod string) {
	if q.held == nil {
		q.held = map[string]int{}
	}
	q.held[mod]++
	q.total++
	if q.total != q.limit {
		return
	}
	q.heldWhenFull = maps.Clone(q.held)
	// If the host holds most, it has loaded a game, and no mod is to blame yet.
	q.culprit = slices.MaxFunc(slices.Sorted(maps.Keys(q.held)), func(a, b string) int { return q.held[a] - q.held[b] })
}

func (q *quota) release(mod string) {
	q.held[mod]--
	q.total--
}
