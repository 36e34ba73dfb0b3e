// Package filekind tells what a file is from its first bytes, so that one given
// in the wrong place is neither called damaged nor written over.
//
// filekind.go lists the kinds, and output.go guards the files that flags name.
package filekind

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/umg/umg/internal/files/diskfile"
)

// Kind is a kind of file. The zero value is an unknown one.
type Kind struct {
	// Mark is how every such file starts.
	Mark string
	// Noun is as in "it is a replay", and Use says what to do with one.
	Noun, Use string
}

// The kinds that umg writes.
var (
	Save     = Kind{"UMGSAVE\n", "a saved game", "continue it with: umg run --load FILE"}
	Replay   = Kind{"UMGPLAY\n", "a replay", "watch it with: umg replay FILE"}
	Progress = Kind{"UMGPROG\n", "a game's progress", "use it with: umg run --progress FILE"}
	Zip      = Kind{"PK\x03\x04", "a zip or a pack", "play it with: umg run FILE"}
	Picture  = Kind{"\x89PNG", "a picture", "choose another file"}
)

// Gzip is also what a pprof profile is.
var Gzip = Kind{"\x1f\x8b", "a gzip archive", unpack}

const unpack = "unpack it, and use the folder"

var (
	known = []Kind{
		Save, Replay, Progress, Zip, Picture, Gzip,
		{"Rar!", "a RAR archive", unpack},
		{"7z\xbc\xaf", "a 7z archive", unpack},
	}
	source = Kind{Noun: "a mod's source"}
)

const longestMark = 8

// Sniff returns the kind of a file that starts with lead.
func Sniff(lead []byte) Kind {
	for _, kind := range known {
		if strings.HasPrefix(string(lead), kind.Mark) {
			return kind
		}
	}
	return Kind{}
}

// Read returns the kind of what r holds.
func Read(r io.ReaderAt) Kind {
	lead := make([]byte, longestMark)
	n, _ := r.ReadAt(lead, 0) // what cannot be read is unknown
	return Sniff(lead[:n])
}

// OfFile returns the kind of the ordinary file at path, if there is one.
func OfFile(path string) Kind {
	file, _, err := diskfile.Open(diskfile.Anywhere, path)
	if err != nil {
		return Kind{}
	}
	defer file.Close()
	kind := Read(file)
	if extension := strings.ToLower(filepath.Ext(path)); kind == (Kind{}) && (extension == ".lua" || extension == ".json") {
		return source
	}
	return kind
}
