//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package json

import "encoding/json/v2"

// JoinOptions is [encoding/json/v2.JoinOptions].
func JoinOptions(srcs ...Options) Options { return json.JoinOptions(srcs...) }

// GetOption is [encoding/json/v2.GetOption].
func GetOption[T any](opts Options, setter func(T) Options) (T, bool) {
	return json.GetOption(opts, setter)
}

// DefaultOptionsV2 is [encoding/json/v2.DefaultOptionsV2].
func DefaultOptionsV2() Options { return json.DefaultOptionsV2() }

// StringifyNumbers is [encoding/json/v2.StringifyNumbers].
func StringifyNumbers(v bool) Options { return json.StringifyNumbers(v) }

// Deterministic is [encoding/json/v2.Deterministic].
func Deterministic(v bool) Options { return json.Deterministic(v) }

// FormatNilSliceAsNull is [encoding/json/v2.FormatNilSliceAsNull].
func FormatNilSliceAsNull(v bool) Options { return json.FormatNilSliceAsNull(v) }

// FormatNilMapAsNull is [encoding/json/v2.FormatNilMapAsNull].
func FormatNilMapAsNull(v bool) Options { return json.FormatNilMapAsNull(v) }

// OmitZeroStructFields is [encoding/json/v2.OmitZeroStructFields].
func OmitZeroStructFields(v bool) Options { return json.OmitZeroStructFields(v) }

// MatchCaseInsensitiveNames is [encoding/json/v2.MatchCaseInsensitiveNames].
func MatchCaseInsensitiveNames(v bool) Options { return json.MatchCaseInsensitiveNames(v) }

// RejectUnknownMembers is [encoding/json/v2.RejectUnknownMembers].
func RejectUnknownMembers(v bool) Options { return json.RejectUnknownMembers(v) }

// WithMarshalers is [encoding/json/v2.WithMarshalers].
func WithMarshalers(v *Marshalers) Options { return json.WithMarshalers(v) }

// WithUnmarshalers is [encoding/json/v2.WithUnmarshalers].
func WithUnmarshalers(v *Unmarshalers) Options { return json.WithUnmarshalers(v) }
