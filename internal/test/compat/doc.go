// Package compat holds the tests that compare the root package, from outside, with the toolchain's encoding/json.
//
// A case is a function that runs twice, once with each implementation, and records steps: a value and an error.
// The two records must agree in full: bytes, the target's state even after a failure, and each error's type, text,
// fields and wrapped errors. One file covers one kind of fault that fast JSON libraries are known for.
//
//	go test ./internal/test/compat -run Random -rounds 100 -seed 7   more rounds of the property tests, and other ones
//	go test ./internal/test/compat -isolate                          each case in a process of its own, to survive a crash
//	go test ./internal/test/compat -run Shape -show -v               log what encoding/json does
//
// These differences are intended, and so not compared:
//   - how many bytes a Read asks for, on which a few error texts of Go 1.27 depend;
//   - the capacity of decoded slices;
//   - a Decoder delivers a complete string or literal without waiting for the byte after it;
//   - a Decoder keeps a read error that arrives together with data;
//   - the target's state after the error for a format tag on Go 1.27;
//   - inputs on which encoding/json panics or hangs.
package compat
