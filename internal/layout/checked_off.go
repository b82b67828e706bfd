//go:build !race

package layout

const checked = false
