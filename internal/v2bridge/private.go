//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package v2bridge

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"io"
	"reflect"
	"strings"

	"github.com/briskjson/json/internal/layout"
)

// A field is a private field of json/v2 or jsontext that has the layout of a T. It holds the offset.
type field[T any] uintptr

// in returns the field of the struct at owner. Invariant: the field has been found in that struct's type.
func (f field[T]) in(owner layout.Pointer) *T { return layout.At[T](layout.Add(owner, uintptr(f))) }

// privateFields are all the private fields that this package uses.
type privateFields struct {
	decoder, encoder stackFields

	input                    field[[]byte]
	peeked, tokenStart, read field[int] // indexes in input
	peekError                field[error]
	reader                   field[io.Reader]

	output, available field[[]byte]
	outputBase        field[int64] // the offset of output
	writer            field[io.Writer]

	flags        field[flagSet] // of joined options
	marshalers   field[[]typedFunc[jsontext.Encoder]]
	unmarshalers field[[]typedFunc[jsontext.Decoder]]

	areMissing bool // then none of the others may be used
}

// stackFields are those that both coders have. The type stack describes them.
type stackFields struct {
	outer          field[[]uint64]
	innermost      field[uint64]
	nameEnds       field[[]int]
	names          field[[]byte]
	namespaces     field[struct{}] // a slice that is used only by reflection
	namespacesType reflect.Type
}

// private is set once Works has returned.
var private privateFields

func findFields() (p privateFields) {
	decoder, encoder := reflect.TypeFor[jsontext.Decoder](), reflect.TypeFor[jsontext.Encoder]()
	joined := reflect.TypeOf(withoutFuncs)
	areFound := p.decoder.find(decoder) && p.encoder.find(encoder) &&
		p.input.find(decoder, "s.buf") && p.peeked.find(decoder, "s.peekPos") && p.peekError.find(decoder, "s.peekErr") &&
		p.tokenStart.find(decoder, "s.prevStart") && p.read.find(decoder, "s.prevEnd") &&
		p.reader.find(decoder, "s.rd") &&
		p.output.find(encoder, "s.Buf") && p.available.find(encoder, "s.availBuffer") &&
		p.outputBase.find(encoder, "s.baseOffset") && p.writer.find(encoder, "s.wr") &&
		joined.Kind() == reflect.Pointer && p.flags.find(joined.Elem(), "Flags") &&
		p.marshalers.find(reflect.TypeFor[jsonv2.Marshalers](), "fncVals") &&
		p.unmarshalers.find(reflect.TypeFor[jsonv2.Unmarshalers](), "fncVals")
	p.areMissing = !areFound
	return p
}

func (f *stackFields) find(coder reflect.Type) bool {
	offset, t := locate(coder, "s.Namespaces")
	f.namespaces, f.namespacesType = field[struct{}](offset), t
	return t != nil && t.Kind() == reflect.Slice &&
		f.outer.find(coder, "s.Tokens.Stack") && f.innermost.find(coder, "s.Tokens.Last") &&
		f.nameEnds.find(coder, "s.Names.offsets") && f.names.find(coder, "s.Names.unquotedNames")
}

// find sets f to the field with the dotted name, and reports whether owner has one of the right layout.
func (f *field[T]) find(owner reflect.Type, name string) bool {
	offset, t := locate(owner, name)
	*f = field[T](offset)
	return t != nil && sameLayout(reflect.TypeFor[T](), t)
}

// locate returns the offset and the type of the field with the dotted name. The type is nil if t has no such field
// in its own memory.
func locate(t reflect.Type, name string) (offset uintptr, _ reflect.Type) {
	for part := range strings.SplitSeq(name, ".") {
		if t.Kind() != reflect.Struct {
			return 0, nil
		}
		found, ok := t.FieldByName(part)
		if !ok {
			return 0, nil
		}
		for _, i := range found.Index {
			if t.Kind() != reflect.Struct {
				return 0, nil
			}
			offset, t = offset+t.Field(i).Offset, t.Field(i).Type
		}
	}
	return offset, t
}

