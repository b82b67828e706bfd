package number

import (
	"math/big"
	"testing"
)

func exactPower(base int64, exponent int) *big.Rat {
	r := new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(base), big.NewInt(int64(max(exponent, -exponent))), nil))
	if exponent < 0 {
		r.Inv(r)
	}
	return r
}

func TestPowersAreRoundedDownTo128Bits(t *testing.T) {
	for p := minPower; p <= maxPower; p++ {
		scaled := new(big.Rat).Mul(exactPower(10, p), exactPower(2, 127-log2Of10(p)))
		want := new(big.Int).Quo(scaled.Num(), scaled.Denom())
		got := new(big.Int).SetUint64(powers[p-minPower].hi)
		got.Lsh(got, 64).Add(got, new(big.Int).SetUint64(powers[p-minPower].lo))
		if got.Cmp(want) != 0 || got.BitLen() != 128 {
			t.Errorf("1e%d: got %x, want %x", p, got, want)
		}
	}
}

func TestLog10Of2IsExact(t *testing.T) {
	for q := -1074; q <= 1023; q++ {
		k, two := log10Of2(q), exactPower(2, q)
		if exactPower(10, k).Cmp(two) > 0 || exactPower(10, k+1).Cmp(two) <= 0 {
			t.Errorf("log10Of2(%d) = %d", q, k)
		}
	}
}
