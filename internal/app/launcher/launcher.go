// Package launcher is the screen on which a player chooses what to play: a
// game or pack with add-ons and settings, a save or a replay. It also installs
// and removes mods.
//
// A selection holds the choices and knows nothing of the screen. Whenever it
// changes it is laid out afresh as panels of rows, which take the input and are
// drawn. Whatever reads a mod or a save runs on another goroutine.
//
// Start at launcher.go, then selection.go. actions.go has what the buttons do.
package launcher

import (
	"slices"

	"github.com/umg/umg/internal/app/menu"
	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/app/window"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/save"
)

// Options connect a launcher to the rest of the program.
type Options struct {
	// Places says where mods are looked for. Dropped files go to its PlayerDir.
	Places mod.Request
	// PreferencesFile keeps the player's choices from one run to the next. It may be "".
	PreferencesFile string
	// Saves is the player's folder of saves and replays. It may be "".
	Saves save.Folder
	// Menu shows the dialogs, and has the player's options and the log.
	Menu *menu.Menu
	// Start loads a game and returns its screen. It runs on a goroutine of its own.
	Start func(Choice, widgets.Progress) (window.Screen, error)
	// Join opens the page for joining a game, and later calls enter with the game's screen.
	Join func(m *menu.Menu, enter func(window.Screen))
	// Reveal shows a folder in the system's file manager. It too may take its time.
	Reveal func(folder string) error
}

// Choice is what the player chose, in the terms of the command line.
type Choice struct {
	Targets  []string
	Settings []string
	File     string // a save, a replay or a pack; the other fields are then empty
	// Host, unless it is nil, lets others join.
	Host *menu.HostRequest
}

// Launcher is a window.Screen, a window.Dropper and a window.Attendant.
type Launcher struct {
	options   Options
	menu      *menu.Menu
	selection *selection
	jobs      widgets.Jobs

	layout  layout
	panels  [panelCount]widgets.List
	queries [addonsPanel + 1]widgets.Editor // what the first panels are searched for
	focus   int                             // the panel that has the keyboard
	pointer widgets.Pointer
	keys    widgets.Keys
	edit    *settingEdit // the setting being typed, if any
	outcome notice       // of the last thing done
	footer  notice

	queue   []widgets.Event
	waited  int    // the ticks for which the selection has not been settled
	playing bool   // Play was pressed before it was
	opening func() // what to do at the first tick
	dropped []string
	ticks   int
	next    window.Screen
}

// The panels, in the order that Tab visits them.
const (
	gamesPanel = iota
	addonsPanel
	settingsPanel
	actionsPanel
	generalPanel
	panelCount
)

// needRows are the keys that leave the list of games for what the chosen one has.
var needRows = []string{"tab", "backtab", "right", "mouse1", "mouse2"}

// patience is how many ticks a press waits for the rows that it was meant for.
const patience = 30

// New returns the launcher's screen. It looks for mods once it shows with no dialog over it.
func New(options Options) *Launcher {
	l := &Launcher{options: options, menu: options.Menu, layout: newLayout(input.Levels{}, 1)}
	l.next = l
	chosen, err := loadPreferences(options.PreferencesFile)
	l.menu.Check(err)
	l.selection = &selection{places: options.Places, saveFolder: options.Saves, jobs: &l.jobs, preferences: chosen, log: l.menu.Log}
	l.refresh()
	return l
}

// Tick takes the player's input, and returns the game once it has loaded.
func (l *Launcher) Tick(frame input.Frame) window.Screen {
	l.ticks++
	if l.ticks == 1 && l.opening != nil {
		l.opening()
	}
	before := l.layout
	l.layout = newLayout(frame.Levels, l.menu.Options.Scale)
	dragged := l.pointer.Follow(frame, l.layout.View) && l.pointer.IsDragging()
	if l.jobs.Poll() || dragged || l.layout != before {
		l.refresh()
	}
	if l.menu.IsOpen() {
		l.tickMenu(frame)
		return l.next
	}
	if l.selection.generation == 0 {
		l.scan(func() { l.selection.chooseTarget(l.selection.preferences.Last) })
	}
	l.menu.Follow(frame)
	l.queue = append(l.queue, l.keys.Read(frame)...)
	l.waited = widgets.Pick(l.selection.settled, 0, l.waited+1)
	for len(l.queue) > 0 && !l.menu.IsOpen() && l.isReadyFor(l.queue[0]) {
		event := l.queue[0]
		l.queue = l.queue[1:]
		l.handle(event)
		l.refresh()
	}
	l.startWhatWaits()
	return l.next
}

func (l *Launcher) tickMenu(frame input.Frame) {
	l.keys, l.queue = widgets.Keys{Pad: l.keys.Pad}, nil
	l.menu.Tick(frame)
	if !l.menu.IsOpen() {
		l.refresh()
	}
}

func (l *Launcher) isReadyFor(event widgets.Event) bool {
	browsing := l.focus == gamesPanel && !slices.Contains(needRows, event.Key)
	return l.selection.scanned && (l.selection.settled || l.waited > patience || browsing || event.Kind == input.Release)
}

func (l *Launcher) startWhatWaits() {
	switch {
	case l.menu.IsOpen() || !l.selection.settled:
	case l.playing:
		l.play()
	case len(l.dropped) > 0:
		path := l.dropped[0]
		l.dropped = l.dropped[1:]
		l.open(path)
	}
}

// Drop installs files and folders, one after another.
func (l *Launcher) Drop(paths []string) {
	if !l.menu.IsOpen() {
		l.outcome = notice{}
	}
	l.dropped = append(l.dropped, paths...)
}

// Fail shows and logs a failure.
func (l *Launcher) Fail(title string, err error) {
	l.menu.Log(err)
	l.outcome = failure(title, err)
	l.refresh()
}

// Tell shows some news.
func (l *Launcher) Tell(news string) { l.outcome = notice{color: widgets.Warning, title: news} }

// DeviceFailed implements window.Attendant.
func (l *Launcher) DeviceFailed(err error) { l.Fail("A gamepad cannot be used", err) }

// FocusLost implements window.Attendant. There is nothing to pause.
func (l *Launcher) FocusLost() {}

// PadLost implements window.Attendant.
func (l *Launcher) PadLost(string) {}

// Title implements window.Titler.
func (l *Launcher) Title() string { return "umg" }

// Leave keeps the player's choices for next time.
func (l *Launcher) Leave() {
	if err := l.selection.preferences.store(l.options.PreferencesFile); err != nil {
		l.menu.Log(err)
	}
}

// refresh lays the selection out as rows.
func (l *Launcher) refresh() {
	l.selection.keepUp()
	l.footer = l.notice()
	areas := l.layout.panels(l.footerHeight(), l.searchesAddons())
	for i, rows := range [panelCount]func(width float64) []widgets.Row{l.gameRows, l.addonRows, l.settingRows, l.actionRows, l.generalRows} {
		l.panels[i].Fill(areas[i], rows(areas[i].W))
	}
	if !l.canFocus(l.focus) {
		l.focus = gamesPanel
	}
}
