package vm

import "github.com/umg/umg/lua/internal/tables"

// Compactor returns what keeps count of the keys that tables have lost.
func (v *VM) Compactor() *tables.Compactor { return v.machine.Compactor() }
