package save

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/umg/umg/internal/state/chunk"
	"github.com/umg/umg/internal/state/snapshot"
)

func largeGame() *Game {
	return &Game{Body: Body{State: &snapshot.State{Files: []snapshot.File{{Data: strings.Repeat("x", 8*smallSave)}}}}}
}

func TestALargeSaveThatIsCutShortIsFollowedByItsBackup(t *testing.T) {
	folder := Folder(t.TempDir())
	path := filepath.Join(string(folder), "my-game-auto-2.umgsave")
	if err := errors.Join(largeGame().Write(path), largeGame().Write(path), os.Truncate(path, 4*smallSave)); err != nil {
		t.Fatal(err)
	}
	got := map[string]error{}
	for _, l := range folder.List() {
		got[l.Game+": "+l.Title] = l.Err
	}
	backupErr, hasBackup := got["my-game: my-game autosave 2 (backup)"]
	if !errors.Is(got["my-game: my-game autosave 2"], chunk.ErrCutShort) || !hasBackup || backupErr != nil {
		t.Error(got)
	}
}

func TestAStrangersLabelIsCutDown(t *testing.T) {
	var vast bytes.Buffer
	folder, game := Folder(t.TempDir()), largeGame()
	err := png.Encode(&vast, image.NewGray(image.Rect(0, 0, 2000, 1)))
	game.Header = Header{Name: "\x1b" + strings.Repeat("n", 5000), Thumbnail: vast.Bytes()}
	if err := errors.Join(err, game.Write(filepath.Join(string(folder), "a.umgsave"))); err != nil {
		t.Fatal(err)
	}
	if l := folder.List()[0]; l.Header.Thumbnail != nil || len(l.Title) > 2*MaxName || strings.Contains(l.Title, "\x1b") {
		t.Errorf("it is listed as %q, with a thumbnail of %d bytes", l.Title, len(l.Header.Thumbnail))
	}
}

// BenchmarkList lists 200 saves of 1 MB each.
func BenchmarkList(b *testing.B) {
	shelf := Shelf{Game: "game", folder: Folder(b.TempDir())}
	for i := range 200 {
		if err := largeGame().Write(shelf.auto(i + 1)); err != nil {
			b.Fatal(err)
		}
	}
	for b.Loop() {
		shelf.List()
	}
}