// sameLayout reports whether a value of their type can be used as one of ours. Fields must have the same names.
func sameLayout(ours, theirs reflect.Type) bool {
	each := func(count func(reflect.Type) int, same func(i int) bool) bool {
		ok := count(ours) == count(theirs)
		for i := 0; ok && i < count(ours); i++ {
			ok = same(i)
		}
		return ok
	}
	switch kind := ours.Kind(); {
	case ours == theirs, kind == reflect.UnsafePointer && theirs.Kind() == reflect.Pointer:
		return true
	case kind != theirs.Kind():
		return false
	case kind == reflect.Slice:
		return sameLayout(ours.Elem(), theirs.Elem())
	case kind == reflect.Struct:
		return each(reflect.Type.NumField, func(i int) bool {
			return ours.Field(i).Name == theirs.Field(i).Name && sameLayout(ours.Field(i).Type, theirs.Field(i).Type)
		})
	case kind == reflect.Func:
		return each(reflect.Type.NumIn, func(i int) bool { return sameLayout(ours.In(i), theirs.In(i)) }) &&
			each(reflect.Type.NumOut, func(i int) bool { return sameLayout(ours.Out(i), theirs.Out(i)) })
	}
	return ours.Kind() == reflect.Uint64
}

// A flagSet has a bit for each option. An option that is off may still be present, and then overrides an earlier one.
type flagSet struct{ Presence, Values uint64 }

func (f *flagSet) join(later flagSet) {
	f.Presence, f.Values = f.Presence|later.Presence, f.Values&^later.Presence|later.Values
}

// turnOn sets the options with the given bits, if the condition holds.
func (f *flagSet) turnOn(bits uint64, condition bool) {
	if condition {
		f.join(flagSet{bits, bits})
	}
}

// flagsIn returns the flags of joined options. Those of a coder change in place.
func flagsIn(joined Options) *flagSet {
	if private.areMissing || typeOfOption(joined) != joinedType {
		return new(flagSet)
	}
	_, data := layout.Unpack(joined)
	return private.flags.in(data)
}

// bitsOf returns the bits that the options turn on.
func bitsOf(opts ...Options) uint64 { return flagsIn(jsonv2.JoinOptions(opts...)).Values }

// privateBits are those of the options that have no public name.
type privateBits struct {
	inMethod  uint64 // forbids Reset
	quoted    uint64 // the option "string" of a field
	useNumber uint64
	noNewline uint64 // after a value at the top level
}

// unnamed is set once Works has returned.
var unnamed privateBits

// learnPrivateBits takes them from real calls.
func learnPrivateBits() (bits privateBits) {
	var seen struct {
		Plain  probe
		Quoted probe `json:",string"` //nolint:staticcheck // the method sees the option
	}
	var numbers, written probe
	dec := json.NewDecoder(strings.NewReader(`{"Plain":0,"Quoted":0} 0`))
	_ = dec.Decode(&seen) // A failure of these calls makes the trial fail.
	dec.UseNumber()
	_ = dec.Decode(&numbers) //nolint:staticcheck // the linter does not know UnmarshalJSONFrom
	_, _ = jsonv2.Marshal(&written)
	bits.inMethod = seen.Plain.bits &^ v1Bits
	bits.quoted = seen.Quoted.bits &^ seen.Plain.bits
	bits.useNumber = numbers.bits &^ seen.Plain.bits
	bits.noNewline = written.bits &^ bits.inMethod
	return bits
}

// A probe keeps the options that its methods see.
type probe struct{ bits uint64 }

func (p *probe) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	p.bits = bitsOf(dec.Options())
	return dec.SkipValue()
}

func (p *probe) MarshalJSONTo(enc *jsontext.Encoder) error {
	p.bits = bitsOf(enc.Options())
	return enc.WriteToken(jsontext.Null)
}
