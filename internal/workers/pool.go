// Package workers runs pieces of work side by side, and hands them back in order. All of brisk that uses several
// cores goes through its Pool, and so keeps one rule:
//
//   - Pieces come back in the order in which they were submitted. A piece holds its own results and errors, so the
//     caller meets those in order too, and simply stops at the first that ends its work.
//   - A panic or a runtime.Goexit in a piece is repeated on the caller's goroutine when that piece's turn has come.
//   - A ring of pieces bounds the memory, and no goroutine outlives Stop.
package workers

import (
	"runtime"
	"sync"
)

// Most is the largest number of workers that a Pool uses.
const Most = 256

// piecesPerWorker keeps the workers busy while the oldest piece is slow.
const piecesPerWorker = 4

// A Pool works on pieces of type P. One goroutine, the caller, uses its methods, and is itself one of the workers:
//
//	defer pool.Stop()
//	for hasInput() || pool.Pending() > 0 {
//		for hasInput() && !pool.IsFull() {
//			fill(pool.Next())
//			pool.Submit()
//		}
//		use(pool.Oldest())
//		pool.Finish()
//	}
type Pool[P any] struct {
	workers int
	work    func(worker int, piece *P)

	ring                []slot[P]
	submitted, finished int
	queue               chan *slot[P]
	held                *slot[P] // Nothing could run beside the only piece, so it is not queued and wakes no worker.

	stopped    chan struct{} // Closing it ends the goroutines. It is nil while there are none.
	goroutines sync.WaitGroup
}

type slot[P any] struct {
	piece    P
	aborted  bool // The work has panicked or ended its goroutine.
	panicked any
	done     chan struct{}
	received bool // The caller has taken the signal from done.
}

// New returns a Pool of so many workers. It calls work for each piece, with the number of the worker that runs it,
// which is 0 for the caller and less than [Pool.Workers]. Goroutines start only once two pieces are pending.
func New[P any](workers int, work func(worker int, piece *P)) *Pool[P] {
	workers = min(max(workers, 1), Most)
	p := &Pool[P]{workers: workers, work: work, ring: make([]slot[P], workers*piecesPerWorker)}
	p.queue = make(chan *slot[P], len(p.ring))
	for i := range p.ring {
		p.ring[i].done = make(chan struct{}, 1)
	}
	return p
}

// Workers returns how many workers there are.
func (p *Pool[P]) Workers() int { return p.workers }

// Pending returns how many pieces have been submitted and not finished.
func (p *Pool[P]) Pending() int { return p.submitted - p.finished }

// IsFull reports whether a piece must be finished before another is submitted.
func (p *Pool[P]) IsFull() bool { return p.Pending() == len(p.ring) }

// Next returns the piece to fill in for Submit. It is as its last use has left it, so its memory can serve again.
func (p *Pool[P]) Next() *P { return &p.ring[p.submitted%len(p.ring)].piece }

// Submit hands the piece from Next to the workers.
func (p *Pool[P]) Submit() {
	s := &p.ring[p.submitted%len(p.ring)]
	p.submitted++
	if p.Pending() == 1 {
		p.held = s
		return
	}
	if p.held != nil {
		p.queue <- p.held
		p.held = nil
	}
	p.queue <- s
	p.start()
}

// Oldest returns the first pending piece once the work on it has ended, and works on pieces in the meantime.
// If the work was aborted, the piece is as far as it got.
func (p *Pool[P]) Oldest() *P {
	s := &p.ring[p.finished%len(p.ring)]
	if p.held != nil {
		p.held = nil
		p.run(0, s)
	}
	for !s.received {
		queue := p.queue
		if len(s.done) > 0 {
			queue = nil
		} else if len(queue) > 1 {
			p.start()
		}
		select {
		case <-s.done:
			s.received = true
		case other := <-queue:
			p.run(0, other)
		}
	}
	return &s.piece
}

// Finish frees the piece from Oldest. If its work was aborted, Finish instead stops the Pool, and panics or ends
// the goroutine as the work did. Such a piece stays the oldest, and is worked on again if the caller goes on.
func (p *Pool[P]) Finish() {
	s := &p.ring[p.finished%len(p.ring)]
	s.received = false
	if !s.aborted {
		p.finished++
		return
	}
	panicked := s.panicked
	p.Stop()
	p.queue <- s
	if panicked != nil {
		panic(panicked)
	}
	runtime.Goexit()
}

// Stop waits for each goroutine to finish its piece and end. All pieces stay pending, and the Pool can be used further.
func (p *Pool[P]) Stop() {
	if p.stopped != nil {
		close(p.stopped)
		p.goroutines.Wait()
		p.stopped = nil
	}
}

func (p *Pool[P]) start() {
	if p.stopped != nil {
		return
	}
	stopped := make(chan struct{})
	p.stopped = stopped
	for worker := 1; worker < p.workers; worker++ {
		p.goroutines.Go(func() { p.serve(worker, stopped) })
	}
}

// Waking a worker takes about as long as a large read, so an idle one polls the queue before it sleeps.
// It earns those polls by working, so they stay a small share of its time however slowly the pieces come.
const (
	pollsPerPiece = 48
	mostPolls     = 3000
)

// serve works on pieces from the queue until stopped is closed.
func (p *Pool[P]) serve(worker int, stopped <-chan struct{}) {
	for polls := 0; !isClosed(stopped); {
		if len(p.queue) == 0 && polls > 0 {
			polls--
			runtime.Gosched()
			continue
		}
		select {
		case <-stopped:
		case s := <-p.queue:
			polls = min(polls+pollsPerPiece, mostPolls)
			p.run(worker, s)
		}
	}
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// run does the work on a piece, and keeps a panic for Finish.
func (p *Pool[P]) run(worker int, s *slot[P]) {
	aborted := true
	defer func() {
		s.aborted, s.panicked = aborted, recover()
		s.done <- struct{}{}
	}()
	p.work(worker, &s.piece)
	aborted = false
}
