package launcher

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"github.com/umg/umg/internal/files/atomicfile"
	"github.com/umg/umg/internal/files/diskfile"
)

// preferences are the player's choices.
type preferences struct {
	Last   string            `json:"last"`
	Setups map[string]*setup `json:"setups"` // by target
}

// setup is how the player likes one game.
type setup struct {
	Addons   []string          `json:"addons,omitempty"`
	Settings map[string]string `json:"settings,omitempty"` // by MOD.KEY
}

// loadPreferences gives the defaults in place of a file that is damaged, which it sets aside.
func loadPreferences(path string) (*preferences, error) {
	m := &preferences{}
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, m)
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	} else if err != nil {
		m = &preferences{}
		err = fmt.Errorf("cannot read %s: %w; choose your add-ons and settings again", path, diskfile.Cause(err))
		if os.Rename(path, path+".bak") == nil {
			err = fmt.Errorf("%w. The file is kept as %s.bak", err, filepath.Base(path))
		}
	}
	if m.Setups == nil {
		m.Setups = map[string]*setup{}
	}
	return m, err
}

func (m *preferences) setupOf(target string) *setup {
	if m.Setups[target] == nil {
		m.Setups[target] = &setup{}
	}
	s := m.Setups[target]
	if s.Settings == nil {
		s.Settings = map[string]string{}
	}
	return s
}

func (m *preferences) store(path string) error {
	if path == "" {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	maps.DeleteFunc(m.Setups, func(_ string, s *setup) bool { return s == nil || len(s.Addons)+len(s.Settings) == 0 })
	return atomicfile.Write(path, func(w io.Writer) error { return json.NewEncoder(w).Encode(m) })
}
