// Command awkward prints the results of code that is hard to rewrite: it is resumed in the
// middle of loops, jumps into them, recovers, grows its stack, and copies over itself.
package main

import (
	"iter"
	"math"
	"runtime"
)

// tangle has loops with two ways in, and is left and resumed at each step.
func tangle(n int) (trace int) {
	step := func(mark int) {
		runtime.Gosched()
		trace = trace*31%1000003 + mark
		n--
	}
	if n%3 == 0 {
		goto b
	} else if n%3 == 1 {
		goto c
	}
a:
	step(1)
	if trace%5 == 0 {
		goto c
	}
b:
	step(2)
	if n > 0 && trace%4 == 0 {
		goto a
	}
c:
	step(3)
	for i := range 3 {
		for range i {
			step(4)
		}
	}
	if n > 0 && trace%2 == 0 {
		goto b
	} else if n > 0 {
		goto a
	}
	return trace
}

func recovered(cells []*int, at int) (sum int) {
	for range 3 {
		defer func() {
			runtime.Gosched()
			if recover() != nil {
				sum = -sum
			}
		}()
		sum++
	}
	for {
		sum += *cells[at]
		at++
	}
}

func deep(n int) int {
	var room [20]int
	for i := range room {
		if i == 7 && n > 0 {
			room[i] = deep(n-1) + 1
		}
	}
	return room[7]
}

func squares(yield func(int) bool) {
	for i := 0; yield(i * i); i++ {
		if i%50 == 0 {
			runtime.GC()
		}
	}
}

//go:noinline
func slide(to, from *[41]byte) { *to = *from }

//go:noinline
func wipe(what *[5]int) { *what = [5]int{} }

//go:noinline
func extremes(a, b float64) {
	low, high := min(a, b), max(a, b)
	println(low, high, low == 0 && math.Signbit(low), high == 0 && math.Signbit(high), min(float32(a), float32(b)), max(float32(a), float32(b)))
}

func main() {
	traces := make(chan int)
	for n := range 12 {
		go func() { traces <- tangle(40 + n) }()
		println(tangle(90+n), <-traces)
	}
	one := 1
	println(recovered([]*int{&one, nil}, 0), recovered([]*int{&one}, 0), deep(2000))
	next, stop := iter.Pull(squares)
	total := 0
	for range 200 {
		square, _ := next()
		total += square
	}
	stop()
	text := []byte("the quick brown fox jumps over the lazy dog, twice over")
	slide((*[41]byte)(text[5:]), (*[41]byte)(text))
	slide((*[41]byte)(text), (*[41]byte)(text[9:]))
	cells := []int{1, 2, 3, 4, 5, 6, 7}
	wipe((*[5]int)(cells[1:]))
	println(total, string(text), cells[0], cells[1], cells[5], cells[6])
	values := []float64{0, math.Copysign(0, -1), 2.5, math.Inf(-1), math.NaN()}
	for _, a := range values {
		for _, b := range values {
			extremes(a, b)
		}
	}
	println("done")
}
