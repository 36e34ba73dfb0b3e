package snapshot_test

import (
	"bytes"
	"math"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/umg/umg/internal/dev/seeded"
	"github.com/umg/umg/internal/state/snapshot"
)

func drawValue(t *rapid.T) snapshot.Value {
	return rapid.OneOf(
		rapid.Just[any](nil), rapid.Bool().AsAny(), rapid.String().AsAny(), rapid.Uint64().AsAny(), rapid.Int64().AsAny(),
		rapid.Float64().AsAny(), rapid.Map(rapid.Float32(), func(x float32) any { return float64(x) }),
		rapid.SampledFrom([]any{math.NaN(), math.Inf(-1), math.Copysign(0, -1), 0x1p-24, 0x1p-25, 65504.0, 65520.0, []any(nil), []any{}}),
		rapid.Custom(func(t *rapid.T) any { return rapid.SliceOfN(rapid.Custom(drawValue), 0, 3).Draw(t, "items") }),
	).Draw(t, "value")
}

func TestStreamGivesTheBytesOfMarshal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOf(rapid.Custom(drawValue)).Draw(t, "values")
		words := make(snapshot.Words, rapid.SampledFrom([]int{0, 8, 200_000}).Draw(t, "bytes"))
		state := &snapshot.State{
			Ticks: rapid.Int64().Draw(t, "ticks"), Paused: rapid.Bool().Draw(t, "paused"),
			World: snapshot.World{
				Tables: []snapshot.Table{{}, {Type: "a:b", Entities: words, Entries: []snapshot.Entry{
					{Granted: drawValue(t), Columns: []snapshot.Column{{Values: values}, {Floats: words, Names: []string{"red"}}}},
				}}},
				Declared: []snapshot.Declaration{{Range: &snapshot.Range{Max: 0.1}, Elem: &snapshot.Declaration{}}},
			},
			Objects:    []snapshot.Object{{}, {Kind: snapshot.Opaque, Pairs: values, Metatable: drawValue(t), Past: &snapshot.Past{Places: []int{-1}}}},
			Storage:    []snapshot.Storage{{Given: drawValue(t)}},
			Generators: []snapshot.Generator{{}, {State: words}},
		}
		var streamed []byte
		snapshot.Stream(state, func(piece []byte) { streamed = append(streamed, piece...) })
		if want := snapshot.Marshal(state); !bytes.Equal(streamed, want) {
			t.Fatal(snapshot.DifferentTexts(string(streamed), string(want)))
		}
	})
}
