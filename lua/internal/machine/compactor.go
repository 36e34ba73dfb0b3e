package machine

import "github.com/umg/umg/lua/internal/tables"

// Compactor returns what keeps count of the keys that tables have lost.
func (m *Machine) Compactor() *tables.Compactor { return m.compactor }
