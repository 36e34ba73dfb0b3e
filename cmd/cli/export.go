//go:build !js

package cli

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/game/script/catalog"
	"github.com/umg/umg/internal/tools/check"
	"github.com/umg/umg/internal/tools/export"
)

// defaultPreviewPort is fixed, because a browser keeps saves for each port.
const defaultPreviewPort = 8377

type exportFlags struct {
	gameFlags
	export.Options
	system, arch, output string
	serve                bool
	port                 uint16
}

func (a *app) exportCommand() *cobra.Command {
	f := &exportFlags{}
	cmd := &cobra.Command{
		Use:   "export [MOD...] --target SYSTEM -o PATH",
		Short: "Write a game as a program or a web page, for those who have no umg",
		Long:  "Check a game, and write it as one executable, a zipped macOS app or a web page." + defaultTargetHelp,
		Example: "  umg export ./mygame --target windows -o mygame.exe\n" +
			"  umg export ./mygame --target web -o mygame.zip\n" +
			"  umg export ./mygame --serve",
		RunE: func(cmd *cobra.Command, targets []string) error {
			if err := f.complete(cmd); err != nil {
				return err
			}
			return a.export(f, orThisFolder(targets))
		},
	}
	f.register(&cobra.Command{}) // for the defaults of `umg check`
	f.modFlags.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.system, "target", "", "export for `SYSTEM`: linux, windows, macos or web (default this one)")
	flags.StringVar(&f.arch, "arch", "", "export for `PROCESSOR`: amd64 or arm64")
	flags.StringVarP(&f.output, "output", "o", "", "write to `PATH`; for the web, a folder or a .zip")
	flags.StringVar(&f.Runtime, "runtime", "", "use `FILE`, which is umg for the target, in place of building it")
	flags.StringVar(&f.Title, "name", "", "call the game `TITLE` (default the manifest's title, or its name)")
	flags.StringVar(&f.Icon, "icon", "", "take the icon from `FILE`, a PNG or JPEG (default the mod's icon.png)")
	flags.StringSliceVar(&f.Buttons, "buttons", nil, "give a touch screen buttons for only these `ACTIONS`, with commas between")
	flags.BoolVar(&f.AllFonts, "all-fonts", false, "give a web page the fonts of every script, and not only those that the game's text needs")
	flags.BoolVar(&f.serve, "serve", false, "show the web page at an address that only this machine can reach")
	flags.Uint16Var(&f.port, "port", defaultPreviewPort, "serve on port `N`, or on any that is free if 0")
	return cmd
}

// complete finds the mistakes in the flags before any slow work is done.
func (f *exportFlags) complete(cmd *cobra.Command) (err error) {
	if f.serve && f.system == "" {
		f.system = "web"
	}
	f.Target, err = export.ParseTarget(f.system, f.arch)
	f.AnyArch = f.arch == ""
	switch {
	case err != nil:
		return err
	case f.Target != export.Web && (f.serve || f.Buttons != nil || f.AllFonts):
		return mod.UsageErrorf("--serve, --buttons and --all-fonts are only for --target web")
	case cmd.Flags().Changed("port") && !f.serve:
		return mod.UsageErrorf("--port is only for --serve")
	case f.output == "" && !f.serve:
		return mod.UsageErrorf("say where to write the game, as in: umg export mygame --target web -o mygame.zip")
	case f.output == "":
		return nil
	}
	return export.CheckOutput(f.Target, f.output)
}

func (a *app) export(f *exportFlags, targets []string) error {
	config, err := a.config(&f.gameFlags, targets)
	if err != nil {
		return err
	}
	findings, described := check.Run(config)
	if check.Count(findings, script.Note) < len(findings) {
		_ = check.WriteText(a.stderr, findings) // the error below says enough
		return fmt.Errorf("the game does not pass `umg check`, so nothing was written")
	}
	if err := checkButtons(f.Buttons, described); err != nil {
		return err
	}
	f.Modules, f.Printf = a.ownModulesIn(config.Mods), a.printf
	made, err := export.Make(&mod.Game{Mods: config.Mods}, f.Options)
	if err != nil {
		return err
	}
	if f.output != "" {
		if err := made.Write(f.output); err != nil {
			return err
		}
		a.say("wrote %s: %s for %s, %.1f MB", f.output, made.Title, f.Target, float64(made.Size())/1e6)
	}
	if f.serve {
		return a.serve(made, f.port)
	}
	return nil
}

func checkButtons(buttons []string, game *catalog.Catalog) error {
	var actions []string
	for _, action := range game.Actions {
		actions = append(actions, action.Name)
	}
	for _, name := range buttons {
		if !slices.Contains(actions, name) {
			return mod.UsageErrorf("--buttons: the game has no action %.40q%s", name, hint.TryOrList(name, actions))
		}
	}
	return nil
}

// ownModulesIn names the modules that were given to [Main] and that a game runs with.
func (a *app) ownModulesIn(mods []*mod.Mod) (names []string) {
	for _, module := range a.natives {
		if module.Always || slices.ContainsFunc(mods, func(m *mod.Mod) bool { return slices.Contains(m.Native, module.Name) }) {
			names = append(names, module.Name)
		}
	}
	return names
}

func (a *app) serve(page http.Handler, port uint16) error {
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return fmt.Errorf("cannot serve the page: %w; choose another with --port", err)
	}
	a.say("serving at http://%s/ until you press Ctrl+C", listener.Addr())
	server := &http.Server{Handler: page, ReadHeaderTimeout: time.Minute}
	context.AfterFunc(interrupted, func() { server.Close() })
	if err := server.Serve(listener); interrupted.Err() == nil {
		return err
	}
	return nil
}
