// Package workers shares the chunks of a hot loop among the cores. It owns the
// only goroutines that a tick starts, and allocates nothing once warm.
package workers

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Max bounds the worker numbers that a job sees. More would only queue for memory.
const Max = 8

// spinsBeforeSleep is how often to look at a worker that is on its last chunk
// before sleeping, which costs more than a chunk does.
const spinsBeforeSleep = 50_000

// Pool runs one job at a time. The zero value is ready, and must not be copied.
type Pool struct {
	job    func(worker, chunk int)
	chunks int64
	start  func() // p.join, made once

	nextChunk atomic.Int64
	// vacancies counts the worker numbers that are still to be taken. It is zero or
	// less between jobs, so a goroutine that wakes late touches nothing.
	vacancies atomic.Int32
	// A goroutine holds running for reading, and counts in joined, from before it
	// takes a number until after its last chunk.
	running sync.RWMutex
	joined  atomic.Int32
	failure atomic.Pointer[any]
}

// Run calls job once for each chunk, on at most this many workers, and waits.
//
// Worker 0 is the caller. Chunks are claimed in order and run at once, so a job
// may wait for an earlier chunk. Which worker gets which is chance: keep results
// by chunk and scratch space by worker. A panic stops the job and reaches the
// caller. To allocate nothing, pass a func value that was made earlier.
func (p *Pool) Run(workers, chunks int, job func(worker, chunk int)) {
	p.job, p.chunks = job, int64(chunks)
	p.nextChunk.Store(0)
	workers = min(workers, chunks, Max)
	if workers > 1 {
		workers = min(workers, runtime.GOMAXPROCS(0))
	}
	if workers <= 1 {
		p.claimChunks(0)
		return
	}
	if p.start == nil {
		p.start = p.join
	}
	p.vacancies.Store(int32(workers - 1))
	// One goroutine more than is needed: the scheduler keeps the newest for this core,
	// and lets another core take it only after a sleep that is as long as several chunks.
	for range workers {
		go p.start()
	}
	p.work(0)
	p.wait()
	cause := p.failure.Swap(nil)
	if cause != nil {
		panic(*cause)
	}
}

// Stop leaves out the chunks that no worker has claimed. A job may call it.
func (p *Pool) Stop() { p.nextChunk.Store(p.chunks) }

// wait returns when no other worker is in the job. It does not wait for one that has yet to wake.
func (p *Pool) wait() {
	p.vacancies.Store(0)
	for range spinsBeforeSleep {
		if p.joined.Load() == 0 {
			return
		}
	}
	p.running.Lock()
	defer p.running.Unlock()
}

func (p *Pool) join() {
	p.running.RLock()
	defer p.running.RUnlock()
	p.joined.Add(1)
	defer p.joined.Add(-1)
	worker := p.vacancies.Add(-1) + 1
	if worker > 0 {
		p.work(int(worker))
	}
}

// work keeps a panic for Run's caller, who can recover from it.
func (p *Pool) work(worker int) {
	defer func() {
		if cause := recover(); cause != nil {
			p.failure.Store(new(cause))
			p.Stop()
		}
	}()
	p.claimChunks(worker)
}

func (p *Pool) claimChunks(worker int) {
	for {
		chunk := p.nextChunk.Add(1) - 1
		if chunk >= p.chunks {
			return
		}
		p.job(worker, int(chunk))
	}
}
