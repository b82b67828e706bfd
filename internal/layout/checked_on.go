//go:build race || briskchecked

package layout

// checked restores the bounds checks, so that tests run with -race or this tag verify every invariant in bytes.go.
const checked = true
