package input_test

import (
	"encoding/json"
	"math"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/umg/umg/internal/dev/seeded"
	"github.com/umg/umg/internal/media/input"
)

func newState() (*input.State, *input.Action) {
	s := input.NewState()
	_ = s.Define("go", "space", "mouse1", "pad:leftx+")
	action, _ := s.Action("go")
	return s, action
}

func press(name string) input.Event   { return input.Event{Kind: input.Press, Name: name} }
func release(name string) input.Event { return input.Event{Kind: input.Release, Name: name} }
func hold(x float64) input.Event      { return input.Event{Kind: input.Hold, Name: "go", X: x} }

// status spells out Down, Pressed and Released as D, P and R.
func status(a *input.Action) (letters string) {
	for i, on := range []bool{a.Down(), a.Pressed(), a.Released()} {
		if on {
			letters += "DPR"[i : i+1]
		}
	}
	return letters
}

func TestActionsOverTicks(t *testing.T) {
	for name, test := range map[string]struct {
		ticks [][]input.Event
		want  string
	}{
		"held":           {[][]input.Event{{press("space")}, {}, {release("space")}, {}}, "DP,D,R,"},
		"tap":            {[][]input.Event{{press("space"), release("space")}, {}}, "DP,R"},
		"tap after tap":  {[][]input.Event{{press("space"), release("space")}, {press("space"), release("space")}}, "DP,DP"},
		"two controls":   {[][]input.Event{{press("space"), press("mouse1")}, {release("space")}, {{Kind: input.ReleaseAll}}}, "DP,D,R"},
		"by name":        {[][]input.Event{{hold(1)}, {}, {hold(0)}, {hold(1), hold(0)}, {}}, "DP,D,R,DP,R"},
		"makes no sense": {[][]input.Event{{release("space"), press("nothing"), {Kind: 99}, hold(math.NaN())}}, ""},
		"repeated press": {[][]input.Event{{press("space")}, {press("space")}, {release("space")}}, "DP,D,R"},
	} {
		s, action := newState()
		var got []string
		for _, events := range test.ticks {
			s.Apply(input.Frame{Events: events})
			got = append(got, status(action))
		}
		if strings.Join(got, ",") != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestSticksHaveARoundDeadZone(t *testing.T) {
	for axes, want := range map[[6]float64]float64{{0.15}: 0, {0.6}: 0.5, {1}: 1, {-1}: 0, {1, 1}: math.Sqrt(0.5), {9}: 1} {
		s, action := newState()
		s.Apply(input.Frame{Levels: input.Levels{Axes: axes}})
		if math.Abs(action.Strength()-want) > 1e-9 {
			t.Errorf("%v gives %v, want %v", axes, action.Strength(), want)
		}
	}
}

func TestMisspellings(t *testing.T) {
	s, _ := newState()
	_, unknown := s.Action("og")
	for want, err := range map[string]error{
		`try "space"`: s.Define("x", "spcae"), `try "return"`: s.Define("x", "enter"), `try "w"`: s.Define("x", "W"),
		`try "pad:leftx+"`: s.Define("x", "pad:leftx"), `try "go"`: unknown,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if len(s.Actions()) != 1 {
		t.Error("a refused action was defined")
	}
}

func throughJSON[T any](t *rapid.T, value T) (copied T) {
	data, err := json.Marshal(value)
	if err != nil || json.Unmarshal(data, &copied) != nil {
		t.Fatalf("%+v does not survive JSON: %v", value, err)
	}
	return copied
}

func TestARestoredStateCarriesOnAlike(t *testing.T) {
	events := rapid.SliceOfN(rapid.SampledFrom([]input.Event{press("space"), release("space"), press("q"), release("q"), hold(1), hold(0)}), 0, 3)
	rapid.Check(t, func(t *rapid.T) {
		original, action := newState()
		for range rapid.IntRange(1, 8).Draw(t, "ticks") {
			if rapid.IntRange(0, 5).Draw(t, "rebind") == 0 {
				_ = action.Rebind("q")
			}
			restored, twin := newState()
			restored.Restore(throughJSON(t, original.Save()))
			frame := input.Frame{Events: events.Draw(t, "events"), Levels: input.Levels{X: float64(rapid.Int8().Draw(t, "x"))}}
			original.Apply(frame)
			restored.Apply(throughJSON(t, frame))
			if status(action) != status(twin) || original.Before() != restored.Before() || !reflect.DeepEqual(original.Save(), restored.Save()) {
				t.Fatalf("%+v became %+v", original.Save(), restored.Save())
			}
		}
	})
}

func TestATapBeforeASaveIsKept(t *testing.T) {
	original, action := newState()
	action.Hold(1)
	action.Hold(0)
	restored, twin := newState()
	restored.Restore(original.Save())
	restored.Apply(input.Frame{})
	if !twin.Pressed() {
		t.Error("the tap was lost")
	}
}
