package launcher

import (
	"encoding/json"
	"io"
	"maps"
	"os"
	"path/filepath"

	"github.com/umg/umg/internal/files/atomicfile"
)

// preferences are the player's choices. They are a convenience: a file that cannot be
// read only means starting from the defaults.
type preferences struct {
	Last   string            `json:"last"`
	Setups map[string]*setup `json:"setups"` // by target
}

// setup is how the player likes one game.
type setup struct {
	Addons   []string          `json:"addons,omitempty"`
	Settings map[string]string `json:"settings,omitempty"` // by MOD.KEY
}

func loadPreferences(path string) *preferences {
	m := &preferences{}
	if data, err := os.ReadFile(path); err != nil || json.Unmarshal(data, m) != nil {
		m = &preferences{}
	}
	if m.Setups == nil {
		m.Setups = map[string]*setup{}
	}
	return m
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
