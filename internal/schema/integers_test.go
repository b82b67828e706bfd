package schema

import (
	"math/rand/v2"
	"regexp"
	"strconv"
	"testing"
)

func TestDigitsBetweenMatchesExactlyItsRange(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		a, b := random.Uint64()>>random.IntN(64), random.Uint64()>>random.IntN(64)
		least, most := min(a, b), max(a, b)
		pattern := regexp.MustCompile("^" + digitsBetween(least, most) + "$")
		for step := uint64(1); step < 1e19; step *= 10 {
			for _, n := range []uint64{least, most, least - step, least + step, most - step, most + step, step, step - 1} {
				if got := pattern.MatchString(strconv.FormatUint(n, 10)); got != (least <= n && n <= most) {
					t.Fatalf("%v, for %d to %d, gives %v for %d", pattern, least, most, got, n)
				}
			}
		}
	}
}
