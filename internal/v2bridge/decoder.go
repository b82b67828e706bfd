//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package v2bridge

import (
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scan"
)

// A cursor is the part of a jsontext.Decoder that says where in its buffer it is.
type cursor struct {
	buffer                   *[]byte
	peeked, tokenStart, read *int
	peekError                *error
	reader                   *io.Reader
}

func cursorOf(dec *jsontext.Decoder) cursor {
	p := layout.Pointer(dec)
	return cursor{
		private.input.in(p), private.peeked.in(p), private.tokenStart.in(p), private.read.in(p),
		private.peekError.in(p), private.reader.in(p),
	}
}

// moveTo says that the last token ends at one index, and that the next starts at another, or 0 if that is not known.
func (c *cursor) moveTo(last, next int) {
	*c.tokenStart, *c.read, *c.peeked = last, last, next
	if *c.peekError != nil {
		*c.peekError = nil
	}
}

// A decoder is a Decoder whose coder has the whole input as its buffer and no reader, as in json/v2's Unmarshal.
// Such a coder never writes to its buffer.
type decoder struct {
	coder jsontext.Decoder
	stack
	cursor
	input   []byte
	tracker path.Tracker
	nested  Options                       // made on first use
	funcs   []typedFunc[jsontext.Decoder] // of the call; found on first use
}

// NewDecoder returns a Decoder that is ready for Begin.
func NewDecoder() Decoder {
	if !Works() {
		return new(unseatedDecoder)
	}
	return newDecoder()
}

func newDecoder() *decoder {
	d := &decoder{tracker: path.Tracker{NoLines: true}}
	d.attach(&d.coder, layout.Pointer(&d.coder), &private.decoder)
	d.cursor = cursorOf(&d.coder)
	return d
}

// noInput satisfies Reset, and is never read.
var noInput = strings.NewReader("")

func (d *decoder) Begin(input []byte, call *DecodingCall) {
	var nested Options
	if call.Nested != nil {
		if d.nested == nil {
			d.nested = nestedDecoding(call, &d.coder)
		}
		nested = d.nested
	}
	if !d.restart(call.Options, nested) {
		d.coder.Reset(noInput, call.Options, nested)
	}
	d.input, *d.buffer, *d.reader = input, slices.Clip(input), nil
	d.flags.turnOn(unnamed.useNumber, call.UseNumber)
	d.flags.turnOn(rejectsUnknownBit, call.DisallowUnknownFields)
	d.begin(call.Around)
	d.tracker.Reset(int64(call.Start))
}

func (d *decoder) End() {
	d.input, d.funcs, *d.buffer = nil, nil, nil
	d.moveTo(0, 0)
	d.giveBack()
	if d.tracker.Footprint()+cap(*d.names) > mostKept {
		d.tracker, d.levels, *d.names = path.Tracker{NoLines: true}, nil, nil
	}
}

// mostKept is the most memory that a coder keeps for later calls, unless the last one has made use of more.
const mostKept = 64 << 10

func (d *decoder) Seat(at InputPlace) {
	if fed := int(d.tracker.Offset()); fed < at.Index && at.Object >= 0 {
		d.tracker.FeedToMember(d.input[fed:at.Index], int64(at.Object))
	} else {
		d.tracker.MoveTo(d.input, at.Index)
	}
	d.seat(&d.tracker, at.Quoted)
	d.moveBefore(at.Index)
}

// moveBefore says that the next token starts at index next.
func (d *decoder) moveBefore(next int) {
	last := scan.BlanksBefore(d.input, next)
	if last > 0 && (d.input[last-1] == ',' || d.input[last-1] == ':') {
		last = scan.BlanksBefore(d.input, last-1)
	}
	d.moveTo(last, next)
}

func (d *decoder) Pass(start, end int) {
	if d.tracker.Offset() == int64(start) && end > start && !d.tracker.ExpectsName() {
		d.tracker.Pass(end - start)
	}
}

func (d *decoder) PassObject(start, end int) { d.tracker.PassObject(int64(start), int64(end)) }

