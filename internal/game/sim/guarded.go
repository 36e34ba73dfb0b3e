package sim

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/basics/crash"
)

// This file turns a module's mistakes into its own errors. The callbacks here run
// inside other code, such as the base mod's drawing, which must go on.

// refuses deals with a bad declaration, if err is one: it ends Install, or after that goes to the log.
func (h *nativeHost) refuses(err error) bool {
	switch {
	case err == nil:
		return false
	case h.installing:
		panic(err)
	}
	h.Report(crash.Here(err))
	return true
}

// isLate refuses what only Install can declare.
func (h *nativeHost) isLate(method string) bool {
	return !h.installing && h.refuses(fmt.Errorf("%s comes too late; call it in the module's Install", method))
}

// claim refuses a name that is empty, or that the module has given out already.
func (h *nativeHost) claim(kind, name string) {
	if name == "" {
		h.refuses(fmt.Errorf("a %s needs a name", kind))
	}
	// With the dots, a name also clashes with the tables that lead to it.
	clashes := func(other string) bool {
		return strings.HasPrefix(other+".", name+".") || strings.HasPrefix(name, other+".")
	}
	if slices.ContainsFunc(h.names, clashes) {
		h.refuses(fmt.Errorf("the %s %q is declared twice; give each a name of its own", kind, name))
	}
	h.names = append(h.names, name)
}

func (h *nativeHost) guard(run func()) { h.Report(crash.Guard(run)) }

func (h *nativeHost) Look(look native.Look) {
	err := h.sim.World.CheckComponent(look.Component)
	if err == nil && look.Draw == nil {
		err = errors.New("a look needs a Draw")
	}
	if h.refuses(err) {
		return
	}
	guarded := look
	guarded.Draw = func(c native.Canvas, at native.Pose) { h.guard(func() { look.Draw(c, at) }) }
	if look.Depths != nil {
		guarded.Depths = func(e ecs.Entity, depths []float64) []float64 {
			h.guard(func() { depths = look.Depths(e, depths) })
			return depths
		}
	}
	h.Media.Look(guarded)
}

func (h *nativeHost) StyleImages(style native.ImageStyle) {
	guarded := style
	if style.Pictures != nil {
		guarded.Pictures = func(t *ecs.Table, pictures []*native.Picture) []*native.Picture {
			h.guard(func() { pictures = style.Pictures(t, pictures) })
			return pictures
		}
	}
	h.Media.StyleImages(guarded)
}

func (h *nativeHost) NewMesh(quads iter.Seq[native.Quad]) native.Mesh {
	if quads == nil {
		h.refuses(errors.New("a mesh needs a function that gives its quads"))
	}
	return h.Media.NewMesh(func(yield func(native.Quad) bool) { h.guard(func() { quads(yield) }) })
}

func (h *nativeHost) Assets(kind native.AssetKind) func(name string) (native.File, error) {
	if kind.Is == nil {
		h.refuses(errors.New("a kind of asset needs an Is"))
	}
	guarded := kind
	guarded.Is = func(file native.File) (is bool) {
		h.guard(func() { is = kind.Is(file) })
		return is
	}
	guarded.Check = func(file native.File) (err error) {
		if kind.Check != nil {
			h.guard(func() { err = kind.Check(file) })
		}
		return err
	}
	return h.Media.Assets(guarded)
}

// guardRebase keeps the saved value if a spec's Rebase panics.
func (h *nativeHost) guardRebase(rebase func(saved, was, now ecs.Value) ecs.Value) func(saved, was, now ecs.Value) ecs.Value {
	if rebase == nil {
		return nil
	}
	return func(saved, was, now ecs.Value) ecs.Value {
		h.guard(func() { saved = rebase(saved, was, now) })
		return saved
	}
}
