package logfile

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestALogKeepsTheLatestWithinItsSize(t *testing.T) {
	t.Setenv("UMG_HOME", filepath.Join(t.TempDir(), "new"))
	var log Log
	fmt.Fprintln(&log, "early")
	if _, err := os.Stat(Path()); err == nil {
		t.Error("there is a file before the start")
	}
	log.Start("heading")
	defer func() { log.file.Close() }()
	if text, _ := os.ReadFile(Path()); !bytes.HasSuffix(text, []byte("heading\nearly\n")) {
		t.Errorf("the file has %q", text)
	}
	for i := range 5000 {
		fmt.Fprintf(&log, "%1000d\n", i)
	}
	latest, _ := os.ReadFile(Path())
	old, _ := os.ReadFile(Path() + ".old")
	if len(latest) > maxSize || len(old) > maxSize || len(old) == 0 || !bytes.HasSuffix(latest, log.Tail()) || !bytes.HasSuffix(latest, []byte("4999\n")) {
		t.Errorf("the files have %d and %d bytes, or lack the end", len(latest), len(old))
	}
}
