//go:build race

package layout

// checked restores the bounds checks, so that tests run with -race verify every invariant in bytes.go.
const checked = true
