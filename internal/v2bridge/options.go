//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package v2bridge

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"math/bits"
	"reflect"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
)

// A direction says whether something holds for decoding, for encoding, or for both.
type direction uint8

const (
	forDecoding direction = 1 << iota
	forEncoding
	forBoth = forDecoding | forEncoding
)

// A boolOption is one of json/v2's options that are on or off.
type boolOption struct {
	set     func(bool) Options
	matters direction
	flips   options.Flags // or 0 if the engine cannot run the option
	afterV1 direction     // where the engine runs it on top of DefaultOptionsV1 too
}

var boolOptions = [...]boolOption{
	{jsonv2.StringifyNumbers, forBoth, options.QuoteNumbers, 0},
	{jsonv2.Deterministic, forEncoding, options.UnsortedKeys, forEncoding},
	{jsonv2.FormatNilSliceAsNull, forEncoding, options.NilSliceAsNull, forEncoding},
	{jsonv2.FormatNilMapAsNull, forEncoding, options.NilMapAsNull, forEncoding},
	{jsonv2.OmitZeroStructFields, forEncoding, options.OmitZeroFields, forEncoding},
	{jsonv2.RejectUnknownMembers, forDecoding, options.DisallowUnknownFields, forDecoding},
	{jsonv2.MatchCaseInsensitiveNames, forDecoding, options.CaseSensitive, forDecoding},
	{jsontext.AllowDuplicateNames, forBoth, options.RejectDuplicateNames, forDecoding},
	{jsontext.AllowInvalidUTF8, forBoth, options.RejectInvalidUTF8, forDecoding},
	{jsontext.EscapeForHTML, forEncoding, options.NoEscapeHTML, forEncoding},
	{jsontext.EscapeForJS, forEncoding, options.NoEscapeSeparators | options.EscapeSeparatorsInRaw, forEncoding},
	{jsontext.PreserveRawStrings, forEncoding, options.RequoteRawStrings, 0},
	{json.FormatDurationAsNano, forBoth, options.DurationAsNumber, 0},

	{jsontext.SpaceAfterColon, forEncoding, 0, 0},
	{jsontext.SpaceAfterComma, forEncoding, 0, 0},
	{jsontext.CanonicalizeRawInts, forEncoding, 0, 0},
	{jsontext.CanonicalizeRawFloats, forEncoding, 0, 0},
	{jsontext.ReorderRawObjects, forEncoding, 0, 0},
	{json.CallMethodsWithLegacySemantics, forBoth, 0, 0},
	{json.FormatByteArrayAsArray, forBoth, 0, 0},
	{json.FormatBytesWithLegacySemantics, forBoth, 0, 0},
	{json.MatchCaseSensitiveDelimiter, forBoth, 0, 0},
	{json.MergeWithLegacySemantics, forDecoding, 0, 0},
	{json.OmitEmptyWithLegacySemantics, forEncoding, 0, 0},
	{json.ParseBytesWithLooseRFC4648, forDecoding, 0, 0},
	{json.ParseTimeWithLooseRFC3339, forDecoding, 0, 0},
	{json.ReportErrorsWithLegacySemantics, forBoth, 0, 0},
	{json.StringifyWithLegacySemantics, forBoth, 0, 0},
	{json.UnmarshalArrayFromAnyLength, forDecoding, 0, 0},
}

var (
	v1Options    = json.DefaultOptionsV1()
	withoutFuncs = jsonv2.JoinOptions(jsonv2.WithMarshalers(nil), jsonv2.WithUnmarshalers(nil))

	// The types of json/v2's options are private.
	boolType         = typeOfOption(jsonv2.Deterministic(true))
	joinedType       = typeOfOption(withoutFuncs)
	marshalersType   = typeOfOption(jsonv2.WithMarshalers(nil))
	unmarshalersType = typeOfOption(jsonv2.WithUnmarshalers(nil))
)

func typeOfOption(o Options) layout.TypeWord {
	word, _ := layout.Unpack(o)
	return word
}

