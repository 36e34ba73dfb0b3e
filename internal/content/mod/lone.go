package mod

import (
	"regexp"
	"strings"

	"github.com/umg/umg/internal/files/filetree"
)

// BaseName is the mod that a lone script uses.
const BaseName = "base"

// usesLine is the first line of a lone script that needs more than base.
var usesLine = regexp.MustCompile(`^\x{feff}?--[ \t]*uses:([^\r\n]*)`)

func loneScript(file string, source []byte, origin Origin) (*Mod, error) {
	m := newMod(nameFromFile(stem(file)), origin)
	if m.Name == BaseName {
		m.Name += ".lua" // it uses base, so it cannot be base
	}
	if filetree.IsIgnored(file) || strings.ContainsAny(file, `\:`) {
		file = m.Name + ".lua" // a tree could not give it back under its own name
	}
	return m, m.makeLone(file, source)
}

func (m *Mod) makeLone(file string, source []byte) error {
	m.Type = Playable
	m.Uses = []Requirement{{Name: BaseName}}
	m.lone = file
	m.files = filetree.Memory(map[string][]byte{file: source})
	line := usesLine.FindSubmatch(source)
	if line == nil {
		return nil
	}
	for text := range strings.SplitSeq(string(line[1]), ",") {
		needed, err := parseRequirement(strings.TrimSpace(text))
		if err != nil {
			return m.errorAt(1, `%v; list mods as in "-- uses: arena, ships >=1.0"`, err)
		}
		needed.Line = 1
		if needed.Name == BaseName {
			m.Uses[0] = needed
		} else {
			m.Uses = append(m.Uses, needed)
		}
	}
	return nil
}
