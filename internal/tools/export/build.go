package export

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
)

// keptRuntimes bounds the cache, at some 30 MB each.
const keptRuntimes = 8

// cachedRuntime builds the running command for another target, once for each build of the command.
func cachedRuntime(self string, options Options) (*runtimeFile, error) {
	program, err := os.ReadFile(self)
	if err != nil {
		return nil, err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	cache = filepath.Join(cache, "umg", "runtimes")
	digest := sha256.Sum256(program)
	folder := filepath.Join(cache, fmt.Sprintf("%s-%s-%x", options.Target.OS, options.Target.Arch, digest[:8]))
	kept := filepath.Join(folder, "runtime")
	if r, err := readRuntime(kept); err == nil {
		return r, nil
	}
	r, err := buildRuntime(self, options)
	if err != nil {
		return nil, err
	}
	if err := r.keep(kept); err != nil {
		options.Printf("note: the runtime will have to be built again next time: %v", err)
	}
	prune(cache)
	return r, nil
}

func (r *runtimeFile) keep(path string) error {
	if r.glue != nil {
		if err := writeFile(filepath.Join(filepath.Dir(path), glueName), file{data: r.glue}); err != nil {
			return err
		}
	}
	return writeFile(path, file{data: r.program})
}

func prune(cache string) {
	entries, _ := os.ReadDir(cache)
	var folders []os.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			folders = append(folders, info)
		}
	}
	slices.SortFunc(folders, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, old := range folders[min(keptRuntimes, len(folders)):] {
		os.RemoveAll(filepath.Join(cache, old.Name()))
	}
}

func buildRuntime(self string, options Options) (*runtimeFile, error) {
	own, target := ownBuild(), options.Target
	if _, err := exec.LookPath("go"); err != nil {
		return nil, fmt.Errorf("an export for %s needs a runtime, and there is no Go to build one with.\n"+
			"Install Go from https://go.dev/dl and export again, or on a machine that has Go, %s", target, howToBuild(own, target))
	}
	source := findSource(own, self)
	if source == "" {
		return nil, fmt.Errorf("an export for %s needs a runtime, and the source of this command is not to be found.\n"+
			"Export again from inside that source, or %s", target, howToBuild(own, target))
	}
	options.Printf("note: building the runtime for %s from %s, which is done once and may take a few minutes", target, source)
	folder, err := os.MkdirTemp("", "umg-export")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	built := filepath.Join(folder, "runtime")
	env := []string{"GOOS=" + target.OS, "GOARCH=" + target.Arch, "CGO_ENABLED=0"}
	if _, err := goCommand(source, env, slices.Concat([]string{"build", "-o", built}, buildFlags(own, target), []string{"."})...); err != nil {
		return nil, fmt.Errorf("cannot build the runtime for %s: %w", target, err)
	}
	if target == Web {
		// The source may ask for a newer Go than the one that is found elsewhere.
		glue, err := installedGlue(source)
		if err == nil {
			err = writeFile(filepath.Join(folder, glueName), file{data: glue})
		}
		if err != nil {
			return nil, err
		}
	}
	return readRuntime(built)
}

// buildFlags repeat those of the command's own build. The web runtime keeps its symbols, for package wasmopt.
func buildFlags(own *debug.BuildInfo, target Target) (flags []string) {
	if target != Web {
		flags = append(flags, "-ldflags=-s -w")
	}
	if setting(own, "-trimpath") == "true" {
		flags = append(flags, "-trimpath")
	}
	if tags := setting(own, "-tags"); tags != "" {
		flags = append(flags, "-tags="+tags)
	}
	return flags
}

// howToBuild finishes a sentence with the commands that give a runtime.
func howToBuild(own *debug.BuildInfo, target Target) string {
	build := fmt.Sprintf("in the source of this command, run\n\tGOOS=%s GOARCH=%s go build -o runtime %s\n", target.OS, target.Arch, own.Path)
	if target == Web {
		build += "\tcp \"$(go env GOROOT)/lib/wasm/" + glueName + "\" .\nand with the two files side by side, "
	} else {
		build += "and "
	}
	return build + "add: --runtime runtime\nThe same command's own download for that system will do too, and so will an earlier export."
}

// findSource returns the folder of the command's main package, or "". It tries where
// that was compiled, the module that it was installed from, and then any checkout at hand.
func findSource(own *debug.BuildInfo, self string) string {
	if file := mainFile(); filepath.IsAbs(file) {
		if _, err := os.Stat(file); err == nil {
			return filepath.Dir(file)
		}
	}
	if own.Main.Sum != "" {
		if root := moduleFolder(&own.Main); root != "" {
			return filepath.Join(root, strings.TrimPrefix(own.Path, own.Main.Path))
		}
	}
	for _, place := range []string{".", filepath.Dir(self)} {
		found, _ := goCommand(place, []string{"GOPROXY=off"}, "list", "-find", "-f", "{{.Dir}}", own.Path)
		if found != "" {
			return found
		}
	}
	return ""
}

// mainFile is the source of main.main, whose path -trimpath makes relative.
func mainFile() string {
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for {
		frame, more := frames.Next()
		if frame.Function == "main.main" {
			return frame.File
		}
		if !more {
			return ""
		}
	}
}

// moduleFolder returns where Go keeps a module, which it downloads if it must, or "".
func moduleFolder(module *debug.Module, env ...string) string {
	var found struct{ Dir string }
	printed, _ := goCommand(os.TempDir(), env, "mod", "download", "-json", module.Path+"@"+module.Version)
	_ = json.Unmarshal([]byte(printed), &found) // there is no folder, then
	return found.Dir
}

func installedGlue(folder string) ([]byte, error) {
	root, err := goCommand(folder, nil, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(root, "lib", "wasm", glueName))
}

func goCommand(folder string, env []string, args ...string) (string, error) {
	var complaints bytes.Buffer
	command := exec.Command("go", args...)
	command.Dir, command.Stderr = folder, &complaints
	command.Env = append(os.Environ(), env...)
	printed, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, bytes.TrimSpace(complaints.Bytes()))
	}
	return string(bytes.TrimSpace(printed)), nil
}
