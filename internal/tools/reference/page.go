package reference

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umg/umg/internal/game/script/catalog"
)

// page is one Markdown file.
type page struct{ strings.Builder }

func newPage(title, introduction string) *page {
	p := &page{}
	fmt.Fprintf(p, "%s\n\n# %s\n", notice, title)
	p.block(introduction)
	return p
}

func (p *page) block(text string) {
	text = strings.TrimSpace(text)
	if text != "" {
		fmt.Fprintf(p, "\n%s\n", text)
	}
}

func code(text string) string {
	if text == "" {
		return ""
	}
	return "`" + text + "`"
}

func codes(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return "`" + strings.Join(names, "`, `") + "`"
}

func (p *page) table(heads []string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	p.WriteString("\n")
	for _, row := range slices.Concat([][]string{heads, slices.Repeat([]string{"---"}, len(heads))}, rows) {
		for _, cell := range row {
			fmt.Fprintf(p, "| %s ", strings.ReplaceAll(strings.TrimSpace(cell), "|", `\|`))
		}
		p.WriteString("|\n")
	}
}

// titledTable writes nothing, not even the title, if there are no rows.
func (p *page) titledTable(title string, heads []string, rows [][]string) {
	if len(rows) > 0 {
		p.block("## " + title)
		p.table(heads, rows)
	}
}

func (p *page) section(s catalog.Section) {
	p.block(s.Doc)
	for _, f := range s.Funcs {
		p.function("##", f.Name, f)
	}
	for _, value := range s.Values {
		p.block("## " + value.Name)
		p.block(code(value.Type) + ". " + value.Doc)
	}
	for _, c := range s.Classes {
		p.block("## " + c.Name)
		p.block(c.Doc)
		if c.Parent != "" {
			p.block("It has the fields of " + code(c.Parent) + " too.")
		}
		p.fields("Field", c.Fields)
		for _, method := range c.Methods {
			p.function("###", c.Name[strings.LastIndex(c.Name, ".")+1:]+":"+method.Name, method)
		}
	}
}

func (p *page) fields(head string, fields []catalog.Field) {
	var rows [][]string
	for _, f := range fields {
		rows = append(rows, []string{code(f.Name), code(f.Type), f.Doc})
	}
	p.table([]string{head, "Type", "Meaning"}, rows)
}

func (p *page) function(level, name string, f catalog.Func) {
	var forms []string
	for _, params := range slices.Concat(f.Overloads, [][]catalog.Field{f.Params}) {
		forms = append(forms, strings.TrimSuffix(name+"("+catalog.FormatParams(params)+") -> "+strings.Join(f.Returns, ", "), " -> "))
	}
	p.block(level + " " + name)
	p.block("```text\n" + strings.Join(forms, "\n") + "\n```")
	if f.Writes {
		f.Doc += " Not while drawing."
	}
	p.block(f.Doc + paramDocs(f.Params))
}

func paramDocs(params []catalog.Field) (text string) {
	for _, param := range params {
		if param.Doc != "" {
			text += " " + code(param.Name) + ": " + param.Doc
		}
	}
	return text
}

func (p *page) standard(names []string) {
	members := map[string][]string{}
	for _, name := range names {
		if library, member, ok := strings.Cut(name, "."); ok {
			members[library] = append(members[library], member)
		}
	}
	var globals []string
	var rows [][]string
	for _, name := range names {
		if members[name] != nil {
			rows = append(rows, []string{code(name), codes(members[name])})
		} else if !strings.Contains(name, ".") {
			globals = append(globals, name)
		}
	}
	p.block("These work as in Lua 5.1 under LuaJIT. Each mod has its own copy.")
	p.table([]string{"Table", "Members"}, append([][]string{{"globals", codes(globals)}}, rows...))
}
