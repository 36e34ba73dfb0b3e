// Package cli is the whole umg command, for programs that add native modules:
//
//	func main() { cli.Main(weather.Module) }
//
// Start at cli.go. Each subcommand has a file of its name, which only reads flags
// and calls a package under internal. desktop.go lists them, and exported.go is the
// command of a program that carries a game.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/app/logfile"
	"github.com/umg/umg/internal/app/session"
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/content/exported"
	"github.com/umg/umg/internal/content/mod"
)

const (
	statusOK     = 0
	statusFailed = 1
	statusUsage  = 2
)

// errReported fails a command that has already said why.
var errReported = session.ErrReported

// app is what every subcommand shares.
type app struct {
	natives        []native.Module
	stdout, stderr io.Writer
	log            logfile.Log
	// game is the one that this program was exported with, if any.
	game *exported.Game
}

// Main runs the command line with these modules beside the bundled ones, and
// exits. Call it from the main goroutine, which the window needs.
func Main(modules ...native.Module) {
	a := &app{natives: modules, stdout: os.Stdout, stderr: os.Stderr}
	os.Exit(a.execute(os.Args[1:]))
}

func (a *app) execute(args []string) (status int) {
	defer func() {
		if cause := recover(); cause != nil {
			a.printf("error: umg has a fault of its own: %v; please report it", cause)
			status = statusFailed
		}
	}()
	root, err := a.command()
	if err != nil {
		a.printf("error: %v", err)
		return statusFailed
	}
	root.SilenceUsage, root.SilenceErrors = true, true
	understood := false // the command line got as far as running a command
	root.SetArgs(args)
	if a.game == nil {
		root.SetArgs(withImpliedRun(root, args))
	}
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		understood = err == nil
		return err
	}
	cmd, err := root.ExecuteC()
	var usage *mod.UsageError
	switch {
	case err == nil:
		return statusOK
	case !understood && cmd == root && forgottenRun(args) != "":
		a.printf("error: %q is not a command%s", args[0], forgottenRun(args))
		return statusUsage
	case !understood || errors.As(err, &usage):
		a.printf("error: %v", err)
		a.printf("See '%s --help'.", cmd.CommandPath())
		return statusUsage
	case !errors.Is(err, errReported):
		a.printf("error: %v", err)
	}
	return statusFailed
}

// printf writes one diagnostic, made safe for a terminal.
func (a *app) printf(format string, args ...any) {
	fmt.Fprintln(io.MultiWriter(&a.log, a.stderr), hint.Message(fmt.Sprintf(format, args...)))
}

// say writes one line of a command's result, made safe for a terminal.
func (a *app) say(format string, args ...any) {
	fmt.Fprintln(a.stdout, hint.Message(fmt.Sprintf(format, args...)))
}
