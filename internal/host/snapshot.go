package host

import (
	"cmp"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/state/save"
	"github.com/umg/umg/internal/state/snapshot"
)

// maxTicks leaves room to add any delay to the time of a save.
const maxTicks = 1 << 52

// Hash returns a digest of the whole world, between two ticks.
func (h *Host) Hash() string { return h.Capture().Hash() }

// Capture returns all that the hash covers. It never fails.
func (h *Host) Capture() *snapshot.State {
	state := h.capture(false)
	state.Complete()
	return state
}

func (h *Host) capture(toSave bool) *snapshot.State {
	h.Flush()
	state := &snapshot.State{Ticks: h.Ticks, Paused: h.Paused, Natives: h.CaptureModules()}
	for _, owner := range slices.Sorted(maps.Keys(h.Random.ByMod)) {
		position, _ := h.Random.ByMod[owner].MarshalBinary() // it cannot fail
		state.Generators = append(state.Generators, snapshot.Generator{Owner: owner, State: position})
	}
	h.Script.Capture(state, toSave)
	return state
}

// Snapshot returns the game as it is between two ticks, or names a value that
// cannot be saved.
func (h *Host) Snapshot() (*save.Game, error) {
	game, err := h.Copy()
	if err != nil {
		return nil, err
	}
	return game, game.Complete()
}

// Copy is the part of Snapshot that holds up the game. [save.Game.Complete] is the rest.
func (h *Host) Copy() (*save.Game, error) {
	if err := h.Script.Fatal(); err != nil {
		return nil, errors.New("the game was stopped in the middle of a tick")
	}
	game := &save.Game{
		Header: save.Header{
			Seed: h.Config.Seed, Ticks: h.Ticks, Entities: h.World.Len(),
			Mods: append(save.Describe(h.Config.Mods), h.Absent...),
		},
		Body: save.Body{State: h.capture(true), Player: h.Stage.Save()},
	}
	if h.TimeScale != 1 {
		game.Body.TimeScale = h.TimeScale
	}
	if err := h.UnsavedModule(); err != nil {
		return nil, err
	}
	return game, nil
}

// Save writes the game to a file, and keeps the one before.
func (h *Host) Save(path string) error {
	game, err := h.Copy()
	if err != nil {
		return save.NotSaved(path, err)
	}
	return game.CompleteAndWrite(path)
}

// NextConfig is the config for a host that takes over from this one: it has the progress
// so far, and lacks what belonged to this one's loading.
func (h *Host) NextConfig() Config {
	config := h.Config
	config.Progress = nil
	config.Script.Files = nil
	config.Script.Progress = h.Script.Progress()
	return config
}

// Resume is [Load] and [Host.Start] for a saved game, whose seed it uses. A game
// is always restored into a new host, so that a failure costs the old one nothing.
func Resume(config Config, game *save.Game) (*Host, error) { return resume(config, game, false, nil) }

// Reload is [Resume] for code that is being edited; see [script.Restoration].
// It fails with [Errors] if that code raises any.
func Reload(config Config, game *save.Game) (*Host, error) { return resume(config, game, true, nil) }

// Errors are those that mods raised, which their log has printed.
type Errors []*sim.Problem

func (e Errors) Error() string { return e[0].Error() }

// resume calls prepare, unless it is nil, between the mods' files and @load.
func resume(config Config, game *save.Game, reloading bool, prepare func(*Host) error) (*Host, error) {
	state := game.Body.State
	if state == nil || state.Ticks < 0 || state.Ticks > maxTicks {
		return nil, snapshot.Damaged("no time")
	}
	mods, err := mod.AsPlayed(config.Mods, save.Versions(game.Header.Mods))
	if err != nil {
		return nil, err
	}
	config.Mods = mods
	config.Seed = game.Header.Seed
	config.Script.Files = state.Files
	h, err := Load(config)
	if err != nil {
		return nil, err
	}
	if prepare != nil {
		err = prepare(h)
	}
	if err == nil {
		err = h.restore(game, reloading)
	}
	if err != nil {
		h.Close()
		return nil, err
	}
	return h, nil
}

func (h *Host) restore(game *save.Game, reloading bool) error {
	state := game.Body.State
	positions := map[string]rand.PCG{}
	for _, saved := range state.Generators {
		var position rand.PCG
		if position.UnmarshalBinary(saved.State) != nil {
			return snapshot.Damaged("a random generator")
		}
		positions[saved.Owner] = position
	}
	h.Events.Load.Call(struct{}{})
	if err := h.failure(reloading); err != nil {
		return err
	}
	h.Script.Loaded()
	h.Stage.Loaded()
	if err := h.Stage.RestorePicture(game.Body.Player.Picture); err != nil {
		return err
	}
	h.noteAbsent(game.Header.Mods)
	var modulesErr error
	err := h.Script.Restore(state, script.Restoration{
		Versions: save.Versions(game.Header.Mods), Reloading: reloading,
		Rest: func() {
			h.Ticks, h.Paused = state.Ticks, state.Paused
			h.SetTimeScale(cmp.Or(game.Body.TimeScale, 1))
			h.Stage.Restore(game.Body.Player)
			modulesErr = h.RestoreModules(state.Natives)
			for owner, position := range positions {
				*h.Random.For(owner) = position
			}
		},
	})
	return cmp.Or(h.failure(reloading), err, modulesErr)
}

// failure returns what should stop a game from taking the place of another.
func (h *Host) failure(reloading bool) error {
	if reloading && len(h.Log.Errors) > 0 {
		return Errors(h.Log.Errors)
	}
	return h.Script.Fatal()
}

// noteAbsent lists the saved mods that this game lacks.
func (h *Host) noteAbsent(saved []save.Mod) {
	loaded := map[string]bool{}
	for _, m := range h.Config.Mods {
		loaded[m.Name] = true
	}
	for _, m := range saved {
		if !loaded[m.Name] {
			m.Absent = true
			h.Absent = append(h.Absent, m)
		}
	}
}
