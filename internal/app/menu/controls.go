package menu

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/app/options"
	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/media/input"
)

// Action is one of a game's, with the controls that it has unless the player chooses others.
type Action struct {
	Name     string
	Defaults []string
}

// reserved are the keys that the engine takes before a game sees them.
var reserved = map[string]string{
	"f3": "opens the inspector", "f5": "saves", "f9": "loads", "f10": "opens this menu", "f11": "switches to full screen",
}

// captureSeconds is how long the page waits for a press. Every press is taken as
// the answer, Escape too, so waiting is the way to cancel.
const captureSeconds = 5

// controlsPage lists a game's actions for one player at a time.
type controlsPage struct {
	*Menu
	game    string
	players [][]Action
	player  int
	// rows are kept until a binding or the width changes, as a game may have hundreds of actions.
	rows  []widgets.Row
	width float64
}

// OpenControls lets each player of this machine rebind a game's actions.
func (m *Menu) OpenControls(game string, players [][]Action) {
	p := &controlsPage{Menu: m, game: game, players: players}
	m.Push(&widgets.Page{Title: "Controls", Width: 760, Rows: p.currentRows, Closed: m.storeOptions,
		Hint: "Choose a control to change it, or + to add one  ·  Delete or Pad X restores an action"})
}

func (p *controlsPage) controlsOf(a Action) []string {
	return p.Options.BindingsOf(p.game, p.player).Controls(a.Name, a.Defaults)
}

func (p *controlsPage) bind(a Action, controls []string) {
	bindings := options.Bindings{}
	maps.Copy(bindings, p.Options.BindingsOf(p.game, p.player))
	bindings[a.Name] = append([]string{}, controls...)
	if slices.Equal(controls, a.Defaults) {
		delete(bindings, a.Name)
	}
	p.setBindings(bindings)
}

func (p *controlsPage) setBindings(bindings options.Bindings) {
	p.Options.SetBindings(p.game, p.player, bindings)
	p.rows = nil
}

// rivalsOf names what else a control does. Sharing that the game's author chose is no conflict.
func (p *controlsPage) rivalsOf(a Action, control string) (rivals []string) {
	for player, actions := range p.players {
		if player != p.player && strings.HasPrefix(control, "pad:") {
			continue // each has a gamepad of their own
		}
		bindings := p.Options.BindingsOf(p.game, player)
		for _, other := range actions {
			itself := player == p.player && other.Name == a.Name
			meant := slices.Contains(a.Defaults, control) && slices.Contains(other.Defaults, control)
			if itself || meant || !slices.Contains(bindings.Controls(other.Name, other.Defaults), control) {
				continue
			}
			rivals = append(rivals, `"`+actionLabel(other.Name)+`"`+widgets.Pick(player == p.player, "", fmt.Sprint(" of player ", player+1)))
		}
	}
	return rivals
}

func (p *controlsPage) currentRows(width float64) []widgets.Row {
	if p.rows != nil && width == p.width {
		return p.rows
	}
	p.rows, p.width = nil, width
	if len(p.players) > 1 {
		p.rows = append(p.rows, widgets.Choice("Controls of", fmt.Sprintf("Player %d", p.player+1), func(by int) {
			p.player = (p.player + by + len(p.players)) % len(p.players)
			p.rows = nil
		}))
	}
	for _, a := range p.players[p.player] {
		p.rows = append(p.rows, p.actionRow(a, width))
	}
	if len(p.players[p.player]) == 0 {
		p.rows = append(p.rows, widgets.Paragraph("This game reads the keys for itself, and has no actions to rebind.", width, widgets.Dim))
		return p.rows
	}
	restore := func() {
		p.Confirm("Restore the controls?", "Every action gets the controls that the game gave it.", "Restore", func() { p.setBindings(nil) })
	}
	p.rows = append(p.rows, widgets.Buttons(width, widgets.Button{Label: "Restore all", Press: restore}))
	return p.rows
}

// actionRow has a button for each control, on as many lines as they need, and then any conflicts.
func (p *controlsPage) actionRow(a Action, width float64) widgets.Row {
	const nameWidth, lineHeight, gap = 140, 34, 6
	r := widgets.Row{Reset: func() { p.bind(a, a.Defaults) }}
	x, y := float64(nameWidth), float64(gap)
	place := func(b widgets.Button) {
		if x+b.Width() > width-gap {
			x, y = nameWidth, y+lineHeight
		}
		r.Cells = append(r.Cells, b.Cell(widgets.Rect(x, y, b.Width(), lineHeight-gap)))
		x += b.Width() + gap
	}
	var conflicts []string
	controls := p.controlsOf(a)
	for _, control := range controls {
		b := widgets.Button{Label: p.controlLabel(control), Press: func() { p.capture(a, control) }}
		if rivals := p.rivalsOf(a, control); len(rivals) > 0 {
			b.Tone = widgets.Warning
			conflicts = append(conflicts, b.Label+" is bound to "+strings.Join(rivals, " and ")+" too")
		}
		place(b)
	}
	if len(controls) < options.MaxControls {
		place(widgets.Button{Label: "+", Tone: widgets.Accent, Press: func() { p.capture(a, "") }})
	}
	noteTop := y + lineHeight
	r.Height = noteTop + widgets.Pick(len(conflicts) > 0, 20.0, 0)
	r.Paint = func(ui widgets.Painter, area widgets.Box, _ bool) {
		ui.Card(area, false)
		ui.Label(actionLabel(a.Name), widgets.Rect(14, gap, nameWidth-20, lineHeight-gap).Within(area), widgets.StrongText, widgets.Bright)
		ui.Label(strings.Join(conflicts, "  ·  "), widgets.Rect(nameWidth, noteTop-2, width-nameWidth-gap, 18).Within(area), widgets.SmallText, widgets.Warning)
	}
	return r
}

// capture waits for the control that replaces an old one, or if that is "" joins the rest.
func (p *controlsPage) capture(a Action, old string) {
	ticksLeft := captureSeconds * native.TickRate
	text := "Press a key or a button, or push a stick."
	if old != "" {
		text = fmt.Sprintf("Press what should replace %s, or press %[1]s itself to take it away.", p.controlLabel(old))
	}
	page := &widgets.Page{Title: actionLabel(a.Name), Fixed: true, Hint: "To leave it as it is, just wait"}
	page.Rows = func(width float64) []widgets.Row {
		return []widgets.Row{widgets.Paragraph(text, width, widgets.Bright), {Height: 8, Paint: func(ui widgets.Painter, area widgets.Box, _ bool) {
			ui.Progress(area, float64(ticksLeft)/(captureSeconds*native.TickRate))
		}}}
	}
	page.Tick = func() {
		ticksLeft--
		if ticksLeft == 0 {
			p.Pop()
		}
	}
	page.Take = func(event widgets.Event) bool {
		switch {
		case event.Kind != input.Press:
		case reserved[event.Name] != "":
			p.Say(fmt.Sprintf("%s %s in every game; press another.", p.controlLabel(event.Name), reserved[event.Name]), widgets.Warning)
		default:
			p.bind(a, replaced(p.controlsOf(a), old, event.Name))
			p.Pop()
		}
		return true
	}
	p.Push(page)
}

func replaced(controls []string, old, pressed string) []string {
	controls = slices.Clone(controls)
	at := slices.Index(controls, old)
	switch known := slices.Contains(controls, pressed); {
	case known && at >= 0:
		return slices.Delete(controls, at, at+1)
	case known:
	case at >= 0:
		controls[at] = pressed
	default:
		controls = append(controls, pressed)
	}
	return controls
}
