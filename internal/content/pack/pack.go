// Package pack reads and writes packs: zip archives that hold a set of mods,
// their settings and a lock. docs/pack-format.md describes the format.
package pack

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/umg/umg/internal/files/filetree"
)

const (
	// Extension ends the name of a pack.
	Extension = ".umgpack"
	// LockName is the file that makes a zip a pack.
	LockName = "umg_pack.json"

	formatVersion = 1
	checksumName  = "umg_pack.sha256"
	modsFolder    = "mods"
)

// Member is one mod in a pack.
type Member struct {
	Name     string         `json:"name"`
	Version  string         `json:"version"`
	SHA256   string         `json:"sha256"`           // of Files; Write fills it in
	Script   string         `json:"script,omitempty"` // the file's name, if the mod is a lone script
	Settings map[string]any `json:"settings,omitempty"`
	Files    *filetree.Tree `json:"-"`
}

type lock struct {
	Format int      `json:"format"`
	Mods   []Member `json:"mods"`
}

// Write writes a pack. The same members always give the same bytes.
func Write(w io.Writer, members []Member) error {
	members = slices.Clone(members)
	for i := range members {
		var err error
		members[i].SHA256, err = members[i].Files.Hash()
		if err != nil {
			return err
		}
	}
	locked, err := json.MarshalIndent(lock{formatVersion, members}, "", "  ")
	if err != nil {
		return err
	}
	locked = append(locked, '\n')
	archive := filetree.NewZipWriter(w)
	if err := errors.Join(archive.Add(LockName, locked), archive.Add(checksumName, checksumOf(locked))); err != nil {
		return err
	}
	for _, member := range members {
		if err := archive.AddTree(path.Join(modsFolder, member.Name), member.Files); err != nil {
			return err
		}
	}
	return archive.Close()
}

// checksumOf is in the form that sha256sum checks.
func checksumOf(locked []byte) []byte {
	return fmt.Appendf(nil, "%x  %s\n", sha256.Sum256(locked), LockName)
}

// List returns the members that a pack's lock names, unverified and without Files.
func List(archive *filetree.Tree) ([]Member, error) {
	locked, err := archive.ReadFile(LockName)
	if err != nil {
		return nil, fmt.Errorf("it is not a pack, as it has no %s; if it is a mod, end its name with .zip", LockName)
	}
	// The format is read by itself, since a later one may lay out the rest differently.
	var header struct{ Format int }
	if json.Unmarshal(locked, &header) == nil && header.Format > formatVersion {
		return nil, fmt.Errorf("it is in pack format %d, but this umg reads only up to format %d; update umg", header.Format, formatVersion)
	}
	var contents lock
	if json.Unmarshal(locked, &contents) != nil || contents.Format != formatVersion || len(contents.Mods) == 0 {
		return nil, altered("its lock cannot be read")
	}
	return contents.Mods, nil
}

// Read returns a pack's members once everything in it has matched the lock.
func Read(archive *filetree.Tree) ([]Member, error) {
	members, err := List(archive)
	if err != nil {
		return nil, err
	}
	locked, _ := archive.ReadFile(LockName) // List has read it
	if checksum, _ := archive.ReadFile(checksumName); !slices.Equal(checksum, checksumOf(locked)) {
		return nil, altered("its lock does not match its checksum")
	}
	folders := map[string]bool{}
	for i := range members {
		member := &members[i]
		folder := modsFolder + "/" + member.Name
		if folders[folder] || strings.Contains(member.Name, "/") {
			return nil, altered("its lock names %.80q wrongly", member.Name)
		}
		folders[folder] = true
		member.Files = archive.Sub(folder)
		if hash, err := member.Files.Hash(); err != nil || hash != member.SHA256 {
			return nil, altered("the files of %.80q do not match their SHA-256 in the lock", member.Name)
		}
	}
	return members, checkNothingElse(archive, folders)
}

func checkNothingElse(archive *filetree.Tree, folders map[string]bool) error {
	names, err := archive.Files(".")
	for _, name := range names {
		parts := strings.SplitN(name, "/", 3)
		if inMod := len(parts) == 3 && folders[parts[0]+"/"+parts[1]]; !inMod && name != LockName && name != checksumName {
			return altered("%.100q is not in its lock", name)
		}
	}
	return err
}

func altered(format string, args ...any) error {
	return fmt.Errorf("the pack was altered after it was made: %s; get a fresh copy", fmt.Sprintf(format, args...))
}
