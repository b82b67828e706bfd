package workers

import "sync"

// Turns lets the pieces of a Pool use something that they share, one at a time and in their order, without waiting
// for the caller. Pieces are numbered from 0, and each has to call End. The zero Turns is at the first turn.
//
// A Pool starts pieces in their order, so a piece that waits for its turn waits only for some that are at work.
type Turns struct {
	mutex   sync.Mutex
	changed sync.Cond
	current int
	over    bool                // A turn has failed, and no other comes.
	left    map[int]func() bool // These are the last steps of pieces that have ended before their turn.
}

// Await waits for the turn of a piece, which then lasts until its End. It returns false if that turn never comes.
func (t *Turns) Await(piece int) bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.changed.L = &t.mutex
	for t.current != piece && !t.over {
		t.changed.Wait()
	}
	return !t.over
}

// End has last run in the piece's turn, and does not wait for that: the End of an earlier piece may be the one to run
// it, and so it has run when the Pool hands the piece back. Unless last returns true, no later turn comes.
func (t *Turns) End(piece int, last func() bool) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.left == nil {
		t.left = map[int]func() bool{}
	}
	t.left[piece] = last
	if piece != t.current {
		return
	}
	for t.left[t.current] != nil && !t.over {
		t.finishCurrent()
	}
}

// finishCurrent is called with the mutex, and does not hold it while the step runs.
func (t *Turns) finishCurrent() {
	last, succeeded := t.left[t.current], false
	delete(t.left, t.current)
	t.mutex.Unlock()
	defer func() {
		t.mutex.Lock()
		t.current, t.over = t.current+1, !succeeded
		t.changed.Broadcast()
	}()
	succeeded = last()
}
