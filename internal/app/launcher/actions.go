package launcher

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/umg/umg/internal/app/menu"
	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/app/window"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/files/filekind"
	"github.com/umg/umg/internal/state/report"
	"github.com/umg/umg/internal/state/save"
)

// actionRows are the buttons under the chosen entry's name.
func (l *Launcher) actionRows(width float64) []widgets.Row {
	e, _ := l.selection.current()
	var buttons []widgets.Button
	if saves := l.selection.saves; len(saves) > 0 {
		load := func(s *menu.Save) { l.start(s.Title, Choice{File: s.Path}) }
		buttons = append(buttons,
			widgets.Button{Label: "Continue", Tone: widgets.Accent, Press: func() { l.menu.Continue(saves, load) }},
			widgets.Button{Label: fmt.Sprintf("Saves (%d)", len(saves)), Press: func() {
				l.menu.OpenSaves("Saves of "+e.title, saves, load, func() { l.rescan(nil) })
			}})
	}
	if mod.MaxPlayers(l.selection.mods) > 1 {
		buttons = append(buttons, widgets.Button{Label: "Host", Press: l.host})
	}
	buttons = append(buttons, l.fileButtons(e)...)
	if len(buttons) == 0 {
		return nil
	}
	return []widgets.Row{widgets.Toolbar(width, buttons...)}
}

func (l *Launcher) fileButtons(e entry) (buttons []widgets.Button) {
	if e.path != "" {
		buttons = append(buttons, widgets.Button{Label: "Open folder", Press: func() { l.reveal(e.path) }})
	}
	if l.canRemove(e) {
		buttons = append(buttons, widgets.Button{Label: "Remove", Press: func() { l.askToRemove(e) }})
	}
	return buttons
}

// generalRows are the buttons at the foot of the sidebar.
func (l *Launcher) generalRows(width float64) []widgets.Row {
	return []widgets.Row{
		widgets.Buttons(width, widgets.Button{Label: "Join", Press: l.join}, widgets.Button{Label: "Mod folder", Press: l.revealModFolder}),
		widgets.Buttons(width, widgets.Button{Label: "Options", Press: l.menu.OpenOptions}, widgets.Button{Label: "Quit", Press: func() { l.next = nil }}),
	}
}

// play starts what is chosen, as soon as it is known to fit.
func (l *Launcher) play() {
	l.playing = !l.selection.settled
	if e, _ := l.selection.current(); l.selection.isPlayable() {
		l.start(e.title, l.selection.choice())
	}
}

func (l *Launcher) host() {
	if e, _ := l.selection.current(); l.selection.isPlayable() {
		choice := l.selection.choice()
		l.menu.OpenHost(e.title, func(request menu.HostRequest) {
			choice.Host = &request
			l.start(e.title, choice)
		})
	}
}

func (l *Launcher) join() { l.options.Join(l.menu, func(game window.Screen) { l.next = game }) }

// Start has a new launcher load a game as soon as it shows.
func (l *Launcher) Start(title string, choice Choice) { l.opening = func() { l.start(title, choice) } }

func (l *Launcher) start(title string, choice Choice) {
	l.Leave() // in case the game takes the program down
	l.run("Loading "+title, title+" could not start", func(progress widgets.Progress) (func(), error) {
		game, err := l.options.Start(choice, progress)
		return func() { l.next = game }, err
	})
}

// run does slow work behind a page of progress. A failure goes to the footer.
func (l *Launcher) run(title, failedTitle string, work func(widgets.Progress) (func(), error)) {
	l.menu.Close()
	l.menu.Run(widgets.Task{
		Title:  title,
		Work:   func(_ context.Context, progress widgets.Progress) (func(), error) { return work(progress) },
		Failed: func(err error) { l.Fail(failedTitle, err) },
	})
}

