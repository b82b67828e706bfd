//go:build !race && !briskchecked

package layout

const checked = false
