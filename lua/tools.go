package lua

import (
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/game/script/catalog"
	"github.com/umg/umg/lua/internal/describe"
	"github.com/umg/umg/lua/internal/lint"
	"github.com/umg/umg/lua/internal/show"
	"github.com/umg/umg/lua/internal/testkit"
	"github.com/umg/umg/lua/internal/world"
)

// tools implements script.Tools.
type tools struct{ w *world.Binding }

func (t tools) LoadTests(m *mod.Mod, path string) ([]script.Test, error) {
	return testkit.Load(t.w, t.w.Mod(m.Name), path)
}

func (t tools) Describe() *catalog.Catalog { return describe.Catalog(t.w) }

func (t tools) Lint() []script.Finding { return lint.Check(t.w, t.Describe()) }

func (t tools) Show(spec *ecs.Spec, v ecs.Value) string { return show.Value(t.w.FromValue(spec, v)) }
