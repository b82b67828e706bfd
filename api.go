package json

import (
	"io"
	"reflect"
	"slices"

	"github.com/briskjson/json/internal/decode"
	"github.com/briskjson/json/internal/encode"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/schema"
	"github.com/briskjson/json/internal/workers"
)

// A Config holds the settings of an [API]. The zero Config behaves as encoding/json, and a setting
// that is off costs nothing.
type Config struct {
	// Codecs replace how types are encoded and decoded. Where two have the same function for one
	// type, the later wins.
	Codecs []Codec

	// Numbers says what a number becomes inside an interface, and as a Token.
	Numbers NumberMode
	// DisallowUnknownFields makes it an error if an object has a member that no field of its struct takes.
	DisallowUnknownFields bool
	// CaseSensitive lets a name match a struct field only exactly.
	CaseSensitive bool
	// RejectDuplicateNames refuses, with [ErrDuplicateName], an object that has the same name twice.
	// Names are compared exactly, after unescaping.
	RejectDuplicateNames bool
	// RejectInvalidUTF8 refuses, with [ErrInvalidUTF8], input whose strings hold invalid UTF-8 or
	// the escape of half a surrogate pair. Otherwise each becomes U+FFFD.
	RejectInvalidUTF8 bool
	// Relaxed accepts a leading byte order mark, // and /* */ comments, and trailing commas. They become
	// spaces in a copy of the input, so offsets still hold and raw values are valid JSON.
	Relaxed bool
	// Strings says where decoded strings lie in memory.
	Strings StringMode
	// MaxDepth refuses, with [ErrLimit], input that nests arrays and objects deeper. Zero stands for
	// encoding/json's limit of 10,000 and its error. More than 100,000 counts as 100,000, to spare the stack.
	MaxDepth int
	// MaxValueSize refuses, with [ErrLimit], to hold a value or a token of more bytes in memory.
	// What a Decoder skips is not held. Zero stands for no limit.
	MaxValueSize int

	// UnsortedKeys writes the members of a map in any order.
	UnsortedKeys bool
	// NoEscapeHTML leaves <, > and & in strings as they are. [Encoder.SetEscapeHTML] overrides it.
	NoEscapeHTML bool
	// NilAsEmpty writes a nil slice as [] (a nil []byte as "") and a nil map as {}, instead of null.
	NilAsEmpty bool
	// NonFiniteAsNull writes NaN and the infinities as null, instead of failing.
	NonFiniteAsNull bool
	// Iterators writes an iter.Seq as an array, and an iter.Seq2 with string keys as an object, in the order
	// that they yield. Any function type of those shapes counts. A nil one is null, and empty for omitempty.
	Iterators bool
	// FlushSize makes an Encoder write whenever it holds this many bytes, instead of once for each value.
	// It looks after each element and member, and counts the bytes before indentation. A value that fails may
	// then have been written in part. It is also the size of the buffer of a [Writer] and a [RowEncoder].
	FlushSize int

	// Workers above 1 decodes and encodes the large arrays in a text of 1 MiB or more on that many goroutines, at most 256.
	// It is also the default for [LineOptions.Workers]. Values, bytes, order and errors are those of one worker. But methods
	// and codecs run concurrently, and may have run for elements after one that has failed or that a loop has stopped at.
	// With FlushSize, and in a [Writer], the workers take turns at calling the io.Writer.
	Workers int

	// Errors says how the faults of decoding are reported. Placing them costs nothing on valid input in memory.
	// A Decoder has to keep track of the line and the path, which makes reading by tokens several times slower.
	Errors ErrorMode

	// Required honours the tag option in `json:"id,required"`: an object that lacks the member is a fault, with
	// [ErrRequired]. Null counts as absent unless the field is a pointer, an [Optional] or an interface that is no [Union].
	// Where a struct is itself an absent or null member, its members are not missed. For null anywhere else they are.
	Required bool
	// Constraints honours the struct tags that are named after JSON Schema's keywords: minimum, maximum, exclusiveMinimum
	// and exclusiveMaximum for numbers; minLength and maxLength, in characters, and pattern for strings; minItems and
	// maxItems for arrays; and enum:"a,b". They reach through pointers and [Optional], and apply to members that are present
	// and not null. A broken one is a fault, with [ErrConstraint]. A tag that cannot apply to its field makes each use of
	// the struct an error.
	Constraints bool
	// TagKey is the struct tag to read instead of "json", for reading and writing. The tag "json" is then ignored.
	TagKey string
	// FieldName, unless it is nil, names the fields that no tag names, for reading and writing; see [SnakeCase] and
	// [CamelCase]. It is called while a type is learned, and must not use the API. An empty result keeps the Go name.
	// Of fields that get one name, the less deeply embedded or the tagged one wins. A tie makes each use of the struct an error.
	FieldName func(goName string) string
}

// A NumberMode says what a JSON number becomes inside an interface.
type NumberMode uint8

// The choices for [Config.Numbers].
const (
	NumbersFloat64 = NumberMode(options.NumbersFloat64) // a float64
	NumbersInt64   = NumberMode(options.NumbersInt64)   // an int64 if it is written as an integer and fits, otherwise a float64
	NumbersText    = NumberMode(options.NumbersText)    // a Number
)

