//go:build !goexperiment.jsonv2 && !go1.28

package options

// Toolchain is how the encoding/json of this build behaves.
const Toolchain = Go126
