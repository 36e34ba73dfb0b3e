package machine

import "math"

// Pause runs fn from inside a call as if no call were running: each call that fn
// makes has a budget and a timeout of its own, and none is billed to the caller.
func (m *Machine) Pause(fn func()) {
	mod, left, watchers := m.mod, m.limit-m.used, m.watchers
	m.mod, m.watchers = nil, 1
	m.Unwatch()
	m.setLimit(math.MaxInt64 / 2)
	defer func() {
		m.mod, m.watchers = mod, watchers
		m.setLimit(m.used + left)
	}()
	fn()
}
