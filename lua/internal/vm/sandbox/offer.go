package sandbox

import (
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/resolve"
)

// Offer gives the mod a global whose name it may be using for something else, as in
// "package = package or {}". The offer is withdrawn if a mod exposes that name, or
// when [Sandbox.Withdraw] is shown code that assigns to it.
func (s *Sandbox) Offer(name string, value vm.Value) {
	if s.Globals.GetString(name).IsNil() {
		s.Globals.SetString(name, value)
		s.offered[name] = value
	}
}

// HasOwn says whether a global has a value, other than one that was offered.
func (s *Sandbox) HasOwn(name string) bool {
	return !s.Globals.GetString(name).IsNil() && !s.isOffered(name)
}

// isOffered says whether a global still has the value that was offered.
func (s *Sandbox) isOffered(name string) bool {
	value, ok := s.offered[name]
	return ok && s.Globals.GetString(name).Equals(value)
}

// Withdraw takes back the offered globals that a chunk, which has not yet run, assigns to.
func (s *Sandbox) Withdraw(chunk *vm.Proto) {
	for _, name := range resolve.Resolve(chunk.Syntax).Assigned {
		if s.isOffered(name) {
			s.Globals.SetString(name, vm.Nil)
		}
	}
}
