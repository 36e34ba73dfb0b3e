package describe

import (
	"regexp"
	"slices"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/game/script/catalog"
	"github.com/umg/umg/lua/internal/bind"
)

var (
	classPattern = regexp.MustCompile(`^\s*---\s*@class\s+([\w.]+)`)
	fieldPattern = regexp.MustCompile(`^\s*---\s*@field\s+(\S+)\s+` + typePattern + `\s*#?\s*(.*)`)
)

// luaClasses returns the classes, annotated in a mod's files, that funcs take or give.
func (d *describer) luaClasses(m *bind.Mod, funcs []catalog.Func) (all []catalog.Class) {
	named := className.FindAllString(strings.Join(typesIn(nil, funcs), " "), -1)
	for _, path := range m.Scripts() {
		file := m.DisplayPath(path)
		lines := d.lines(file)
		for i, line := range lines {
			if match := classPattern.FindStringSubmatch(line); match != nil && slices.Contains(named, match[1]) {
				doc := d.commentAbove(ecs.Origin{File: file, Line: i + 1}).text
				all = append(all, catalog.Class{Name: match[1], Doc: doc, Plain: true, Fields: leadingFields(lines[i+1:])})
			}
		}
	}
	return all
}

func leadingFields(lines []string) (fields []catalog.Field) {
	for _, line := range lines {
		match := fieldPattern.FindStringSubmatch(line)
		if match == nil {
			break
		}
		fields = append(fields, catalog.Field{Name: match[1], Type: match[2], Doc: strings.TrimSpace(match[3])})
	}
	return fields
}
