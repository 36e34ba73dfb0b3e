package export

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strings"
)

const (
	licencesName = "licences.txt"
	umgModule    = "github.com/umg/umg"
	// heading comes before a module's path.
	heading = "\n======== "
)

// knownLicences has a section for Go, for umg and for each module that umg links.
// `go test ./internal/tools/export -update` writes it.
//
//go:embed licences.txt
var knownLicences string

// licenceFile matches the names that licences and notices go by.
var licenceFile = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|copyright|notice|ofl)([-_][\w-]+)?(\.(txt|md))?$`)

func sections(text string) map[string]string {
	byModule := map[string]string{}
	for _, section := range strings.Split(text, heading)[1:] {
		module, body, _ := strings.Cut(section, "\n")
		byModule[module] = body
	}
	return byModule
}

// licences gives the notices of all that a runtime has in it.
func licences(build *debug.BuildInfo, printf func(string, ...any)) string {
	known := sections(knownLicences)
	var text strings.Builder
	text.WriteString("This game runs on umg, which is made with the software and fonts below.\n")
	text.WriteString(heading + "umg\n" + known[umgModule] + heading + "Go\n" + known["go"])
	for _, module := range build.Deps {
		if module.Path == umgModule {
			continue
		}
		notice, ok := known[module.Path]
		if !ok {
			notice = foreignLicence(module)
		}
		if notice == "" {
			printf("warning: no licence was found for %s, which the runtime has in it; ship its notice with the game yourself", module.Path)
		}
		fmt.Fprintf(&text, "%s%s\nSource: https://pkg.go.dev/%[2]s@%s\n%s", heading, module.Path, module.Version, notice)
	}
	return text.String()
}

// foreignLicence is for what another program's main has added.
func foreignLicence(module *debug.Module) string {
	if module.Replace != nil {
		module = module.Replace
	}
	if module.Sum == "" { // it is a folder, which go.mod names
		return licencesIn(module.Path)
	}
	return licencesIn(moduleFolder(module, "GOPROXY=off"))
}

func licencesIn(folder string) (text string) {
	entries, _ := os.ReadDir(folder) // no folder, no licence
	for _, entry := range entries {
		if !licenceFile.MatchString(entry.Name()) {
			continue
		}
		if data, err := os.ReadFile(filepath.Join(folder, entry.Name())); err == nil {
			text += "\n" + strings.Trim(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n") + "\n"
		}
	}
	return text
}
