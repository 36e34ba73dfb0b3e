// Package lua joins the parts of the Lua runtime. It and the packages under it
// are the only importers of gopher-lua and gopher-luar. It is for the host's own
// use: to embed umg, see the root package.
package lua

import (
	"fmt"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/game/stage"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/columns"
	"github.com/umg/umg/lua/internal/dialect"
	"github.com/umg/umg/lua/internal/events"
	"github.com/umg/umg/lua/internal/gobind"
	"github.com/umg/umg/lua/internal/media"
	"github.com/umg/umg/lua/internal/persist"
	"github.com/umg/umg/lua/internal/tasks"
	"github.com/umg/umg/lua/internal/world"
)

// Start returns a runtime for a game, with every library and no mods.
//
// For the host only.
func Start(game *sim.Sim, shown *stage.Stage, options script.Options) script.Runtime {
	// The order of the libraries is that of the reference, and of pairs(umg).
	w := world.New(bind.New(game, options))
	r := &runtime{Runtime: w.Runtime, tools: tools{w}, world: w, natives: gobind.New(w)}
	events.Declare(w)
	w.Declare(bind.ModLibrary)
	w.DeclareScenes()
	if !options.NoColumns && options.Backend != script.Gopher {
		r.columns = compileLoops(w)
	}
	media.Declare(w, shown)
	dialect.Declare(w)
	w.Declare(bind.FileLibrary)
	r.Keeper = persist.Install(w, tasks.Declare(w.Runtime), dialect.Saveable...)
	return r
}

// runtime implements script.Runtime.
type runtime struct {
	*bind.Runtime
	*persist.Keeper
	tools

	world   *world.Binding
	natives *gobind.Binding
	columns *columns.Compiler // nil if switched off
}

func (r *runtime) Load(source *mod.Mod, natives []*sim.Exports) error {
	m := r.AddMod(source)
	for _, exports := range natives {
		if err := r.natives.Expose(m, exports); err != nil {
			return m.NativeError(exports.Module, fmt.Errorf("native module %s: %w", exports.Module, err))
		}
	}
	return m.RunScripts()
}

func (r *runtime) Call(name string, args []any) ([]any, error) {
	return r.natives.CallExposed(name, args)
}

func (r *runtime) FinishTypes() error { return r.world.FinishTypes() }
