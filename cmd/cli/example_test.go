package cli_test

import (
	"github.com/umg/umg/cmd/cli"
	"github.com/umg/umg/engine/native"
)

// This program has every subcommand of umg. A mod whose manifest has native: ["dice"] can call dice.roll(6).
func ExampleMain() {
	cli.Main(native.Module{Name: "dice", Install: func(host native.Host) error {
		roll := func(sides uint8) int { return 1 + host.Random().IntN(max(int(sides), 1)) }
		host.Func(native.Func{Name: "roll", Params: []string{"sides"}, Writes: true, Go: roll, Doc: "Rolls a die."})
		return nil
	}})
}