// optionsAreTheirValues reports whether Add reads single options rightly: a boolean one is a word of bits, and one for
// functions is the pointer to them.
func optionsAreTheirValues() bool {
	m, u := new(jsonv2.Marshalers), new(jsonv2.Unmarshalers)
	_, inM := layout.Unpack(jsonv2.WithMarshalers(m))
	_, inU := layout.Unpack(jsonv2.WithUnmarshalers(u))
	return reflect.TypeOf(jsonv2.Deterministic(true)).Kind() == reflect.Uint64 && inM == layout.Pointer(m) && inU == layout.Pointer(u)
}

// These are the bits of options. Works sets them.
var (
	v1Bits, v1ErrorsBit, duplicatesBit, escapesHTMLBit, multilineBit, rejectsUnknownBit, spaceAfterColonBit, stringifyBit uint64

	indentBit, prefixBit, marshalersBit, unmarshalersBit uint64 // These options have a value besides their bit.
	plainBits                                            uint64 // These options are no more than their bit.
)

// learnOptions sets the bits and the readings.
func learnOptions() {
	v1Bits = bitsOf(v1Options)
	v1ErrorsBit = bitsOf(json.ReportErrorsWithLegacySemantics(true))
	duplicatesBit = bitsOf(jsontext.AllowDuplicateNames(true))
	escapesHTMLBit = bitsOf(jsontext.EscapeForHTML(true))
	multilineBit = bitsOf(jsontext.Multiline(true))
	rejectsUnknownBit = bitsOf(jsonv2.RejectUnknownMembers(true))
	spaceAfterColonBit = bitsOf(jsontext.SpaceAfterColon(true))
	stringifyBit = bitsOf(jsonv2.StringifyNumbers(true))
	indentBit = bitsOf(jsontext.WithIndent("")) &^ multilineBit
	prefixBit = bitsOf(jsontext.WithIndentPrefix("")) &^ multilineBit
	marshalersBit = bitsOf(jsonv2.WithMarshalers(nil))
	unmarshalersBit = bitsOf(jsonv2.WithUnmarshalers(nil))
	for _, o := range boolOptions {
		plainBits |= bitsOf(o.set(true))
	}
	decodingReadings, encodingReadings = readingsFor(forDecoding), readingsFor(forEncoding)
}

// A reading is how the bits of options become flags, for one direction and one set of defaults.
type reading struct {
	flags    options.Flags // of the defaults
	defaults uint64
	ignored  uint64 // they do not matter, or no plan depends on them
	runs     uint64
	flips    [64]options.Flags // by the number of the bit
}

// readings are those of one direction.
type readings struct{ v1, v2 reading }

var decodingReadings, encodingReadings *readings

func readingsFor(d direction) *readings {
	v2 := reading{flags: options.V2, ignored: multilineBit | indentBit | prefixBit | marshalersBit | unmarshalersBit}
	var afterV1 uint64
	for _, o := range boolOptions {
		switch bit := bitsOf(o.set(true)); {
		case o.matters&d == 0:
			v2.ignored |= bit
		case o.flips != 0 && bit != 0:
			v2.runs |= bit
			v2.flips[bits.TrailingZeros64(bit)] = o.flips
			if o.afterV1&d != 0 {
				afterV1 |= bit
			}
		}
	}
	v1 := v2
	v1.flags, v1.defaults, v1.runs = options.V2AsV1, v1Bits, afterV1
	return &readings{v1, v2}
}

// flagsOf returns the flags for the options that are on, or false if the engine cannot run one of them.
// That includes those that this release of brisk does not know.
func (both *readings) flagsOf(on uint64) (flags options.Flags, ok bool) {
	r := &both.v2
	if on&v1ErrorsBit != 0 {
		r = &both.v1
	}
	flags, changed := r.flags, (on^r.defaults)&^(r.ignored|unnamed.inMethod)
	for rest := changed; rest != 0; rest &= rest - 1 {
		flags ^= r.flips[bits.TrailingZeros64(rest)]
	}
	return flags, changed&^r.runs == 0
}

