//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package std

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"maps"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/briskjson/json/internal/options"
)

// A direction says whether an option matters for decoding, for encoding, or for both.
type direction uint8

const (
	forDecoding direction = 1 << iota
	forEncoding
	forBoth = forDecoding | forEncoding
)

// A boolOption is one of json/v2's options that are on or off.
type boolOption struct {
	set     func(bool) jsonv2.Options
	matters direction
	flips   options.Flags // in options.V2; or 0 if the engine cannot run the option
}

var boolOptions = [...]boolOption{
	// These three have the bits that are named below.
	{jsontext.Multiline, 0, 0},
	{jsontext.SpaceAfterColon, forEncoding, 0},
	{jsonv2.StringifyNumbers, forBoth, options.QuoteNumbers},

	{jsonv2.Deterministic, forEncoding, options.UnsortedKeys},
	{jsonv2.FormatNilSliceAsNull, forEncoding, options.NilSliceAsNull},
	{jsonv2.FormatNilMapAsNull, forEncoding, options.NilMapAsNull},
	{jsonv2.OmitZeroStructFields, forEncoding, options.OmitZeroFields},
	{jsonv2.RejectUnknownMembers, forDecoding, options.DisallowUnknownFields},
	{jsonv2.MatchCaseInsensitiveNames, forDecoding, options.CaseSensitive},
	{jsontext.AllowDuplicateNames, forBoth, options.RejectDuplicateNames},
	{jsontext.AllowInvalidUTF8, forBoth, options.RejectInvalidUTF8},
	{jsontext.EscapeForHTML, forEncoding, options.NoEscapeHTML},
	{jsontext.EscapeForJS, forEncoding, options.NoEscapeSeparators | options.EscapeSeparatorsInRaw},
	{jsontext.PreserveRawStrings, forEncoding, options.RequoteRawStrings},
	{json.FormatDurationAsNano, forBoth, options.DurationAsNumber},

	{jsontext.SpaceAfterComma, forEncoding, 0},
	{jsontext.CanonicalizeRawInts, forEncoding, 0},
	{jsontext.CanonicalizeRawFloats, forEncoding, 0},
	{jsontext.ReorderRawObjects, forEncoding, 0},
	{json.CallMethodsWithLegacySemantics, forBoth, 0},
	{json.FormatByteArrayAsArray, forBoth, 0},
	{json.FormatBytesWithLegacySemantics, forBoth, 0},
	{json.MatchCaseSensitiveDelimiter, forBoth, 0},
	{json.MergeWithLegacySemantics, forDecoding, 0},
	{json.OmitEmptyWithLegacySemantics, forEncoding, 0},
	{json.ParseBytesWithLooseRFC4648, forDecoding, 0},
	{json.ParseTimeWithLooseRFC3339, forDecoding, 0},
	{json.ReportErrorsWithLegacySemantics, forBoth, 0},
	{json.StringifyWithLegacySemantics, forBoth, 0},
	{json.UnmarshalArrayFromAnyLength, forDecoding, 0},
}

// OptionBits has a bit for each of boolOptions, and for each other thing that a set of options can hold.
type OptionBits uint64

const (
	multilineBit OptionBits = 1 << iota
	spaceAfterColonBit
	stringifyBit
)

const (
	indentBit OptionBits = 1 << (len(boolOptions) + iota)
	prefixBit
	coderBit   // the set is that of a Decoder in which a method runs or has run
	unknownBit // the set holds something that has no public name, or none that this release knows
)

// bitsWhere returns the bits of the options that matter for a direction, and that the engine can run or cannot.
func bitsWhere(d direction, runs bool) (bits OptionBits) {
	for i, o := range boolOptions {
		if o.matters&d != 0 && (o.flips != 0) == runs {
			bits |= 1 << i
		}
	}
	return bits
}

