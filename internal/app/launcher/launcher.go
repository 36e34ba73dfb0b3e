// Package launcher is the screen on which a player chooses what to play: a
// game or pack with add-ons and settings, or a save. It also installs what is
// dropped on the window.
//
// A selection holds the choices and knows nothing of the screen. Each tick it
// is laid out afresh as three panels of rows, which take the input and are drawn.
//
// Start at launcher.go, then selection.go. painter.go has the widgets.
package launcher

import (
	"time"

	"github.com/umg/umg/internal/app/window"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/media/input"
)

// Options connect a launcher to the rest of the program.
type Options struct {
	// Places says where mods are looked for. Dropped files go to its PlayerDir.
	Places mod.Request
	// PreferencesFile keeps the player's choices from one run to the next. It may be "".
	PreferencesFile string
	// Saves are the games that can be continued, newest first.
	Saves []Save
	// Start loads a game and returns its screen. It runs on a goroutine of its
	// own, from which it may call progress with a share from 0 to 1.
	Start func(choice Choice, progress func(share float64, doing string)) (window.Screen, error)
}

// Choice is what the player chose, in the terms of the command line.
type Choice struct {
	Targets  []string
	Settings []string
	Save     string // a file to continue; the other fields are then empty
}

// Save is a game that can be continued.
type Save struct {
	Path    string
	Title   string
	Written time.Time
	Played  time.Duration
	Mods    []string // each a name and version
	Err     error    // why it cannot be loaded
}

// Launcher is a window.Screen and a window.Dropper.
type Launcher struct {
	options   Options
	selection *selection
	layout    layout
	panels    [3]panel
	focus     int // the panel that has the keyboard
	pointer   pointer
	keys      keys
	editor    *editor // the setting being typed, if any
	task      *task
	dropped   []string
	outcome   notice // of the last thing done
	ticks     int
	next      window.Screen
}

// The panels, in the order that Tab visits them.
const (
	gamesPanel = iota
	addonsPanel
	settingsPanel
)

// New looks for mods and returns the launcher's screen.
func New(options Options) *Launcher {
	l := &Launcher{options: options, selection: newSelection(options)}
	l.layout = newLayout(input.DefaultWidth, input.DefaultHeight)
	l.next = l
	l.arrange()
	l.showChosen()
	return l
}

// Tick takes the player's input, and returns the game once it has loaded.
func (l *Launcher) Tick(frame input.Frame) window.Screen {
	l.ticks++
	if frame.Width > 0 && frame.Height > 0 {
		l.layout = newLayout(float64(frame.Width), float64(frame.Height))
	}
	l.pointer.x, l.pointer.y = frame.X/l.layout.scale, frame.Y/l.layout.scale
	if l.task != nil && l.task.finish() {
		l.task = nil
	}
	if l.isIdle() && len(l.dropped) > 0 {
		l.install(l.dropped[0])
		l.dropped = l.dropped[1:]
	}
	l.arrange()
	for _, event := range l.keys.withRepeats(frame.Events) {
		if event.Kind == input.Release || event.Kind == input.ReleaseAll {
			l.pointer.drag = nil
		} else if l.isIdle() {
			l.handle(event)
			l.arrange()
		}
	}
	if l.pointer.drag != nil {
		l.pointer.drag(l.pointer.x)
		l.arrange()
	}
	return l.next
}

func (l *Launcher) isIdle() bool { return l.task == nil && l.next == window.Screen(l) }

// Drop installs files and folders, one after another.
func (l *Launcher) Drop(paths []string) {
	if l.task == nil {
		l.outcome = notice{}
	}
	l.dropped = append(l.dropped, paths...)
}

// Leave keeps the player's choices for next time.
func (l *Launcher) Leave() { l.selection.preferences.store(l.options.PreferencesFile) }

// arrange lays the selection out as rows.
func (l *Launcher) arrange() {
	areas := l.layout.panels(l.footerHeight())
	l.panels[gamesPanel].fill(areas[gamesPanel], l.gameRows())
	l.panels[addonsPanel].fill(areas[addonsPanel], l.addonRows(areas[addonsPanel].width))
	l.panels[settingsPanel].fill(areas[settingsPanel], l.settingRows(areas[settingsPanel].width))
	if !l.panels[l.focus].hasControls() {
		l.focus = gamesPanel
	}
}

// showChosen puts the cursor of the games panel on the chosen entry.
func (l *Launcher) showChosen() {
	for i, r := range l.panels[gamesPanel].rows {
		if r.chosen {
			l.panels[gamesPanel].moveTo(i)
		}
	}
}