// An OptionSet is what the options of a call say. The zero value has none. Invariant: Works is true.
type OptionSet struct {
	flags          flagSet
	indent, prefix string
	marshalers     *jsonv2.Marshalers
	unmarshalers   *jsonv2.Unmarshalers
}

// Add reads options, of which later ones override earlier ones.
func (s *OptionSet) Add(opts ...Options) {
	for _, o := range opts {
		switch word, data := layout.Unpack(o); {
		case o == nil:
		case word == boolType: // Its lowest bit says whether the others are on.
			value := *layout.At[uint64](data)
			s.flags.join(flagSet{value &^ 1, value &^ 1 * (value & 1)})
		case word == joinedType:
			s.addJoined(o)
		case word == marshalersType:
			s.flags.join(flagSet{marshalersBit, marshalersBit})
			s.marshalers = layout.At[jsonv2.Marshalers](data)
		case word == unmarshalersType:
			s.flags.join(flagSet{unmarshalersBit, unmarshalersBit})
			s.unmarshalers = layout.At[jsonv2.Unmarshalers](data)
		default:
			s.addJoined(jsonv2.JoinOptions(o))
		}
	}
}

func (s *OptionSet) addJoined(o Options) {
	later := *flagsIn(o)
	s.flags.join(later)
	if later.Presence&indentBit != 0 {
		s.indent, _ = jsonv2.GetOption(o, jsontext.WithIndent)
	}
	if later.Presence&prefixBit != 0 {
		s.prefix, _ = jsonv2.GetOption(o, jsontext.WithIndentPrefix)
	}
	if later.Presence&marshalersBit != 0 {
		s.marshalers, _ = jsonv2.GetOption(o, jsonv2.WithMarshalers)
	}
	if later.Presence&unmarshalersBit != 0 {
		s.unmarshalers, _ = jsonv2.GetOption(o, jsonv2.WithUnmarshalers)
	}
}

// A Variant is the part of an OptionSet that plans depend on.
type Variant struct {
	Flags options.Flags
	Funcs *FuncTypes
	// BareNumbers says that StringifyNumbers is given and off. A json.Number then ignores the option "string".
	BareNumbers bool
}

// Decoding returns the Variant for decoding, or false if the engine cannot run these options.
func (s *OptionSet) Decoding() (Variant, bool) {
	flags, ok := decodingReadings.flagsOf(s.flags.Values)
	if !ok {
		return Variant{}, false
	}
	return Variant{flags, typesOf(private.unmarshalers, layout.Pointer(s.unmarshalers)), s.turnsOff(stringifyBit)}, true
}

// Encoding returns the Variant for encoding, or false if the engine cannot run these options.
func (s *OptionSet) Encoding() (Variant, bool) {
	flags, ok := encodingReadings.flagsOf(s.flags.Values)
	if !ok || s.flags.Values&multilineBit != 0 && s.flags.Presence&spaceAfterColonBit != 0 {
		return Variant{}, false
	}
	return Variant{flags, typesOf(private.marshalers, layout.Pointer(s.marshalers)), s.turnsOff(stringifyBit)}, true
}

func (s *OptionSet) turnsOff(bit uint64) bool { return s.flags.Presence&^s.flags.Values&bit != 0 }

// ChecksFirst reports whether json/v2 checks the whole input before it decodes any, as encoding/json does.
func (s *OptionSet) ChecksFirst() bool { return s.flags.Values&v1ErrorsBit != 0 }

// Layout returns the margins of the output's lines, if it has more than one.
func (s *OptionSet) Layout() (prefix, indent string, multiline bool) {
	if s.flags.Presence&indentBit == 0 {
		return s.prefix, "\t", s.flags.Values&multilineBit != 0
	}
	return s.prefix, s.indent, s.flags.Values&multilineBit != 0
}

// Joined returns opts as one option, which is nil if there are none.
func Joined(opts []Options) Options {
	switch len(opts) {
	case 0:
		return nil
	case 1:
		return opts[0]
	}
	return jsonv2.JoinOptions(opts...)
}
