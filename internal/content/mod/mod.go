// Package mod finds mods, reads their manifests and files, and settles which
// versions load, in what order and with what settings.
//
// Resolve turns a command line into mods in load order. Available lists what
// could be loaded. Install and Remove manage the player's folder, and Game.Pack
// writes a resolved game as one file.
//
// Start at mod.go, then follow resolve.go: targets.go reads the request,
// catalog.go finds candidates, solve.go picks versions, and order.go sorts them.
package mod

import (
	"slices"

	"github.com/Masterminds/semver/v3"

	"github.com/umg/umg/internal/files/filetree"
)

// APILevel is the newest level of the Lua API that this build offers.
const APILevel = 2

// ManifestName is the file that describes a mod.
const ManifestName = "umg_mod.json"

// Type says what a mod is to a player.
type Type string

// The types of mod.
const (
	Base     Type = "base"
	Playable Type = "playable"
	Addon    Type = "addon"
	Bundle   Type = "bundle" // a library that only gathers others, as in Untitled Mod Game
)

// Form is the shape in which a mod was found.
type Form string

// The forms of mod.
const (
	Folder   Form = "folder"
	Zip      Form = "zip"
	Script   Form = "script" // a lone .lua file
	Packed   Form = "pack"
	Bundled  Form = "bundled"
	Embedded Form = "embedded" // in the fs.FS of a program that embeds the engine
)

// Origin is where a mod was found.
type Origin struct {
	Form Form
	Path string // the folder, zip, script or pack on disk; empty if bundled or embedded
}

func (o Origin) String() string {
	if o.Form == Bundled || o.Form == Embedded {
		return string(o.Form)
	}
	return o.Path
}

// Mod is one version of one mod.
type Mod struct {
	Name        string // in lower case
	Version     string // in full, as "1.2.0"
	Type        Type
	Title       string // for people; it may be empty
	Description string
	API         int
	Players     int // the most who can play, or 0 if the manifest does not say
	Uses        []Requirement
	Optional    []Requirement
	Conflicts   []Requirement
	Native      []string
	Settings    []Setting // in the manifest's order
	Origin      Origin
	// NoQuickSave is the manifest's "quickSave: false".
	NoQuickSave bool
	// PackedSettings are those that its pack sets to other than their defaults, each KEY=VALUE.
	PackedSettings []string

	// Dependencies names the mods in Uses, and those in Optional that are in
	// the game and load earlier, in load order. Resolve fills it in.
	Dependencies []string
	// Named marks a mod that was asked for, rather than only needed. Resolve sets it.
	Named bool

	version     *semver.Version
	files       *filetree.Tree
	request     *Request // that found it
	isEarlier   bool     // a bundled version that a later one has replaced
	lone        string   // the file's name, if the mod is a lone script
	scripts     []string
	asked       *asked
	nativeLines []int
	notices     []string
	ancestors   map[string]bool
}

// String gives the name, and the version if the mod states one.
func (m *Mod) String() string {
	if m.Version == unversioned {
		return m.Name
	}
	return m.Name + " " + m.Version
}

// DependsOn reports whether the named mod is among Dependencies, or theirs.
func (m *Mod) DependsOn(name string) bool { return m.ancestors[name] }

// NativeError returns an error that points to where the manifest asks for a
// native module.
func (m *Mod) NativeError(module string, cause error) error {
	line := 0
	if i := slices.Index(m.Native, module); i >= 0 {
		line = m.nativeLines[i]
	}
	return &Error{Mod: m.Name, File: m.manifestPath(), Line: line, Message: cause.Error(), cause: cause}
}

// IsBundledLibrary says whether the mod comes with the engine for games to build on.
func (m *Mod) IsBundledLibrary() bool { return m.Origin.Form == Bundled && m.Type == Base }
