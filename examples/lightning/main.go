// Command lightning is the whole umg command with one more native module, which adds
// chain lightning to any weapon and draws it.
//
//	go run ./examples/lightning run examples/lightning/tesla
package main

import "github.com/umg/umg/cmd/cli"

func main() { cli.Main(lightningModule) }
