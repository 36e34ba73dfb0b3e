package mod

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/umg/umg/internal/files/filetree"
)

const (
	longestName = 64
	// reserved characters mean something in an event name, a range or a path.
	reserved = `:/\@<>=!^~*?"|,`
)

func isReserved(r rune) bool { return strings.ContainsRune(reserved, r) || !unicode.IsPrint(r) }

// parseName checks a name that someone typed, and returns it in lower case.
func parseName(written string) (string, error) {
	name := filetree.Fold(strings.TrimSpace(written))
	if name == "" || name != nameFromFile(name) {
		return "", fmt.Errorf(`%.80q cannot be a mod's name; use up to %d letters, digits, dots, "_" and "-", with no dot first`, written, longestName)
	}
	return name, nil
}

// nameFromFile makes a name out of whatever a file or folder is called.
func nameFromFile(file string) string {
	name := strings.Map(func(r rune) rune {
		if isReserved(r) {
			return '_'
		}
		return r
	}, filetree.Fold(file))
	name = strings.TrimLeft(name, ". ")
	if utf8.RuneCountInString(name) > longestName {
		name = string([]rune(name)[:longestName])
	}
	return cmp.Or(strings.TrimSpace(name), "mod")
}

var (
	// copySuffix matches what browsers and file managers add to a second copy.
	copySuffix = regexp.MustCompile(`(?i)( - copy| copy| ?\(\d+\))+$`)
	// releaseSuffix matches the version or branch that code hosts add.
	releaseSuffix = regexp.MustCompile(`(?i)([-_ @]v?\d+(\.\d+)+([-+][a-z0-9.+-]+)?|-main|-master)$`)
)

// nameFromDownload turns "frost-main (1)" into "frost".
func nameFromDownload(file string) string {
	return nameFromFile(cmp.Or(releaseSuffix.ReplaceAllString(copySuffix.ReplaceAllString(file, ""), ""), file))
}
