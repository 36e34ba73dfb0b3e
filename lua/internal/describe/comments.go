package describe

import (
	"regexp"
	"slices"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/game/script/catalog"
	"github.com/umg/umg/lua/internal/vm"
)

// maxNesting is how far into an exposed table its functions are looked for.
const maxNesting = 2

// comment is the lines of comment just above a declaration in Lua.
type comment struct {
	text    string
	params  []catalog.Field
	returns []string
}

var (
	typePattern   = `((?:[^\s({<]|\(.*?\)|\{.*?\}|<.*?>)+)`
	paramPattern  = regexp.MustCompile(`^@param\s+(\S+)\s+` + typePattern + `\s*#?\s*(.*)`)
	returnPattern = regexp.MustCompile(`^@return\s+` + typePattern)
)

// commentAbove takes no comment from a file's first line, where it is about the file.
func (d *describer) commentAbove(origin ecs.Origin) (c comment) {
	lines := d.lines(origin.File)
	if origin.Line < 1 || origin.Line > len(lines) {
		return c
	}
	first := origin.Line - 1
	for first > 0 && strings.HasPrefix(strings.TrimSpace(lines[first-1]), "--") {
		first--
	}
	if first == 0 && !strings.HasPrefix(lines[0], "---") {
		return c
	}
	var prose []string
	for _, line := range lines[first : origin.Line-1] {
		line = strings.TrimSpace(strings.TrimLeft(strings.TrimSpace(line), "-"))
		if match := paramPattern.FindStringSubmatch(line); match != nil {
			c.params = append(c.params, catalog.Field{Name: match[1], Type: match[2], Doc: match[3]})
		} else if match := returnPattern.FindStringSubmatch(line); match != nil {
			c.returns = append(c.returns, match[1])
		} else if !strings.HasPrefix(line, "@") {
			prose = append(prose, line)
		}
	}
	c.text = strings.Join(prose, " ")
	return c
}

func (d *describer) lines(file string) []string {
	lines, read := d.sources[file]
	if !read && file != "" {
		m := d.ModOfFile(file)
		text, _ := m.ReadFile(strings.TrimPrefix(file, m.Name+"/")) // code from loadstring has no file, and so no comments
		lines = strings.Split(string(text), "\n")
		d.sources[file] = lines
	}
	return lines
}

// luaFuncs lists the functions written in Lua that can be reached by name from value.
func (d *describer) luaFuncs(path string, value vm.Value, depth int) (all []catalog.Func) {
	if fn := value.Function(); fn != nil && !fn.IsNative() {
		c := d.commentAbove(ecs.Origin{File: fn.Proto.File, Line: fn.Proto.Line})
		return []catalog.Func{{Name: path, Doc: c.text, Params: c.params, Returns: c.returns}}
	}
	if table := value.Table(); table != nil && depth < maxNesting {
		for key, member := range table.All() {
			if name, ok := key.AsString(); ok && !strings.HasPrefix(name, "_") {
				all = slices.Concat(all, d.luaFuncs(path+"."+name, member, depth+1))
			}
		}
	}
	return all
}
