package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/content/mod"
)

// listedMod is a row of `umg mods list`.
type listedMod struct {
	Name        string `json:"name"`
	Version     string `json:"version,omitempty"`
	Type        string `json:"type"`
	Path        string `json:"path,omitempty"` // empty if bundled
	Description string `json:"description,omitempty"`
	Error       string `json:"error,omitempty"`
}

func (a *app) modsListCommand() *cobra.Command {
	var f modFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the installed and bundled mods, and the packs",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			rows, err := listMods(f.request(nil))
			switch {
			case err != nil:
				return err
			case asJSON:
				return json.NewEncoder(a.stdout).Encode(map[string][]listedMod{"mods": rows})
			}
			return a.printMods(rows)
		},
	}
	f.registerDirs(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the list as JSON")
	return cmd
}

func listMods(request mod.Request) (rows []listedMod, err error) {
	all, err := mod.Available(request)
	add := func(row listedMod, fault error) {
		if fault != nil {
			row = listedMod{Name: row.Name, Type: "broken", Path: row.Path, Error: fault.Error()}
		}
		rows = append(rows, row)
	}
	for _, m := range all {
		add(listedMod{Name: m.Name, Version: m.Version, Type: string(m.Type), Path: m.Origin.Path, Description: m.Description}, m.Err)
	}
	for _, p := range mod.AvailablePacks(request) {
		add(listedMod{Name: p.Name, Type: "pack", Path: p.Path, Description: strings.Join(p.Mods, ", ")}, p.Err)
	}
	return rows, err
}

func (a *app) printMods(rows []listedMod) error {
	playerDir := mod.PlayerDir()
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NAME\tVERSION\tTYPE\tWHERE\tDESCRIPTION")
	for _, row := range rows {
		if filepath.Dir(row.Path) == playerDir {
			row.Path = filepath.Base(row.Path)
		}
		cells := []string{row.Name, cmp.Or(row.Version, "-"), row.Type, cmp.Or(row.Path, "bundled"), cmp.Or(row.Error, row.Description, "-")}
		for i, cell := range cells {
			cells[i] = strings.Join(strings.Fields(hint.Printable(cell)), " ")
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	err := table.Flush()
	if err != nil || playerDir == "" {
		return err
	}
	a.say("")
	a.say("Your mod folder is %s", playerDir)
	return nil
}
