package json

import "github.com/briskjson/json/internal/format"

// Marshal returns v as compact JSON: the same bytes, or the same error, as [encoding/json.Marshal].
//
//   - A value with a MarshalJSON or MarshalText method encodes itself. A method with a pointer receiver is
//     used only where the value is addressable, as it is behind a pointer or in a slice.
//   - A struct is an object of its exported fields, with those of embedded structs among them. The tag
//     `json:"name,omitempty,omitzero,string"` renames a field, leaves it out when it is empty or zero, and
//     wraps a scalar in a string; `json:"-"` hides it.
//   - A map is an object with sorted keys. Slices and arrays are arrays, but a []byte is a base64 string.
//   - An absent [Optional] and a missing [Value] are left out of a struct, where encoding/json needs omitzero for that.
//   - A nil pointer, interface, slice or map is null.
//   - In strings, invalid UTF-8 becomes U+FFFD, and <, > and & are escaped; see [Encoder.SetEscapeHTML].
//
// A channel, function or complex number gives an [UnsupportedTypeError]; NaN, an infinity or a cycle an
// [UnsupportedValueError]; and a method that fails or returns invalid JSON a [MarshalerError].
//
// The result belongs to the caller. To reuse memory instead, call [Append].
func Marshal(v any) ([]byte, error) { return defaultAPI.encoding.MarshalOr(v, public) }

// MarshalIndent is [Marshal] with the result laid out as by [Indent].
func MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return defaultAPI.MarshalIndent(v, prefix, indent)
}

// Append appends what [Marshal] returns for v to dst, and returns the extended slice. It needs no
// allocation if the result fits in dst's capacity, and writes nothing beyond the result.
// On an error it returns dst unchanged.
func Append(dst []byte, v any) ([]byte, error) { return defaultAPI.Append(dst, v) }

// Marshal is [Marshal] with a's settings.
func (a *API) Marshal(v any) ([]byte, error) { return a.encoding.MarshalOr(v, public) }

// MarshalIndent is [MarshalIndent] with a's settings.
func (a *API) MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	out, err := a.encoding.MarshalIndent(v, format.Style{Prefix: prefix, Indent: indent})
	return out, public(err)
}

// Append is [Append] with a's settings.
func (a *API) Append(dst []byte, v any) ([]byte, error) {
	out, err := a.encoding.Append(dst, v)
	return out, public(err)
}
