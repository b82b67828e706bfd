//go:build !go1.27 && goexperiment.jsonv2

package options

// Toolchain does not compile here, and the compiler prints the text. Go 1.26's experiment is a draft whose
// encoding/json behaves as no release does, so a build that went on would give other results than that package.
const Toolchain Flags = "GOEXPERIMENT=jsonv2 needs Go 1.27: use Go 1.27, or unset it"
