package bus

import "slices"

// Filter decides, from the id in a call's first argument, whether a handler runs.
type Filter interface {
	Accepts(subject uint64) bool
}

// Options say when a handler runs. The zero value is order 0, for every call.
type Options struct {
	// Order sorts handlers, lowest first; equal orders keep registration order.
	Order  float64
	Filter Filter
	// Name labels the handler in errors and profiles.
	Name string
}

// Func is a handler in untyped form. Only answers return a reply.
//
// For the host only.
type Func func(payload any) (Reply, error)

// Handler is a function that the bus runs on behalf of a mod.
//
// For the host only.
type Handler struct {
	// Script is the scripting language's own record of the handler.
	Script any

	owner     *Dispatcher
	quota     *quota
	topic     *Topic
	options   Options
	run       Func
	cancelled bool
}

// Callback returns a handler that belongs to no topic. Starting it with
// [Handler.Run] gives it what other handlers get: error isolation, profiling,
// the nesting limit, and settling when it is outermost.
func (d *Dispatcher) Callback(options Options, run Func) (*Handler, error) {
	q := d.quota()
	if q.handlers >= maxHandlers {
		return nil, q.exceeded(maxHandlers, "handlers", "register each once, or cancel those you are done with")
	}
	q.handlers++
	return &Handler{owner: d, quota: q, options: options, run: run}, nil
}

// Mod returns the mod that owns the handler.
func (h *Handler) Mod() string { return h.owner.mod }

// Topic returns what the handler listens to, or nil for a callback.
func (h *Handler) Topic() *Topic { return h.topic }

// Options returns what the handler was registered with.
func (h *Handler) Options() Options { return h.options }

// Cancel stops the handler for good, even in the middle of a dispatch.
func (h *Handler) Cancel() {
	if h.cancelled {
		return
	}
	h.cancelled = true
	h.quota.handlers--
	if t := h.topic; t != nil {
		at := slices.Index(t.handlers, h)
		t.handlers = slices.Delete(t.editable(), at, at+1)
	}
}

// Run calls the handler directly, and says whether it ran to its end.
func (h *Handler) Run(payload any) (Reply, bool) {
	if h.cancelled {
		return nil, false
	}
	if err := h.owner.checkDepth(nil); err != nil {
		h.owner.fail(err)
		return nil, false
	}
	return h.call(payload)
}

// Accepts says whether the handler would run for this subject.
func (h *Handler) Accepts(subject uint64) bool {
	return !h.cancelled && (h.options.Filter == nil || h.options.Filter.Accepts(subject))
}

func (h *Handler) call(payload any) (Reply, bool) {
	d := h.owner
	depth := len(d.running)
	d.running = append(d.running, h)
	if d.watcher != nil {
		d.watcher.Enter(h)
	}
	reply, err := d.guard(h.run, payload)
	d.running = d.running[:depth+1]
	d.fail(err)
	if d.runaway != nil && depth <= d.runaway.depth {
		d.runaway = nil
	}
	// The handler still counts as running, so what settling starts is not outermost.
	if depth == 0 && d.hooks.Settle != nil {
		d.hooks.Settle()
	}
	if d.watcher != nil {
		d.watcher.Leave(h)
	}
	d.running = d.running[:depth]
	return reply, err == nil
}
