// Package json is brisk: a replacement for encoding/json that gives the same results, several times as fast.
// To use it, change the import path.
//
// It behaves as the encoding/json of the toolchain that builds it, so that package's documentation
// of struct tags, methods and errors applies here too. The few differences are listed in
// docs/compatibility.md.
//
// # Beyond the standard API
//
//   - [Append], [Decoder.Reset] and [Encoder.Reset] reuse buffers, and [Explain] gives an error its line and column.
//   - [Elements], [Values] and [Lines] decode streams of any size, and [RowEncoder] and [Writer] write them.
//   - [Decoder.NextToken] and [Scanner] read tokens without allocating.
//   - [Parse] and [Get] read values by path, without structs.
//   - [New] applies a [Config]: stricter or more relaxed input, limits, required fields, constraints, several
//     cores for large arrays, and a [TypeCodec] for anyone's type.
//   - [Optional], [Union] and [Rest] model requests, and [Schema] describes them as JSON Schema.
//
// # The other packages
//
//   - [github.com/briskjson/json/v2] replaces encoding/json/v2.
//   - [github.com/briskjson/json/everywhere] sends the JSON calls of a whole program, with its dependencies, to brisk.
//     The command brisk-everywhere builds such a program.
//   - [github.com/briskjson/json/query] gets, sets or deletes a value by its path, and builds no tree.
//   - [github.com/briskjson/json/jsonpath] runs JSONPath queries.
//   - [github.com/briskjson/json/edit] changes a document and keeps its comments and layout. It also has patches
//     and the canonical form.
//   - [github.com/briskjson/json/codecs] has codecs for times, durations and other common types.
//   - [github.com/briskjson/json/adapters] plugs brisk into web frameworks and database drivers.
package json
