package workers

import (
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
)

// drain submits the numbers below n, and appends the pieces to got as they come back.
func drain(p *Pool[int], n int, got *[]int) {
	defer p.Stop()
	for next := 0; next < n || p.Pending() > 0; {
		for ; next < n && !p.IsFull(); next++ {
			*p.Next() = next
			p.Submit()
		}
		*got = append(*got, *p.Oldest())
		p.Finish()
	}
}

func TestPiecesComeBackInOrderAndWorkersHaveTheirOwnNumbers(t *testing.T) {
	for count := 1; count <= 8; count++ {
		busy := make([]atomic.Bool, count)
		var got []int
		drain(New(count, func(worker int, piece *int) {
			if busy[worker].Swap(true) {
				t.Errorf("two goroutines are worker %d", worker)
			}
			runtime.Gosched()
			*piece *= 2
			busy[worker].Store(false)
		}), 500, &got)
		if len(got) != 500 || !slices.IsSorted(got) || got[499] != 998 {
			t.Errorf("%d workers: got %v", count, got)
		}
	}
}

func TestTheFirstPanicReachesTheCallerInItsTurn(t *testing.T) {
	var got []int
	p := New(4, func(_ int, piece *int) {
		if *piece >= 100 {
			panic(*piece)
		}
	})
	defer func() {
		if panicked := recover(); panicked != 100 || len(got) != 101 || p.stopped != nil {
			t.Errorf("recovered %v after %d pieces", panicked, len(got))
		}
	}()
	drain(p, 200, &got)
}

func TestPiecesOneAtATimeStartNoGoroutine(t *testing.T) {
	p := New(4, func(int, *int) {})
	for range 100 {
		p.Submit()
		p.Oldest()
		p.Finish()
	}
	if p.stopped != nil {
		t.Error("goroutines have started")
	}
}
