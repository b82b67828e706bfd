package json

import (
	"bytes"
	"runtime"
	"sync"
)

// A lineTeam decodes a run of lines in pieces. The looping goroutine is one of its workers: it cuts
// the pieces, yields their results in order, and takes a piece itself whenever the next result is not ready.
type lineTeam[T any] struct {
	size    int
	api     *API
	pieces  []linePiece[T] // a ring, which bounds the results that wait
	queue   chan *linePiece[T]
	workers sync.WaitGroup
}

type linePiece[T any] struct {
	lineRun
	lines    int // the count of line feeds
	results  []lineResult[T]
	lent     bool // a user's function has seen an address in results, so they are not used again
	finished bool // false after a user's function has panicked or ended its goroutine
	panicked any
	done     chan struct{}
}

type lineResult[T any] struct {
	value T
	err   error
}

const (
	maxWorkers       = 256
	runSizePerWorker = 1 << 20 // workers are idle during a read, so reads are large
	maxRunSize       = 8 << 20
	piecesPerWorker  = 4
	pieceSize        = 32 << 10
	lingerTurns      = 3000
	maxPieceLines    = 512
)

func newLineTeam[T any](api *API, size int) *lineTeam[T] {
	t := &lineTeam[T]{size: size, api: api, pieces: make([]linePiece[T], size*piecesPerWorker)}
	t.queue = make(chan *linePiece[T], len(t.pieces))
	for i := range t.pieces {
		t.pieces[i].done = make(chan struct{}, 1)
	}
	for range size - 1 {
		t.workers.Go(func() {
			for piece := range t.queue {
				piece.decode(api)
				t.linger()
			}
		})
	}
	return t
}

// linger keeps a worker awake for about as long as a read takes, since waking it takes as long again.
func (t *lineTeam[T]) linger() {
	for turns := 0; len(t.queue) == 0 && turns < lingerTurns; turns++ {
		runtime.Gosched()
	}
}

// stop drops the pieces that no worker has taken, and waits for the workers.
func (t *lineTeam[T]) stop() {
	close(t.queue)
	for range t.queue { //nolint:revive // only drains
	}
	t.workers.Wait()
}

// decodeRun is that of a lineDecoder.
func (t *lineTeam[T]) decodeRun(run lineRun, yield func(T, error) bool) (next int, more bool) {
	for started, yielded := 0, 0; len(run.text) > 0 || yielded < started; yielded++ {
		for ; len(run.text) > 0 && started-yielded < len(t.pieces); started++ {
			piece := &t.pieces[started%len(t.pieces)]
			piece.lineRun, piece.lines = run.cut(t.size)
			t.queue <- piece
		}
		piece := &t.pieces[yielded%len(t.pieces)]
		t.await(piece)
		for i := range piece.results {
			if !yield(piece.results[i].value, piece.results[i].err) {
				return 0, false
			}
		}
		if piece.panicked != nil {
			panic(piece.panicked)
		} else if !piece.finished {
			runtime.Goexit()
		}
	}
	return run.number, true
}

func (t *lineTeam[T]) await(piece *linePiece[T]) {
	for len(piece.done) == 0 {
		select {
		case <-piece.done:
			return
		case other := <-t.queue:
			other.decode(t.api)
		}
	}
	<-piece.done
}

// cut removes a piece of whole lines from the start of r, and counts its line feeds. Pieces shrink
// towards the run's end, so that the workers finish together.
func (r *lineRun) cut(workers int) (piece lineRun, lines int) {
	piece = *r
	for size := min(pieceSize, max(len(r.text)/(2*workers), pieceSize/8)); ; size /= 4 {
		from := min(size, len(piece.text))
		if i := bytes.IndexByte(piece.text[from:], '\n'); i >= 0 {
			piece.text = piece.text[:from+i+1]
		}
		if lines = bytes.Count(piece.text, []byte("\n")); lines <= maxPieceLines {
			break
		}
	}
	*r = lineRun{r.text[len(piece.text):], r.offset + int64(len(piece.text)), r.number + lines}
	return piece, lines
}

// decode fills in the results. A panic is kept for the looping goroutine, where the caller can recover it.
func (p *linePiece[T]) decode(api *API) {
	// The loop works on copies, because p shares a cache line with another worker's piece.
	run, results, n, lent := p.lineRun, p.results, 0, false
	if p.lent || cap(results) <= p.lines {
		results = make([]lineResult[T], p.lines+1+p.lines/8)
	} else {
		clear(results)
	}
	results, p.finished = results[:p.lines+1], false
	defer func() {
		p.results, p.lent, p.panicked = results[:n], lent, recover()
		p.done <- struct{}{}
	}()
	for ; n < len(results); n++ {
		found, seen, err := run.decodeNext(api, &results[n].value)
		if !found {
			break
		}
		results[n].err, lent = err, lent || seen
	}
	p.finished = true
}
