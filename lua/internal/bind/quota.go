package bind

// A Quota limits how many of something each mod may hold, so that a mod which makes
// them without end stops only itself.
type Quota struct {
	Limit int
	// What names the things, in the plural, and Cure ends the error.
	What, Cure string

	used map[holder]int
}

// holder is the mod that owns something, and the mod whose handler was running when it
// was made. Either may be the one at fault, so each such pair is counted apart, as on the bus.
type holder struct{ owner, caller string }

// Take counts one more for the calling mod, or fails. It returns what gives it back.
func (c Call) Take(q *Quota) (release func()) {
	h := holder{owner: c.Origin().Mod, caller: c.RunningMod()}
	switch {
	case q.used[h] < q.Limit:
	case h.caller != h.owner:
		c.Fail("mod %s has, through %s, more than %d %s; %s", h.caller, h.owner, q.Limit, q.What, q.Cure)
	default:
		c.Fail("mod %s has more than %d %s; %s", h.owner, q.Limit, q.What, q.Cure)
	}
	if q.used == nil {
		q.used = map[holder]int{}
	}
	q.used[h]++
	return func() { q.used[h]-- }
}
