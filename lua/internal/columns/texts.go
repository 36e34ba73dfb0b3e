package columns

import (
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/vm"
)

// A vector holds only numbers, so strings and objects go by ids.
//
// A text that is one of the program's inputs has one id wherever it comes from, so testing a
// state is comparing numbers. That is the world's own number for it if the program uses an
// interned column, and otherwise negative. Any other text, and every object, gets an id that
// lasts for one chunk, and perhaps several.

// maxText is the length from which a string is opaque, which bounds the work of a row.
const maxText = 256

// numberTexts gives ids to the texts among a program's inputs.
func (c *Compiler) numberTexts(p *program) {
	for i, in := range p.texts {
		first := slices.IndexFunc(p.texts[:i+1], func(other *input) bool { return other.value.Equals(in.value) })
		in.number = float64(-1 - first)
		if !p.usesInterned {
			continue
		}
		if id, interned := c.world.FindInterned(in.value.Text()); interned {
			in.number = id
		}
	}
}

// ids are those of one chunk. The inputs come first.
type ids struct {
	texts   []string   // by -1 - id
	objects []vm.Value // by id
}

func (m *machine) resetIDs() {
	m.texts, m.objects = m.texts[:0], m.objects[:0]
	for _, in := range m.program.texts {
		m.texts = append(m.texts, in.value.Text())
	}
	for _, in := range m.program.objects {
		m.objects = append(m.objects, in.value)
	}
}

func (m *machine) textID(text string) float64 {
	for i, in := range m.program.texts {
		if m.texts[i] == text {
			return in.number
		}
	}
	m.texts = append(m.texts, text)
	return float64(-len(m.texts))
}

// recentTextID is textID, and gives a text that comes again the same id as a rule.
func (m *machine) recentTextID(text string) float64 {
	if text == "" {
		return m.textID(text)
	}
	known := &m.recentTexts[(len(text)+5*int(text[0])+11*int(text[len(text)/2])+3*int(text[len(text)-1]))%len(m.recentTexts)]
	if known.chunk != m.chunk || known.text != text {
		*known = recentText{m.chunk, text, m.textID(text)}
	}
	return known.id
}

// recentText is the id of a text, in one chunk.
type recentText struct {
	chunk int
	text  string
	id    float64
}

// text undoes textID. Like object, it bears with the chance ids of trapped rows.
func (m *machine) text(id float64) string {
	if id <= -1 && id >= float64(-len(m.texts)) {
		return m.texts[int(-id)-1]
	}
	return m.compiler.world.Interned(id)
}

func (m *machine) objectID(v vm.Value) float64 {
	m.objects = append(m.objects, v)
	return float64(len(m.objects) - 1)
}

func (m *machine) object(id float64) vm.Value {
	if id >= 0 && id < float64(len(m.objects)) {
		return m.objects[int(id)]
	}
	return vm.Nil
}

// encode returns how a vector holds a Lua value.
func (m *machine) encode(v vm.Value) (kind, float64) {
	k, x := classify(v)
	switch k {
	case kindText:
		return k, m.textID(v.Text())
	case kindObject:
		return k, m.objectID(v)
	case kindRecord: // its component is not known until now
		return kindOpaque, 0
	}
	return k, x
}

// encodeComponent returns how a vector holds the value of a component.
func (m *machine) encodeComponent(v ecs.Value) (kind, float64) {
	switch v.Kind() {
	case ecs.KindNil:
		return kindNil, 0
	case ecs.KindBool:
		return boolKind(v.Truthy()), 0
	case ecs.KindNumber:
		return kindNumber, v.Float()
	case ecs.KindString:
		if len(v.Text()) < maxText {
			return kindText, m.textID(v.Text())
		}
	case ecs.KindEntity:
		if !m.compiler.world.Exists(v.Entity()) {
			return kindNil, 0
		}
		return kindEntity, v.Float()
	case ecs.KindAny:
		if object, ok := v.Object().(vm.Object); ok {
			return m.encode(object.Value())
		}
	}
	return kindOpaque, 0
}

// decode undoes encode, for a number or a kind with an id. An entity that is gone gives nil.
func (m *machine) decode(k kind, x float64) vm.Value {
	switch k {
	case kindText:
		return vm.String(m.text(x))
	case kindEntity:
		return m.compiler.host.EntityValue(entityOf(x))
	case kindObject:
		return m.object(x)
	}
	return vm.Number(x)
}

func entityOf(id float64) ecs.Entity {
	if id > 0 && id < 1<<53 {
		return ecs.Entity(id)
	}
	return 0
}
