// Package export makes a game into something that plays without umg: an
// executable, a zipped app or a web page. Each is a runtime, which is the umg
// command built for that system, and a pack.
//
// Start at export.go. game.go gathers what is exported, runtime.go and build.go
// get the runtime, each system has a file of its name, and output.go writes the result.
package export

import (
	"fmt"
	"runtime"
	"slices"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/content/exported"
	"github.com/umg/umg/internal/content/mod"
)

// Target is a system, in Go's words.
type Target struct{ OS, Arch string }

func (t Target) String() string { return t.OS + "/" + t.Arch }

var (
	// Web is the target for browsers.
	Web  = Target{"js", "wasm"}
	here = Target{runtime.GOOS, runtime.GOARCH}

	systemNames = []string{"linux", "windows", "macos", "web"}
	// systems has the processor that most of each one's machines have.
	systems = []Target{{"linux", "amd64"}, {"windows", "amd64"}, {"darwin", "arm64"}, Web}
)

// ParseTarget reads --target and --arch, either of which may be empty.
func ParseTarget(system, arch string) (Target, error) {
	at := slices.Index(systemNames, system)
	if system == "" {
		at = slices.IndexFunc(systems, func(t Target) bool { return t.OS == here.OS })
	}
	if at < 0 {
		return Target{}, mod.UsageErrorf("there is no target %.40q%s", system, hint.TryOrList(system, systemNames))
	}
	target := systems[at]
	switch {
	case arch == "" && target.OS == here.OS:
		return here, nil
	case arch == "":
		return target, nil
	case target == Web:
		return target, mod.UsageErrorf("a web page runs on every processor; leave out --arch")
	case arch != "amd64" && arch != "arm64":
		return target, mod.UsageErrorf("--arch is %.40q; write amd64 or arm64", arch)
	}
	return Target{target.OS, arch}, nil
}

// Options say how to export. All but Target and Printf may be empty.
type Options struct {
	Target Target
	// Runtime is the file of --runtime, and AnyArch lets it be for any processor.
	Runtime string
	AnyArch bool
	// Title and Icon stand in for the mod's own. Icon is a file.
	Title, Icon string
	// Buttons and AllFonts are for the web.
	Buttons  []string
	AllFonts bool
	// Modules names the native modules that the game needs and only this command has.
	Modules []string
	// Printf writes one diagnostic.
	Printf func(format string, args ...any)
}

// file is one file of an export. Its name is "" if that is a single executable.
type file struct {
	name       string
	data       []byte
	executable bool
}

// Export is a finished export, in memory.
type Export struct {
	Title  string
	target Target
	files  []file
}

// Make exports a game that has been checked.
func Make(resolved *mod.Game, options Options) (*Export, error) {
	g, err := gather(resolved, options)
	if err != nil {
		return nil, err
	}
	r, err := findRuntime(options)
	if err != nil {
		return nil, err
	}
	g.Licences = licences(r.build, options.Printf)
	layOut := map[string]func(*game, *runtimeFile) ([]file, error){
		"linux": linuxFiles, "windows": windowsFiles, "darwin": macFiles, "js": webFiles,
	}[options.Target.OS]
	files, err := layOut(g, r)
	if err != nil {
		return nil, fmt.Errorf("cannot export for %s: %w", options.Target, err)
	}
	return &Export{Title: g.Title, target: options.Target, files: files}, nil
}

// Size is that of all the files, before any zipping.
func (e *Export) Size() (bytes int) {
	for _, f := range e.files {
		bytes += len(f.data)
	}
	return bytes
}

func linuxFiles(g *game, r *runtimeFile) ([]file, error) { return oneExecutable(g, r.program) }

func oneExecutable(g *game, program []byte) ([]file, error) {
	data, err := exported.Join(program, g.About, g.pack)
	return []file{{data: data, executable: true}}, err
}