// A StringMode says where decoded strings lie in memory.
type StringMode uint8

// The choices for [Config.Strings].
const (
	// StringsBounded is the default. A string, a Number, a map's key or a scalar in an interface keeps at most
	// 64 bytes alive besides its own. Slices and RawMessages share no memory, so finalizers work on them.
	StringsBounded = StringMode(options.StringsBounded)
	// StringsPacked lets short strings, slices and RawMessages share blocks of 4 KiB. That is faster, and suits results
	// that are kept whole or dropped whole. Setting a finalizer on such a slice ends the program.
	StringsPacked = StringMode(options.StringsPacked)
	// StringsSeparate makes each string an allocation of its own, so that keeping one keeps nothing else alive.
	StringsSeparate = StringMode(options.StringsSeparate)
	// StringsBorrowed lets strings and RawMessages point into the caller's bytes, which must not change
	// while they are in use. Strings with escapes, and everything from a reader, are still copied.
	StringsBorrowed = StringMode(options.StringsBorrowed)
)

// An API is this package's functions under one [Config]. It never changes, and is safe for concurrent use.
// It learns each type once, so make it once and keep it. The zero API behaves as the zero Config.
type API struct {
	decoding decode.Settings
	encoding encode.Settings
	schemas  schema.Given
	config   Config
}

// defaultAPI serves the package's functions.
var defaultAPI API

// deepest bounds MaxDepth, since decoding takes some hundred bytes of stack for each level.
const deepest = 100_000

// New returns the API for c. A negative limit counts as zero.
func New(c Config) *API {
	c.Codecs = slices.Clone(c.Codecs)
	c.MaxDepth, c.MaxValueSize, c.FlushSize = min(max(c.MaxDepth, 0), deepest), max(c.MaxValueSize, 0), max(c.FlushSize, 0)
	c.Workers = min(max(c.Workers, 0), workers.Most)
	a := &API{config: c, schemas: schema.Given{}}
	a.decoding.Options, a.decoding.FieldName = c.options(), c.FieldName
	encoders := encode.Codecs{}
	joined(c.Codecs).register(a, encoders)
	a.decoding.Dialect, a.decoding.TagKey = a.decoding.Options, c.TagKey
	a.decoding.HasDecoder = func(t reflect.Type) bool { return a.decoding.Codecs[t] != nil }
	a.decoding.Resolve()
	a.encoding.Catalog = a.decoding.Catalog
	a.encoding.Configure(a.decoding.Options, encoders)
	return a
}

// Config returns a copy of a's settings, with the limits as they apply. To derive another API, change the copy and
// pass it to [New]. A nil API has the zero Config.
func (a *API) Config() Config {
	c := a.orDefault().config
	c.Codecs = slices.Clone(c.Codecs)
	return c
}

func (c *Config) options() options.Options {
	o := options.Options{
		Numbers: options.NumberMode(c.Numbers), Strings: options.StringMode(c.Strings), Errors: options.ErrorMode(c.Errors),
		MaxDepth: c.MaxDepth, MaxValueSize: c.MaxValueSize, FlushSize: c.FlushSize, Workers: c.Workers,
	}
	o.Set(options.DisallowUnknownFields, c.DisallowUnknownFields)
	o.Set(options.CaseSensitive, c.CaseSensitive)
	o.Set(options.RejectDuplicateNames, c.RejectDuplicateNames)
	o.Set(options.RejectInvalidUTF8, c.RejectInvalidUTF8)
	o.Set(options.Relaxed, c.Relaxed)
	o.Set(options.UnsortedKeys, c.UnsortedKeys)
	o.Set(options.NoEscapeHTML, c.NoEscapeHTML)
	o.Set(options.NilAsEmpty, c.NilAsEmpty)
	o.Set(options.NonFiniteAsNull, c.NonFiniteAsNull)
	o.Set(options.Iterators, c.Iterators)
	o.Set(options.Required, c.Required)
	o.Set(options.Constraints, c.Constraints)
	return o
}

// Unmarshal is [Unmarshal] with a's settings.
func (a *API) Unmarshal(data []byte, v any) error {
	if err := a.decoding.Unmarshal(data, v); err != nil {
		return a.placeIn(data, err)
	}
	return nil
}

// Valid is [Valid] with a's settings: it reports whether they accept data.
func (a *API) Valid(data []byte) bool {
	r := &a.decoding.Rules
	data, err := r.Prepare(data)
	return err == nil && r.Grammatical(data) && r.Check(data) == nil
}

// NewDecoder is [NewDecoder] with a's settings.
func (a *API) NewDecoder(r io.Reader) *Decoder { return a.NewDecoderBuffer(r, nil) }

// NewDecoderBuffer is [NewDecoderBuffer] with a's settings.
func (a *API) NewDecoderBuffer(r io.Reader, buf []byte) *Decoder {
	both := new(struct { // One allocation serves both.
		decoder Decoder
		reading reading
	})
	d := &both.decoder
	d.reading, d.api, d.choices = &both.reading, a, a.decoding.Choices()
	d.owner = d
	d.stream.Init(r, buf, &a.decoding.Rules)
	return d
}

// orDefault returns a, or the API of the zero Config in place of nil.
func (a *API) orDefault() *API {
	if a == nil {
		return &defaultAPI
	}
	return a
}
