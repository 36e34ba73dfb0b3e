package export

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"html/template"

	"github.com/umg/umg/internal/content/exported"
	"github.com/umg/umg/internal/content/mod"
)

const (
	pageName = "index.html"
	// wasmName is compressed here and expanded by the page, as many hosts compress no .wasm.
	wasmName = "runtime.bin"
	glueName = "wasm_exec.js"
	// pageMark is in every page that umg has written.
	pageMark = `<meta name="generator" content="umg">`
)

//go:embed page
var page embed.FS

// pageParts are copied as they are.
var pageParts = []string{"page.css", "files.js", "touch.js", "expand.js", "loader.js", "page.js"}

func webNames() []string {
	return append([]string{pageName, wasmName, glueName, mod.IconName, licencesName, exported.PackName, exported.FontsName}, pageParts...)
}

func isOurPage(html []byte) bool { return bytes.Contains(html, []byte(pageMark)) }

// webFiles has the page last, so that it never names a file that is yet to be written.
func webFiles(g *game, r *runtimeFile) ([]file, error) {
	fonts, err := fontsFor(g)
	if err != nil {
		return nil, err
	}
	files := []file{
		{name: exported.FontsName, data: fonts},
		{name: wasmName, data: r.program},
		{name: glueName, data: r.glue},
		{name: exported.PackName, data: g.pack},
		{name: mod.IconName, data: iconPNG(g.icon, 192)},
		{name: licencesName, data: []byte(g.Licences)},
	}
	for _, name := range pageParts {
		data, err := page.ReadFile("page/" + name)
		if err != nil {
			return nil, err
		}
		files = append(files, file{name: name, data: data})
	}
	html, err := fillPage(g, files)
	return append(files, file{name: pageName, data: html}), err
}

func fillPage(g *game, files []file) ([]byte, error) {
	// A digest in each address keeps a browser from mixing this export with its copy of the last.
	addresses, sizes := map[string]string{}, map[string]int{}
	for _, f := range files {
		digest := sha256.Sum256(f.data)
		addresses[f.name], sizes[f.name] = fmt.Sprintf("%s?%x", f.name, digest[:4]), len(f.data)
	}
	about, err := json.Marshal(exported.About{Name: g.Name, Title: g.Title, Buttons: g.Buttons})
	if err != nil {
		return nil, err
	}
	layout, err := template.ParseFS(page, "page/"+pageName)
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	err = layout.Execute(&html, map[string]any{
		"Title": g.Title, "Description": g.description, "About": string(about),
		"Address": addresses, "Bytes": sizes[wasmName] + sizes[exported.PackName] + sizes[exported.FontsName],
	})
	return html.Bytes(), err
}
