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
	classPattern = regexp.MustCompile(`^\s*---\s*@class\s+([\w.]+)(?:\s*:\s*([\w.]+))?`)
	fieldPattern = regexp.MustCompile(`^\s*---\s*@field\s+(\S+)\s+` + typePattern + `\s*#?\s*(.*)`)
)

// luaClasses returns the classes, annotated in a mod's files, that funcs take or
// give, with those that they extend or hold.
func (d *describer) luaClasses(m *bind.Mod, funcs []catalog.Func) []catalog.Class {
	annotated := d.annotatedClasses(m)
	wanted := map[string]bool{}
	var want func(types []string)
	want = func(types []string) {
		names := className.FindAllString(strings.Join(types, " "), -1)
		for _, class := range annotated {
			if !wanted[class.Name] && slices.Contains(names, class.Name) {
				wanted[class.Name] = true
				want(append(typesIn(class.Fields, nil), class.Parent))
			}
		}
	}
	want(typesIn(nil, funcs))
	return slices.DeleteFunc(annotated, func(class catalog.Class) bool { return !wanted[class.Name] })
}

func (d *describer) annotatedClasses(m *bind.Mod) (all []catalog.Class) {
	for _, path := range m.Scripts() {
		file := m.DisplayPath(path)
		lines := d.lines(file)
		for i, line := range lines {
			if match := classPattern.FindStringSubmatch(line); match != nil {
				doc := d.commentAbove(ecs.Origin{File: file, Line: i + 1}).text
				all = append(all, catalog.Class{Name: match[1], Parent: match[2], Doc: doc, Plain: true, Fields: leadingFields(lines[i+1:])})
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
