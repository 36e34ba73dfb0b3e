package gobind

import (
	"fmt"
	"reflect"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/engine/native"
)

// reflectionCost is what a call through reflection is billed, in instructions.
const reflectionCost = 20

// signature is a Go function's parameters and results as Lua sees them.
type signature struct {
	params, results []fieldCodec
	returnsError    bool
}

// signatureOf leaves out the first skip parameters. Missing names are made up.
func (b *Binding) signatureOf(t reflect.Type, skip int, names []string) (*signature, error) {
	if t.IsVariadic() {
		return nil, fmt.Errorf("%v is variadic; take a slice instead", t)
	}
	s := &signature{}
	for i := range t.NumIn() - skip {
		c, err := b.codec(t.In(skip + i))
		if err != nil {
			return nil, err
		}
		param := fieldCodec{codec: c, name: fmt.Sprint("argument", i+1)}
		if i < len(names) {
			param.name, param.optional = strings.CutSuffix(names[i], "?")
		}
		s.params = append(s.params, param)
	}
	for i := range t.NumOut() {
		if s.returnsError = t.Out(i) == errorType && i == t.NumOut()-1; s.returnsError {
			break
		}
		c, err := b.codec(t.Out(i))
		if err != nil {
			return nil, err
		}
		s.results = append(s.results, fieldCodec{codec: c, name: fmt.Sprint("result ", i+1), optional: t.Out(i) == entityType})
	}
	return s, nil
}

func (s *signature) describe() (params, results string) {
	var in, out []string
	for _, p := range s.params {
		in = append(in, p.name+": "+p.declaredType())
	}
	for _, r := range s.results {
		out = append(out, r.luaType)
	}
	return strings.Join(in, ", "), strings.Join(out, ", ")
}

// goFunc declares a plain Go function. If receiver is not nil, it supplies the
// first parameter from argument 1.
func (b *Binding) goFunc(f native.Func, receiver func(bind.Call, reflect.Value)) (bind.Func, error) {
	fn, skip := reflect.ValueOf(f.Go), 0
	if receiver != nil {
		skip = 1
	}
	if fn.Kind() != reflect.Func || fn.Type().NumIn() < skip {
		return bind.Func{}, fmt.Errorf("%s: Go must be a function, not %T", f.Name, f.Go)
	}
	s, err := b.signatureOf(fn.Type(), skip, f.Params)
	if err != nil {
		return bind.Func{}, fmt.Errorf("%s: %w", f.Name, err)
	}
	declared := bind.Func{Name: f.Name, Doc: f.Doc, Writes: f.Writes, SelfChecked: true}
	declared.Params, declared.Returns = s.describe()
	declared.Go = func(c bind.Call) int {
		c.VM.Charge(reflectionCost)
		args := make([]reflect.Value, fn.Type().NumIn())
		for i := range args {
			args[i] = reflect.New(fn.Type().In(i)).Elem()
			if i < skip {
				receiver(c, args[i])
			} else {
				c.Check(s.params[i-skip].pullNamed(c.Arg(i+1), args[i]))
			}
		}
		return s.pushResults(c, fn.Call(args))
	}
	return declared, nil
}

func (s *signature) pushResults(c bind.Call, results []reflect.Value) int {
	if s.returnsError {
		err, _ := results[len(results)-1].Interface().(error)
		c.Check(err)
	}
	for i, r := range s.results {
		c.L.Push(r.push(results[i]))
	}
	return len(s.results)
}

// callbackCodec turns a Lua function into a Go one that runs within its mod's
// budget. Its errors go to a last result of type error, or else to the log.
func (b *Binding) callbackCodec(t reflect.Type) (*codec, error) {
	s, err := b.signatureOf(t, 0, nil)
	if err != nil {
		return nil, err
	}
	params, results := s.describe()
	return &codec{
		luaType: "(" + strings.TrimSuffix("fun("+params+"): "+results, ": ") + ")",
		push:    func(reflect.Value) vm.Value { return vm.Nil },
		pull: func(v vm.Value, into reflect.Value) error {
			fn, ok := v.(*vm.Function)
			if !ok {
				return mustBe("a function", v)
			}
			owner := bind.Call{Runtime: b, L: b.VM.State()}.Origin()
			into.Set(reflect.MakeFunc(t, func(args []reflect.Value) []reflect.Value {
				return b.Mod(owner.Mod).callBack(fn, t, s, args)
			}))
			return nil
		},
	}, nil
}

func (m *bind.Mod) callBack(fn *vm.Function, t reflect.Type, s *signature, args []reflect.Value) []reflect.Value {
	values := make([]vm.Value, len(args))
	for i, arg := range args {
		values[i] = s.params[i].push(arg)
	}
	values, err := m.b.VM.Call(m.Sandbox, fn, values, nil)
	results := make([]reflect.Value, t.NumOut())
	for i := range results {
		results[i] = reflect.New(t.Out(i)).Elem()
		if values = append(values, vm.Nil); err == nil && i < len(s.results) {
			err = s.results[i].pullNamed(values[i], results[i])
		}
	}
	if err != nil && s.returnsError {
		results[len(results)-1].Set(reflect.ValueOf(m.b.Problem(m.Name, err)))
	} else if err != nil {
		m.b.Log.Error(m.b.Problem(m.Name, err))
	}
	return results
}
