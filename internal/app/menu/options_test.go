package menu_test

import (
	"testing"

	"github.com/umg/umg/internal/app/menu"
	"github.com/umg/umg/internal/app/options"
	"github.com/umg/umg/internal/app/widgets/screentest"
	"github.com/umg/umg/internal/media/input"
)

func newMenu(t *testing.T) (*menu.Menu, *screentest.Player) {
	t.Setenv("UMG_HOME", t.TempDir())
	o, _ := options.Load()
	m := menu.New(o, func(err error) { t.Log(err) })
	return m, &screentest.Player{T: t, Draw: m.Draw, Tick: m.Tick}
}

func TestOptionsAreSetAndRemembered(t *testing.T) {
	m, p := newMenu(t)
	m.Options.Width = 1111
	m.OpenOptions()
	p.PointAt("Music") // where the mouse lies must not matter when the scale changes
	p.Keys("left left down down space down left left left down right down pad:a")
	p.PointAt("90%")
	p.Y += 60
	p.Send(input.Event{Kind: input.Press, Name: "mouse1"})
	p.X = 0
	p.Send(input.Event{Kind: input.Release, Name: "mouse1"})
	p.Keys("escape")
	o, err := options.Load()
	if err != nil || o.Music != 0.9 || o.Effects != 0 || !o.Fullscreen || o.Width != 800 || o.Height != 600 || o.Scale != 1.25 || !o.Calm {
		t.Errorf("got %+v, %v", o, err)
	}
}

func TestControlsAreShownAsOnThePlayersKeyboard(t *testing.T) {
	m, p := newMenu(t)
	m.KeyLetter = func(control string) string { return map[string]string{"w": "z"}[control] }
	actions := []menu.Action{{Name: "rollLeft", Defaults: []string{"w", "kp4"}}, {Name: "fire", Defaults: []string{"space"}}}
	m.OpenControls("game", [][]menu.Action{actions, actions})
	p.See("Roll left")
	p.ClickOn("Num 4")
	p.Axes[2] = -1
	p.Send()
	p.See("R stick ←")
	p.ClickOn("Z")
	p.Keys("w")
	if p.Sees("Z") {
		t.Error("pressing a control again did not take it away")
	}
	p.Keys("up right down down return")
	p.Axes[2] = 0
	p.Keys("j up up left down down right return j")
	p.See(`J is bound to "Fire" of player 2 too`)

	p.Keys("return")
	p.See("Press what should replace J")
	for range 5 * 60 {
		p.Send()
	}
	p.See("J is bound")
}
