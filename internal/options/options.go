// Package options describes behaviour as data: the choices of a Config, and the ways in which the
// releases of encoding/json differ. Code asks for the one flag that it depends on, never for a release.
package options

// StandardDepth is the deepest nesting of arrays and objects that encoding/json reads.
const StandardDepth = 10000

// Options is one way to read and write JSON. It is comparable, and each set of plans is built for one
// value of it. The zero value behaves as the toolchain's encoding/json.
type Options struct {
	changed Flags // the flags that differ from Toolchain

	Numbers NumberMode
	Strings StringMode
	Errors  ErrorMode

	MaxDepth     int // 0 stands for StandardDepth, with encoding/json's error
	MaxValueSize int // 0 stands for no limit
	FlushSize    int // 0 stands for one write for each value
	Workers      int // 0 and 1 stand for the caller's goroutine alone
}

// Flags returns the flags that are on.
func (o *Options) Flags() Flags { return o.changed ^ Toolchain }

// Has reports whether any of the given flags is on.
func (o *Options) Has(f Flags) bool { return o.Flags().Has(f) }

// Set turns the given flags on or off.
func (o *Options) Set(f Flags, on bool) {
	flags := o.Flags() &^ f
	if on {
		flags |= f
	}
	o.changed = flags ^ Toolchain
}

// Depth returns the levels of nesting that are allowed.
func (o *Options) Depth() int {
	if o.MaxDepth > 0 {
		return o.MaxDepth
	}
	return StandardDepth
}

// A NumberMode says what a number becomes inside an interface.
type NumberMode uint8

// The number modes, which package json exports and documents.
const (
	NumbersFloat64 NumberMode = iota
	NumbersInt64
	NumbersText

	// NumbersKubernetes is NumbersInt64 that takes -0 for an integer too. No Config offers it.
	NumbersKubernetes
)

// A StringMode says where decoded strings lie in memory.
type StringMode uint8

// The string modes, which package json exports and documents.
const (
	StringsBounded StringMode = iota
	StringsPacked
	StringsSeparate
	StringsBorrowed
)

// MaxKeptBesides is how many bytes a decoded value may keep alive besides its own, under StringsBounded.
const MaxKeptBesides = 64

// An ErrorMode says how the faults of decoding are reported.
type ErrorMode uint8

// The error modes, which package json exports and documents.
const (
	ErrorsStandard ErrorMode = iota
	ErrorsPlaced
	ErrorsAll
)
