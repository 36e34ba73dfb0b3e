package export

import (
	"archive/zip"
	"bytes"
	"cmp"
	"image"
	"io"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/umg/umg/internal/content/exported"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/content/pack"
	"github.com/umg/umg/internal/files/filetree"
)

// game is what every kind of export is made from.
type game struct {
	exported.About
	version, description string
	icon                 image.Image
	// pack is a zip of files.
	pack     []byte
	files    []file
	allFonts bool
}

const maxTitleLength = 60

func gather(resolved *mod.Game, options Options) (*game, error) {
	main := mainMod(resolved.Mods)
	g := &game{version: main.Version, description: oneLine(main.Description)}
	g.Title = cmp.Or(oneLine(options.Title), oneLine(main.Title), main.Name)
	if letters := []rune(g.Title); len(letters) > maxTitleLength {
		return nil, mod.UsageErrorf("the title has %d characters; give one of at most %d with --name", len(letters), maxTitleLength)
	}
	g.Name = cmp.Or(fileName(options.Title), fileName(main.Name), "game")
	g.Buttons, g.allFonts = options.Buttons, options.AllFonts
	var err error
	g.icon, err = findIcon(main, options.Icon, g.Title)
	if err != nil {
		return nil, err
	}
	g.Icon = iconPNG(g.icon, 64)
	g.files, err = packedFiles(resolved)
	if err != nil {
		return nil, err
	}
	g.pack, err = zipOf(g.files, "")
	return g, err
}

// mainMod is the one that the export is named after: the game that was asked for, or else the last add-on that was.
func mainMod(mods []*mod.Mod) *mod.Mod {
	named := slices.DeleteFunc(slices.Clone(mods), func(m *mod.Mod) bool { return !m.Named })
	for _, m := range slices.Backward(named) {
		if m.Type == mod.Playable {
			return m
		}
	}
	return named[len(named)-1]
}

// oneLine leaves no control character, and none that XML forbids.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "?"), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || r == 0xfffe || r == 0xffff
	}), " ")
}

// fileName keeps the words of a title, in lower case.
func fileName(title string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(title), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
	}), "-")
}

// packedFiles returns those of the game's pack, which an export compresses although `umg pack` does not.
func packedFiles(resolved *mod.Game) ([]file, error) {
	members, err := resolved.Members()
	if err != nil {
		return nil, err
	}
	for i := range members {
		members[i].Files, err = withoutExports(members[i].Files)
		if err != nil {
			return nil, err
		}
	}
	var stored bytes.Buffer
	if err := pack.Write(&stored, members); err != nil {
		return nil, err
	}
	return unzip(stored.Bytes())
}

// withoutExports leaves out what earlier exports wrote inside a mod's folder.
func withoutExports(tree *filetree.Tree) (*filetree.Tree, error) {
	kept := map[string][]byte{}
	var pages []string
	err := tree.Each(func(name string, data []byte) error {
		if path.Base(name) == pageName && isOurPage(data) {
			pages = append(pages, path.Dir(name))
		}
		if !isExport(bytes.NewReader(data), int64(len(data))) {
			kept[name] = data
		}
		return nil
	})
	for _, folder := range pages {
		for _, name := range webNames() {
			delete(kept, path.Join(folder, name))
		}
	}
	return filetree.Memory(kept), err
}

func unzip(data []byte) (files []file, err error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	for _, member := range archive.File {
		contents, err := member.Open()
		if err != nil {
			return nil, err
		}
		data, err := io.ReadAll(contents)
		if err != nil {
			return nil, err
		}
		files = append(files, file{name: member.Name, data: data})
	}
	return files, nil
}