// Await holds a new launcher until some work is done, so that it lists what that has saved.
func (l *Launcher) Await(title, failedTitle string, work func() error) {
	l.run(title, failedTitle, func(widgets.Progress) (func(), error) {
		err := work()
		return func() {
			if err != nil {
				l.outcome = failure(failedTitle, err)
			}
		}, nil
	})
}

var errNoHome = errors.New("there is no folder for your mods; set UMG_HOME to one")

// open plays a dropped save or replay, and installs anything else.
func (l *Launcher) open(path string) {
	name, dir := filepath.Base(path), l.options.Places.PlayerDir
	l.run("Installing "+name, name+" was not installed", func(progress widgets.Progress) (func(), error) {
		if isPlayableFile(path) {
			return func() { l.start(name, Choice{File: path}) }, nil
		}
		if dir == "" {
			return nil, errNoHome
		}
		installed, err := mod.InstallWatched(dir, path, InMegabytes(progress))
		return func() { l.adopt(installed) }, err
	})
}

// InMegabytes shows the reading of a pack as progress.
func InMegabytes(progress widgets.Progress) mod.Progress {
	return func(read, size int64) {
		if read < size {
			progress(float64(read)/float64(size), fmt.Sprintf("Reading %d of %d MB", read>>20, size>>20+1))
		} else {
			progress(-1, "Checking the files")
		}
	}
}

func isPlayableFile(path string) bool {
	kind := filekind.OfFile(path)
	return kind == filekind.Save || kind == filekind.Replay || kind == filekind.Zip && report.Is(path)
}

func (l *Launcher) adopt(installed mod.Installed) {
	// Of several files dropped together, a failure is the one to show.
	if l.outcome.color != widgets.Bad {
		l.outcome = notice{widgets.Good, "Installed " + installed.Title, installed.Path}
	}
	l.rescan(func() { l.selection.adopt(installed) })
}

// canRemove leaves alone what is bundled, or in a folder that --mods names.
func (l *Launcher) canRemove(e entry) bool {
	return e.isFile() || e.path != "" && filepath.Dir(e.path) == filepath.Clean(l.options.Places.PlayerDir)
}

func (l *Launcher) askToRemove(e entry) {
	if !l.canRemove(e) {
		return
	}
	text := "This deletes " + e.path + widgets.Pick(e.kind == gameKind, ", and any other version of the mod", "") + ". It cannot be undone."
	if !e.isFile() {
		text += " Your saves are kept."
	}
	l.menu.Confirm("Remove "+e.title+"?", text, "Remove", func() {
		l.run("Removing "+e.title, e.title+" was not removed", func(widgets.Progress) (func(), error) {
			return func() {
				l.outcome = notice{widgets.Good, "Removed " + e.title, e.path}
				l.rescan(nil)
			}, l.remove(e)
		})
	})
}

func (l *Launcher) remove(e entry) error {
	if e.isFile() {
		return save.Remove(e.path)
	}
	_, err := mod.Remove(l.options.Places.PlayerDir, widgets.Pick(e.kind == packKind, filepath.Base(e.path), e.name))
	return err
}

// reveal opens a folder, or the one that a file is in.
func (l *Launcher) reveal(path string) {
	l.openFolder(func() (string, error) {
		info, err := os.Stat(path)
		return widgets.Pick(err == nil && info.IsDir(), path, filepath.Dir(path)), err
	})
}

func (l *Launcher) revealModFolder() {
	dir := l.options.Places.PlayerDir
	l.outcome = notice{widgets.Bright, "Copy mods into this folder and press F5, or drop them on this window", dir}
	l.openFolder(func() (string, error) {
		if dir == "" {
			return "", errNoHome
		}
		return dir, os.MkdirAll(dir, 0o777)
	})
}

func (l *Launcher) openFolder(find func() (string, error)) {
	l.menu.Close()
	l.jobs.Start(func() (func(), error) {
		folder, err := find()
		if err != nil {
			return nil, err
		}
		return nil, l.options.Reveal(folder)
	}, func(err error) { l.Fail("The folder cannot be opened", err) })
}
