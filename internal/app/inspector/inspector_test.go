package inspector_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/app/inspector"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/mods"
)

const source = `components.project("ghost", "opacity", 0.5, { priority = 1 })
components.project("smoke", "opacity", 0.2)
umg.defineEntityType("spook", { ghost = true, smoke = true, hitbox = { w = 40, h = 20 } })
umg.on("@createWorld", function()
    umg.spawn("spook", { x = 100, y = 0, friend = umg.spawn({ x = -100, y = 0, hitbox = { radius = 9 } }) })
end)
umg.on("@tick", function() for _ = 1, 20000 do end end)
umg.on("@keypressed", function(key) error("the game saw " .. key) end)
`

func start(t *testing.T) *host.Host {
	file := filepath.Join(t.TempDir(), "haunt.lua")
	if err := os.WriteFile(file, []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	found := native.Must(mod.Resolve(mod.Request{Targets: []string{file}, Bundled: mods.FS}))
	game := native.Must(host.Load(host.Config{Mods: found.Mods, Stderr: t.Output(), Script: script.Options{Stdout: io.Discard}}))
	t.Cleanup(game.Close)
	if err := game.Start(); err != nil {
		t.Fatal(err)
	}
	return game
}

// toggle presses F3 with the pointer on the spook, plays on, and lists what the inspector draws.
func toggle(in *inspector.Inspector) string {
	var drawn strings.Builder
	canvas := draw.NewCanvas()
	canvas.Record()
	for tick := range 40 {
		frame := in.Game().Stage.Input.Idle()
		if frame.X, frame.Y = 640+115, 360; tick == 0 {
			frame.Events = []input.Event{{Kind: input.Press, Name: "f3"}}
		}
		in.Tick(&frame)
		_ = in.Game().Play(frame)
		canvas.Begin(input.DefaultWidth, input.DefaultHeight, 1)
		in.Draw(canvas)
	}
	for _, d := range canvas.Drawn() {
		drawn.WriteString(d.Kind + ":" + d.Name + "\n")
	}
	return drawn.String()
}

func TestInspectorShowsAndChangesNothing(t *testing.T) {
	game, unwatched := start(t), start(t)
	in := &inspector.Inspector{Game: func() *host.Host { return game }}
	shown := toggle(in)
	for _, want := range []string{
		"circle:", "haunt:spook, haunt.lua:3", "hitbox = { w = 40, h = 20 }", "shared by the type", "friend = entity", "opacity = 0.5",
		"projected from ghost, haunt.lua:1", "also offered by smoke, haunt.lua:2", "haunt.lua:7", "2 entities, tick 40",
	} {
		if !strings.Contains(shown, want) {
			t.Errorf("%q is not in:\n%s", want, shown)
		}
	}
	if left := toggle(in); left != "" {
		t.Errorf("closed, it draws:\n%s", left)
	}
	for range 80 {
		frame := unwatched.Stage.Input.Idle()
		frame.X, frame.Y = 640+115, 360
		_ = unwatched.Play(frame)
	}
	if game.Hash() != unwatched.Hash() || game.Log.ErrorCount > 0 {
		t.Error("inspecting changed the game")
	}
}
