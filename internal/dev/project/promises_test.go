package project_test

import (
	"flag"
	"go/ast"
	"go/printer"
	"go/token"
	"os"
	"regexp"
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
			t.Errorf("newly exported: %s; unexport it, or promise it with go test ./internal/dev/project -update", line)
		}
	}
}

// TestPromisesLeadToNothingHostOnly keeps what may change out of a module's reach.
func TestPromisesLeadToNothingHostOnly(t *testing.T) {
	listers := listPackages(t)
	for _, owner := range listers {
		for _, name := range owner.hostOnly {
			for _, l := range listers {
				qualifier := owner.name + `\.`
				if l == owner {
					qualifier = `[ *(\[\]]`
				}
				mention := regexp.MustCompile(`^\S+ \S+ \S+.*` + qualifier + name + `\b`)
				if at := slices.IndexFunc(l.lines, mention.MatchString); at >= 0 {
					t.Errorf("%s.%s is for the host only, but this gives it away: %s", owner.name, name, l.lines[at])
				}
			}
		}
	}
}

func exportedNames(t *testing.T) []string {
	var lines []string
	for _, l := range listPackages(t) {
		lines = append(lines, l.lines...)
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func listPackages(t *testing.T) []*lister {
	files, packages := sources(t)
	var listers []*lister
	for dir, sources := range packages {
		name := sources[0].Name.Name
		if name == "main" || slices.Contains(strings.Split(dir, "/"), "internal") || within(dir, "examples") {
			continue
		}
		l := &lister{files: files, name: name, prefix: strings.TrimSuffix("umg/"+dir, "/.") + ": "}
		for _, file := range sources {
			file.Decls = slices.DeleteFunc(file.Decls, l.setAside)
		}
		for _, file := range sources {
			ast.Inspect(file, l.visit)
		}
		listers = append(listers, l)
	}
	return listers
}

// lister lists one package's promises.
type lister struct {
	files        *token.FileSet
	name, prefix string
	hostOnly     []string // types, whose methods are not promised either
	lines        []string
}

// setAside says whether a declaration's comment keeps it out of the promise.
func (l *lister) setAside(decl ast.Decl) bool {
	const mark = "\nFor the host only.\n"
	if function, ok := decl.(*ast.FuncDecl); ok {
		return strings.HasSuffix(function.Doc.Text(), mark)
	}
	general := decl.(*ast.GenDecl)
	if !strings.HasSuffix(general.Doc.Text(), mark) {
		return false
	}
	if spec, ok := general.Specs[0].(*ast.TypeSpec); ok {
		l.hostOnly = append(l.hostOnly, spec.Name.Name)
	}
	return true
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
		if slices.Contains(l.hostOnly, receiver) {
			return
		}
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
