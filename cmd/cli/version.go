package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/umg/umg/internal/content/mod"
)

const modulePath = "github.com/umg/umg"

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version and the Lua API level",
		Args:  cobra.NoArgs,
		Run: func(*cobra.Command, []string) {
			fmt.Fprintf(a.stdout, "umg %s (api %d, %s %s/%s)\n", version(), mod.APILevel, runtime.Version(), runtime.GOOS, runtime.GOARCH)
		},
	}
}

// version is umg's own, also when another module's main has built it in.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == modulePath && module.Version != "" && module.Version != "(devel)" {
				return module.Version
			}
		}
	}
	return "devel"
}
