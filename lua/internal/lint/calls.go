package lint

import (
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/game/script/catalog"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/world"
)

// definers are the functions whose first argument is a new name.
var definers = map[string]string{
	"umg.defineEvent": topicName, "umg.defineQuestion": topicName, "umg.defineEntityType": typeName,
	"umg.input.define": actionName, "umg.expose": exposed, "umg.graphics.renderTo": imageName,
}

var entityOnly = []meaning{{entity: true}}

func (f *file) call(e *ast.FuncCallExpr) meaning {
	if e.Func == nil {
		return f.methodCall(e)
	}
	callee := f.expression(e.Func)
	switch callee.path {
	case "pcall", "xpcall":
		f.quietly(true, func() { f.expressions(e.Args) })
		return meaning{}
	case "type":
		return meaning{absent: f.test(nth(e.Args, 0)).absent}
	case "require":
		f.require(e)
	case "rawset":
		f.noteAssigned(member(nth(f.expressions(e.Args), 0).path, anyMember))
		return meaning{}
	}
	f.quietly(callee.absent, func() { f.arguments(e.Args, f.callbackValues(callee.path, e)) })
	if name, named := literal(nth(e.Args, 0)); named && definers[callee.path] != "" {
		f.defined[definition{definers[callee.path], "", name}] = true
	}
	declared, isDeclared := f.funcs[callee.path]
	if fn := f.lookup(callee.path).Function(); !isDeclared || fn == nil || !fn.IsNative() || f.surveying {
		return meaning{}
	}
	f.engineCall(declared, e)
	result := nth(declared.Returns, 0)
	return meaning{
		entity: strings.TrimSuffix(result, "?") == world.EntityClass.Name, group: result == world.GroupClass.Name,
		absent: callee.path == "umg.isEventDefined",
	}
}

func (f *file) methodCall(e *ast.FuncCallExpr) meaning {
	receiver := f.expression(e.Receiver)
	if f.surveying {
		f.mentions[e.Method]++
	}
	var values []meaning
	switch {
	case receiver.component != nil:
		f.recordField(e, receiver, e.Method)
	case receiver.group:
		values = entityOnly
		f.method(e, world.GroupClass)
	}
	f.quietly(receiver.absent || f.isTest && e.Method == "expectError", func() { f.arguments(e.Args, values) })
	return meaning{}
}

func (f *file) method(e *ast.FuncCallExpr, class *bind.Class) {
	var known []string
	for _, method := range f.classes[class.Name].Methods {
		known = append(known, method.Name)
	}
	if !slices.Contains(known, e.Method) {
		f.report(script.Error, "field", e, "%s has no method %q%s", class.Noun, e.Method, hint.TryOrList(e.Method, known))
	}
}

// arguments walks a call's arguments. A function among them is called with these values.
func (f *file) arguments(args []ast.Expr, values []meaning) {
	for _, arg := range args {
		if fn, ok := arg.(*ast.FunctionExpr); ok {
			f.body(fn.ParList.Names, values, fn.Stmts)
		} else {
			f.expression(arg)
		}
	}
}

func (f *file) callbackValues(callee string, e *ast.FuncCallExpr) (values []meaning) {
	name, _ := literal(nth(e.Args, 0))
	if callee == "components.project" {
		return entityOnly
	}
	if topic := f.Bus.Topic(name); topic != nil && (callee == "umg.on" || callee == "umg.answer") {
		for _, p := range f.Info(topic).Params {
			values = append(values, meaning{entity: strings.TrimSuffix(p.Type, "?") == world.EntityClass.Name})
		}
	}
	return values
}

// engineCall checks the literal arguments of one of the engine's functions.
func (f *file) engineCall(declared catalog.Func, e *ast.FuncCallExpr) {
	first, named := literal(nth(e.Args, 0))
	switch declared.Name {
	case "umg.defineEntityType":
		// The type has been checked as it loaded, perhaps after a patch.
		f.componentTable(nth(e.Args, 1), false)
		return
	case "umg.spawn":
		f.componentTable(nth(e.Args, 0), true)
		f.componentTable(nth(e.Args, 1), true)
	case "umg.group", "umg.view":
		f.componentNames(e.Args)
	case "umg.on", "umg.answer":
		f.handlerArity(first, e)
	case "umg.loadScene":
		if _, err := f.mod.ReadFile(first); named && err != nil {
			f.report(script.Error, "file", e, "%v", err)
		}
	case "components.define", "umg.rawcall": // the first names no entity type, and the second's event need not exist
		return
	}
	for i, param := range declared.Params {
		if i > 0 || definers[declared.Name] == "" {
			f.argument(param, nth(e.Args, i))
		}
	}
}

func (f *file) handlerArity(name string, e *ast.FuncCallExpr) {
	topic := f.Bus.Topic(name)
	if topic == nil {
		return
	}
	params := f.Info(topic).Params
	if params == nil || len(params) > 0 && params[len(params)-1].Name == "..." {
		return
	}
	var names []string
	for _, p := range params {
		names = append(names, p.Name)
	}
	for _, arg := range e.Args {
		if fn, ok := arg.(*ast.FunctionExpr); ok && len(fn.ParList.Names) > len(params) {
			f.report(script.Warning, "event", fn, "%s is always nil, as %q passes only (%s); remove it",
				fn.ParList.Names[len(params)], name, strings.Join(names, ", "))
		}
	}
}

// argument checks a literal against a parameter, or against a field of a table of options.
func (f *file) argument(param catalog.Field, arg ast.Expr) {
	alternatives := strings.Split(strings.TrimSuffix(param.Type, "?"), "|")
	switch arg := arg.(type) {
	case *ast.StringExpr:
		f.named(arg, param.Name, arg.Value)
		f.choice(arg, param.Name, alternatives)
	case *ast.TableExpr:
		for _, alternative := range alternatives {
			if class := f.classes[alternative]; class.Plain {
				f.options(param.Name, class, arg)
			}
		}
		if param.Name == "with" {
			for _, field := range arg.Fields {
				f.componentNames([]ast.Expr{field.Value})
			}
		}
	}
}

func (f *file) choice(arg *ast.StringExpr, name string, alternatives []string) {
	var words []string
	for _, alternative := range alternatives {
		if strings.HasPrefix(alternative, `"`) {
			words = append(words, strings.Trim(alternative, `"`))
		}
	}
	if words != nil && !slices.Contains(alternatives, "string") && !slices.Contains(words, arg.Value) {
		f.report(script.Error, "value", arg, "%s cannot be %q%s", name, arg.Value, hint.TryOrList(arg.Value, words))
	}
}

func (f *file) options(name string, class catalog.Class, table *ast.TableExpr) {
	var known []string
	for _, field := range class.Fields {
		known = append(known, field.Name)
	}
	for _, field := range table.Fields {
		key, named := literal(field.Key)
		if at := slices.Index(known, key); at >= 0 {
			f.argument(class.Fields[at], field.Value)
		} else if named {
			f.report(script.Error, "field", field.Value, "%s has no field %q%s", name, key, hint.TryOrList(key, known))
		}
	}
}
