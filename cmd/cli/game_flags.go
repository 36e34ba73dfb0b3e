package cli

import (
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/input"
)

// modFlags say where mods are found and how they are set.
type modFlags struct {
	dirs, settings []string
}

func (f *modFlags) registerDirs(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.dirs, "mods", nil, "also look for mods in `DIR` (may be repeated)")
}

func (f *modFlags) register(cmd *cobra.Command) {
	f.registerDirs(cmd)
	cmd.Flags().StringArrayVar(&f.settings, "set", nil, "change a setting, as `MOD.KEY=VALUE` (may be repeated)")
}

func (f *modFlags) request(targets []string) mod.Request {
	return mod.Request{Targets: targets, Dirs: f.dirs, PlayerDir: mod.PlayerDir(), Bundled: bundledMods, Settings: f.settings}
}

// resolve finds the mods, and prints what the player should know about them.
func (a *app) resolve(f *modFlags, targets []string) (*mod.Game, error) {
	game, err := mod.Resolve(f.request(targets))
	if err != nil {
		return nil, err
	}
	for _, notice := range game.Notices {
		a.printf("note: %s", notice)
	}
	return game, nil
}

// gameFlags are shared by every subcommand that loads a game.
type gameFlags struct {
	modFlags
	seed         uint64
	players      []input.Seat // nil unless the flag is given
	maxEntities  int
	instructions int64
	memoryMB     int64
	timeout      time.Duration
	noColumns    bool
	backend      string
}

func (f *gameFlags) register(cmd *cobra.Command) {
	f.modFlags.register(cmd)
	flags := cmd.Flags()
	flags.Uint64Var(&f.seed, "seed", 1, "seed the random generators with `N`")
	flags.Func("players", "start with `N` players, in a game whose manifest has \"players\" (default 1)", f.setPlayers)
	flags.IntVar(&f.maxEntities, "max-entities", sim.DefaultMaxEntities, "allow `N` entities")
	flags.Int64Var(&f.instructions, "max-instructions", 0, "allow each call into a mod `N` instructions (default 100000000)")
	f.registerBackstops(cmd)
	flags.BoolVar(&f.noColumns, "no-columns", false, "run loops over groups in the interpreter, which is slower and gives the same results")
}

func (f *gameFlags) setPlayers(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > input.MaxPlayers {
		return fmt.Errorf("write a number from 1 to %d", input.MaxPlayers)
	}
	f.players = input.Seats(n, false)
	return nil
}

// registerBackstops adds the flags that do not change what a game does, so that a replay can take them.
func (f *gameFlags) registerBackstops(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Int64Var(&f.memoryMB, "max-memory", 0, "allow the mods `MB` of Lua values (default 512)")
	flags.DurationVar(&f.timeout, "timeout", 0, "end the run if one tick or file takes this long (default 6s)")
	flags.StringVar(&f.backend, "lua", "", "run mods on `BACKEND`: umg, or gopher for the slow reference interpreter (default umg, or a replay's own)")
}

// configWithoutMods is what the flags say of a game.
func (a *app) configWithoutMods(f *gameFlags) (host.Config, error) {
	if f.maxEntities < 0 || f.instructions < 0 || f.memoryMB < 0 || f.memoryMB > 1<<40 || f.timeout < 0 {
		return host.Config{}, mod.UsageErrorf("--max-entities, --max-instructions, --max-memory and --timeout must be positive")
	}
	backend := script.Backend(f.backend)
	if !backend.Known() {
		return host.Config{}, mod.UsageErrorf("--lua is %q; write %s or %s", backend, script.Machine, script.Gopher)
	}
	return host.Config{
		Players: f.players,
		Natives: a.natives, Seed: f.seed, MaxEntities: f.maxEntities, Stderr: a.stderr,
		Script: script.Options{
			Stdout: a.modOutput(), NoColumns: f.noColumns, Backend: backend,
			Instructions: f.instructions, Timeout: f.timeout, Memory: f.memoryMB << 20,
		},
	}, nil
}

// config finds the mods too, which are the bundled game's if there are no targets.
func (a *app) config(f *gameFlags, targets []string) (host.Config, error) {
	config, err := a.configWithoutMods(f)
	if err != nil {
		return config, err
	}
	if len(targets) == 0 {
		targets = []string{mod.DefaultGame}
	}
	game, err := a.resolve(&f.modFlags, targets)
	if err == nil {
		config.Mods = game.Mods
	}
	return config, err
}
