package gobind

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"unsafe"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/lua/internal/bind"
)

// callCost is what a call of a Go function is billed, in instructions.
const callCost = 20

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
		param := fieldCodec{codec: *c, name: fmt.Sprint("argument", i+1)}
		if i < len(names) {
			param.name, param.optional = strings.CutSuffix(names[i], "?")
		}
		s.params = append(s.params, param)
	}
	for i := range t.NumOut() {
		s.returnsError = t.Out(i) == errorType && i == t.NumOut()-1
		if s.returnsError {
			break
		}
		c, err := b.codec(t.Out(i))
		if err != nil {
			return nil, err
		}
		s.results = append(s.results, fieldCodec{codec: *c, name: fmt.Sprint("result ", i+1), optional: t.Out(i) == entityType})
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
func (b *Binding) goFunc(f native.Func, receiver func(bind.Call, unsafe.Pointer)) (bind.Func, error) {
	fn, skip := reflect.ValueOf(f.Go), 0
	if receiver != nil {
		skip = 1
	}
	if fn.Kind() != reflect.Func || fn.Type().NumIn() < skip {
		return bind.Func{}, fmt.Errorf("%s: Go must be a function, not %T", f.Name, f.Go)
	}
	if fn.IsNil() {
		return bind.Func{}, fmt.Errorf("%s: Go is a nil function", f.Name)
	}
	s, err := b.signatureOf(fn.Type(), skip, f.Params)
	if err != nil {
		return bind.Func{}, fmt.Errorf("%s: %w", f.Name, err)
	}
	declared := bind.Func{Name: f.Name, Doc: f.Doc, Writes: f.Writes, SelfChecked: true}
	declared.Params, declared.Returns = s.describe()
	frame := newFrame(fn)
	declared.Go = func(c bind.Call) int {
		c.Charge(callCost)
		frame.clear()
		if receiver != nil {
			receiver(c, frame.in[0])
		}
		for i := range s.params {
			p, v := &s.params[i], c.Arg(skip+i+1)
			if p.isFloat && !math.IsNaN(v.Float()) { // the commonest case, without a call
				*(*float64)(frame.in[skip+i]) = v.Float()
			} else if err := p.pullNamed(v, frame.in[skip+i]); err != nil {
				c.Fail("%v", err)
			}
		}
		frame.call()
		if s.returnsError {
			b.raiseIf(c, *(*error)(frame.out[len(s.results)]))
		}
		for i := range s.results {
			c.Push(s.results[i].push(frame.out[i]))
		}
		return len(s.results)
	}
	return declared, nil
}

func (b *Binding) raiseIf(c bind.Call, err error) {
	if err != nil {
		b.Returned = err
		c.Fail("%v", err)
	}
}
