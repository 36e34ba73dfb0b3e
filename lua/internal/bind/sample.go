package bind

import (
	"time"

	"github.com/umg/umg/internal/game/script"
)

// maxSampledFrames keeps the cost of a sample from growing with a recursion.
const maxSampledFrames = 32

// sampler returns what gives the machine's samples to the profiler, or nil if there is none.
func (rt *Runtime) sampler() func(took time.Duration) {
	if rt.Options.Sample == nil {
		return nil
	}
	var stack []script.Frame
	return func(took time.Duration) {
		stack = stack[:0]
		for f := range rt.VM.Frames(nil) {
			if p := f.Fn.Proto; !f.Fn.IsNative() {
				stack = append(stack, script.Frame{Function: script.Function{File: p.File, Defined: p.Line, Name: p.Name}, Line: f.Line})
			}
			if len(stack) == maxSampledFrames {
				break
			}
		}
		if len(stack) > 0 {
			rt.Options.Sample(stack, took)
		}
	}
}
