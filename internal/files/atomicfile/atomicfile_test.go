package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func writing(text string, failure error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return errors.Join(err, failure)
	}
}

func TestFailedWriteKeepsTheOldFile(t *testing.T) {
	dir := t.TempDir()
	path, full := filepath.Join(dir, "file"), errors.New("disk full")
	if err := Write(path, writing("old", nil)); err != nil {
		t.Fatal(err)
	}
	if err := Write(path, writing(strings.Repeat("new", 1<<16), full)); !errors.Is(err, full) {
		t.Fatalf("got %v, want the writer's error", err)
	}
	data, _ := os.ReadFile(path)
	left, _ := os.ReadDir(dir)
	if string(data) != "old" || len(left) != 1 {
		t.Errorf("file holds %.10q, and the folder %v", data, left)
	}
}

func TestErrorsNameTheFile(t *testing.T) {
	dir := t.TempDir()
	for _, path := range []string{dir, filepath.Join(dir, "missing", "file")} {
		if err := Write(path, writing("x", nil)); err == nil || !strings.HasPrefix(err.Error(), "write "+path+": ") {
			t.Errorf("writing %s: %v", path, err)
		}
	}
}

func TestWritesThroughALink(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	if err := errors.Join(os.WriteFile(target, nil, 0o666), os.Symlink(target, link)); err != nil {
		t.Skip(err)
	}
	if err := Write(link, writing("new", nil)); err != nil {
		t.Fatal(err)
	}
	if data, _ := os.ReadFile(target); string(data) != "new" {
		t.Errorf("target holds %q", data)
	}
}

// Permissions do not stop root, so the folder's time shows where the probe went.
func TestProbeTriesTheFolderThatALinkLeadsTo(t *testing.T) {
	dir, longAgo := t.TempDir(), time.Unix(1e9, 0)
	target, link := filepath.Join(dir, "target"), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.WriteFile(target, nil, 0o666), os.Symlink(target, link), os.Chtimes(dir, longAgo, longAgo)); err != nil {
		t.Skip(err)
	}
	if err := Probe(link); err != nil {
		t.Fatal(err)
	}
	info, _ := os.Stat(dir)
	if left, _ := os.ReadDir(dir); info.ModTime().Equal(longAgo) || len(left) != 1 {
		t.Errorf("the folder was last changed at %v, and holds %v", info.ModTime(), left)
	}
}
