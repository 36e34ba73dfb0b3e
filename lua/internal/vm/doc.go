// Package vm is the Lua machine: values, tables, frames and the loop that runs
// bytecode, within limits. docs/machine.md explains it on one page.
//
// Read value.go, table.go and thread.go for the data, then loop.go for the common
// case of each instruction and step.go for the general one.
//
// A binding is a [Native]. It reads its arguments from a [Call], pays with
// [Machine.Charge], fails with [Machine.Raise], and gives Lua its own objects as
// [Userdata]. Package sandbox joins the machine to its compiler and library.
package vm
