// Command weather is the whole umg command, with one more native module built in.
//
//	go run ./examples/weather run examples/weather/storm
package main

import "github.com/umg/umg/cmd/cli"

func main() { cli.Main(weatherModule) }
