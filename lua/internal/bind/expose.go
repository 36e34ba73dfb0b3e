package bind

import (
	"fmt"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/vm"
)

// replaceable is the one name of the engine's that a mod may expose, for the
// mods that depend on it.
const replaceable = "components"

var exposedQuota = Quota{Limit: 10_000, What: "exposed names", Cure: "expose one table that holds them"}

func expose(c Call) int {
	m, name, value := c.Mod, c.String(1), c.Arg(2)
	if value.IsNil() {
		c.Fail("the value of %q is nil; expose it after you have made it", name)
	}
	c.Check(c.checkExposable(name))
	c.Take(&c.exposedQuota)
	c.Exposed[name] = c.Origin()
	switch {
	case name == replaceable:
		m.ownComponents = value
		m.Sandbox.Globals.SetString(name, value)
	case m.IsBundledLibrary() && value.Table() != nil:
		m.export(name, value.Table())
	default:
		m.Sandbox.Expose(name, value)
	}
	return 0
}

// ExposeNative gives every mod a copy of a native module's table.
func (m *Mod) ExposeNative(name string, table *vm.Table) error {
	if err := m.rt.checkExposable(name); err != nil {
		return err
	}
	m.rt.Exposed[name] = ecs.Origin{Mod: m.Name}
	m.export(name, table)
	return nil
}

func (rt *Runtime) checkExposable(name string) error {
	if earlier, taken := rt.Exposed[name]; taken {
		return fmt.Errorf("%q is already exposed by mod %s (at %s); choose another name", name, earlier.Mod, earlier)
	}
	if rt.reserved[name] && name != replaceable {
		return fmt.Errorf("%q is one of the engine's globals; choose another name", name)
	}
	return nil
}
