package json

import (
	"bytes"

	"github.com/briskjson/json/internal/decode"
	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/std"
	"github.com/briskjson/json/internal/tape"
)

// Decode stores v in what target points to, as Unmarshal does with the settings that v came from. In a codec
// those include what was chosen on a Decoder. The result never refers to the input.
//
// Offsets in a standard error count from v's first byte, and those in a placed one from the start of the
// Document. In a codec, an error gets its place once the codec returns it.
func (v Value) Decode(target any) error {
	if v.Kind() == KindMissing {
		return v.whyMissing()
	}
	api, raw := v.api(), v.Raw()
	_, err := api.decoding.DecodeChecked(raw, len(raw), target, v.origin())
	return v.placed(err)
}

// placed returns err, with the places of its faults if it is a list of them and they are not left to a codec's caller.
func (v Value) placed(err error) error {
	if err == nil || v.isInCodec() {
		return err
	}
	if list := v.api().faultsIn(err); list != nil {
		return v.document().placeFaults(list, v.Offset())
	}
	return public(err)
}

// isInCodec reports whether v is part of a call that is going on, or is a copy that has no settings.
func (v Value) isInCodec() bool { return v.isLoose() || v.document().inCodec }

// mismatch returns err, which says that v is of the wrong kind or size, as v's settings want it.
func (v Value) mismatch(err *UnmarshalTypeError) error {
	r := &v.api().decoding.Rules
	return v.placed(r.Listed(r.Mismatched(err, v.Offset()), 0))
}

// placeFaults places the faults of the value at offset. It goes on from the last such error if that lay
// earlier, so a loop that decodes each element in turn reads the text once, however many of them fail.
func (d *Document) placeFaults(list *fault.List, offset int64) error {
	locator := d.locator.Swap(nil) // Goroutines share d, so only one of them may have it.
	if locator == nil || locator.Paths.Offset() > offset {
		locator = path.NewLocator(layout.Bytes(d.text), d.original, 0)
	}
	defer d.locator.Store(locator)
	return d.settings().placeAll(list, locator.Place)
}

// Offset returns the offset of v's first byte in the input of the call or the Document that gave it,
// or 0 if v is missing. In a stream it counts from the stream's start. A Value that was itself decoded, for example
// as a field, is a copy, and offsets count from its own start.
func (v Value) Offset() int64 {
	switch {
	case v.Kind() == KindMissing:
		return 0
	case v.isLoose():
		return int64(v.bits >> looseOffsetShift)
	}
	d := v.document()
	return d.offset + int64(len(d.text)-len(v.text))
}

// UnmarshalJSON makes v a view of a copy of data, with the default settings, so that a Value can be part of
// what is decoded. Null gives a Value of [KindNull].
func (v *Value) UnmarshalJSON(data []byte) error {
	if !scan.Valid(data) {
		return std.Syntax(data)
	}
	*v = rawValue(&defaultAPI, bytes.Clone(bytes.TrimSpace(data)), decode.Origin{})
	return nil
}

// The extent of a loose Value holds its decode.Origin: the choices and the mark in seven bits, and the offset above them.
const (
	looseNumbersShift = extentShift
	looseDisallows    = 1 << (extentShift + 2)
	loosePartial      = 1 << (extentShift + 3)
	looseResumed      = 1 << (extentShift + 4)
	looseMarkShift    = extentShift + 5
	looseMark         = 3 << looseMarkShift
	looseOffsetShift  = extentShift + 7
)

// origin returns what a call inside v inherits.
func (v Value) origin() decode.Origin {
	o := decode.Origin{Offset: v.Offset()}
	if v.isLoose() {
		o.Numbers, o.DisallowUnknownFields = options.NumberMode(v.bits>>looseNumbersShift&3), v.bits&looseDisallows != 0
		o.Partial, o.Resumed = v.bits&loosePartial != 0, v.bits&looseResumed != 0
		o.Mark = decode.Mark(v.bits & looseMark >> looseMarkShift)
		return o
	}
	d := v.document()
	o.Choices = d.choices
	if !d.inCodec {
		o.Choices = d.settings().decoding.Choices()
	}
	if o.Offset == d.markedAt {
		o.Mark = d.mark
	}
	if len(d.settings().decoding.Codecs) > 0 && v.Kind() >= KindArray && len(v.Raw()) > maxScanned {
		o.Index = &decode.Index{Text: d.text, Offset: d.offset, Tape: &d.tape, Around: tape.NewNode(len(d.text)-len(v.text), v.extent())}
	}
	return o
}

// maxScanned is the size up to which a loose container is scanned anew for each lookup, which allocates
// nothing. A larger one gets a tape, so that no walk over it takes quadratic time.
const maxScanned = 4 << 10

// rawValue returns the view of raw, which is one valid value without blanks around it.
func rawValue(a *API, raw []byte, origin decode.Origin) Value {
	if len(raw) <= maxScanned || !scan.IsOpener(raw[0]) {
		return looseValue(a, raw, origin)
	}
	d := &Document{text: layout.String(raw), api: a, inCodec: true, offset: origin.Offset, choices: origin.Choices}
	d.mark, d.markedAt = origin.Mark, origin.Offset
	if index := origin.Index; index != nil {
		d.text, d.offset, d.tape = index.Text, index.Offset, *index.Tape
		return d.value(d.tape.Inside(index.Around, int(origin.Offset-index.Offset)))
	}
	if len(raw) > tape.MaxSize || !d.tape.Build(raw, len(raw)) {
		return looseValue(a, raw, origin)
	}
	return d.Root()
}

func looseValue(a *API, raw []byte, origin decode.Origin) Value {
	bits := uint64(kindByFirstByte[raw[0]]) | loose | uint64(origin.Numbers&3)<<looseNumbersShift | uint64(origin.Offset)<<looseOffsetShift
	if origin.DisallowUnknownFields {
		bits |= looseDisallows
	}
	if origin.Partial {
		bits |= loosePartial
	}
	if origin.Resumed {
		bits |= looseResumed
	}
	bits |= uint64(origin.Mark) << looseMarkShift
	return Value{text: layout.String(raw), owner: layout.Pointer(a), bits: bits}
}

// looseChild returns the view of the value at v.text[start:end], where v is loose.
func (v Value) looseChild(start, end int) Value {
	bits := v.bits&^(kindBits|looseMark) | uint64(kindByFirstByte[v.text[start]])
	return Value{text: v.text[start:end], owner: v.owner, bits: bits + uint64(start)<<looseOffsetShift}
}
