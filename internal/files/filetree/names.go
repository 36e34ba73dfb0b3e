package filetree

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Fold returns the form in which names are compared: lower case, and with
// accents composed, since macOS writes them apart.
func Fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

var (
	ignoredNames = []string{"__macosx", "thumbs.db", "desktop.ini", "icon\r"} // the last is a Mac folder's icon
	// What umg writes is left out too, so that writing it inside a mod's
	// folder does not change the mod.
	ignoredEndings = []string{"~", ":zone.identifier", ".umgpack", ".umgsave", ".umgsave.bak", ".umgreplay"}
)

// IsIgnored reports whether a file or folder of this name is no part of a mod.
func IsIgnored(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, ".") || slices.Contains(ignoredNames, name) ||
		slices.ContainsFunc(ignoredEndings, func(ending string) bool { return strings.HasSuffix(name, ending) })
}

// cleanPath gives a path forward slashes, and refuses one that is absolute on
// any system or climbs out of the root.
func cleanPath(name string) (string, error) {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	hasDrive := len(name) > 1 && name[1] == ':'
	if hasDrive || path.IsAbs(name) || name == ".." || strings.HasPrefix(name, "../") {
		return "", ErrOutside
	}
	return name, nil
}
