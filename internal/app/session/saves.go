package session

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/state/save"
)

// maxWaitingSaves bounds the copies of the world that a held key could make.
const maxWaitingSaves = 2

func (o *Options) shelfOf(mods []*mod.Mod) (save.Shelf, error) {
	folder, err := save.PlayerFolder()
	if o.OwnsFolder || err != nil {
		return folder.PlainShelf(mods), err
	}
	return folder.Shelf(mods), nil
}

// NewestSave returns the path of the latest good save of the game that the options name, or "".
func NewestSave(options Options) string {
	config, _, err := options.findMods()
	if err != nil {
		return ""
	}
	shelf, err := options.shelfOf(config.Mods)
	if err != nil {
		return ""
	}
	for _, found := range shelf.List() {
		if found.Err == nil {
			return found.Path
		}
	}
	return ""
}

// Shelf returns where the game keeps its saves.
func (s *Session) Shelf() save.Shelf { return s.shelf }

// makeShelf is for any goroutine.
func (s *Session) makeShelf() error {
	err := s.shelfErr
	if err == nil {
		err = s.shelf.Make()
	}
	if err != nil {
		return fmt.Errorf("cannot save: %w", err)
	}
	return nil
}

// Saves returns those of this game or pack, newest first.
func (s *Session) Saves() []save.Listing {
	if s.shelfErr != nil {
		return nil
	}
	return s.shelf.List()
}

// CanSave says whether the player may save and load at will.
func (s *Session) CanSave() bool { return s.playback == nil && !s.deathIsFinal() }

func (s *Session) deathIsFinal() bool {
	return slices.ContainsFunc(s.Config.Mods, func(m *mod.Mod) bool { return m.NoQuickSave })
}

// SaveAs writes the save of a name in the background, or after a fault the last whole tick.
// A later [Session.Advance] or [Session.Idle] calls done, unless the failure is plain at once.
func (s *Session) SaveAs(name string, done func(error)) {
	name = strings.TrimSpace(name)
	if name == "" || utf8.RuneCountInString(name) > save.MaxName {
		done(fmt.Errorf("give the save a name of 1 to %d characters", save.MaxName))
		return
	}
	path := s.shelf.Named(name)
	s.saveTo(path, name, func(err error) {
		if err != nil {
			s.options.Printf("error: %v", err)
		} else {
			s.options.Printf("note: saved %s", path)
		}
		done(err)
	})
}

// saveTo takes a path on the shelf.
func (s *Session) saveTo(path, name string, done func(error)) {
	if len(s.writer.jobs) >= maxWaitingSaves {
		s.writer.wait()
	}
	take := s.copier()
	label := s.newLabel(name, true)
	s.writer.start(func() error {
		if err := s.makeShelf(); err != nil {
			return err
		}
		game, err := take()
		if err != nil {
			return save.NotSaved(path, err)
		}
		label.apply(game)
		return game.Write(path)
	}, done)
}

// copier does the part of a snapshot that holds up the game, and returns the rest.
func (s *Session) copier() func() (*save.Game, error) {
	if s.fatal != nil {
		return s.lastWholeTick()
	}
	game, err := s.Copy()
	return func() (*save.Game, error) {
		if err != nil {
			return nil, err
		}
		return game, game.Complete()
	}
}

// LoadSave goes on from a save with the mods that are running, even after a fault. If it
// fails, the game is as it was.
func (s *Session) LoadSave(path string) error {
	if s.playback != nil {
		return errors.New("a save cannot be loaded into a replay")
	}
	if s.IsGuest() {
		return errGuest
	}
	s.writer.wait()
	game, err := save.Read(path)
	if err != nil {
		return err
	}
	next, err := host.Resume(s.NextConfig(), game)
	if err != nil {
		return save.NotLoaded(path, err)
	}
	s.recordLoad(game)
	s.replace(next, fromSave(game))
	s.options.Printf("note: loaded %s", path)
	s.notes = nil
	s.reportChanges(game.Header.Mods, s.Config.Mods)
	s.reportAbsent(nil)
	s.releaseKeys = true
	return nil
}

// SaveNow autosaves, and brings the progress and the replay up to date, before it
// returns. It is for when the program may be ended without warning.
func (s *Session) SaveNow() {
	s.progress.flush()
	if s.fatal != nil {
		return
	}
	if s.recording != nil {
		s.recording.flush()
	}
	if s.options.autosaves() && s.autosaver.worthKeeping() {
		s.autosaver.start()
		s.writer.wait()
	}
}
