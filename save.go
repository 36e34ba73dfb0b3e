package umg

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/umg/umg/internal/state/progress"
	"github.com/umg/umg/internal/state/save"
)

var errReplaced = errors.New("this belongs to the game from before a load; ask the Host for its World and Bus again")

// Save writes the game to a file, and keeps the one before as path + ".bak". If
// it fails, both are as they were.
func (h *Host) Save(path string) error {
	return h.betweenTicks("Save", func() error { return h.game.Save(path) })
}

// SaveTo writes what [Host.Save] would put in a file. If the game holds something that
// cannot be saved, it writes nothing.
func (h *Host) SaveTo(w io.Writer) error {
	return h.betweenTicks("SaveTo", func() error {
		if w == nil {
			return errors.New("cannot save the game: the writer is nil")
		}
		saved, err := h.game.Snapshot()
		if err == nil {
			err = saved.Encode(w)
		}
		if err != nil {
			return fmt.Errorf("cannot save the game: %w", err)
		}
		return nil
	})
}

// Load replaces the game with a saved one, keeping this host's mods and settings.
// If it fails, the game is as it was.
//
// The mods load afresh and modules are installed again. Entity types, events and constant
// projections that you have added through [Host.World] and [Host.Bus] carry over, and a save
// that needs a type or an event which you have not defined is refused. Your functions do not:
// ask for the world and the bus anew and add them again, or else add them in a module's Install.
// The next step warns in the log of any that are still missing.
func (h *Host) Load(path string) error {
	return h.betweenTicks("Load", func() error {
		saved, err := save.Read(path)
		if err != nil {
			return err
		}
		return h.resume(path, saved)
	})
}

// LoadFrom is [Host.Load] for what [Host.SaveTo] wrote. It reads no further than the end of the save.
func (h *Host) LoadFrom(r io.Reader) error {
	return h.betweenTicks("LoadFrom", func() error {
		if r == nil {
			return errors.New("cannot load the save: the reader is nil")
		}
		saved, err := save.Decode(r)
		if err != nil {
			return fmt.Errorf("cannot load the save: %w", err)
		}
		return h.resume("the save", saved)
	})
}

func (h *Host) resume(name string, saved *save.Game) error {
	game, err := h.game.Successor(saved)
	if err != nil {
		return save.NotLoaded(name, err)
	}
	for _, m := range game.Absent {
		game.Log.Printf("note: %s", m.AbsenceNotice())
	}
	if h.lost == nil { // or else nothing has been played since another load
		h.lost = h.game.GoCallbacks()
	}
	h.game.End(errReplaced, h.report)
	h.game.World.Supersede()
	h.game = game
	return nil
}

// Progress returns every mod's umg.progress, for [Config.Progress] in a later run. The bytes are
// those of a file for umg run --progress. Call it after [Host.Close] to have what mods write in @quit.
func (h *Host) Progress() ([]byte, error) {
	var data []byte
	err := h.alone("Progress", func() (err error) {
		data, err = h.game.Script.Progress().Encode()
		return err
	})
	return data, err
}

func decodeProgress(data []byte) (progress.Tables, error) {
	if len(data) == 0 {
		return nil, nil
	}
	tables, err := progress.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("cannot read Config.Progress: %w", err)
	}
	return tables, nil
}