func (d *decoder) Decode(at InputPlace, target any) (end int, err error) {
	d.Seat(at)
	if err := jsonv2.UnmarshalDecode(&d.coder, target); err != nil {
		return 0, err
	}
	d.Pass(at.Index, *d.read)
	return *d.read, nil
}

func (d *decoder) CallMethod(at InputPlace, v any) (end int, err error) {
	d.Seat(at)
	d.flags.turnOn(unnamed.inMethod, true)
	before := d.here()
	err = v.(jsonv2.UnmarshalerFrom).UnmarshalJSONFrom(&d.coder)
	if did := d.conductSince(before); did != didOneValue || err != nil {
		return 0, unmarshalFromError(did, err)
	}
	d.Pass(at.Index, *d.read)
	return *d.read, nil
}

func (d *decoder) Offer(takers []int, target reflect.Value) (end int, err error) {
	if d.funcs == nil {
		all, _ := jsonv2.GetOption(d.coder.Options(), jsonv2.WithUnmarshalers)
		d.funcs = *private.unmarshalers.in(layout.Pointer(all))
	}
	before := d.here()
	for _, i := range takers {
		switch err := d.funcs[i].fnc(&d.coder, addressableValue{Value: target}, d.options); {
		case err == nil:
			return *d.read, nil
		case err != errors.ErrUnsupported && !errors.Is(err, errors.ErrUnsupported):
			d.conductSince(before)
			return 0, err
		}
	}
	return 0, nil
}

func (d *decoder) Open(isObject bool) {
	*d.outer = append(*d.outer, *d.innermost+1)
	*d.innermost, *d.flags = 0, d.callFlags
	if isObject {
		*d.innermost, *d.nameEnds = objectBit|uncheckedBit, append(*d.nameEnds, len(*d.names))
		d.addNamespaces()
	}
}

func (d *decoder) MoveToChild(n, start, value int) {
	if *d.innermost&objectBit == 0 {
		*d.innermost = uint64(n)
	} else {
		*d.innermost, (*d.nameEnds)[len(*d.nameEnds)-1] = objectBit|uncheckedBit|uint64(2*n+1), ^start
	}
	d.moveBefore(value)
}

func (d *decoder) Close() {
	if *d.innermost&objectBit != 0 {
		*d.nameEnds = (*d.nameEnds)[:len(*d.nameEnds)-1]
	}
	last := len(*d.outer) - 1
	*d.innermost, *d.outer = (*d.outer)[last], (*d.outer)[:last]
}

// unmarshalFromError returns what encoding/json makes of an UnmarshalJSONFrom method that has not simply read one
// value. That is nil if the method declines.
func unmarshalFromError(did conduct, err error) error {
	declines := errors.Is(err, errors.ErrUnsupported)
	switch {
	case declines && did == didNothing:
		return nil
	case declines, err == nil:
		return jsonv2.Unmarshal([]byte("0"), &misbehaving{declinesLate: declines}, v1Options)
	}
	return err
}

// misbehaving is the stand-in for a method that reads no whole value, or declines one after reading it.
type misbehaving struct{ declinesLate bool }

func (m *misbehaving) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if !m.declinesLate {
		return nil
	}
	_ = dec.SkipValue() // the stand-in's input is valid
	return errors.ErrUnsupported
}

// NextContainer returns the text in dec's buffer from the start of the next value on, if that is an array or
// an object that dec would accept there. Otherwise it returns nil.
func NextContainer(dec *jsontext.Decoder) []byte {
	entry := private.decoder.innermost.in(layout.Pointer(dec))
	if !scan.IsOpener(byte(dec.PeekKind())) || *entry&(objectBit|1) == objectBit || *entry&invalidBit != 0 {
		return nil
	}
	c := cursorOf(dec)
	return (*c.buffer)[*c.peeked:]
}

// PassContainer makes dec stand as if it had read the first bytes of NextContainer, which are one valid value.
func PassContainer(dec *jsontext.Decoder, length int) {
	c := cursorOf(dec)
	c.moveTo(*c.peeked+length, 0)
	*private.decoder.innermost.in(layout.Pointer(dec))++
}
