package check

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/game/script/catalog"
	"github.com/umg/umg/internal/game/sim"
)

// graph is Graphviz text. Each node is written once, as it is first used.
type graph struct {
	strings.Builder
	seen map[string]bool
}

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

func quote(text string) string { return `"` + escapes.Replace(hint.Printable(text)) + `"` }

var shapes = map[string]string{"component": "ellipse", "all of": "diamond", "mod": "box", "event": "cds", "question": "hexagon"}

func (g *graph) node(kind, name string) string {
	id := quote(kind + " " + name)
	if !g.seen[id] {
		g.seen[id] = true
		fmt.Fprintf(g, "    %s [label=%s, shape=%s];\n", id, quote(name), shapes[kind])
	}
	return id
}

func (g *graph) edge(from, to, attributes string) {
	fmt.Fprintf(g, "    %s -> %s%s;\n", from, to, attributes)
}

// WriteDOT draws which components grant which, and who defines and hears each event.
func WriteDOT(out io.Writer, c *catalog.Catalog) error {
	g := &graph{seen: map[string]bool{}}
	g.WriteString("digraph umg {\n  rankdir=LR;\n  subgraph cluster_projections {\n    label=\"Projections\";\n")
	for _, rule := range c.Projections {
		g.projection(rule)
	}
	g.WriteString("  }\n  subgraph cluster_events {\n    label=\"Events and questions\";\n")
	for _, topic := range c.Topics {
		if topic.Owner != sim.Engine || len(topic.Listeners) > 0 {
			g.topic(topic)
		}
	}
	_, err := io.WriteString(out, g.String()+"  }\n}\n")
	return err
}

func (g *graph) projection(rule catalog.Projection) {
	var from string
	if len(rule.Sources) == 1 {
		from = g.node("component", rule.Sources[0])
	} else {
		from = g.node("all of", strings.Join(slices.Sorted(slices.Values(rule.Sources)), " + "))
		for _, source := range rule.Sources {
			g.edge(g.node("component", source), from, " [arrowhead=none]")
		}
	}
	label := rule.Owner
	if rule.Priority != 0 {
		label += fmt.Sprintf(", priority %g", rule.Priority)
	}
	g.edge(from, g.node("component", rule.Target), " [label="+quote(label)+"]")
}

func (g *graph) topic(t catalog.Topic) {
	kind := "event"
	if t.Reducer != "" {
		kind = "question"
	}
	id := g.node(kind, t.Name)
	g.edge(g.node("mod", t.Owner), id, " [style=dashed]")
	for _, listener := range t.Listeners {
		g.edge(id, g.node("mod", listener), "")
	}
}
