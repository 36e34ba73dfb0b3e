package persist_test

import (
	"testing"

	"github.com/umg/umg"
	"github.com/umg/umg/bus"
)

type text struct{ Text string }

// FuzzDeserialize wants no string to raise an error, or to leave a world that cannot be hashed.
func FuzzDeserialize(f *testing.F) {
	open := func(t testing.TB) (*umg.Host, *bus.Event[text]) {
		game, err := umg.New(umg.Config{Mods: []string{"testdata/sampler"}})
		if err != nil {
			t.Fatal(err)
		}
		try, err := bus.FindEvent[text](game.Bus(), "sampler:try")
		if err != nil {
			t.Fatal(err)
		}
		return game, try
	}
	game, _ := open(f)
	samples, _ := bus.FindEvent[text](game.Bus(), "sampler:sample")
	if _, err := samples.On(bus.Options{}, func(sample text) { f.Add(sample.Text) }); err != nil || game.Step() != nil || len(game.Errors()) > 0 {
		f.Fatal(err, game.Errors())
	}
	game.Close()
	f.Fuzz(func(t *testing.T, data string) {
		game, try := open(t)
		defer game.Close()
		try.Call(text{data})
		if game.Hash(); len(game.Errors()) > 0 {
			t.Fatal(game.Errors())
		}
	})
}
