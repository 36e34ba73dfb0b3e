package session

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/content/watch"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/input"
)

// reloader is --watch. It loads the edited mods into a new host beside the
// running one, and changes over only if all went well.
type reloader struct {
	noHooks
	session *Session
	watcher *watch.Watcher
	// tried is the mods of the last reload, which may have failed over a file that the running ones never read.
	tried []*mod.Mod
	due   time.Time // of the next step with no window
}

func (s *Session) startWatching() error {
	watcher, err := watch.New()
	if err != nil {
		return err
	}
	r := &reloader{session: s, watcher: watcher}
	count, err := r.follow(s.Config.Mods)
	if err != nil {
		watcher.Close()
		return err
	}
	if count == 0 {
		s.options.Printf("note: every mod of this game is bundled, so there is nothing to watch; name a folder or a .lua file")
	} else {
		s.options.Printf("note: watching for changes")
	}
	s.hooks = append(s.hooks, r)
	return nil
}

func (r *reloader) follow(mods []*mod.Mod) (count int, err error) {
	for _, m := range mods {
		if m.Origin.Form != mod.Bundled {
			count++
			err = errors.Join(err, r.watcher.Follow(m.Origin.Path))
		}
	}
	return count, err
}

func (r *reloader) beforeStep(*input.Frame) {
	if r.session.options.Headless {
		r.pace()
	}
	if r.watcher.Changed(r.isRead) {
		r.reload()
	}
}

func (r *reloader) isRead(edit watch.Edit) bool {
	asked := func(m *mod.Mod) bool { return m.HasAskedFor(edit.Path, edit.CameOrWent) }
	return slices.ContainsFunc(r.session.Config.Mods, asked) || slices.ContainsFunc(r.tried, asked)
}

// pace keeps to real time, and does not try to make up for any that was lost.
func (r *reloader) pace() {
	r.due = r.due.Add(time.Second / native.TickRate)
	if time.Until(r.due) < 0 {
		r.due = time.Now()
	}
	time.Sleep(time.Until(r.due))
}

func (r *reloader) end() error {
	r.watcher.Close()
	return nil
}

func (r *reloader) reload() {
	s := r.session
	began := time.Now()
	config, err := r.editedConfig()
	if err != nil {
		r.refuse(err)
		return
	}
	// A world that cannot be saved starts again, or else the edit that mends it could never be loaded.
	from := fromStart
	game, unsaved := s.Snapshot()
	if unsaved == nil {
		from = fromReload(game)
	}
	next, err := from(config)
	if err != nil {
		r.refuse(err)
		return
	}
	absent := len(s.Absent)
	s.replace(next, from)
	if len(s.Absent) > absent {
		s.notes = nil
		s.reportAbsent(nil)
	}
	if unsaved != nil {
		s.showError(fmt.Errorf("reloaded, but the game starts again: %w", unsaved))
		return
	}
	s.showNote("reloaded in %d ms", time.Since(began).Milliseconds())
}

// editedConfig finds the mods afresh, and watches any that are new.
func (r *reloader) editedConfig() (host.Config, error) {
	s := r.session
	found, _, err := s.options.findMods()
	if err != nil {
		return found, err
	}
	r.tried = found.Mods
	if _, err := r.follow(found.Mods); err != nil {
		s.showError(err)
	}
	config := s.NextConfig()
	config.Mods = found.Mods
	return config, nil
}

// refuse shows why in the running game's overlay.
func (r *reloader) refuse(err error) {
	problems, printed := errors.AsType[host.Errors](err)
	if !printed {
		problems = host.Errors{sim.AsProblem(sim.Engine, err)}
		r.session.options.Printf("error: %v", err)
	}
	log := r.session.Log
	log.Errors = append(log.Errors, problems...)
	log.ErrorCount += len(problems)
	r.session.options.Printf("note: not reloaded; the old code runs on")
}
