package decode

import (
	"reflect"
	"sync"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/types"
)

// Settings is one way to decode, with its plans and its scratch memory. The zero value behaves as
// encoding/json. Once its fields are set it is safe for concurrent use; it must not be copied.
type Settings struct {
	Options       Options
	Rules         rules.Rules
	CaseSensitive bool
	Strings       StringMode
	Codecs        map[reflect.Type]Codec

	targets  types.Cache[target] // by pointer type
	decoders sync.Pool

	compiling sync.Mutex
	plans     map[planKey]*plan
	buffers   map[reflect.Type]*bufferType
}

// Options are the settings that a Decoder can change between calls, and so no plan depends on.
type Options struct {
	Numbers               NumberMode
	DisallowUnknownFields bool
}

// A NumberMode says what a number becomes inside an interface.
type NumberMode uint8

// The number modes, with the values of the public ones.
const (
	AsFloat64 NumberMode = iota
	AsInt64
	AsText
)

// A StringMode says where decoded strings lie.
type StringMode uint8

// The string modes, with the values of the public ones.
const (
	Packed StringMode = iota
	Separate
	Borrowed
)

// A Codec decodes raw, one valid value that it must not keep, into a value of its type at dst.
type Codec func(raw []byte, dst layout.Pointer) error