var (
	decodedBits, undecodableBits = bitsWhere(forDecoding, true), bitsWhere(forDecoding, false) | unknownBit
	encodedBits, unencodableBits = bitsWhere(forEncoding, true), bitsWhere(forEncoding, false) | unknownBit | coderBit
)

// Flags returns options.V2 as the options in b change it.
func (b OptionBits) Flags() options.Flags {
	flags := options.V2
	for i, o := range boolOptions {
		if b&(1<<i) != 0 {
			flags ^= o.flips
		}
	}
	return flags
}

// An OptionSet is what the options of a call say. The zero value has none.
type OptionSet struct {
	present, on    OptionBits
	indent, prefix string
	marshalers     *jsonv2.Marshalers
	unmarshalers   *jsonv2.Unmarshalers
}

// A Variant is the part of an OptionSet that plans depend on.
type Variant struct {
	Bits  OptionBits
	Funcs *FuncTypes
}

// Decoding returns the Variant for decoding a whole text, or false if the engine cannot run these options.
func (s *OptionSet) Decoding() (Variant, bool) {
	v, ok := s.decoding()
	return v, ok && s.on&coderBit == 0
}

// DecodingInside is Decoding for one value of a Decoder's text. The option "string" of a field looks like
// StringifyNumbers there, though it does not reach into containers.
func (s *OptionSet) DecodingInside() (Variant, bool) {
	v, ok := s.decoding()
	return v, ok && s.on&stringifyBit == 0
}

func (s *OptionSet) decoding() (Variant, bool) {
	if s.on&undecodableBits != 0 {
		return Variant{}, false
	}
	funcs, known := funcTypesOf(s.unmarshalers)
	return Variant{s.on & decodedBits, funcs}, known
}

// Encoding returns the Variant for encoding, or false if the engine cannot run these options.
func (s *OptionSet) Encoding() (Variant, bool) {
	if s.on&unencodableBits != 0 || s.on&multilineBit != 0 && s.present&spaceAfterColonBit != 0 {
		return Variant{}, false
	}
	funcs, known := funcTypesOf(s.marshalers)
	return Variant{s.on & encodedBits, funcs}, known
}

// Layout returns the margins of the output's lines, if it has more than one.
func (s *OptionSet) Layout() (prefix, indent string, multiline bool) {
	if s.present&indentBit == 0 {
		return s.prefix, "\t", s.on&multilineBit != 0
	}
	return s.prefix, s.indent, s.on&multilineBit != 0
}

// Add reads options, of which later ones override earlier ones.
func (s *OptionSet) Add(opts ...jsonv2.Options) {
	for _, o := range opts {
		switch reflect.TypeOf(o) {
		case nil:
		case boolType, indentType, prefixType:
			s.join(readCached(o, o))
		case marshalersType, unmarshalersType:
			s.addFuncs(o)
		case joinedType:
			if s.addFuncs(o) { // the cache must not keep them alive
				o = jsonv2.JoinOptions(o, withoutFuncs)
			}
			s.join(readCached(o, reflect.ValueOf(o).Elem().Interface())) // by value, since a coder's set changes in place
		default:
			s.on |= unknownBit
		}
	}
}

// The types of json/v2's options are private.
var (
	boolType         = reflect.TypeOf(jsonv2.Deterministic(true))
	indentType       = reflect.TypeOf(jsontext.WithIndent(""))
	prefixType       = reflect.TypeOf(jsontext.WithIndentPrefix(""))
	marshalersType   = reflect.TypeOf(jsonv2.WithMarshalers(nil))
	unmarshalersType = reflect.TypeOf(jsonv2.WithUnmarshalers(nil))
	joinedType       = reflect.TypeOf(withoutFuncs)

	withoutFuncs = jsonv2.JoinOptions(jsonv2.WithMarshalers(nil), jsonv2.WithUnmarshalers(nil))
)

