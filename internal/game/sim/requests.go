package sim

// Requests is a set of things that mods have asked of whatever runs the game.
type Requests uint8

// The requests.
const (
	Quit Requests = 1 << iota
	Restart
	OpenMenu
)

// Take says whether a request has been made, and forgets it.
func (r *Requests) Take(one Requests) bool {
	made := *r&one != 0
	*r &^= one
	return made
}

// The range of [Sim.TimeScale]. At 0, no tick would come in which to change it again.
const MinTimeScale, MaxTimeScale = 0.01, 16

// SetTimeScale refuses a scale that is out of range.
func (s *Sim) SetTimeScale(scale float64) (ok bool) {
	ok = scale >= MinTimeScale && scale <= MaxTimeScale
	if ok {
		s.TimeScale = scale
	}
	return ok
}
