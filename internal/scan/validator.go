package scan

import (
	"math"

	"github.com/briskjson/json/internal/kernel"
)

// A Status says why Scan stopped.
type Status uint8

// The results of Scan.
const (
	More Status = iota // The whole piece belongs to the value, which goes on.
	Done               // The value ended after n bytes of the piece.
	Bad                // No valid value has piece[n] there, or it opens a level too many.
)

// A Validator checks one value that arrives in pieces, in linear time however it is cut. It never needs
// an earlier piece again. Call Reset before each value.
type Validator struct {
	Nesting
	maxDepth int
	state    state
	failed   bool
	inName   bool  // The string being read is a member's name.
	step     uint8 // In a literal this indexes its next byte in literals, and in \u it counts the digits still due.
}

// Reset prepares v for a value with at most maxDepth levels of nesting.
func (v *Validator) Reset(maxDepth int) {
	v.Nesting.Reset()
	v.maxDepth, v.state, v.failed = max(maxDepth, 0), beforeValue, false
}

// Scan reads the next piece of the value, which may have blanks before it. A number ends before the
// first byte that cannot continue it; any other value ends with its last byte.
func (v *Validator) Scan(piece []byte) (n int, status Status) {
	if v.failed {
		return 0, Bad
	}
	for {
		var e event
		switch n, e = v.run(piece, n); e {
		case closed:
			return n, Done
		case drained:
			return n, More
		case full:
			v.outer = doubled(v.outer)
		default:
			v.failed = true
			return n, Bad
		}
	}
}

// Finish reports whether the value is complete if the input ends here.
func (v *Validator) Finish() bool {
	const complete = 1<<afterValue | 1<<afterZero | 1<<inInteger | 1<<inFraction | 1<<inExponent
	return !v.failed && v.kinds == noLevels && v.chunks == 0 && uint32(complete)>>v.state&1 != 0
}

// never is a pause that walk does not reach.
const never = math.MaxInt

// run alternates between the kernel and the machine from data[i] on. It returns closed only at the
// value's end, full only if outer has to grow, and never paused.
func (v *Validator) run(data []byte, i int) (int, event) {
	for {
		pause := never
		if kernel.Vector() && len(data)-i >= minVector {
			if v.state == inString {
				i += kernel.SkipString(data[i:])
			} else if v.state <= afterValue && v.kinds != noLevels {
				i = v.runKernel(data, i)
				if v.kinds == noLevels && v.chunks == 0 {
					return i, closed
				}
			}
			// The kernel stopped for a reason; the machine gets past it before the next try.
			// Before the first bracket there is no such reason.
			if pause = i; v.kinds != noLevels || v.state != beforeValue {
				pause += min(kernel.BlockSize, len(data)-i)
			}
		}
		var e event
		switch i, e = v.walk(data, i, pause); {
		case e == paused:
		case e == closed && v.refill():
		case e == full && v.allowed(v.maxDepth) <= wordLevels:
			return i, invalid
		case e == full && v.spill():
		default:
			return i, e
		}
	}
}

const (
	// minVector is the least input for which the kernel is faster than the machine.
	minVector = 24
	// maxPadded is the most input that runKernel copies, to give the kernel whole blocks.
	maxPadded = 2 * kernel.BlockSize
	// Slack is how many bytes after a value let the kernel reach its end without a copy.
	Slack = maxPadded + kernel.Lookahead
)

// runKernel lets the kernel pass what it can, inside a container and between two tokens.
func (v *Validator) runKernel(data []byte, i int) int {
	for {
		if v.kinds>>spillLevels != 0 {
			v.spill()
		}
		var read int
		rest, last := data[i:], punctuationBefore[v.state&3]
		if len(rest) > maxPadded {
			read, v.kinds = kernel.Grammar(rest, last, v.kinds, v.ceiling(v.maxDepth))
		} else {
			// A zero byte is valid nowhere, so the kernel cannot pass into the padding.
			var padded [maxPadded + kernel.Lookahead]byte
			copy(padded[:], rest)
			read, v.kinds = kernel.Grammar(padded[:], last, v.kinds, v.ceiling(v.maxDepth))
		}
		if read == 0 {
			return i
		}
		i += read
		v.state = stateAfter(data[i-1])
		if v.kinds == noLevels && !v.refill() || len(data)-i < minVector {
			return i
		}
	}
}

// punctuationBefore holds a byte that leads to each state between tokens.
var punctuationBefore = [...]byte{beforeValue: ':', afterOpener: '[', afterComma: ',', afterValue: ']'}

func stateAfter(punctuation byte) state {
	switch punctuation {
	case ']', '}':
		return afterValue
	case '[', '{':
		return afterOpener
	case ',':
		return afterComma
	default:
		return beforeValue
	}
}
