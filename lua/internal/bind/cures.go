package bind

import (
	"errors"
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

// The bundled mods that a game may forget to use, by the names that they bring.
var (
	globalOwners    = map[string]string{"ui": "ui", "sprites": "sprites", "tiles": "tiles", "lights": "lights"}
	eventOwners     = map[string]string{"animationEnded": "sprites", "drawGlow": "lights"}
	componentOwners = map[string]string{"sprite": "sprites", "light": "lights", "chase": "tiles", "separation": "tiles"}
)

// HowToGet ends the error for a global that has no value.
func (m *Mod) HowToGet(global string) string {
	if owner := m.rt.absent(globalOwners[global]); owner != "" {
		return "; " + m.HowToUse(owner)
	}
	return "; define it first, or " + m.HowToUse("")
}

// AbsentDeclarer returns the bundled mod that gives a component its meaning, if that has not loaded, and otherwise "".
func (rt *Runtime) AbsentDeclarer(component string) string {
	return rt.absent(componentOwners[component])
}

func (rt *Runtime) absent(name string) string {
	if rt.Mod(name) != nil {
		return ""
	}
	return name
}

// HowToShare ends the error for a global that this mod lacks and another has of its own.
// It returns "" if none has.
func (m *Mod) HowToShare(global string) string {
	for _, other := range m.rt.Mods {
		if m.DependsOn(other.Name) && !m.rt.reserved[global] && m.Sandbox.Globals.GetString(global).IsNil() &&
			m.rt.Exposed[global].Mod == "" && other.Sandbox.HasOwn(global) {
			return fmt.Sprintf("; each mod has its own globals, so mod %s must call umg.expose(%q, %[2]s)", other.Name, global)
		}
	}
	return ""
}

// addVendoringCure speaks up if what failed to load looks like the rest of a library's repository.
func (m *Mod) addVendoringCure(path string, err error) error {
	problem, ok := errors.AsType[*sim.Problem](err)
	if ok && mod.IsSample(path) {
		top, _, _ := strings.Cut(path, "/")
		problem.Message += fmt.Sprintf("; every file under %s/ loads by itself, so keep a library in lib/, where only what is required runs", top)
	}
	return err
}

// AbsentOwner returns the mod in "mod:name", or the bundled one that has such an event,
// if it has not loaded, and otherwise "".
func (rt *Runtime) AbsentOwner(name string) string {
	if owner, _, prefixed := strings.Cut(name, ":"); prefixed && rt.Mod(owner) == nil {
		return owner
	}
	return rt.absent(eventOwners[name])
}

var (
	nilGlobal   = regexp.MustCompile(`^attempt to (?:index|call) global '(\w+)' \(a nil value\)$`)
	anyGlobal   = regexp.MustCompile(`^attempt to .*global '(\w+)' (\(a nil value\)|is nil\))`)
	nilVariable = regexp.MustCompile(`^attempt to [a-z ]+ (upvalue|global) '\w+' \(a nil value\)$`)
)

// addCure ends the report of a variable that was nil with the likeliest reason.
// Mods that catch the error do not see it, so it may depend on how the game began.
func (rt *Runtime) addCure(problem *sim.Problem) {
	m, unexposed := rt.Mod(problem.Mod), ""
	if match := anyGlobal.FindStringSubmatch(problem.Message); match != nil && m != nil {
		unexposed = m.HowToShare(match[1])
	}
	switch {
	case unexposed != "":
		problem.Message += unexposed
	case rt.Restored && m != nil && m.API == 1 && nilVariable.MatchString(problem.Message):
		problem.Message += "; a load or a reload keeps no variables at API level 1, so put api: 2 in the manifest, or keep it in umg.storage"
	case m != nil && nilGlobal.MatchString(problem.Message):
		problem.Message += m.HowToGet(nilGlobal.FindStringSubmatch(problem.Message)[1])
	}
}

// hasStrayColon reports whether a function of a library got that library as its
// first argument, as in umg:on(...).
func (c Call) hasStrayColon() bool {
	dot := strings.LastIndex(c.fn.Name, ".")
	library := c.Arg(1).Table()
	return dot >= 0 && library != nil && !library.GetString(c.fn.Name[dot+1:]).IsNil() && c.CalledAsMethod()
}
