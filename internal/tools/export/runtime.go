package export

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/umg/umg/internal/content/exported"
	"github.com/umg/umg/internal/files/diskfile"
)

// runtimeFile is the umg command, built for some system.
type runtimeFile struct {
	// program is as it will be shipped. For the web that is optimised and compressed.
	program []byte
	// glue is the wasm_exec.js of the Go that built it, for the web only.
	glue  []byte
	build *debug.BuildInfo
}

func findRuntime(options Options) (*runtimeFile, error) {
	if options.Runtime != "" {
		r, err := readRuntime(options.Runtime)
		if err == nil {
			err = r.checkFits(options)
		}
		if err != nil {
			return nil, fmt.Errorf("--runtime %s: %w", options.Runtime, err)
		}
		return r, nil
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	if options.Target == here {
		return readRuntime(self)
	}
	return cachedRuntime(self, options)
}

// readRuntime takes a bare runtime, or the one in an earlier export.
func readRuntime(path string) (*runtimeFile, error) {
	if _, err := os.Stat(filepath.Join(path, wasmName)); err == nil {
		path = filepath.Join(path, wasmName)
	}
	file, size, err := diskfile.Open(diskfile.Anywhere, path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	_, size, _ = exported.Split(file, size)
	program := make([]byte, size)
	if _, err := file.ReadAt(program, 0); err != nil {
		return nil, diskfile.Cause(err)
	}
	if isWasm(program) {
		return webRuntime(program, filepath.Dir(path))
	}
	build, err := identify(program)
	return &runtimeFile{program: program, build: build}, err
}

// pageObject is a name that a web runtime has in it, as the others have [exported.Mark].
const pageObject = "umgPage"

// identify reads what Go says of a program. Package debug/buildinfo does that too, but not for WebAssembly.
func identify(program []byte) (*debug.BuildInfo, error) {
	// The first is in two parts, so as not to be found in this program's own copy of it.
	const start, end = "\x30\x77\xaf\x0c\x92\x74\x08\x02\x41\xe1\xc1\x07\xe6\xd6\x18\xe6", "\xf9\x32\x43\x31\x86\x18\x20\x72"
	first := "path\t"
	_, text, _ := bytes.Cut(program, append([]byte(start), first...))
	text, _, found := bytes.Cut(text, []byte(end))
	build, err := debug.ParseBuildInfo(first + string(text))
	switch {
	case !found || err != nil:
		return nil, errors.New("it is not the umg command, or it is cut short")
	case !bytes.Contains(program, []byte(exported.Mark)) && !bytes.Contains(program, []byte(pageObject)):
		return nil, fmt.Errorf("it is %.100s, which is not a umg that can carry a game; get this version of umg for that system", build.Path)
	}
	return build, nil
}

func setting(build *debug.BuildInfo, key string) string {
	for _, s := range build.Settings {
		if s.Key == key {
			return s.Value
		}
	}
	return ""
}

// ownBuild describes the running command.
func ownBuild() *debug.BuildInfo {
	if build, ok := debug.ReadBuildInfo(); ok {
		return build
	}
	return &debug.BuildInfo{}
}

func (r *runtimeFile) checkFits(options Options) error {
	own := ownBuild()
	target := Target{setting(r.build, "GOOS"), setting(r.build, "GOARCH")}
	switch {
	case target.OS != options.Target.OS || target != options.Target && !options.AnyArch:
		return fmt.Errorf("it is for %.40s, not %s; change --target or --arch, or give another file", target, options.Target)
	case r.build.Path != own.Path && len(options.Modules) > 0:
		return fmt.Errorf("it is %.100s, which lacks this command's module %s; %s", r.build.Path, strings.Join(options.Modules, ", "), howToBuild(own, options.Target))
	case r.build.Path == own.Path && r.build.Main.Version != own.Main.Version:
		options.Printf("warning: the runtime is version %.80s, but the game was checked with %s; try the export before you ship it", r.build.Main.Version, own.Main.Version)
	}
	return nil
}
