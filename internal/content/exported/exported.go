// Package exported is how a program carries its game: `umg export` writes that,
// and the command looks for it as it starts. docs/export.md gives the layout.
//
// Start at exported.go.
package exported

import (
	"archive/zip"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/umg/umg/internal/content/pack"
)

// Mark ends the description of a game. Every executable that can find one has it among its own bytes.
const Mark = "\numg game, format 1\n"

// The files of a game that lies beside its program, as on macOS and the web.
const (
	AboutName = "game.json"
	PackName  = "game" + pack.Extension
	// FontsName is a zip of fallback fonts, which only the web runtime lacks.
	FontsName = "fonts.bin"
)

// About is what a game's pack does not say.
type About struct {
	// Name is fit for a folder's, and Title is for people.
	Name  string `json:"name"`
	Title string `json:"title"`
	// Icon is a PNG for the window.
	Icon []byte `json:"icon,omitempty"`
	// Buttons are the actions that a touch screen shows; nil leaves that to the bindings.
	Buttons  []string `json:"buttons,omitempty"`
	Licences string   `json:"licences,omitempty"`
}

// Game is one that a program carries.
type Game struct {
	About
	// Pack is the path to open as a pack, and Folder is where the player sees the program.
	Pack, Folder string
}

// footerSize is that of the description's length and the mark.
const footerSize = int64(4 + len(Mark))

// Join returns a program that carries a game. The pack comes last, where a zip reader looks.
func Join(program []byte, about About, packed []byte) ([]byte, error) {
	description, err := json.Marshal(about)
	length := binary.LittleEndian.AppendUint32(nil, uint32(len(description)))
	return slices.Concat(program, description, length, []byte(Mark), packed), err
}

// Split undoes [Join]: it returns the description and the length of the bare
// program. A signature that was added at the end does not hide the game.
func Split(file io.ReaderAt, size int64) (about About, programSize int64, ok bool) {
	footerAt := packStart(file, size) - footerSize
	footer := make([]byte, footerSize)
	if _, err := file.ReadAt(footer, footerAt); err != nil || string(footer[4:]) != Mark {
		return about, size, false
	}
	length := int64(binary.LittleEndian.Uint32(footer))
	programSize = footerAt - length
	if programSize < 0 || json.NewDecoder(io.NewSectionReader(file, programSize, length)).Decode(&about) != nil {
		return about, size, false
	}
	return about, programSize, true
}

// packStart is 0 if no zip ends the file.
func packStart(file io.ReaderAt, size int64) int64 {
	const headerSize = 30
	archive, err := zip.NewReader(file, size)
	if err != nil || len(archive.File) == 0 {
		return 0
	}
	first := archive.File[0]
	data, _ := first.DataOffset() // on failure, no mark is found
	return data - headerSize - int64(len(first.Name))
}

// Find returns the game that the program at path carries, or nil.
func Find(program string) (*Game, error) {
	folder := filepath.Dir(program)
	if filepath.Base(folder) == "MacOS" {
		game, err := Read(filepath.Join(folder, "..", "Resources"))
		if game != nil {
			game.Folder = filepath.Join(folder, "..", "..", "..")
		}
		return game, err
	}
	file, err := os.Open(program)
	if err != nil {
		return nil, nil // a program that may be run but not read carries nothing
	}
	defer file.Close()
	size, err := file.Seek(0, io.SeekEnd)
	if about, _, ok := Split(file, size); ok {
		return &Game{About: about, Pack: program, Folder: folder}, nil
	}
	return nil, err
}

// Read returns the game whose two files are in a folder, or nil.
func Read(folder string) (*Game, error) {
	description, err := os.ReadFile(filepath.Join(folder, AboutName))
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	game := &Game{Pack: filepath.Join(folder, PackName), Folder: folder}
	if err != nil || json.Unmarshal(description, &game.About) != nil {
		return nil, errors.New("the game's " + AboutName + " cannot be read; get a fresh copy of the game")
	}
	return game, nil
}