// addFuncs takes the Marshalers and Unmarshalers of o, and reports whether it has any.
func (s *OptionSet) addFuncs(o jsonv2.Options) bool {
	marshalers, hasMarshalers := jsonv2.GetOption(o, jsonv2.WithMarshalers)
	if hasMarshalers {
		s.marshalers = marshalers
	}
	unmarshalers, hasUnmarshalers := jsonv2.GetOption(o, jsonv2.WithUnmarshalers)
	if hasUnmarshalers {
		s.unmarshalers = unmarshalers
	}
	return marshalers != nil || unmarshalers != nil
}

// join adds all of later but its functions.
func (s *OptionSet) join(later *OptionSet) {
	s.present, s.on = s.present|later.present, s.on&^later.present|later.on
	if later.present&indentBit != 0 {
		s.indent = later.indent
	}
	if later.present&prefixBit != 0 {
		s.prefix = later.prefix
	}
}

// readSets maps the values of options to what they say. A map is never changed once it is stored.
var readSets atomic.Pointer[map[any]*OptionSet]

// These bound readSets, since a program may make up indents without end.
const mostReadSets, longestKeptMargin = 128, 256

func readCached(o jsonv2.Options, key any) *OptionSet {
	var known map[any]*OptionSet
	if stored := readSets.Load(); stored != nil {
		known = *stored
	}
	if s := known[key]; s != nil {
		return s
	}
	s := read(o)
	if len(s.indent)+len(s.prefix) <= longestKeptMargin {
		renewed := map[any]*OptionSet{key: s}
		if len(known) < mostReadSets {
			maps.Copy(renewed, known)
		}
		readSets.Store(&renewed)
	}
	return s
}

// read asks o for each option that has a name. Then it builds a set from the answers: if that differs from o,
// o holds something more.
func read(o jsonv2.Options) *OptionSet {
	o = jsonv2.JoinOptions(o, withoutFuncs)
	s, found := new(OptionSet), []jsonv2.Options{withoutFuncs}
	if indent, ok := jsonv2.GetOption(o, jsontext.WithIndent); ok {
		s.present, s.indent, found = s.present|indentBit, indent, append(found, jsontext.WithIndent(indent))
	}
	if prefix, ok := jsonv2.GetOption(o, jsontext.WithIndentPrefix); ok {
		s.present, s.prefix, found = s.present|prefixBit, prefix, append(found, jsontext.WithIndentPrefix(prefix))
	}
	for i, option := range boolOptions {
		if on, ok := jsonv2.GetOption(o, option.set); ok {
			if s.present, found = s.present|1<<i, append(found, option.set(on)); on {
				s.on |= 1 << i
			}
		}
	}
	rebuilt := jsonv2.JoinOptions(found...)
	if reflect.DeepEqual(o, rebuilt) {
		return s
	}
	for _, marks := range methodMarks() {
		if reflect.DeepEqual(o, jsonv2.JoinOptions(marks, rebuilt)) {
			s.on |= coderBit
			return s
		}
	}
	s.on |= unknownBit
	return s
}

// methodMarks returns the options that json/v2 gives a Decoder while a method runs, and afterwards.
var methodMarks = sync.OnceValue(func() [2]jsonv2.Options {
	var probe markProbe
	dec := jsontext.NewDecoder(strings.NewReader("0"))
	_ = jsonv2.UnmarshalDecode(dec, &probe) // the probe's input is valid
	return [2]jsonv2.Options{probe.seen, jsonv2.JoinOptions(dec.Options())}
})

// A markProbe keeps the options that its method sees.
type markProbe struct{ seen jsonv2.Options }

func (p *markProbe) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	p.seen = jsonv2.JoinOptions(dec.Options())
	return dec.SkipValue()
}

// Joined returns opts as one option, which is nil if there are none.
func Joined(opts []jsonv2.Options) jsonv2.Options {
	switch len(opts) {
	case 0:
		return nil
	case 1:
		return opts[0]
	}
	return jsonv2.JoinOptions(opts...)
}
