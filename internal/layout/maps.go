package layout

// MapLen returns the length of the map at p. Invariant: p points to a map, of any type.
func MapLen(p Pointer) int { return len(*(*map[struct{}]struct{})(p)) }

// MapAt views the map at p as a map[K]V. Invariant: its keys are strings or 64-bit integers as K is, its values
// have the size and the alignment of a V, and nothing is stored through the view. If they have pointers
// where a V has none, the map stays alive and unchanged for as long as a copy of one is in use.
func MapAt[K string | uint64, V any](p Pointer) map[K]V { return *(*map[K]V)(p) }
