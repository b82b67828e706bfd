package encode

import (
	"errors"
	"fmt"
	"io"
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/format"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/options"
)

// A Writer appends tokens, and refuses any that the grammar does not allow. Each state has one. A codec
// gets it with a new frame, which ends with the call; NewWriter's has a frame that takes any number of values.
type Writer struct {
	e *state
	b []byte
	frame
	open    []expectation // for each open array and object, what follows it
	scratch []byte        // see AvailableBuffer
	wiped   bool          // scratch holds no text of an earlier call
	text    *TextWriter   // the last one; it is open while next is moreText
	style   format.Style  // for the values that are yet to start
}

type frame struct {
	next       expectation
	standalone bool
	encoding   bool // Encode is at work, even if the frame has failed meanwhile
	floor      int  // the entries of Writer.open that belong to outer frames
	depth      int  // of the frame's own values
	err        error
}

// An expectation says what a Writer takes next.
type expectation uint8

const (
	idle    expectation = iota // no codec has it
	failed                     // see frame.err
	busy                       // Encode is at work
	nothing                    // the codec's value has been written
	onlyValue
	newLine // a standalone Writer is before a value
	lineEnd // it is after one, and owes the newline
	firstElement
	nextElement
	firstName
	nextName
	memberValue
	moreText // a TextWriter is open
)

var (
	errIdle     = errors.New("json: Writer used outside its codec's call, or not made by NewWriter")
	errPanicked = errors.New("json: a panic has interrupted the value")
	errReset    = errors.New("json: Writer got Reset in a codec or during its own Encode")
	errTooDeep  = fmt.Errorf("%w: more than %d arrays and objects inside each other", fault.ErrLimit, options.StandardDepth)
)

// NewWriter returns a standalone Writer.
func (s *Settings) NewWriter(to io.Writer) *Writer {
	w := &s.newWriterState().writer
	w.start(to)
	return w
}

func (s *Settings) newWriterState() *state {
	e := &state{settings: s.spilling(), quoter: s.quoter(s.EscapesHTML()), sink: new(sink)}
	e.writer.e = e
	return e
}

// start puts w before its first value.
func (w *Writer) start(to io.Writer) {
	w.e.sink.rewind()
	w.e.settings.openSink(w.e.sink, to, w.style)
	w.b, w.open, w.frame = w.b[:0], w.open[:0], frame{next: newLine, standalone: true}
	w.wiped, w.e.sharedTracker = false, nil
}

// Reset starts a standalone Writer anew, and makes a zero Writer one with the given settings.
func (w *Writer) Reset(to io.Writer, defaults *Settings) {
	switch e := w.e; {
	case e == nil:
		w.e = defaults.newWriterState()
	case w.next == idle:
		return
	case !w.standalone || w.encoding:
		if w.next != failed {
			w.stop(errReset)
		}
		return
	case w.next == failed: // The state's stacks may be out of step.
		*e = state{settings: e.settings, quoter: e.quoter, sink: e.sink, writer: e.writer}
	}
	w.start(to)
}

// Err returns the first error.
func (w *Writer) Err() error {
	if w.next == idle {
		return errIdle
	}
	return w.err
}

func (w *Writer) stop(err error) { w.next, w.err = failed, err }

// refuse stops w because the token came out of turn. An idle Writer is pooled, and so stays untouched.
func (w *Writer) refuse(token string) {
	var place string
	switch w.next {
	case idle, failed:
		return
	case busy:
		place = "during its own Encode"
	case nothing:
		place = "after the codec's one value"
	case onlyValue, newLine, lineEnd:
		place = "outside any array or object"
	case firstElement, nextElement:
		place = "in an array"
	case firstName, nextName:
		place = "where Name or EndObject must come"
	case memberValue:
		place = "where a member's value must come"
	case moreText:
		place = "before the Close of its TextWriter"
	}
	w.stop(errors.New("json: Writer got " + token + " " + place))
}

// begin writes what goes before a value, and reports whether one may come.
func (w *Writer) begin() bool {
	if w.next == onlyValue {
		w.next = nothing
		return true
	}
	return w.beginAmongOthers()
}

func (w *Writer) beginAmongOthers() bool {
	switch w.next {
	case memberValue:
		w.next = nextName
		return true
	case firstElement:
		w.next = nextElement
	case nextElement:
		w.b = append(w.b, ',')
	case newLine, lineEnd:
		w.endLine()
		if w.style != w.e.sink.indenter.Style {
			if !w.spill() {
				return false
			}
			w.e.sink.indenter.Style = w.style
		}
		w.next = lineEnd
	default:
		w.refuse("a value")
		return false
	}
	return !w.isFull() || w.spill()
}

func (w *Writer) endLine() {
	if w.next == lineEnd {
		w.b, w.next = append(w.b, '\n'), newLine
	}
}

func (w *Writer) isFull() bool { return w.e.sink != nil && len(w.b) >= w.e.sink.limit }

func (w *Writer) spill() bool {
	var err error
	w.b, err = w.e.spill(w.b)
	if err != nil {
		w.stop(err)
	}
	return err == nil
}

