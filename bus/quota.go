package bus

import "fmt"

// The limits of one quota.
const (
	maxTopics   = 10_000
	maxHandlers = 50_000
	maxTimers   = 1_000_000
)

// quota counts what one mod holds on the bus, so that a mod which registers
// without end stops only itself.
type quota struct {
	holder
	topics, handlers, timers int
}

// holder is the mod that owns something, and the mod whose handler was running
// when it was made. They differ when one mod calls a function of another's.
// Either may be the one at fault, so each such pair has a quota apart from both.
type holder struct{ owner, caller string }

// quota returns the one that pays for what d makes now.
func (d *Dispatcher) quota() *quota {
	caller := d.mod
	if running := d.Running(); running != nil {
		caller = running.Mod()
	}
	if d.lastQuota == nil || d.lastQuota.caller != caller {
		d.lastQuota = d.quotaOf(holder{d.mod, caller})
	}
	return d.lastQuota
}

func (s *shared) quotaOf(h holder) *quota {
	if s.quotas[h] == nil {
		s.quotas[h] = &quota{holder: h}
	}
	return s.quotas[h]
}

func (q *quota) exceeded(limit int, what, cure string) error {
	if q.caller != q.owner {
		return fmt.Errorf("mod %s has, through %s, more than %d %s; %s", q.caller, q.owner, limit, what, cure)
	}
	return fmt.Errorf("mod %s has more than %d %s; %s", q.owner, limit, what, cure)
}
