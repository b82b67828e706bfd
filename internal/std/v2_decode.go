//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package std

import (
	"bytes"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// A ValueDecoder has json/v2 decode single values of one input, from the first to the last. The input is known to
// be accepted. All values go through one jsontext.Decoder, which reads a copy of the input. The text between them
// is overwritten by its outline and blanks just before it is read, so that offsets hold too.
type ValueDecoder struct {
	input, text []byte
	source      bytes.Buffer // the Decoder reads such a source without a copy
	decoder     jsontext.Decoder
	outline     outline
	tracker     path.Tracker

	// These describe the outline that is being written.
	next               int // where its first token goes
	end                int // of what has been written
	tokens             int // their count
	lastStart, lastEnd int // of its last token
}

// NewValueDecoder returns the ValueDecoder for input. Opts is a jsonv2.Options or nil.
func NewValueDecoder(input []byte, opts any) *ValueDecoder {
	d := &ValueDecoder{input: input, text: bytes.Clone(input)}
	d.source = *bytes.NewBuffer(d.text)
	o, _ := opts.(jsonv2.Options)
	d.decoder.Reset(&d.source, o)
	d.tracker.NoLines = true
	return d
}

// Decode decodes the value at index i into what target points to, and returns its end. Object is the index of the
// object that the value is a member of, or -1 if that is not known. Quoted says that its field has the option
// "string". Nothing can follow an error.
func (d *ValueDecoder) Decode(i, object int, target any, quoted bool) (end int, err error) {
	if object >= 0 {
		d.tracker.FeedToMember(d.input[d.tracker.Offset():i], int64(object))
	}
	if quoted {
		return d.decode(i, target, jsonv2.StringifyNumbers(true))
	}
	return d.decode(i, target)
}

// PassObject says that the object between the two indexes has been decoded, which spares reading the rest of it.
func (d *ValueDecoder) PassObject(start, end int) { d.tracker.PassObject(int64(start), int64(end)) }

// decode decodes the value or the name at index i.
func (d *ValueDecoder) decode(i int, target any, opts ...jsonv2.Options) (end int, err error) {
	if err = d.moveTo(i); err == nil {
		err = jsonv2.UnmarshalDecode(&d.decoder, target, opts...)
	}
	end = int(d.decoder.InputOffset())
	d.tracker.Pass(end - i)
	return end, err
}

// moveTo leads the Decoder to index i.
func (d *ValueDecoder) moveTo(i int) error {
	from := int(d.decoder.InputOffset())
	d.tracker.Feed(d.input[d.tracker.Offset():i])

	// A method may have peeked at the token after its value. The Decoder then remembers its place, so the
	// outline's first token goes there.
	if d.next = scan.Blanks(d.input, from); d.input[d.next] == ',' {
		d.next = scan.Blanks(d.input, d.next+1)
	}
	d.end, d.tokens = d.next, 0
	d.outline.advance(d, &d.tracker)
	switch {
	case d.tracker.ExpectsName():
		blank(d.text[d.end:i])
	case d.tokens > 0:
		d.alignLastToken(i)
	}
	if d.text[d.next]|0x20 == '}' { // a comma may stand before it
		blank(d.text[from:d.next])
	}
	for range d.tokens {
		if _, err := d.decoder.ReadToken(); err != nil {
			return err
		}
	}
	return nil
}

// alignLastToken makes the outline end where the last token before index i really does, since that is the
// InputOffset that a method starts with.
func (d *ValueDecoder) alignLastToken(i int) {
	end := scan.BlanksBefore(d.input, i)
	if c := d.input[end-1]; c == ',' || c == ':' {
		end = scan.BlanksBefore(d.input, end-1)
	}
	gap, start := d.lastStart, end-(d.lastEnd-d.lastStart)
	switch isFirst := d.tokens == 1; {
	case start == gap:
	case isFirst && d.text[gap] == '0': // it has to start in its place too, so a string fills the room
		d.text[gap], d.text[end-1] = '"', '"'
		blank(d.text[gap+1 : end-1])
	case isFirst: // a name, so the member that really starts there stays
		copy(d.text[gap:d.end], d.input[gap:])
		d.end = text.End(d.input, gap+1)
		d.put(':')
		d.filler()
		d.put(',')
		d.tokens++
		blank(d.text[d.end:start])
	default:
		copy(d.text[start:end], d.text[gap:d.lastEnd])
		blank(d.text[gap:start])
	}
	copy(d.text[end:i], d.input[end:i])
}

var blanks = bytes.Repeat([]byte{' '}, 256)

func blank(text []byte) {
	for len(text) > 0 {
		text = text[copy(text, blanks):]
	}
}

func (d *ValueDecoder) put(c byte) {
	d.text[d.end] = c
	d.end++
}

func (d *ValueDecoder) child(isFirst bool) {
	if !isFirst && d.tokens > 0 { // the comma before the first token is the real one
		d.put(',')
	}
}

func (d *ValueDecoder) token(first byte) {
	d.lastStart, d.lastEnd = d.end, d.end+1
	d.put(first)
	d.tokens++
}

func (d *ValueDecoder) open(isObject bool)  { d.token(opener(isObject)) }
func (d *ValueDecoder) close(isObject bool) { d.token(scan.CloserOf(opener(isObject))) }
func (d *ValueDecoder) filler()             { d.token('0') }

func (d *ValueDecoder) name(rest []byte) {
	d.token('"')
	d.end += copy(d.text[d.end:], rest)
	d.lastEnd = d.end
	d.put(':')
}

func opener(isObject bool) byte {
	if isObject {
		return '{'
	}
	return '['
}

// Error returns json/v2's error for f. No user's function runs for it.
func (d *ValueDecoder) Error(f *fault.Fault) error {
	switch f.Code {
	case fault.MethodFailed:
		return d.methodError(f, &failingJSON{f.Cause})
	case fault.TextMethodFailed:
		return d.methodError(f, &failingText{f.Cause})
	case fault.DuplicateName:
		return &jsontext.SyntacticError{ByteOffset: int64(f.Offset), JSONPointer: d.pointer(f), Err: jsontext.ErrDuplicateName}
	case fault.UnknownField:
		return d.placedLike(f, f.Offset, `{"x":0}`, new(struct{}), jsonv2.RejectUnknownMembers(true))
	case fault.AmbiguousName:
		return d.placedLike(f, f.Offset, `{"ab":0}`, new(struct{ AB, Ab int }), jsonv2.MatchCaseInsensitiveNames(true))
	case fault.RestNotObject:
		return d.placedLike(f, f.Offset, `{"x":0}`, &EmbeddedRaw{Members: []byte("0")})
	case fault.TooFewElements:
		return d.placedLike(f, f.End-1, `[]`, new([1]int))
	case fault.TooManyElements:
		return d.placedLike(f, f.End-1, `[0]`, new([0]int))
	}
	// The value does not suit its type, which json/v2 notices before it calls a method.
	if _, err := d.decode(f.Offset, reflect.New(f.Type).Interface()); err != nil {
		return err
	}
	return ErrDisagreement
}

// methodError has json/v2 meet a stand-in that fails as the method of f's value has.
func (d *ValueDecoder) methodError(f *fault.Fault, standIn any) error {
	_, err := d.decode(f.Offset, standIn, withoutFuncs)
	return renamed(err, reflect.TypeOf(standIn).Elem(), f.Type)
}

// renamed makes err name the actual type where it names that of a stand-in.
func renamed(err error, standIn, actual reflect.Type) error {
	if semantic, ok := err.(*jsonv2.SemanticError); ok && semantic != nil && semantic.GoType == standIn {
		semantic.GoType = actual
	}
	return err
}

// placedLike returns the error that json/v2 has for a small sample, with the type and the path of f, and the given
// offset. Its cause and its action are private, so it cannot be written as a literal.
func (d *ValueDecoder) placedLike(f *fault.Fault, offset int, sample string, target any, opts ...jsonv2.Options) error {
	err, ok := errors.AsType[*jsonv2.SemanticError](jsonv2.Unmarshal([]byte(sample), target, opts...))
	if !ok {
		return ErrDisagreement
	}
	err.ByteOffset, err.JSONPointer, err.GoType = int64(offset), d.pointer(f), f.Type
	return err
}

func (d *ValueDecoder) pointer(f *fault.Fault) jsontext.Pointer {
	return jsontext.Pointer(path.Pointer(path.StepsAt(d.input, f.Offset)))
}

// PassChecked reads the array or the object that dec is before, which is known to be whole in its buffer and to be
// accepted. It ends with the closing token, as decoding would, since the offset of a later error may depend on that.
func PassChecked(dec *jsontext.Decoder) error {
	return jsonv2.UnmarshalDecode(dec, new(checkedValue), withoutChecks)
}

var withoutChecks = jsonv2.JoinOptions(withoutFuncs, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

type checkedValue struct{}

func (*checkedValue) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	_, err := dec.ReadToken()
	for err == nil && dec.PeekKind()|0x20 != '}' {
		_, err = dec.ReadValue()
	}
	if err == nil {
		_, err = dec.ReadToken()
	}
	return err
}
