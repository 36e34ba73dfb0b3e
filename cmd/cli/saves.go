package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/umg/umg/internal/engine/save"
	"github.com/umg/umg/internal/host"
)

// keepFlags are the options of `umg run` that keep a game or bring one back.
type keepFlags struct {
	save, load, record string
	watch              bool
	autosave           time.Duration
	autosaveGiven      func() bool
}

func (f *keepFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.save, "save", "", "save the game to `FILE` on exit, keeping the old one as FILE.bak")
	flags.StringVar(&f.load, "load", "", "continue the game in `FILE`; with no MOD, its own mods are used")
	flags.DurationVar(&f.autosave, "autosave", time.Minute, "save after each `DURATION` of play in a window, or never if 0")
	flags.StringVar(&f.record, "record", "", "write a replay to `FILE`")
	flags.BoolVar(&f.watch, "watch", false, "reload the mods when their files change, and keep the world")
	f.autosaveGiven = func() bool { return flags.Changed("autosave") }
	cmd.MarkFlagsMutuallyExclusive("record", "watch")
}

// check finds the mistakes that would otherwise show only when the game is over.
func (f *keepFlags) check() error {
	if f.autosave < 0 {
		return usageError("--autosave must be 0 or more, not %v", f.autosave)
	}
	if f.record != "" && (samePath(f.record, f.save) || samePath(f.record, f.load)) {
		return usageError("--record %s would write over the save; give the replay a file of its own", f.record)
	}
	if f.save == "" {
		return nil
	}
	if info, err := os.Stat(f.save); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("cannot save %s: it is not an ordinary file", f.save)
	}
	probe, err := os.CreateTemp(filepath.Dir(f.save), ".umg-*.tmp")
	if err != nil {
		return fmt.Errorf("cannot save %s: cannot write in the folder %s: %w", f.save, filepath.Dir(f.save), errors.Unwrap(err))
	}
	probe.Close()
	return os.Remove(probe.Name())
}

func samePath(a, b string) bool {
	first, _ := filepath.Abs(a)
	second, _ := filepath.Abs(b)
	return first == second
}

// openSave continues the game in the file that --load names.
func (a *app) openSave(f *runFlags, targets []string) (*session, error) {
	game, err := save.Read(f.load)
	if err != nil {
		return nil, err
	}
	s := &session{app: a, flags: f}
	config, missing, err := s.configFor(f.load, game.Header.Mods, targets)
	if err == nil {
		s.Host, err = host.Resume(config, game)
	}
	if err != nil {
		return nil, save.NotLoaded(f.load, err)
	}
	for i := range s.Absent {
		s.Absent[i].LeftOut = missing[s.Absent[i].Name] == nil
	}
	s.reportAbsent(missing)
	s.start, s.letGo = game, true
	return s, nil
}

// configFor finds the mods of a save or a replay, and gives them its settings.
func (s *session) configFor(path string, mods []save.Mod, targets []string) (config host.Config, missing map[string]error, err error) {
	request, missing, err := save.Find(path, mods, s.flags.request(targets))
	if err != nil {
		return config, nil, err
	}
	s.targets, s.flags.settings = request.Targets, request.Settings
	config, err = s.app.config(&s.flags.gameFlags, s.targets)
	config.Autopilot = s.flags.autopilot
	return config, missing, err
}

func (s *session) reportAbsent(missing map[string]error) {
	for _, m := range s.Absent {
		text := m.AbsenceNotice()
		if cause := missing[m.Name]; cause != nil {
			text += fmt.Sprintf(" (%v)", cause)
		}
		s.app.printf("note: %s", text)
		s.notice.ShowFailure(text)
	}
}

// configAgain is the running game's, for another host.
func (s *session) configAgain() host.Config {
	config := s.Config
	config.Progress = nil
	return config
}

// replace goes on with another host.
func (s *session) replace(next *host.Host) {
	s.Log.PrintRepeats()
	next.Log.ErrorCount += s.Log.ErrorCount
	s.Close()
	s.Host = next
}

// Close frees whichever host the session has by now.
func (s *session) Close() { s.Host.Close() }

// say tells the player of something that went well, and complain of what did not.
func (s *session) say(format string, args ...any) {
	s.app.printf("note: "+format, args...)
	s.notice.Show(fmt.Sprintf(format, args...))
}

func (s *session) complain(err error) {
	s.app.printf("error: %v", err)
	s.notice.ShowFailure(err.Error())
}

// exitSave is --save, and the last autosave. It takes the world from before
// @quit, and the mods' save files from after it, which is when some write them.
type exitSave struct {
	passive
	session *session
	path    func() (string, error)
	game    *save.Game
	err     error
}

func (e *exitSave) beforeQuit() { e.game, e.err = e.session.Snapshot() }

func (e *exitSave) end() error {
	path, err := e.path()
	if err != nil {
		return err
	}
	if e.err != nil {
		return save.NotSaved(path, e.err)
	}
	e.game.Body.State.Files = e.session.Script.Files()
	return e.game.Write(path)
}
