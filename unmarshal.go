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
