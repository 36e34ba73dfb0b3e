package lua

import (
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/game/script/catalog"
	"github.com/umg/umg/lua/internal/api"
	"github.com/umg/umg/lua/internal/describe"
	"github.com/umg/umg/lua/internal/lint"
	"github.com/umg/umg/lua/internal/show"
	"github.com/umg/umg/lua/internal/testkit"
)

// tools implements script.Tools.
type tools struct{ rt *api.Runtime }

func (t tools) LoadTests(m *mod.Mod, path string) ([]script.Test, error) {
	return testkit.Load(t.rt, t.rt.Mod(m.Name), path)
}

func (t tools) Describe() *catalog.Catalog { return describe.Catalog(t.rt) }

func (t tools) Lint() []script.Finding { return lint.Check(t.rt, t.Describe()) }

func (t tools) Show(spec *ecs.Spec, v ecs.Value) string { return show.Value(t.rt.FromValue(spec, v)) }
