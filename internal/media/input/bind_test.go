package input_test

import (
	"slices"
	"testing"

	"github.com/umg/umg/internal/media/input"
)

func TestThePlayersBindingsComeInFramesAndAreSaved(t *testing.T) {
	for _, test := range []struct {
		controls, want []string
		key, status    string
	}{
		{[]string{"x"}, []string{"x"}, "x", "DP"},
		{[]string{"x"}, []string{"x"}, "space", ""},
		{nil, nil, "space", ""},
		{[]string{"x", "nothing"}, []string{"space", "mouse1", "pad:leftx+"}, "space", "DP"},
	} {
		first, _ := newState()
		first.Apply(input.Frame{Events: []input.Event{input.BindEvent("go", test.controls)}})
		s, action := newState()
		s.Restore(first.Save())
		s.Apply(input.Frame{Events: []input.Event{press(test.key)}})
		if status(action) != test.status || !slices.Equal(action.Controls(), test.want) {
			t.Errorf("bound to %q, it has %q, and %s gives %q", test.controls, action.Controls(), test.key, status(action))
		}
		s.Apply(input.Frame{Events: []input.Event{input.BindEvent("go", action.Defaults()), {Kind: input.ReleaseAll}}})
		s.Apply(input.Frame{})
		if saved := s.Save().Actions; len(saved) > 0 {
			t.Errorf("with the defaults back, it saves %+v", saved)
		}
	}
}
