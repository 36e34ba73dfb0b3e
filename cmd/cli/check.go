package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/game/script/catalog"
	"github.com/umg/umg/internal/tools/check"
)

type checkFlags struct {
	gameFlags
	json, dot bool
}

func (a *app) checkCommand() *cobra.Command {
	f := &checkFlags{}
	cmd := &cobra.Command{
		Use:   "check [MOD...]",
		Short: "Look for mistakes in mods, without playing",
		Long:  "Load the MODs and read their source for mistakes. Errors and warnings fail it; notes do not." + defaultTargetHelp,
		RunE:  func(_ *cobra.Command, targets []string) error { return a.check(f, orThisFolder(targets)) },
	}
	f.register(cmd)
	cmd.Flags().BoolVar(&f.json, "json", false, "print the findings as JSON")
	cmd.Flags().BoolVar(&f.dot, "dot", false, "print the graph of projections and events for Graphviz, and the findings to standard error")
	cmd.MarkFlagsMutuallyExclusive("json", "dot")
	return cmd
}

func (a *app) check(f *checkFlags, targets []string) error {
	var findings []script.Finding
	var game *catalog.Catalog
	config, err := a.config(&f.gameFlags, targets)
	if _, isUsage := errors.AsType[*mod.UsageError](err); isUsage {
		return err
	} else if err != nil {
		findings = append(findings, check.Failure(err))
	} else {
		findings, game = check.Run(config)
	}
	switch {
	case f.json:
		err = check.WriteJSON(a.stdout, findings)
	case !f.dot:
		err = check.WriteText(a.stdout, findings)
	case game == nil:
		err = check.WriteText(a.stderr, findings)
	default:
		err = errors.Join(check.WriteDOT(a.stdout, game), check.WriteText(a.stderr, findings))
	}
	if err == nil && check.Count(findings, script.Note) < len(findings) {
		return errReported
	}
	return err
}