// Flush writes what a standalone Writer holds.
func (w *Writer) Flush() error {
	if w.standalone && w.next != failed && w.next != busy {
		w.endLine()
		w.spill()
	}
	return w.Err()
}

// SetIndent sets the style of a standalone Writer's later values.
func (w *Writer) SetIndent(style format.Style) {
	if w.standalone {
		w.style = style
	}
}

// AvailableBuffer returns an empty slice that no method writes to, and that shows nothing of an earlier call.
func (w *Writer) AvailableBuffer() []byte {
	if w.next == idle {
		return nil
	}
	if w.scratch == nil {
		w.scratch = make([]byte, 0, firstBuffer)
	} else if !w.wiped {
		clear(w.scratch[:firstBuffer])
	}
	w.wiped = true
	return w.scratch
}

// Null writes null.
func (w *Writer) Null() {
	if w.begin() {
		w.b = appendNull(w.b)
	}
}

// Bool writes v.
func (w *Writer) Bool(v bool) {
	if w.begin() {
		w.b = putBool(reserve(w.b), v)
	}
}

// Int64 writes v.
func (w *Writer) Int64(v int64) {
	if w.begin() {
		w.b = number.AppendInt(reserve(w.b), v)
	}
}

// Uint64 writes v.
func (w *Writer) Uint64(v uint64) {
	if w.begin() {
		w.b = number.AppendUint(reserve(w.b), v)
	}
}

// Float32 writes v.
func (w *Writer) Float32(v float32) {
	if !isFinite(float64(v)) {
		w.nonFinite(reflect.ValueOf(v))
	} else if w.begin() {
		w.b = number.AppendFloat32(reserve(w.b), v)
	}
}

// Float64 writes v.
func (w *Writer) Float64(v float64) {
	if !isFinite(v) {
		w.nonFinite(reflect.ValueOf(v))
	} else if w.begin() {
		w.b = number.AppendFloat64(reserve(w.b), v)
	}
}

func (w *Writer) nonFinite(v reflect.Value) {
	switch {
	case !w.begin():
	case w.e.settings.options.Has(options.NonFiniteAsNull):
		w.b = appendNull(w.b)
	default:
		w.stop(nonFiniteError(v))
	}
}

// Text writes s as a string, and keeps no reference to it.
func (w *Writer) Text(s string) {
	if w.begin() {
		w.b = appendString(w.b, s, &w.e.quoter)
	}
}

// Raw writes the JSON value raw.
func (w *Writer) Raw(raw []byte) {
	if !w.begin() {
		return
	}
	var ok bool
	w.b, ok = w.e.appendChecked(w.b, raw, w.level())
	if !ok {
		w.stop(rawError(raw))
	}
}

// level returns the depth of the next value.
func (w *Writer) level() int { return w.depth + len(w.open) - w.floor }

// Encode writes v by its plan. A failure stops here, so that it does not unwind through a codec.
func (w *Writer) Encode(v any) {
	if !w.begin() {
		return
	}
	e, before, finished := w.e, w.frame, false
	defer func() {
		if finished {
			return
		}
		w.frame = before
		w.stop(errPanicked)
		if e.err != nil {
			_ = recover()
			w.err = e.caught()
		}
	}()
	if w.standalone {
		e.startSpillingText(w.b, v)
	}
	w.next, w.encoding = busy, true
	w.b = e.appendDynamic(w.b, v, w.level())
	finished, w.encoding = true, false
	if w.next == busy {
		w.next = before.next
	}
	if w.standalone && e.usedMaps {
		e.releaseMaps()
	}
}

// Name writes the name of a member.
func (w *Writer) Name(name string) {
	switch w.next {
	case firstName:
	case nextName:
		w.b = append(w.b, ',')
	default:
		w.refuse("Name")
		return
	}
	if !w.isFull() || w.spill() {
		w.b, w.next = append(appendString(w.b, name, &w.e.quoter), ':'), memberValue
	}
}

// BeginArray opens an array.
func (w *Writer) BeginArray() { w.push('[', firstElement) }

// BeginObject opens an object.
func (w *Writer) BeginObject() { w.push('{', firstName) }

// EndArray closes an array.
func (w *Writer) EndArray() { w.pop(']', w.next == firstElement || w.next == nextElement, "EndArray") }

// EndObject closes an object.
func (w *Writer) EndObject() { w.pop('}', w.next == firstName || w.next == nextName, "EndObject") }

func (w *Writer) push(opener byte, inside expectation) {
	switch {
	case !w.begin():
	case len(w.open) >= options.StandardDepth || limitsDepth && w.level() >= options.StandardDepth:
		w.stop(errTooDeep)
	default:
		w.b, w.open, w.next = append(w.b, opener), append(w.open, w.next), inside
	}
}

func (w *Writer) pop(closer byte, allowed bool, token string) {
	if !allowed {
		w.refuse(token)
		return
	}
	top := len(w.open) - 1
	w.b, w.open, w.next = append(w.b, closer), w.open[:top], w.open[top]
}
