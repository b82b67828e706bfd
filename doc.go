// Package json is brisk: a replacement for encoding/json that gives the same results, several times as fast.
// To use it, change the import path.
//
// It behaves as the encoding/json of the toolchain that builds it, so that package's documentation
// of struct tags, methods and errors applies here too. The few differences are listed in
// docs/compatibility.md.
//
// Beyond the standard API, [Append] encodes into the caller's buffer, [Decoder.Reset] and [Encoder.Reset]
// reuse buffers, [Explain] gives an error its line and column, and [Kernel] names the vector instructions in use.
package json
