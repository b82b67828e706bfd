// Package json is brisk: a replacement for encoding/json that gives the same results, several times as fast.
// To use it, change the import path.
//
// It behaves as the encoding/json of the toolchain that builds it, so that package's documentation
// of struct tags, methods and errors applies here too. The few differences are listed in
// docs/compatibility.md.
//
// Beyond the standard API:
//
//   - [Append], [Decoder.Reset] and [Encoder.Reset] reuse buffers, and [Explain] gives an error its line and column.
//   - [Elements], [Values] and [Lines] decode streams of any size, and [RowEncoder] and [Writer] write them.
//   - [Decoder.NextToken] and [Scanner] read tokens without allocating.
//   - [Parse] and [Get] read values by path, without structs; see also the packages query and jsonpath.
//   - [New] applies a [Config]: stricter or more relaxed input, limits, and a [TypeCodec] for anyone's type.
package json
