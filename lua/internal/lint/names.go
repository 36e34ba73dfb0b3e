package lint

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/content/asset"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/media/input"
)

// named checks a string that is given for a parameter or field, whose own name
// says what sort of thing the string must be the name of.
func (f *file) named(at ast.Expr, role, name string) {
	switch role {
	case "event", "question":
		f.topic(at, role, name)
	case "type", "projectileType":
		f.entityType(at, name)
	case "image":
		if !f.defined[definition{imageName, "", name}] {
			findAsset(f, at, name, f.Stage.Assets.Image)
		}
	case "sound":
		findAsset(f, at, name, f.Stage.Assets.Sound)
	case "action", "negative", "positive":
		if _, err := f.Stage.Input.Action(name); err != nil && !f.defined[definition{actionName, "", name}] {
			f.report(script.Error, "action", at, "%v", err)
		}
	case "control":
		if err := input.CheckControl(name); err != nil {
			f.report(script.Error, "action", at, "%v", err)
		}
	}
}

// missing reports a name that the game lacks, unless it is an absent optional mod's.
func (f *file) missing(at ast.Expr, code, name, message string) {
	prefix, _, namespaced := strings.Cut(name, ":")
	if namespaced && f.Mod(prefix) == nil {
		if f.declares(prefix) {
			return
		}
		if !strings.Contains(message, "; try ") {
			message, _, _ = strings.Cut(message, ";")
			message += fmt.Sprintf(`; mod %s is not loaded, so add it to "uses" or "optional"`, prefix)
		}
	}
	f.report(script.Error, code, at, "%s", message)
}

func (f *file) topic(at ast.Expr, kind, name string) {
	topic := f.Bus.Topic(name)
	switch {
	case topic == nil && f.defined[definition{topicName, "", name}]:
	case topic == nil:
		var known []string
		for _, t := range f.Bus.Topics() {
			known = append(known, t.Name())
		}
		cure := cmp.Or(hint.Try(name, known), `; define it first, or add the mod that does to "uses"`)
		f.missing(at, "event", name, fmt.Sprintf("no %s %q%s", kind, name, cure))
	case kind == "event" && topic.Reducer() != nil:
		f.report(script.Error, "event", at, "%q is a question; use umg.answer and umg.ask with it", name)
	case kind == "question" && topic.Reducer() == nil:
		f.report(script.Error, "event", at, "%q is an event; use umg.on and umg.call with it", name)
	default:
		f.needs(at, fmt.Sprintf("the %s %q", kind, name), f.ownerOf(name, topic.Mod()))
	}
}

// ownerOf prefers a name's prefix, as a library may have defined it for that mod.
func (f *file) ownerOf(name, definer string) string {
	if prefix, _, ok := strings.Cut(name, ":"); ok && f.Mod(prefix) != nil {
		return prefix
	}
	return definer
}

func (f *file) entityType(at ast.Expr, name string) {
	if _, err := f.World.FindType(f.mod.Name + ":" + name); err == nil {
		return
	}
	t, err := f.World.FindType(name)
	if err == nil {
		f.needs(at, fmt.Sprintf("the entity type %q", name), f.ownerOf(t.Name(), t.Origin().Mod))
		return
	}
	_, short, _ := strings.Cut(name, ":")
	for _, spelling := range []string{name, short, f.mod.Name + ":" + name} {
		if f.defined[definition{typeName, "", spelling}] {
			return
		}
	}
	message := err.Error()
	if !strings.Contains(message, ";") {
		message += hint.Try(name, keysOf(f.mod.Entities))
	}
	f.missing(at, "type", name, message)
}

func findAsset[T any](f *file, at ast.Expr, name string, find func(string) (*T, error)) {
	if _, err := find(name); err != nil {
		if _, isMissing := errors.AsType[*asset.Missing](err); isMissing {
			f.missing(at, "asset", name, err.Error())
		} else {
			f.report(script.Error, "asset", at, "%v", err)
		}
		return
	}
	owner := f.ownerOf(name, "")
	for _, m := range f.Mods {
		// Another mod may have reskinned it, and a declared mod's file is still there.
		if _, err := find(m.Name + ":" + name); err == nil && !f.declares(owner) {
			owner = m.Name
		}
	}
	if owner != "" { // or it is in no file, as renderTo made it
		f.needs(at, fmt.Sprintf("the asset %q", name), owner)
	}
}
