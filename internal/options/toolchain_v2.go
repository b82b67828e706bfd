//go:build goexperiment.jsonv2 || go1.28

package options

// Toolchain is how the encoding/json of this build behaves.
//
// Go 1.26's experiment is an earlier draft of Go 1.27's package, and no other set of flags comes closer to it.
// A later release may drop the experiment's build tag, so it gets this behaviour with or without the tag.
// If it is built without encoding/json/v2 all the same, package std fails to compile.
const Toolchain = Go127
