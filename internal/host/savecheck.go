package host

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/save"
	"github.com/umg/umg/internal/state/snapshot"
)

// SaveCheck finds what a save loses. Every so often it saves a game and loads that
// into a second one, gives both the same input, and compares them after each step.
type SaveCheck struct {
	// Every is the number of steps between saves.
	Every int64
	// Disturbed says that the game may change between steps, as by drawing or by a
	// test. The second game is then loaded again.
	Disturbed bool
	// Prepare, if set, is given each second game between the mods' files and @load.
	Prepare func(*Host) error
	// Saves counts those that have been made.
	Saves int

	game, loaded *Host
	steps        int64
	savedAt      int64
	// printed and errors are of this step.
	printed, printedByLoaded bytes.Buffer
	errors                   int
}

// Listen lets the check hear what a game with this config prints.
func (c *SaveCheck) Listen(config *Config) {
	config.Script.Stdout = io.MultiWriter(&c.printed, config.Script.Stdout)
}

// BeforeStep comes before each step of the game, and before @quit.
func (c *SaveCheck) BeforeStep(game *Host) (err error) {
	replaced := game != c.game
	c.game = game
	if c.loaded != nil && (replaced || c.Disturbed && c.wasDisturbed()) {
		err = c.saveAndLoad()
	}
	c.printed.Reset()
	c.printedByLoaded.Reset()
	c.errors = game.Log.ErrorCount
	return err
}

func (c *SaveCheck) wasDisturbed() bool {
	state := c.game.captureForSave()
	return hasTestCode(state) || snapshot.FirstDifference(state, c.loaded.captureForSave()) != nil ||
		c.game.Stage.Save().FirstDifference(c.loaded.Stage.Save()) != nil
}

// hasTestCode says whether a test has added a handler or the like, which no loaded game would have.
func hasTestCode(state *snapshot.State) bool {
	return slices.ContainsFunc(state.Script.Omitted, func(o snapshot.Omission) bool {
		_, inMod, _ := strings.Cut(o.Source.File, "/")
		return mod.IsTest(inMod)
	})
}

// AfterStep has the second game follow, and fails at a difference.
func (c *SaveCheck) AfterStep(frame input.Frame) error {
	if c.loaded != nil {
		errors := c.loaded.Log.ErrorCount
		_ = c.loaded.Play(frame) // its log has any error
		if d := cmp.Or(c.compareStates(), c.compareOutput(errors)); d != nil {
			return c.failure(fmt.Sprintf("at tick %d", c.game.Ticks), d)
		}
	}
	c.steps++
	if c.steps%c.Every == 0 {
		return c.saveAndLoad()
	}
	return nil
}

// AfterQuit is AfterStep for @quit.
func (c *SaveCheck) AfterQuit() error {
	if c.loaded == nil {
		return nil
	}
	errors := c.loaded.Log.ErrorCount
	c.loaded.Quit()
	if d := cmp.Or(c.compareStates(), c.compareOutput(errors)); d != nil {
		return c.failure(fmt.Sprintf("in @quit at tick %d", c.game.Ticks), d)
	}
	return nil
}

// Close frees the second game. None follows until the next save.
func (c *SaveCheck) Close() {
	if c.loaded != nil {
		c.loaded.Close()
		c.loaded = nil
	}
}

func (c *SaveCheck) saveAndLoad() error {
	c.Close()
	c.Saves++
	c.savedAt = c.game.Ticks
	saved, err := c.game.Snapshot()
	if err != nil {
		return fmt.Errorf("the game cannot be saved at tick %d: %w", c.savedAt, err)
	}
	if hasTestCode(saved.Body.State) {
		return nil
	}
	c.loaded, err = c.load(saved)
	if err != nil {
		return fmt.Errorf("the save of tick %d cannot be loaded: %w", c.savedAt, err)
	}
	if d := cmp.Or(c.compareStates(), c.compareHashes(), c.errorInLoading()); d != nil {
		return c.failure("as soon as it is loaded", d)
	}
	return nil
}

// load goes through the bytes of a file.
func (c *SaveCheck) load(saved *save.Game) (*Host, error) {
	var file bytes.Buffer
	if err := saved.Encode(&file); err != nil {
		return nil, err
	}
	saved, err := save.Decode(&file)
	if err != nil {
		return nil, err
	}
	config := c.game.NextConfig()
	config.Stderr, config.Script.Stdout = io.Discard, &c.printedByLoaded
	return resume(config, saved, false, c.Prepare)
}

func (c *SaveCheck) compareStates() *snapshot.Difference {
	if c.loaded.Script.Fatal() != nil {
		return nil // it stopped half way, and its error says more
	}
	return Compare(c.game, c.loaded)
}

// Compare returns the first difference between two games of the same mods, or nil.
func Compare(a, b *Host) *snapshot.Difference {
	return cmp.Or(snapshot.FirstDifference(a.captureForSave(), b.captureForSave()), a.Stage.Save().FirstDifference(b.Stage.Save()))
}

func (h *Host) captureForSave() *snapshot.State {
	state := h.capture(true)
	state.Complete()
	return state
}

// compareHashes is for anything that Compare has missed.
func (c *SaveCheck) compareHashes() *snapshot.Difference {
	a, b := c.game.Hash(), c.loaded.Hash()
	if a == b {
		return nil
	}
	return &snapshot.Difference{Where: "the hash", A: a, B: b}
}

// errorInLoading passes over those that the game has had too, as from @load.
func (c *SaveCheck) errorInLoading() *snapshot.Difference {
	for _, problem := range c.loaded.Log.Errors {
		if !slices.ContainsFunc(c.game.Log.Errors, func(p *sim.Problem) bool { return p.Origin == problem.Origin }) {
			return &snapshot.Difference{Where: "errors", A: "none", B: problem.Error()}
		}
	}
	return nil
}

// compareOutput is given how many errors the second game had before the step.
func (c *SaveCheck) compareOutput(errorsBefore int) *snapshot.Difference {
	a, b := c.game.Log.ErrorCount-c.errors, c.loaded.Log.ErrorCount-errorsBefore
	if a != b {
		return cmp.Or(c.errorInLoading(), &snapshot.Difference{Where: "the number of errors", A: fmt.Sprint(a), B: fmt.Sprint(b)})
	}
	d := snapshot.DifferentTexts(strings.TrimSuffix(c.printed.String(), "\n"), strings.TrimSuffix(c.printedByLoaded.String(), "\n"))
	if d != nil {
		d.Where = "what the mods print"
	}
	return d
}

func (c *SaveCheck) failure(when string, d *snapshot.Difference) error {
	return fmt.Errorf("a game saved at tick %d differs %s, in %s\nunbroken: %s\nloaded: %s%s", c.savedAt, when, d.Where, d.A, d.B, c.cure())
}

// savingLevel is the API level from which a mod's variables are saved.
const savingLevel = 2

// UnsavedMod returns the last mod whose variables a save loses, or nil.
func (h *Host) UnsavedMod() *mod.Mod {
	for _, m := range slices.Backward(h.Config.Mods) {
		if m.API < savingLevel && m.Origin.Form != mod.Bundled {
			return m
		}
	}
	return nil
}

// cure names the likeliest cause.
func (c *SaveCheck) cure() string {
	if m := c.game.UnsavedMod(); m != nil {
		return fmt.Sprintf("\nMod %s is at API level %d, where locals, globals and handlers are not saved; put api: %d in its %s",
			m.Name, m.API, savingLevel, mod.ManifestName)
	}
	return "\nSee whether @load or @loadWorld changes it, or whether it depends on something that is not saved, such as a sound"
}
