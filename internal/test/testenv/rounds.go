package testenv

import "testing"

// Rounds returns how many rounds a property test makes: full, or with -short a tenth, which an emulator can afford.
func Rounds(full int) int {
	if testing.Short() {
		return (full + 9) / 10
	}
	return full
}
