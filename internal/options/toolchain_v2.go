//go:build go1.27 && goexperiment.jsonv2

package options

// Toolchain is how the encoding/json of this build behaves.
const Toolchain = Go127
