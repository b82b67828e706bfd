package json

import (
	"bytes"
	"sync"
)

// An Optional tells an absent member from null and from a value, as a PATCH request needs.
//
// Settings and codecs reach the value inside. With the tag option omitzero an absent one is left out of
// the output; otherwise it is written as null. Through its methods it works in encoding/json too.
type Optional[T any] struct {
	Value   T    // zero after null
	Present bool // the member was there, be it null
	Null    bool
}

// Some returns the Optional that holds v.
func Some[T any](v T) Optional[T] { return Optional[T]{Value: v, Present: true} }

// Get returns the value, and whether it is present and not null.
func (o Optional[T]) Get() (T, bool) { return o.Value, o.Present && !o.Null }

// IsZero reports whether o is absent, for the tag option omitzero.
func (o Optional[T]) IsZero() bool { return !o.Present }

// withoutHTMLEscapes leaves it to the caller of MarshalJSON whether <, > and & are escaped.
var withoutHTMLEscapes = sync.OnceValue(func() *API { return New(Config{NoEscapeHTML: true}) })

// MarshalJSON returns the value as JSON, or null if there is none.
func (o Optional[T]) MarshalJSON() ([]byte, error) {
	if _, ok := o.Get(); !ok {
		return []byte("null"), nil
	}
	return withoutHTMLEscapes().Marshal(&o.Value)
}

// UnmarshalJSON makes o present, and decodes data into its value unless that is null.
func (o *Optional[T]) UnmarshalJSON(data []byte) error {
	if string(bytes.Trim(data, " \t\r\n")) == "null" {
		*o = Optional[T]{Present: true, Null: true}
		return nil
	}
	o.Present, o.Null = true, false
	return Unmarshal(data, &o.Value)
}
