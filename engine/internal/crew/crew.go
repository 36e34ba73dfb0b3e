// Package crew shares the chunks of a hot loop among the cores. It allocates
// nothing once warm, and its goroutines end before each job returns.
package crew

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// MaxHands bounds the hand numbers that a job sees. More would only queue for memory.
const MaxHands = 8

// patience is how many times to look at a hand that is on its last chunk
// before sleeping, which costs more than a chunk does.
const patience = 50_000

// Crew runs one job at a time. The zero value is ready, and must not be copied.
type Crew struct {
	job    func(hand, chunk int)
	chunks int
	help   func()

	nextChunk, lastHand, working atomic.Int32
	done                         sync.WaitGroup
	failure                      atomic.Pointer[any]
}

// Run calls job once for each chunk, on at most this many hands, and waits.
// Which hand takes which chunk is chance, so keep results by chunk and scratch
// space by hand. To allocate nothing, pass a func value that was made earlier.
func (c *Crew) Run(hands, chunks int, job func(hand, chunk int)) {
	if hands = min(hands, chunks, MaxHands); hands > 1 {
		hands = min(hands, runtime.GOMAXPROCS(0))
	}
	if hands <= 1 {
		for chunk := range chunks {
			job(0, chunk)
		}
		return
	}
	if c.help == nil {
		c.help = c.lendHand
	}
	c.job, c.chunks = job, chunks
	c.nextChunk.Store(0)
	c.lastHand.Store(0)
	c.done.Add(hands - 1)
	for range hands - 1 {
		go c.help()
	}
	c.work(0)
	for tries := 0; tries < patience && c.working.Load() > 0; tries++ {
	}
	c.done.Wait()
	if cause := c.failure.Swap(nil); cause != nil {
		panic(*cause)
	}
}

func (c *Crew) lendHand() {
	c.working.Add(1)
	c.work(int(c.lastHand.Add(1)))
	c.done.Done()
	c.working.Add(-1)
}

// work keeps a panic for Run's caller, who can recover from it.
func (c *Crew) work(hand int) {
	defer func() {
		if cause := recover(); cause != nil {
			kept := cause
			c.failure.Store(&kept)
		}
	}()
	for chunk := int(c.nextChunk.Add(1)) - 1; chunk < c.chunks; chunk = int(c.nextChunk.Add(1)) - 1 {
		c.job(hand, chunk)
	}
}
