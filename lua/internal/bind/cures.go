package bind

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/sim"
)

// HowToUse words the cure for a dependency that the mod has not asked for. The
// name is that of the other mod, or "" if it is not known.
func (m *Mod) HowToUse(name string) string {
	switch lone := m.Origin.Form == mod.Script; {
	case lone && name == "":
		return `name the mod that has it in a first line of the form "-- uses: MOD"`
	case lone:
		return fmt.Sprintf(`start the file with the line "-- uses: %s"`, name)
	case name != "":
		return fmt.Sprintf(`add %q to "uses" in %s`, name, mod.ManifestName)
	case m.rt.Mod(mod.BaseName) == nil:
		return fmt.Sprintf(`add the mod that has it, such as %q, to "uses" in %s`, mod.BaseName, mod.ManifestName)
	}
	return `add the mod that has it to "uses" in ` + mod.ManifestName
}

// AbsentOwner returns the mod in "mod:name" if it has not loaded, and otherwise "".
func (rt *Runtime) AbsentOwner(name string) string {
	if owner, _, prefixed := strings.Cut(name, ":"); prefixed && rt.Mod(owner) == nil {
		return owner
	}
	return ""
}

var (
	nilGlobal   = regexp.MustCompile(`^attempt to (index|call) global '\w+' \(a nil value\)$`)
	nilVariable = regexp.MustCompile(`^attempt to [a-z ]+ (upvalue|global) '\w+' \(a nil value\)$`)
)

// addCure ends the report of a variable that was nil with the likeliest reason.
// Mods that catch the error do not see it, so it may depend on how the game began.
func (rt *Runtime) addCure(problem *sim.Problem) {
	switch m := rt.Mod(problem.Mod); {
	case rt.Restored && nilVariable.MatchString(problem.Message):
		problem.Message += "; a load or a reload keeps no variables, so keep it in umg.storage or set it in @loadWorld"
	case m != nil && nilGlobal.MatchString(problem.Message):
		problem.Message += "; define it first, or " + m.HowToUse("")
	}
}

// hasStrayColon reports whether a function of a library got that library as its
// first argument, as in umg:on(...).
func (c Call) hasStrayColon() bool {
	dot := strings.LastIndex(c.fn.Name, ".")
	library := c.Arg(1).Table()
	return dot >= 0 && library != nil && !library.GetString(c.fn.Name[dot+1:]).IsNil() && c.CalledAsMethod()
}
