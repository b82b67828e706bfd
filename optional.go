package json

import (
	"bytes"
	"errors"
	"sync"
)

// An Optional tells an absent member from null and from a value, as a PATCH request needs.
//
// Settings and codecs reach the value inside. An absent one is left out of a struct, and is an error anywhere else.
// Through its methods it works in package v2 and in encoding/json too, where only the tag option omitzero leaves it out.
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

var errAbsent = errors.New("an absent Optional can only be left out, as a struct's field with the tag option omitzero is")

// MarshalJSON returns the value as JSON, or null. An absent Optional is an error, since null would mean something else.
func (o Optional[T]) MarshalJSON() ([]byte, error) {
	switch {
	case !o.Present:
		return nil, errAbsent
	case o.Null:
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
