// Package input turns a file as people save it into a stream of valid JSON values, and explains the rest.
//
// The bytes are unpacked (packing.go), converted to UTF-8 (encoding.go) and pass through a window
// (window.go), where the library's validator checks them (reader.go, values.go, demands.go). Since the window
// forgets, it counts lines and follows the path as it goes. At a fault the lines around it decide whether reading
// can go on (recover.go, sequence.go), and the fault is put into words (fault.go). The lines or elements of a large
// file bypass the window, and are worked on by all cores (share.go).
package input

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/stream"
	"github.com/briskjson/json/internal/walk"
)

// Options say what a Reader accepts.
type Options struct {
	Relaxed   bool // comments and trailing commas are blanked, and bytes that are not UTF-8 pass
	MaxSize   int  // of a record that has to be held
	MaxWindow int  // of zstd, if that may be above the usual 128 MiB

	// OnBadLine, if set, is told of each bad record of JSON Lines, and reading goes on behind it.
	// To that end each record is held until it is known to be good.
	OnBadLine func(*json.PositionError)

	Demands

	// OnGap, if set, is told by Each of the text between the values, but not of bad records, and of record
	// separators and byte order marks only with KeepsMarks. Then values and gaps come as they were written,
	// with their comments and line ends.
	OnGap      func(text []byte) error
	KeepsMarks bool

	Copy io.Writer // if set, gets all of the text as it is written, in UTF-8

	// BeforeRead, if set, is called before the Reader may wait for input. Its error ends the text.
	BeforeRead func() error
	NeverWaits bool // all of the file is at hand, so reading more than is needed delays nothing
}

// A Reader passes on the valid text of a file. It fails with a *json.PositionError where that ends.
type Reader struct {
	window
	Form   Form
	Values int64 // the good top-level values so far

	options             Options
	holds               bool
	original, unblanked *slashCounter
	hidden              []int64 // the offsets in the window after lines that end inside a comment
	lineEnds            lineEnds
	recorder            *stream.Recorder // for OnGap, as long as the window may differ from what was written

	recordTask *Task
	arrays     Arrays
	crew       *crew

	sent, ready, pos int64 // what has been passed on, may be passed on, and has been checked
	stop             stop  // why checking has stopped at pos
	failure          error

	record    record
	validator scan.Validator
	inValue   bool
	value     int64 // where the latest value starts
	isBare    bool  // it is a number or a literal, which needs a blank after it
	path      path.Tracker
	layout    layout
	values    queue

	uniqueNames *rules.Rules // for Strict, as are the next two fields
	names       rules.Checker
	duplicate   *fault.Placed
}

// A record is the text from the start of a line up to the next line end outside a value.
type record struct {
	start  int64
	second int64 // where its second line starts, or 0
	first  byte  // of its first value, or 0
	indent int64
	values int64
}

type stop uint8

const (
	notStopped stop = iota
	atMark          // a record separator, or a byte order mark between values, as in files that were joined
	atSyntax
	atGlue // text directly behind a top-level number or literal
	atEncoding
	atLineEnd // inside a value that has to fit on its line
	atEnd     // of the input, inside a value
	atSurplus // a value more than the Demands allow
	atDuplicate
)

// NewReader looks at the first bytes of file, and returns a Reader of its text.
func NewReader(file io.Reader, options Options) (*Reader, error) {
	if options.BeforeRead != nil {
		if err := options.BeforeRead(); err != nil {
			return nil, err
		}
	}
	text, form, err := decode(file, options)
	if err != nil {
		return nil, err
	}
	r := &Reader{Form: form, options: options, holds: options.OnBadLine != nil}
	r.lines = path.Tracker{NoPath: true, KnownUTF8: !options.Relaxed}
	r.path = path.Tracker{NoLines: true, MaxName: longestName}
	r.beforeRead, r.uniqueNames = options.BeforeRead, UniqueNames(options.MaxSize)
	r.lineEnds.source = text
	if options.OnGap != nil {
		r.recorder = &stream.Recorder{Source: text}
		r.lineEnds.source = r.recorder
	}
	r.source = &r.lineEnds
	if options.Relaxed {
		r.original = &slashCounter{source: r.source}
		r.unblanked = &slashCounter{source: rules.RelaxedReader(r.original, r.noteHidden)}
		r.source = r.unblanked
	}
	return r, nil
}

// HadComments reports, after the end of the text, whether comments were blanked.
func (r *Reader) HadComments() bool {
	return r.options.Relaxed && r.original.slashes != r.unblanked.slashes
}

// LineEnd returns the end of the first line, or a line feed if none has been read.
func (r *Reader) LineEnd() string { return cmp.Or(r.lineEnds.kind(), "\n") }

