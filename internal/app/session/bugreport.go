package session

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/files/atomicfile"
	"github.com/umg/umg/internal/state/report"
	"github.com/umg/umg/internal/state/save"
)

// BugReport writes the run so far, the log and the list of mods as one file in the player's folder.
func (s *Session) BugReport() (path string, err error) {
	folder, err := save.PlayerFolder()
	if err == nil {
		path = filepath.Join(folder.Beside("reports"), fmt.Sprintf("%s-bug-%s.zip", s.gameName(), time.Now().Format("2006-01-02-150405")))
		err = os.MkdirAll(filepath.Dir(path), 0o777)
	}
	if err == nil {
		err = atomicfile.Write(path, report.Report{Replay: s.recording.soFar(), Log: s.options.Log.Tail(), Mods: s.listMods()}.Encode)
	}
	if err != nil {
		return "", fmt.Errorf("cannot write the bug report: %w", err)
	}
	s.options.Printf("note: wrote the bug report %s", path)
	return path, nil
}

func (s *Session) listMods() []byte {
	var text bytes.Buffer
	line := func(indent, format string, args ...any) {
		fmt.Fprintln(&text, indent+hint.Printable(fmt.Sprintf(format, args...)))
	}
	line("", "umg %s %s, seed %d, tick %d, %d entities", s.options.Build, runtime.GOOS, s.Config.Seed, s.Ticks, s.World.Len())
	for _, m := range s.Config.Mods {
		line("\n", "%s (%s)", m, m.Origin)
		line("  ", "sha256 %s", s.hashes.of(m))
		for _, setting := range m.Settings {
			line("  ", "%s=%s", setting.Key, mod.FormatValue(setting.Value))
		}
	}
	for _, m := range s.Absent {
		line("\n", "%s (in the save, but not loaded)", m)
	}
	return text.Bytes()
}
