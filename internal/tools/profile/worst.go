package profile

import (
	"cmp"
	"slices"
	"time"
)

const (
	// keptTicks is how many of the slowest ticks are broken down. With several, one
	// that was the machine's fault does not hide one that is the game's.
	keptTicks = 3
	// keptSites is how many handlers are kept for each.
	keptSites = 3
)

// Peak is the longest that something took in one tick, and which tick, from 1.
type Peak struct {
	Took time.Duration
	Tick int64
}

// note lets any later tick replace the first, which decodes images and fills
// caches, and so would hide every stutter that is smaller than that.
func (p *Peak) note(took time.Duration, tick int64) {
	if took > p.Took || p.Tick == 1 {
		*p = Peak{took, tick}
	}
}

// SlowTick is a tick, and where its time went.
type SlowTick struct {
	Peak
	// Costliest are its costliest handlers, with their time and calls in this tick alone.
	Costliest []Cost
	// Outside is the time that no handler used.
	Outside time.Duration
}

// worst keeps the peaks. A tick costs it only as much as the sites that ran in it.
type worst struct {
	ticks       int64
	sites, mods meters
	outside     Peak
	slowest     []SlowTick // slowest first
}

// meter is what a site or a mod has used in the tick under way.
type meter struct {
	site  Site
	calls int64
	self  time.Duration
	peak  Peak
}

type meters struct {
	bySite map[Site]*meter
	active []*meter // those with calls
}

func (ms *meters) of(site Site) *meter {
	if ms.bySite == nil {
		ms.bySite = map[Site]*meter{}
	}
	if ms.bySite[site] == nil {
		ms.bySite[site] = &meter{site: site}
	}
	return ms.bySite[site]
}

func (ms *meters) count(m *meter) {
	if m.calls == 0 {
		ms.active = append(ms.active, m)
	}
	m.calls++
}

func (ms *meters) endTick(tick int64) {
	for _, m := range ms.active {
		m.peak.note(m.self, tick)
		m.calls, m.self = 0, 0
	}
	ms.active = ms.active[:0]
}

// EndTick closes a tick that took so long in all. Call it when no handler is running.
func (r *Recorder) EndTick(took time.Duration) {
	w := &r.worst
	w.ticks++
	outside := took
	for _, m := range w.mods.active {
		outside -= m.self
	}
	w.outside.note(outside, w.ticks)
	if w.ticks == 2 {
		w.slowest = nil // as in [Peak.note]
	}
	if len(w.slowest) < keptTicks || took > w.slowest[keptTicks-1].Took {
		w.keep(SlowTick{Peak: Peak{took, w.ticks}, Costliest: w.costliest(), Outside: max(outside, 0)})
	}
	w.sites.endTick(w.ticks)
	w.mods.endTick(w.ticks)
}

func (w *worst) costliest() (costs []Cost) {
	for _, m := range w.sites.active {
		costs = append(costs, Cost{Site: m.site, Calls: m.calls, Self: m.self})
	}
	slices.SortFunc(costs, costliestFirst)
	return costs[:min(len(costs), keptSites)]
}

func (w *worst) keep(tick SlowTick) {
	w.slowest = append(w.slowest, tick)
	slices.SortStableFunc(w.slowest, func(a, b SlowTick) int { return cmp.Compare(b.Took, a.Took) })
	w.slowest = w.slowest[:min(len(w.slowest), keptTicks)]
}
