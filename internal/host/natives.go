package host

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umg/umg/engine/beams"
	"github.com/umg/umg/engine/combat"
	"github.com/umg/umg/engine/lights"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/ships"
	"github.com/umg/umg/engine/sprites"
	"github.com/umg/umg/engine/tiles"
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/sim"
)

// bundledNatives are in every build.
var bundledNatives = []native.Module{combat.Module, ships.Module, tiles.Module, beams.Module, lights.Module, sprites.Module}

// natives switches on a game's native modules.
type natives struct {
	*Host
	// fresh are those that have been installed since Lua was last told of any.
	fresh []*sim.Exports
	// waiting are the modules whose needs are being installed, outermost first.
	waiting []string
}

// checkNatives looks at the program's own modules, whether or not a mod asks for them.
func checkNatives(modules []native.Module) error {
	for i, module := range modules {
		switch {
		case module.Name == "" || module.Install == nil:
			return fmt.Errorf("the native module %q needs both a Name and an Install", module.Name)
		case slices.ContainsFunc(modules[:i], func(other native.Module) bool { return other.Name == module.Name }):
			return fmt.Errorf("two native modules are called %q; give each a name of its own", module.Name)
		}
	}
	return nil
}

// installNatives switches on the modules that m is the first to list. Those that are
// always on come first, unless m is a bundled library, on which they may build.
func (h *Host) installNatives(m *mod.Mod) ([]*sim.Exports, error) {
	n := natives{Host: h}
	if !m.IsBundledLibrary() {
		if err := n.installAlways(); err != nil {
			return nil, err
		}
	}
	for _, name := range m.Native {
		if err := n.install(name); err != nil {
			return nil, m.NativeError(name, err)
		}
	}
	return n.fresh, nil
}

func (n *natives) installAlways() error {
	for _, module := range n.Config.Natives {
		if !module.Always {
			continue
		}
		if err := n.install(module.Name); err != nil {
			return err
		}
	}
	return nil
}

// install switches on what a module needs, and then the module.
func (n *natives) install(name string) error {
	if n.Installed(name) {
		return nil
	}
	if at := slices.Index(n.waiting, name); at >= 0 {
		return fmt.Errorf("native modules need each other in a circle: %s -> %s", strings.Join(n.waiting[at:], " -> "), name)
	}
	module, err := n.find(name)
	if err != nil {
		return err
	}
	n.waiting = append(n.waiting, name)
	for _, needed := range module.Needs {
		if err := n.install(needed); err != nil {
			return err
		}
	}
	n.waiting = n.waiting[:len(n.waiting)-1]
	exports, err := n.Install(module)
	n.fresh = append(n.fresh, exports)
	return err
}

func (n *natives) find(name string) (native.Module, error) {
	var known []string
	for _, module := range slices.Concat(n.Config.Natives, bundledNatives) {
		if module.Name == name {
			return module, nil
		}
		known = append(known, module.Name)
	}
	asker := ""
	if len(n.waiting) > 0 {
		asker = fmt.Sprintf(", which %s needs", n.waiting[len(n.waiting)-1])
	}
	return native.Module{}, fmt.Errorf("this build of umg has no native module %q%s%s", name, asker, hint.TryOrList(name, known))
}
