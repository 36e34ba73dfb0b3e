package project_test

import (
	"flag"
	"go/ast"
	"go/printer"
	"go/token"
	"os"
	"slices"
	"strings"
	"testing"
)

const listing = root + "/docs/api/go.txt"

var update = flag.Bool("update", false, "rewrite docs/api/go.txt")

// TestExportedNamesAreTheListedOnes makes removing or changing a promised name
// fail, and adding one deliberate.
func TestExportedNamesAreTheListedOnes(t *testing.T) {
	exported := exportedNames(t)
	if *update {
		if err := os.WriteFile(listing, []byte(strings.Join(exported, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	text, err := os.ReadFile(listing)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.Split(strings.TrimSpace(string(text)), "\n")
	for _, line := range promised {
		if !slices.Contains(exported, line) {
			t.Errorf("promised, and now gone or changed: %s", line)
		}
	}
	for _, line := range exported {
		if !slices.Contains(promised, line) {
			t.Errorf("newly exported: %s; unexport it, or promise it with go test ./internal/project -update", line)
		}
	}
}

func exportedNames(t *testing.T) []string {
	files, packages := sources(t)
	var lines []string
	for dir, sources := range packages {
		for _, file := range sources {
			if file.Name.Name != "main" && !slices.Contains(strings.Split(dir, "/"), "internal") && !within(dir, "examples") {
				l := lister{files: files, prefix: strings.TrimSuffix("umg/"+dir, "/.") + ": "}
				ast.Inspect(file, l.visit)
				lines = append(lines, l.lines...)
			}
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

type lister struct {
	files  *token.FileSet
	prefix string
	lines  []string
}

func (l *lister) add(parts ...any) {
	var line strings.Builder
	for _, part := range parts {
		if text, ok := part.(string); ok {
			line.WriteString(text)
		} else {
			_ = printer.Fprint(&line, l.files, part) // a Builder cannot fail
		}
	}
	l.lines = append(l.lines, l.prefix+strings.Join(strings.Fields(line.String()), " "))
}

func (l *lister) visit(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.FuncDecl:
		l.function(node)
	case *ast.TypeSpec:
		l.namedType(node)
	case *ast.ValueSpec:
		for _, name := range node.Names {
			if name.IsExported() {
				l.add("value ", name.Name)
			}
		}
	default:
		return true
	}
	return false
}

func (l *lister) function(decl *ast.FuncDecl) {
	name := decl.Name.Name
	if decl.Recv != nil {
		receiver := ""
		ast.Inspect(decl.Recv.List[0].Type, func(node ast.Node) bool {
			if ident, ok := node.(*ast.Ident); ok && receiver == "" {
				receiver = ident.Name
			}
			return true
		})
		name = receiver + "." + name
	}
	if ast.IsExported(name) && decl.Name.IsExported() {
		l.add("func ", name, " ", decl.Type)
	}
}

func (l *lister) namedType(spec *ast.TypeSpec) {
	if !spec.Name.IsExported() {
		return
	}
	var members *ast.FieldList
	switch t := spec.Type.(type) {
	case *ast.StructType:
		members = t.Fields
		l.add("type ", spec.Name, " struct")
	case *ast.InterfaceType:
		members = t.Methods
		l.add("type ", spec.Name, " interface")
	default:
		l.add("type ", spec.Name, " ", spec.Type)
		return
	}
	for _, member := range members.List {
		for _, name := range member.Names {
			if name.IsExported() {
				l.add("member ", spec.Name, ".", name, " ", member.Type)
			}
		}
	}
}
