package stream

import (
	"bytes"
	"runtime"
	"sync"
)

// lineWorkers decodes a run of lines in pieces. The looping goroutine is one of the workers: it cuts the pieces,
// yields their results in order, and decodes a piece itself whenever the next result is not ready.
//
// The other goroutines start when there is work for them, and end with each loop. The pieces outlast the loop,
// so that the next one finds every result that was not yielded, and no line is decoded twice.
type lineWorkers[T any] struct {
	count   int
	decoder LineDecoder

	pieces          []linePiece[T] // The pieces form a ring, which bounds the results that wait.
	cut, finished   int            // So many pieces have been cut, and so many have been yielded completely.
	queue           chan *linePiece[T]
	stopped         chan struct{} // Closing it ends the goroutines. It is nil while there are none.
	goroutinesEnded sync.WaitGroup
}

type linePiece[T any] struct {
	lineRun
	lineFeeds int
	results   []lineResult[T]
	exposed   bool // A user's function has seen an address in results, so they are not used again.
	aborted   bool // A user's function has panicked or ended its goroutine, and lineRun is the lines after that.
	panicked  any
	done      chan struct{}

	// Only the looping goroutine uses these fields.
	received bool // The signal from done has been taken.
	yielded  int
}

type lineResult[T any] struct {
	value T
	err   error
}

const (
	piecesPerWorker = 4
	maxPieceSize    = 32 << 10
	minPieceSize    = 4 << 10
	maxPieceLines   = 512

	// Waking a worker takes about as long as a large read, so an idle one polls the queue before it sleeps.
	// It earns those polls by decoding, so they stay a small share of its work however slow the stream is.
	bytesPerPoll = 512
	maxPolls     = 3000
)

// yieldRun yields the results that wait and then those of run, and reports whether yield wants more.
// Yield may itself loop over the same lines.
func (w *lineWorkers[T]) yieldRun(run *lineRun, yield func(T, error) bool) bool {
	for len(run.text) > 0 || w.finished < w.cut {
		w.distribute(run)
		piece := &w.pieces[w.finished%len(w.pieces)]
		w.await(piece)
		// If an inner loop has finished the piece, it is either not received or again the oldest one.
		for piece.received && piece.yielded < len(piece.results) {
			result := &piece.results[piece.yielded]
			if piece.yielded++; !yield(result.value, result.err) {
				return false
			}
		}
		if piece.received {
			w.finish(piece)
		}
	}
	return true
}

// distribute cuts pieces from run while the ring has room for them.
func (w *lineWorkers[T]) distribute(run *lineRun) {
	if w.pieces == nil {
		w.pieces = make([]linePiece[T], w.count*piecesPerWorker)
		w.queue = make(chan *linePiece[T], len(w.pieces))
		for i := range w.pieces {
			w.pieces[i].done = make(chan struct{}, 1)
		}
	}
	for len(run.text) > 0 && w.cut-w.finished < len(w.pieces) {
		piece := &w.pieces[w.cut%len(w.pieces)]
		piece.lineRun, piece.lineFeeds = run.cutPiece(w.count)
		if w.cut++; len(run.text) == 0 && w.cut-w.finished == 1 {
			piece.decode(w.decoder) // Nothing could run beside the only piece, so no worker is woken for it.
			return
		}
		w.queue <- piece
	}
	if w.stopped == nil && len(w.queue) > 0 {
		stopped := make(chan struct{})
		w.stopped = stopped
		for range w.count - 1 {
			w.goroutinesEnded.Go(func() { w.work(stopped) })
		}
	}
}

// work decodes pieces from the queue until stopped is closed.
func (w *lineWorkers[T]) work(stopped <-chan struct{}) {
	for polls := 0; !isClosed(stopped); {
		if len(w.queue) == 0 && polls > 0 {
			polls--
			runtime.Gosched()
			continue
		}
		select {
		case <-stopped:
		case piece := <-w.queue:
			polls = min(polls+len(piece.text)/bytesPerPoll, maxPolls)
			piece.decode(w.decoder)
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

// stop waits for each goroutine to finish its piece and end. The other pieces stay in the queue.
func (w *lineWorkers[T]) stop() {
	if w.stopped != nil {
		close(w.stopped)
		w.goroutinesEnded.Wait()
		w.stopped = nil
	}
}

// await returns when piece has been decoded, and decodes other pieces in the meantime.
func (w *lineWorkers[T]) await(piece *linePiece[T]) {
	for !piece.received {
		queue := w.queue
		if len(piece.done) > 0 {
			queue = nil
		}
		select {
		case <-piece.done:
			piece.received = true
		case other := <-queue:
			other.decode(w.decoder)
		}
	}
}

// finish frees a piece whose results have all been yielded. If a user's function has aborted it, the looping
// goroutine panics or ends as that function did, and the piece's other lines wait for the next loop.
func (w *lineWorkers[T]) finish(piece *linePiece[T]) {
	if piece.received, piece.yielded = false, 0; !piece.aborted {
		w.finished++
		return
	}
	panicked := piece.panicked
	w.stop()
	if w.queue <- piece; panicked != nil {
		panic(panicked)
	}
	runtime.Goexit()
}

// cutPiece removes a piece of whole lines from the start of r, and counts its line feeds. Pieces shrink
// towards the run's end, so that the workers finish together.
func (r *lineRun) cutPiece(workers int) (piece lineRun, lineFeeds int) {
	piece = *r
	for size := min(maxPieceSize, max(len(r.text)/(2*workers), minPieceSize)); ; size /= 4 {
		from := min(size, len(piece.text))
		if i := bytes.IndexByte(piece.text[from:], '\n'); i >= 0 {
			piece.text = piece.text[:from+i+1]
		}
		if lineFeeds = bytes.Count(piece.text, lineFeed); lineFeeds <= maxPieceLines {
			break
		}
	}
	*r = lineRun{r.text[len(piece.text):], r.offset + int64(len(piece.text)), r.number + lineFeeds}
	return piece, lineFeeds
}

// decode fills in the results. A panic is kept for the looping goroutine, where the caller can recover it.
func (p *linePiece[T]) decode(decoder LineDecoder) {
	// The loop works on copies, because p shares a cache line with another worker's piece.
	run, results, n, exposed, aborted := p.lineRun, p.results, 0, false, true
	if p.exposed || cap(results) <= p.lineFeeds {
		results = make([]lineResult[T], p.lineFeeds+1+p.lineFeeds/8)
	} else {
		clear(results)
	}
	results = results[:p.lineFeeds+1]
	defer func() {
		p.lineRun, p.results, p.exposed, p.aborted, p.panicked = run, results[:n], exposed || aborted, aborted, recover()
		p.done <- struct{}{}
	}()
	for ; n < len(results); n++ {
		found, seen, err := run.decodeNext(decoder, &results[n].value)
		if !found {
			break
		}
		results[n].err, exposed = err, exposed || seen
	}
	aborted = false
}
