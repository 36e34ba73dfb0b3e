// Package dialect holds what exists only so that library mods written for
// Untitled Mod Game run unchanged. Nothing in the core depends on it.
// dialect.go lists the libraries, and each has a file of its own.
package dialect

import (
	"github.com/umg/umg/lua/internal/world"
)

// Declare adds the dialect to a runtime that has no mods yet.
func Declare(rt *world.Binding) {
	rt.Declare(umgLibrary(rt))
	rt.Declare(newNetwork().library())
	rt.Declare(helperLibrary(rt))
	rt.Declare(loveLibrary)
	rt.Declare(filesystemLibrary)
	rt.Declare(utf8Library)

	rt.Iterators = append(rt.Iterators, nextMember, nextCode)

	const silent = "It can be listened to, and never fires: "
	rt.DefineEngineEvent("@debugComponentChange", "ent: entity, component: string, value: any", silent+"it would slow every write.")
	rt.DefineEngineEvent("@debugComponentAccess", "ent: entity, component: string", silent+"it would slow every read.")
}
