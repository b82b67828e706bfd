package everywhere

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

// Verify makes one call in n run on both engines, and return the standard one's result. Such a call runs the type's
// methods twice, and the calls that those make stay on the engine that runs them. Zero turns it off.
// BRISK_EVERYWHERE=verify starts with 1, and BRISK_EVERYWHERE=verify:1000 with 1000.
//
// The first difference goes to standard error, and [Verified] has the totals. A call that cannot be repeated, as on
// a filled target, runs on brisk alone and is not counted. A Decoder or Encoder of encoding/json takes part if it was
// made while verification was on. While [Active] is false, nothing is verified.
//
// Verify is safe at any time and from any goroutine.
func Verify(n int) {
	trials.candidates.Store(0)
	trials.every.Store(int64(max(n, 0)))
}

// A Report is what [Verify] has found since the program started. It holds none of the program's data.
type Report struct {
	Calls, Differences int64
	Standard, Brisk    time.Duration // spent in those calls
	First              string        // the function and Go type of the first difference
}

// Verified returns the report so far.
func Verified() Report {
	trials.mutex.Lock()
	defer trials.mutex.Unlock()
	r := trials.report
	r.Standard = max(r.Standard-time.Duration(trials.searching[standardRun].Load()), 0)
	r.Brisk = max(r.Brisk-time.Duration(trials.searching[briskRun].Load()), 0)
	return r
}

// trials is the state of verification.
var trials struct {
	every   atomic.Int64
	running atomic.Int64
	_       [64]byte // Every call reads the two above, so they share no cache line with what changes often.

	candidates atomic.Uint64              // counts the calls that could be repeated
	searching  [briskRun + 1]atomic.Int64 // the time that enclosingRun has added to each engine's

	mutex  sync.Mutex
	report Report
}

// isDue reports whether a call that can be repeated is to be verified. That is one of each n in a row, at a place
// that varies: with a fixed one, a service that decodes and encodes in turn would only ever verify one of the two.
func isDue() bool {
	n := uint64(trials.every.Load())
	if n == 0 {
		return false
	}
	const goldenRatio = 0x9e3779b97f4a7c15
	count := trials.candidates.Add(1) - 1
	return count%n == (count/n*goldenRatio>>32)%n && (trials.running.Load() == 0 || enclosingRun() == noRun)
}

// A trial is one call on both engines. Its functions give a result of type T.
type trial[T any] struct {
	function        string
	subject         any // Only its type is reported.
	standard, brisk func() (T, error)

	same    func(a, b T) bool // If it is nil, sameValue decides.
	outside *outside          // This is set if the standard run uses the caller's reader or writer.
}

// outside is what the standard run has met in the caller's reader or writer. Brisk's run has memory in its place.
type outside struct {
	waited time.Duration
	failed bool // The call cannot be repeated.
}

// run returns the standard engine's result. That engine runs first, so that a method with a state is in the one that
// it would be in without verification. Its panic is the caller's.
func (t trial[T]) run() (want T, wantErr error) {
	trials.running.Add(1)
	defer trials.running.Add(-1)
	start := time.Now()
	asStandard(func() { want, wantErr = t.standard() })
	standardTime := time.Since(start)
	if t.outside != nil {
		if t.outside.failed {
			return want, wantErr
		}
		standardTime -= t.outside.waited
	}
	agrees, briskTime := t.repeat(want, wantErr)
	record(t.function, t.subject, agrees, standardTime, briskTime)
	return want, wantErr
}

// repeat runs the call on brisk. A panic is a difference, and its value may be the user's data.
func (t trial[T]) repeat(want T, wantErr error) (agrees bool, took time.Duration) {
	defer func() { _ = recover() }()
	var got T
	var err error
	start := time.Now()
	asBrisk(func() { got, err = t.brisk() })
	took = time.Since(start)
	if t.same != nil {
		return sameError(wantErr, err) && t.same(want, got), took
	}
	return sameError(wantErr, err) && sameValue(want, got), took
}

func record(function string, subject any, agrees bool, standardTime, briskTime time.Duration) {
	trials.mutex.Lock()
	r := &trials.report
	r.Calls++
	r.Standard += standardTime
	r.Brisk += briskTime
	if !agrees {
		r.Differences++
	}
	isFirst := !agrees && r.Differences == 1
	if isFirst {
		r.First = fmt.Sprintf("%s with %T", function, subject)
	}
	first := r.First
	trials.mutex.Unlock()
	if isFirst {
		fmt.Fprintf(os.Stderr, "brisk-everywhere: brisk's result differs from the standard one, which was used, in %s\n", first)
	}
}
