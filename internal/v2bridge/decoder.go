//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package v2bridge

import (
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"io"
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
	*d.flags = flagSet{} // lets Reset pass
	d.coder.Reset(noInput, call.Options)
	d.input, *d.buffer, *d.reader = input, slices.Clip(input), nil
	d.flags.turnOn(unnamed.useNumber, call.UseNumber)
	d.flags.turnOn(rejectsUnknownBit, call.DisallowUnknownFields)
	d.begin()
	d.tracker.Reset(0)
}

func (d *decoder) End() {
	d.input, *d.buffer = nil, nil
	d.moveTo(0, 0)
	if d.tracker.Footprint() > mostKept {
		d.tracker, d.levels = path.Tracker{NoLines: true}, nil
	}
}

// mostKept is the most memory that a coder keeps for later calls, unless the last one has made use of more.
const mostKept = 64 << 10

// seatAt puts the coder before a value or a name.
func (d *decoder) seatAt(at InputPlace) {
	if fed := int(d.tracker.Offset()); fed < at.Index && at.Object >= 0 {
		d.tracker.FeedToMember(d.input[fed:at.Index], int64(at.Object))
	} else {
		d.tracker.MoveTo(d.input, at.Index)
	}
	d.seat(&d.tracker, at.Quoted)
	last := scan.BlanksBefore(d.input, at.Index)
	if last > 0 && (d.input[last-1] == ',' || d.input[last-1] == ':') {
		last = scan.BlanksBefore(d.input, last-1)
	}
	d.moveTo(last, at.Index)
}

// pass returns the end of the value or the name that the coder has read, and spares the tracker a value.
func (d *decoder) pass(at InputPlace) (end int) {
	if end = *d.read; !d.tracker.ExpectsName() {
		d.tracker.Pass(end - at.Index)
	}
	return end
}

func (d *decoder) PassObject(start, end int) { d.tracker.PassObject(int64(start), int64(end)) }

func (d *decoder) Decode(at InputPlace, target any) (end int, err error) {
	d.seatAt(at)
	if err := jsonv2.UnmarshalDecode(&d.coder, target); err != nil {
		return 0, err
	}
	return d.pass(at), nil
}

func (d *decoder) CallMethod(at InputPlace, v any) (end int, err error) {
	d.seatAt(at)
	d.flags.turnOn(unnamed.inMethod, true)
	before := d.here()
	err = v.(jsonv2.UnmarshalerFrom).UnmarshalJSONFrom(&d.coder)
	if did := d.conductSince(before); did != didOneValue || err != nil {
		return 0, unmarshalFromError(did, err)
	}
	return d.pass(at), nil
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
