// Package save reads and writes saved games, and finds the mods that one needs.
// docs/save-format.md describes the file.
//
// Start at save.go. folder.go and shelf.go name a player's saves, and listing.go lists them.
package save

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/umg/umg/internal/files/atomicfile"
	"github.com/umg/umg/internal/files/diskfile"
	"github.com/umg/umg/internal/files/filekind"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/chunk"
	"github.com/umg/umg/internal/state/snapshot"
)

// Extension ends the names of the saves that umg names itself.
const Extension = ".umgsave"

var format = chunk.Format{Kind: filekind.Save, Version: 2}

// Game is a saved game.
type Game struct {
	Header Header `cbor:"header"`
	Body   Body   `cbor:"body"`
}

// Header is what can be told of a save without loading it.
type Header struct {
	Seed     uint64 `cbor:"seed"`
	Ticks    int64  `cbor:"ticks"`
	Entities int    `cbor:"entities"`
	// Mods are in load order, the absent ones last.
	Mods []Mod `cbor:"mods"`

	// The rest is for lists, and only in the player's folder. Name is the player's own for it.
	Name string `cbor:"name,omitempty"`
	Game string `cbor:"game,omitempty"`
	// Written is in milliseconds of Unix time.
	Written int64 `cbor:"written,omitempty"`
	// Thumbnail is a PNG.
	Thumbnail []byte `cbor:"thumbnail,omitempty"`
}

// Body is the game itself.
type Body struct {
	State  *snapshot.State `cbor:"state"`
	Player Player          `cbor:"input"`
	// TimeScale is absent for 1.
	TimeScale float64 `cbor:"timeScale,omitempty"`
}

// Player is what a player holds and looks at, which is no part of the world.
type Player struct {
	input.Saved
	Camera draw.Camera
	// Away says that nobody has the place, and Remote that its player is a guest.
	Away   bool `cbor:"away,omitempty"`
	Remote bool `cbor:"remote,omitempty"`
	// Cursor is the pointer's look.
	Cursor Cursor `cbor:"cursor,omitzero"`
	// Others are players 2 and up, if this is player 1.
	Others []Player `cbor:"others,omitempty"`
	// Music is nil if the game has never played any.
	Music   *Music  `cbor:"music,omitempty"`
	Picture Picture `cbor:"picture,omitzero"`
}

// Music is the sound that loops as the game's music. With no name it is silence.
type Music struct {
	Name   string  `cbor:"name"`
	Volume float64 `cbor:"volume"`
}

// Cursor is a shape of the system's, or an image whose pixel X, Y points.
type Cursor struct {
	Shape string  `cbor:"shape,omitempty"`
	Image string  `cbor:"image,omitempty"`
	X     float64 `cbor:"x,omitempty"`
	Y     float64 `cbor:"y,omitempty"`
}

// FirstDifference compares two players, and returns nil if they agree.
func (p Player) FirstDifference(other Player) *snapshot.Difference {
	compare := func(where string, a, b any) *snapshot.Difference {
		textA, textB := fmt.Sprintf("%+v", a), fmt.Sprintf("%+v", b)
		if textA == textB {
			return nil
		}
		return &snapshot.Difference{Where: where, A: textA, B: textB}
	}
	byName := func(actions []input.SavedAction) []input.SavedAction {
		return slices.SortedFunc(slices.Values(actions), func(a, b input.SavedAction) int { return cmp.Compare(a.Name, b.Name) })
	}
	for i := range min(len(p.Others), len(other.Others)) {
		if d := p.Others[i].FirstDifference(other.Others[i]); d != nil {
			d.Where += fmt.Sprintf(" of player %d", i+2)
			return d
		}
	}
	return cmp.Or(
		compare("the presence", !p.Away, !other.Away),
		compare("the camera", p.Camera, other.Camera),
		compare("the keys that are held", p.Held, other.Held),
		compare("the pointer, the sticks or the view", p.Levels, other.Levels),
		compare("the actions", byName(p.Actions), byName(other.Actions)))
}

// Complete finishes a quick copy of a game, on any goroutine, or names a value that
// cannot be saved.
func (g *Game) Complete() error {
	g.Body.Player.Picture.complete()
	g.Body.State.Complete()
	return g.Body.State.CheckSaveable()
}

// Backup returns where the save before the latest is kept.
func Backup(path string) string { return path + ".bak" }

// Encode writes the file's contents.
func (g *Game) Encode(w io.Writer) error {
	if err := format.Begin(w); err != nil {
		return err
	}
	if err := chunk.Write(w, &g.Header); err != nil {
		return err
	}
	return chunk.Write(w, &g.Body)
}

// Decode reads what Encode wrote.
func Decode(r io.Reader) (*Game, error) {
	g := &Game{}
	return g, readChunks(r, &g.Header, &g.Body)
}

// readChunks fills each part in turn. One that is nil has only its checksum checked.
func readChunks(r io.Reader, parts ...any) error {
	err := format.Open(r)
	for i := 0; i < len(parts) && err == nil; i++ {
		err = chunk.Expect(r, parts[i])
	}
	return err
}

// Write replaces the file at path, and keeps what was there as its backup. If it
// fails or is killed, the file is as it was.
func (g *Game) Write(path string) error {
	backup := Backup(path)
	if !isIntact(path) && isIntact(backup) {
		backup = "" // a damaged save must not take the place of a good one
	}
	if err := atomicfile.WriteKeeping(path, backup, g.Encode); err != nil {
		return NotSaved(path, err)
	}
	return nil
}

// CompleteAndWrite is [Game.Complete], then [Game.Write].
func (g *Game) CompleteAndWrite(path string) error {
	if err := g.Complete(); err != nil {
		return NotSaved(path, err)
	}
	return g.Write(path)
}

// NotSaved words the failure of a save.
func NotSaved(path string, cause error) error {
	if _, err := os.Stat(path); err != nil {
		return fmt.Errorf("cannot save %s: %w", path, withoutPath(cause, path))
	}
	return fmt.Errorf("cannot save %s: %w; the file is as it was", path, withoutPath(cause, path))
}

// Read returns the game in a file.
func Read(path string) (*Game, error) {
	file, _, err := diskfile.Open(diskfile.Anywhere, path)
	if err != nil {
		return nil, damaged(path, err)
	}
	defer file.Close()
	game, err := Decode(bufio.NewReader(file))
	if err != nil {
		return nil, damaged(path, err)
	}
	return game, nil
}

// NotLoaded words the failure to restore a save that could be read.
func NotLoaded(path string, cause error) error {
	if errors.Is(cause, snapshot.ErrDamaged) {
		return damaged(path, fmt.Errorf("it is damaged: %w", cause))
	}
	return fmt.Errorf("cannot load %s: %w", path, cause)
}

// damaged words the failure to read a save, and points to its backup if that is good.
func damaged(path string, cause error) error {
	err := fmt.Errorf("cannot load %s: %w", path, withoutPath(cause, path))
	if _, tooNew := errors.AsType[*chunk.VersionError](cause); !tooNew && isIntact(Backup(path)) {
		return fmt.Errorf("%w; the backup of the save before it is good: load %s", err, Backup(path))
	}
	return err
}

// withoutPath keeps a message from naming path twice. Other paths stay.
func withoutPath(err error, path string) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == path {
		return failure.Err
	}
	return err
}

func isIntact(path string) bool { return readFile(path, nil, nil) == nil }

func readFile(path string, parts ...any) error {
	file, _, err := diskfile.Open(diskfile.Anywhere, path)
	if err != nil {
		return err
	}
	defer file.Close()
	return readChunks(bufio.NewReader(file), parts...)
}
