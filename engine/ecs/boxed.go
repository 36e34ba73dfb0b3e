package ecs

// EachBoxed visits every value that the world keeps outside its float columns,
// in no set order, so that a scripting language can account for its memory.
func (w *World) EachBoxed(visit func(*Component, Value)) {
	for _, t := range w.tables[1:] {
		for _, e := range t.entries {
			for i := 0; t.opened && i < e.width(); i++ {
				if column := &t.columns[e.column+i]; column.storage == storeBoxed {
					visit(e.component, column.boxedConstant)
					for _, v := range column.boxed {
						visit(e.component, v)
					}
				}
			}
		}
	}
	for _, ref := range w.pending.changed {
		for _, a := range ref.change.values {
			visit(a.Component, a.Value)
		}
	}
	for _, r := range w.rules {
		visit(r.Target, r.Value)
	}
}
