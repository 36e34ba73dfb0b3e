// Command umg plays games that are made of Lua mods.
package main

import "github.com/umg/umg/cmd/cli"

func main() { cli.Main() }
