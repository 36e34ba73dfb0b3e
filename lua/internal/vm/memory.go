package vm

import (
	"fmt"
	"runtime/metrics"
)

// unexplainedHeap is how far past the limit the live heap may grow with no Lua
// value to account for it. It leaves room for entities, images and snapshots,
// and stops a mod that has found a way to hide memory from the census.
const unexplainedHeap = 2 << 30

// heapWatch decides when a census is worth its cost: when Go's heap has grown
// by enough that Lua might have passed its limit.
type heapWatch struct {
	samples  [3]metrics.Sample
	baseline int64
	trigger  int64
}

func (h *heapWatch) start(limit int64) {
	h.samples = [...]metrics.Sample{
		{Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/memory/classes/heap/stacks:bytes"},
		{Name: "/gc/heap/live:bytes"},
	}
	h.baseline, _ = h.read()
	h.trigger = h.baseline + limit
}

// read returns the bytes in use, garbage included, and those that survived the
// last collection.
func (h *heapWatch) read() (inUse, live int64) {
	metrics.Read(h.samples[:])
	stacks := h.samples[1].Value.Uint64()
	return int64(h.samples[0].Value.Uint64() + stacks), int64(h.samples[2].Value.Uint64() + stacks)
}

func (m *Machine) checkHeap() {
	h, limit := &m.heap, m.options.Limits.Memory
	inUse, live := h.read()
	// Garbage that was counted in the trigger must not become room for Lua.
	h.trigger = min(h.trigger, 2*live+limit)
	if inUse < h.trigger {
		return
	}
	c := m.takeCensus()
	if c.total <= limit && live-h.baseline <= limit+unexplainedHeap {
		h.trigger = inUse + max(limit-c.total, limit/4)
		return
	}
	largest := m.mod
	for _, mod := range m.mods {
		if c.total > limit && c.bytes[mod] > c.bytes[largest] {
			largest = mod
		}
	}
	m.fatal = m.broken(OutOfMemory, largest, fmt.Sprintf(
		"out of memory: Lua holds more than %d MB, and mod %q the most (%d MB); look for a table or string that only grows",
		limit>>20, largest.Name, c.bytes[largest]>>20))
}
