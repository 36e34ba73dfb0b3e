package filetree

import (
	"fmt"
	"regexp"
	"strings"
)

// device matches the names that Windows keeps for devices, whatever their extension.
var device = regexp.MustCompile(`(?i)^(con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[0-9¹²³]) *(?:\.|$)`)

// WindowsFault says why Windows cannot hold a file or folder of this name, or returns "".
func WindowsFault(name string) string {
	if at := strings.IndexAny(name, `<>:"|?*`); at >= 0 {
		return fmt.Sprintf("Windows allows no %c in a name", name[at])
	}
	if match := device.FindStringSubmatch(name); match != nil {
		return fmt.Sprintf("Windows keeps the name %s for a device", match[1])
	}
	if strings.TrimRight(name, ". ") != name {
		return "Windows drops a dot or a space from the end of a name"
	}
	return ""
}
