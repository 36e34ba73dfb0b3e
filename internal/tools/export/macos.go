package export

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"html"
	"image"
	"regexp"
	"strings"

	"github.com/umg/umg/internal/content/exported"
)

// macFiles keeps the game beside the program, since adding to that would spoil the signature that Go gives it.
func macFiles(g *game, r *runtimeFile) ([]file, error) {
	about := g.About
	about.Icon = nil // the Dock shows the app's
	description, err := json.Marshal(about)
	contents := appName(g) + "/Contents/"
	return []file{
		{name: contents + "Info.plist", data: infoPlist(g)},
		{name: contents + "MacOS/" + macProgram, data: r.program, executable: true},
		{name: contents + "Resources/icon.icns", data: icns(g.icon)},
		{name: contents + "Resources/" + exported.AboutName, data: description},
		{name: contents + "Resources/" + exported.PackName, data: g.pack},
		{name: contents + "Resources/" + licencesName, data: []byte(g.Licences)},
	}, err
}

const macProgram = "game"

var (
	unsafeInPath = regexp.MustCompile(`[/\\:*?"<>|]|^\.+`)
	// A bundle's identifier has only these.
	notInIdentifier = regexp.MustCompile(`[^a-z0-9-]`)
)

func appName(g *game) string { return unsafeInPath.ReplaceAllString(g.Title, "_") + ".app" }

func infoPlist(g *game) []byte {
	identifier := notInIdentifier.ReplaceAllStringFunc(g.Name, func(letter string) string { return fmt.Sprintf("%x", letter) })
	numbers := strings.FieldsFunc(g.version, func(r rune) bool { return r == '-' || r == '+' })[0]
	plist := []byte(`<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
`)
	for _, entry := range [][2]string{
		{"CFBundleName", g.Title},
		{"CFBundleDisplayName", g.Title},
		{"CFBundleIdentifier", "umg.game." + identifier},
		{"CFBundleExecutable", macProgram},
		{"CFBundleIconFile", "icon.icns"},
		{"CFBundlePackageType", "APPL"},
		{"CFBundleVersion", numbers},
		{"CFBundleShortVersionString", numbers},
		{"LSApplicationCategoryType", "public.app-category.games"},
		{"NSLocalNetworkUsageDescription", "To play with others on your network."},
	} {
		plist = fmt.Appendf(plist, "\t<key>%s</key>\n\t<string>%s</string>\n", entry[0], html.EscapeString(entry[1]))
	}
	return append(plist, "\t<key>NSHighResolutionCapable</key>\n\t<true/>\n</dict>\n</plist>\n"...)
}

// icns is a chunk that holds a chunk of PNG for each size.
func icns(icon image.Image) []byte {
	chunk := func(kind string, data []byte) []byte {
		return append(binary.BigEndian.AppendUint32([]byte(kind), uint32(8+len(data))), data...)
	}
	var sizes []byte
	for i, kind := range []string{"ic11", "ic12", "ic07", "ic08", "ic09"} {
		sizes = append(sizes, chunk(kind, iconPNG(icon, 32<<i))...)
	}
	return chunk("icns", sizes)
}
