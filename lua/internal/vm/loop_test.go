package vm_test

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

// One call in the loop has Go store its variables on every instruction, and if the loop
// grows past the size at which Go stops inlining, it is all calls.
func TestTheLoopCallsNothing(t *testing.T) {
	archive := filepath.Join(t.TempDir(), "vm.a")
	build := exec.Command("go", "build", "-o", archive, ".")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	code, err := exec.Command("go", "tool", "objdump", "-s", `Machine\).run$`, archive).Output()
	if err != nil {
		t.Fatal(err)
	}
	calls := regexp.MustCompile(`R_CALL\w*:(\S+)`).FindAllSubmatch(code, -1)
	if len(calls) == 0 {
		t.Fatal("found no write barrier, so the listing was misread")
	}
	keepsRegisters := regexp.MustCompile(`^runtime\.(gcWriteBarrier|panicBounds|morestack)`)
	for _, call := range calls {
		if !keepsRegisters.Match(call[1]) {
			t.Errorf("the loop calls %s", call[1])
		}
	}
}
