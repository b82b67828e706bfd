//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package options

// Toolchain is how the encoding/json of this build behaves.
//
// A later release may drop the experiment's build tag, so it gets this behaviour with or without the tag.
// If it is built without encoding/json/v2 all the same, brisk fails to compile.
const Toolchain = Go127
