package stream

import (
	"bytes"

	"github.com/briskjson/json/internal/workers"
)

// lineWorkers decodes runs of lines in pieces. The goroutines end with each loop, and the pieces outlast it,
// so that the next loop finds every result that was not yielded, and no line is decoded twice.
type lineWorkers[T any] struct {
	*workers.Pool[linePiece[T]]
}

type linePiece[T any] struct {
	lineRun   // After a panic, these are the lines behind the one that caused it.
	lineFeeds int
	results   results[lineResult[T]]
}

type lineResult[T any] struct {
	value T
	err   error
}

const (
	maxPieceSize  = 32 << 10
	minPieceSize  = 4 << 10
	maxPieceLines = 512
)

func newLineWorkers[T any](count int, decoder LineDecoder) *lineWorkers[T] {
	return &lineWorkers[T]{workers.New(count, func(_ int, p *linePiece[T]) { p.decode(decoder) })}
}

// yieldRun yields the results that wait and then those of run, and reports whether yield wants more.
// Yield may itself loop over the same lines.
func (w *lineWorkers[T]) yieldRun(run *lineRun, yield func(T, error) bool) bool {
	for len(run.text) > 0 || w.Pending() > 0 {
		for len(run.text) > 0 && !w.IsFull() {
			piece := w.Next()
			piece.lineRun, piece.lineFeeds = run.cutPiece(w.Workers())
			w.Submit()
		}
		if result := w.Oldest().results.take(); result == nil {
			w.Finish()
		} else if !yield(result.value, result.err) {
			return false
		}
	}
	return true
}

// cutPiece removes a piece of whole lines from the start of r, and counts its line feeds.
func (r *lineRun) cutPiece(workers int) (piece lineRun, lineFeeds int) {
	piece = *r
	for size := pieceSize(len(r.text), workers); ; size /= 4 {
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

// pieceSize returns the size of the next piece if so many bytes of a read are left. Pieces shrink towards
// the end, so that the workers finish together.
func pieceSize(left, workers int) int { return min(maxPieceSize, max(left/(2*workers), minPieceSize)) }

// decode fills in the results.
func (p *linePiece[T]) decode(decoder LineDecoder) {
	// The loop works on copies, because p shares a cache line with another worker's piece.
	run, list, n, exposed := p.lineRun, p.results.start(p.lineFeeds+1), 0, false
	defer func() {
		p.lineRun = run
		p.results.end(n, exposed)
	}()
	for ; n < len(list); n++ {
		wasExposed := exposed
		exposed = true // It stays so if a user's function panics.
		found, seen, err := run.decodeNext(decoder, &list[n].value)
		exposed = wasExposed || seen
		if !found {
			break
		}
		list[n].err = err
	}
}