// IsBlank reports, after the end of the text, whether it had no record, good or bad.
func (r *Reader) IsBlank() bool { return r.Values == 0 && !r.layout.hadBad }

// Read implements io.Reader. It waits for input only when it has nothing to pass on.
// With Relaxed it may return rules.ErrEndOfNumber, which is no failure.
func (r *Reader) Read(p []byte) (int, error) {
	ahead, err := r.textAhead(true)
	n := copy(p, ahead)
	r.sent += int64(n)
	return n, err
}

// Part is Read for those who need the text as it was written too. It gives whole characters, which live until the
// next call of r.
func (r *Reader) Part() (walk.Text, error) {
	plain, err := r.textAhead(false)
	if err != nil {
		return walk.Text{}, err
	}
	if len(plain) > readSize {
		plain = plain[:path.WholeCharacters(plain[:readSize])]
	}
	start := r.sent
	r.sent += int64(len(plain))
	return walk.Text{Written: r.asWritten(start, r.sent), Plain: plain}, nil
}

// textAhead returns the text that may be passed on, up to the end of the value that Each has yielded.
func (r *Reader) textAhead(signalsNumbers bool) ([]byte, error) {
	if r.values.endsBy(r.sent) {
		return nil, io.EOF
	}
	err := r.advance(signalsNumbers)
	switch {
	case r.values.endsBy(r.ready):
		return r.text(r.sent, r.values.first().end), nil
	case err != nil:
		return nil, err
	}
	return r.text(r.sent, r.ready), nil
}

