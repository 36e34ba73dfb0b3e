package ecs_test

import (
	"slices"
	"testing"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

func TestJournalNotesWritesAndNotReads(t *testing.T) {
	w := ecs.NewStore(10)
	x := native.Must(w.Define(ecs.Spec{Name: "x", Kind: ecs.KindNumber}, ecs.Origin{}))
	spawn := func() ecs.Entity {
		return native.Must(w.Spawn(nil, ecs.Assignment{Component: x, Value: ecs.Number(1)}))
	}
	journal, field := w.Journal(func(t *ecs.Table) bool { return t.Has(x) }, x.Field("")), x.Field("")
	expect := func(after string, wantAll bool, want ...ecs.Entity) {
		t.Helper()
		if written, all := journal.Take(); all != wantAll || !all && !slices.Equal(written, want) {
			t.Errorf("after %s: got %v, %v", after, written, all)
		}
	}
	spawn()
	second := spawn()
	if err := w.Flush(); err != nil {
		t.Fatal(err)
	}
	expect("a flush", true)

	table, row := w.Locate(second)
	got := table.Column(field).View().At(row)
	if _, constant := table.Column(field).Constant(); got != 1 || !constant {
		t.Errorf("a view read %v, or spread the column", got)
	}
	field.SetFloat(spawn(), 5)
	expect("a read, and a write to a hidden row", false)
	field.SetFloat(second, 2)
	expect("a write", false, second)
	table.Column(field).Floats()
	expect("lending the column", true)

	if w.Delete(second); table.Living() != 2 || len(table.AllEntities()) != 3 {
		t.Errorf("%d of %d rows are living", table.Living(), len(table.AllEntities()))
	}
}
