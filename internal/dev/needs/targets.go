package needs

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// BareEnvironment is for a program of [OnWasm], which has little room for more.
var BareEnvironment = []string{"TZ=UTC"}

// TestBinary builds the tests of the package in a folder, with settings such as "GOAMD64=v3". All
// use the same flags, so that what one has compiled serves the others.
func TestBinary(t testing.TB, folder string, settings ...string) string {
	t.Helper()
	if testing.Short() || runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("it compiles for another target, which is emulated on Linux on amd64")
	}
	program := filepath.Join(t.TempDir(), "program")
	goCommand(t, settings, "test", "-c", "-vet=off", "-o", program, folder)
	return program
}

// OnArm64 returns the command that runs a [TestBinary] under qemu.
func OnArm64(t testing.TB, folder string) []string {
	t.Helper()
	return []string{Program(t, "qemu-aarch64"), TestBinary(t, folder, "GOOS=linux", "GOARCH=arm64")}
}

// OnWasm returns the command that runs a [TestBinary] under node.
func OnWasm(t testing.TB, folder string) []string {
	t.Helper()
	loader := filepath.Join(goCommand(t, nil, "env", "GOROOT"), "lib", "wasm", "wasm_exec_node.js")
	return []string{Program(t, "node"), loader, TestBinary(t, folder, "GOOS=js", "GOARCH=wasm")}
}

func goCommand(t testing.TB, settings []string, args ...string) string {
	t.Helper()
	var complaints strings.Builder
	command := exec.Command("go", args...)
	command.Env, command.Stderr = slices.Concat(os.Environ(), []string{"CGO_ENABLED=0"}, settings), &complaints
	printed, err := command.Output()
	if err != nil {
		t.Fatalf("%s go %s: %v\n%s", settings, args, err, &complaints)
	}
	return strings.TrimSpace(string(printed))
}