// Check reads all of the text for its faults alone, and so need not hold records.
func (r *Reader) Check() error {
	for r.holds = false; ; r.sent = r.ready {
		if err := r.advance(false); err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// advance works until there is text to pass on or, with signalsNumbers, until it would wait for input
// although a number inside a container is known to have ended.
func (r *Reader) advance(signalsNumbers bool) error {
	for r.sent == r.ready && r.failure == nil {
		switch {
		case r.stop == atMark:
			r.failure = r.passMark()
		case r.stop != notStopped:
			r.failure = r.recover()
		case r.takeRun():
		case r.pos < r.end:
			r.scan()
		case signalsNumbers && r.endsNumber && r.sent == r.end && r.inValue && !r.isBare:
			r.endsNumber = false
			return rules.ErrEndOfNumber
		case r.err == nil:
			r.forget(r.needed())
			r.trimRecorder()
			r.directCrew()
			r.fill()
		default:
			r.finish()
		}
		switch {
		case r.holds:
			r.ready = r.record.start
		case r.mayBeCut() && !r.inValue, r.stop == atGlue, r.isGathering():
			r.ready = max(r.sent, r.value)
		default:
			r.ready = r.pos
		}
	}
	if r.sent < r.ready {
		return nil
	}
	return r.failure
}

// passMark moves behind the mark at pos.
func (r *Reader) passMark() (err error) {
	_, size := utf8.DecodeRune(r.text(r.pos, r.end))
	end := r.pos + int64(size)
	if r.options.KeepsMarks {
		err = r.passGap(end)
	}
	r.resume(end)
	return err
}

// scan checks the window up to its end, a stop, or the start of a run.
func (r *Reader) scan() {
	end := r.end
	if r.crew != nil {
		if next := r.crew.runFrom(r.pos + 1); next != nil {
			end = min(end, next.start)
		}
	}
	for r.pos < end && r.stop == notStopped && r.failure == nil {
		rest := r.text(r.pos, end)
		switch c := rest[0]; {
		case r.inValue:
			r.scanValue(rest)
		case c == '\n':
			r.pos, r.isBare = r.pos+1, false
			r.endRecord()
		case c == ' ', c == '\t', c == '\r':
			r.pos, r.isBare = r.pos+1, false
		case r.isBare:
			r.stop = atGlue
			r.values.dropFrom(r.value)
		case r.record.first == 0 && c == rules.ByteOrderMark[0] && bytes.HasPrefix(rest, []byte(rules.ByteOrderMark)):
			r.stop = atMark
		case r.isSeparator(c):
			r.endRecord()
			r.stop = atMark
		case r.options.Demands != Demands{} && r.surplusCause() != "" && strings.IndexByte(`{["-0123456789tfn`, c) >= 0:
			r.stop = atSurplus
		default:
			r.startValue(c)
		}
	}
	r.limitRecord()
}

// startValue starts the top-level value at pos. A line is good or bad as a whole, so it is held as a whole,
// but a long one lets go of the values that it has had.
func (r *Reader) startValue(first byte) {
	const longestHeld = 1 << 20
	if r.holds && r.record.values > 0 {
		r.limitRecord()
		if r.pos-r.record.start > int64(min(longestHeld, r.options.MaxSize)) {
			r.layout.hadShared = true
			r.endRecord()
		}
	}
	r.validator.Reset(options.StandardDepth)
	if r.options.Strict {
		r.names.Reset(r.uniqueNames, r.pos)
	}
	r.inValue, r.value, r.isBare = true, r.pos, first != '"' && !scan.IsOpener(first)
	if r.record.first == 0 {
		r.record.first, r.record.indent = first, r.pos-r.record.start
	}
}

// mustFit reports whether the current value has to end on its line.
func (r *Reader) mustFit() bool { return r.options.Lines || r.record.start < r.layout.swallowedTo }

func (r *Reader) scanValue(rest []byte) {
	const lookSize = 256 // for a line end, so that many values on a long line take linear time
	mustFit := r.mustFit()
	if mustFit {
		rest = rest[:min(len(rest), lookSize)]
		if i := bytes.IndexByte(rest, '\n'); i >= 0 {
			rest = rest[:i+1]
		}
	}
	n, status := r.validator.Scan(rest)
	switch {
	case !r.options.Relaxed && !r.isUTF8(r.pos, r.pos+int64(n)):
		n, r.stop = int(r.validTo-r.pos), atEncoding
	case r.options.Strict && !r.checkNames(r.pos+int64(n)):
		n, r.stop = int(max(r.duplicate.Offset-r.pos, 0)), atDuplicate
	case status == scan.Bad:
		r.stop = atSyntax
	case status == scan.Done:
		r.endValue(r.pos + int64(n))
	}
	if r.record.second == 0 {
		if i := bytes.IndexByte(rest[:n], '\n'); i >= 0 {
			r.record.second = r.pos + int64(i) + 1
			if mustFit {
				r.stop = atLineEnd
			}
		}
	}
	r.pos += int64(n)
}

func (r *Reader) endValue(end int64) {
	r.inValue = false
	r.record.values++
	r.values.add(span{r.value, end})
}

func (r *Reader) endRecord() {
	r.limitRecord()
	if r.failure != nil {
		return
	}
	if r.record.first != 0 {
		r.layout.note(&r.record)
	}
	r.Values += r.record.values
	r.record = record{start: r.pos}
}

// limitRecord fails if the latest value of a record is held and too large. Its line end does not count.
func (r *Reader) limitRecord() {
	start := r.record.start
	if r.record.first != 0 {
		start = r.value
	}
	if r.holds && r.pos-start-int64(len("\r\n")) > int64(r.options.MaxSize) {
		line, _ := r.locate(max(r.record.start, r.lines.Offset()))
		r.failure = fmt.Errorf("%w: with --skip-bad, the record at line %d has to be held until its end", ErrTooLarge, line)
	}
}

// finish handles the end of the text.
func (r *Reader) finish() {
	switch {
	case r.err != io.EOF:
		r.failure = r.describe(r.pos, r.err.Error())
	case r.inValue && !r.validator.Finish(), r.mayBeCut():
		r.stop = atEnd
		r.values.dropFrom(r.value)
	default:
		if r.inValue {
			r.endValue(r.pos)
		}
		r.endRecord()
		if r.failure == nil {
			r.failure = io.EOF
		}
	}
}

// resume starts a record at offset, and passes on nothing before it.
func (r *Reader) resume(offset int64) {
	r.values.dropFrom(0)
	r.sent, r.pos, r.record = offset, offset, record{start: offset}
	r.stop, r.inValue, r.isBare = notStopped, false, false
	r.path.Reset(offset)
}

// needed returns the first offset that may still be passed on or be gone back to.
func (r *Reader) needed() int64 {
	if r.pos-r.record.start < reach {
		return min(r.sent, r.record.start)
	}
	if second := r.record.second; second != 0 && r.pos-second < reach {
		return min(r.sent, second-1)
	}
	return r.sent
}

// forget drops the text before offset, but for enough to show an excerpt.
func (r *Reader) forget(offset int64) {
	offset -= excerptBytes
	if r.isWorthDropping(offset) {
		if r.inValue && r.value < offset {
			r.trackPathTo(offset)
		}
		r.drop(offset)
		if r.recorder != nil {
			r.recorder.Forget(offset)
		}
	}
}

// trackPathTo brings the path to an offset inside the current value.
func (r *Reader) trackPathTo(offset int64) {
	if r.path.Offset() <= r.value {
		r.path.Reset(r.value)
	}
	if r.path.Offset() < offset {
		r.path.Feed(r.text(r.path.Offset(), offset))
	}
}

func isCloser(c byte) bool { return c == '}' || c == ']' }
