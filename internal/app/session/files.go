package session

import (
	"path/filepath"
	"strings"

	"github.com/umg/umg/internal/files/filekind"
	"github.com/umg/umg/internal/state/report"
	"github.com/umg/umg/internal/state/save"
)

// OpenFile sets the options to continue a save, or to play a replay or a bug report, and says
// whether the file is one of those. It goes by the contents, and by the name if those are damaged.
func (o *Options) OpenFile(path string) bool {
	kind := filekind.OfFile(path)
	named := func(extension string) bool {
		return kind == filekind.Kind{} && strings.EqualFold(filepath.Ext(path), extension)
	}
	switch {
	case kind == filekind.Save || named(save.Extension):
		o.Load = path
	case kind == filekind.Replay || named(".umgreplay") || kind == filekind.Zip && report.Is(path):
		o.Replay, o.StayAtEnd = path, true
	default:
		return false
	}
	return true
}
