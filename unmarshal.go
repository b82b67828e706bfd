package json

import (
	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/scan"
)

// Unmarshal decodes the JSON document data into the value that v points to, by the rules of
// [encoding/json.Unmarshal].
//
// After a [SyntaxError] the target is as it was before. A value that does not suit its Go type is
// skipped, and the first such [UnmarshalTypeError] is returned once the rest is decoded.
// The result never refers to data.
func Unmarshal(data []byte, v any) error { return defaultAPI.Unmarshal(data, v) }

// Valid reports whether data is one JSON value, perhaps with blanks around it.
// Like [encoding/json.Valid], it accepts invalid UTF-8 inside strings.
func Valid(data []byte) bool { return scan.Valid(data) }

// Kernel names the instructions in use: "avx512", "avx2", "neon", or "go" for none.
// The best that the CPU has is chosen at start-up. The environment variable BRISK_KERNEL can name
// a lower one, in any letter case, and so can GODEBUG=cpu.avx2=off and its like. The build tag purego
// leaves only "go". All give the same results.
func Kernel() string { return kernel.Name() }

// UnmarshalPartial decodes as much of a text as has arrived, such as the arguments that a language model is still
// writing. Complete reports whether data is a whole text; then the call gives what [Unmarshal] does. Each call
// may have the target of the one before.
//
// Open arrays and objects count as closed, and an open string value keeps its whole characters. A name without
// a value, a cut literal and a number that may go on are left out, and so is an open string that has to be parsed,
// such as a time or base64. Where nothing is left, v is untouched.
//
// Input that no continuation could make valid is an error, and so is a value that does not suit its type.
// [Config.Required], [Config.Constraints] and [TypeCodec.Validate] wait until the text is complete, and a [Union] stays
// as it is until its tag is. A method or a codec sees an open value as closed, and its error for such a value is ignored.
func UnmarshalPartial(data []byte, v any) (complete bool, err error) {
	return defaultAPI.UnmarshalPartial(data, v)
}

// UnmarshalPartial is [UnmarshalPartial] with a's settings.
func (a *API) UnmarshalPartial(data []byte, v any) (complete bool, err error) {
	complete, err = a.decoding.UnmarshalPartial(data, v)
	return complete, a.placeIn(data, err)
}
