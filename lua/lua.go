// Package lua joins the parts of the Lua runtime. It and the packages under it
// are the only importers of gopher-lua and gopher-luar. It is for the host's own
// use: to embed umg, see the root package.
package lua

import (
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/game/stage"
	"github.com/umg/umg/lua/internal/api"
	"github.com/umg/umg/lua/internal/dialect"
	"github.com/umg/umg/lua/internal/media"
	"github.com/umg/umg/lua/internal/persist"
)

// Start returns a runtime for a game, with every library and no mods.
//
// For the host only.
func Start(game *sim.Sim, shown *stage.Stage, options script.Options) script.Runtime {
	rt := api.New(game, options)
	media.Declare(rt, shown)
	dialect.Declare(rt)
	return runtime{rt, tools{rt}, persist.Install(rt, dialect.Saveable...)}
}

// runtime adds the parts that are built on the bindings, which cannot import them.
type runtime struct {
	*api.Runtime
	tools
	*persist.Keeper
}
