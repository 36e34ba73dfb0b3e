package umg_test

import (
	"bytes"
	"errors"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/umg/umg"
	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

// rig is a game of the mod demo, with the module kit.
type rig struct {
	*umg.Host
	// kit is the module's host in the game that was last started or loaded.
	kit native.Host
	out strings.Builder
}

func demo(manifest, lua string) umg.Config {
	return umg.Config{Mods: []string{"demo"}, FS: fstest.MapFS{
		"demo/umg_mod.json": {Data: []byte(`{ type: "playable", api: 2, uses: ["base"], ` + manifest + ` }`)},
		"demo/demo.lua":     {Data: []byte(lua)},
	}}
}

func openRig(t *testing.T, lua string, install func(native.Host)) (r *rig, err error) {
	r = &rig{}
	config := demo(`native: ["kit"]`, lua)
	config.Stdout = &r.out
	config.Modules = []native.Module{{Name: "kit", Install: func(host native.Host) error {
		r.kit = host
		if install != nil {
			install(host)
		}
		return nil
	}}}
	r.Host, err = umg.New(config)
	t.Cleanup(r.Close)
	return r, err
}

func newRig(t *testing.T, lua string, install func(native.Host)) *rig {
	t.Helper()
	r, err := openRig(t, lua, install)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// play steps, and returns every error so far.
func (r *rig) play(ticks int) (err error) {
	for i := 0; i < ticks && err == nil; i++ {
		err = r.Step()
	}
	return errors.Join(err, errors.Join(r.Errors()...))
}

func (r *rig) saveAndLoad() error {
	var saved bytes.Buffer
	if err := r.SaveTo(&saved); err != nil {
		return err
	}
	return r.LoadFrom(&saved)
}

// printed returns what the mod has printed, on one line.
func (r *rig) printed() string { return strings.Join(strings.Fields(r.out.String()), " ") }

func noError(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, pattern string) {
	t.Helper()
	if err == nil || !regexp.MustCompile("(?s)"+pattern).MatchString(err.Error()) {
		t.Errorf("got the error %v, want one like %s", err, pattern)
	}
}

func wantEqual[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func number(name string) ecs.Spec { return ecs.Spec{Name: name, Kind: ecs.KindNumber} }

func give(c *ecs.Component, x float64) ecs.Assignment {
	return ecs.Assignment{Component: c, Value: ecs.Number(x)}
}

func groupOf(host native.Host, name string) *ecs.Group {
	return native.Must(host.World().Group(native.Must(host.World().Component(name))))
}

func on[T any](b *bus.Bus, name string, handle func(T)) {
	native.Must(native.Must(bus.FindEvent[T](b, name)).On(bus.Options{}, handle))
}

type ping struct{ N float64 }
