package number

import (
	"math"

	"github.com/briskjson/json/internal/layout"
)

// Between these exponents, which is from about 2e-6 to 8192, a float32 prints without an exponent and with
// at most four digits before the point, and scaling it as append_float.go describes is exact in 64 bits.
const minExactExponent, maxExactExponent = -42, -11

// A scale32 is the power of ten for an exponent q, and the width of the interval 2^q × 10^power in units of 2⁻³².
type scale32 struct{ width, power uint32 }

var scales32 = func() (scales [maxExactExponent - minExactExponent + 1]scale32) {
	for i := range scales {
		q := minExactExponent + i
		power := -log10Of2(q) - 1
		scales[i] = scale32{uint32(tens[power] << 24 >> (-q - 8)), uint32(power)}
	}
	return scales
}()

// AppendFloat32 appends v as encoding/json does. Invariant: v is finite.
func AppendFloat32(dst []byte, v float32) []byte {
	if out, count := AppendUsualFloat32s(dst, []float32{v}); count == 1 {
		return out[:len(out)-1]
	}
	return appendOtherFloat32(dst, v)
}

// AppendUsualFloat32s appends the first count of floats, each with a comma after it, in a loop without calls.
// It stops where dst lacks Room, and before an integer, a power of two, or a value outside the exact exponents.
//
// A build with a profile would inline it into a loop with calls, whose registers it then has to share.
//
//go:noinline
func AppendUsualFloat32s(dst []byte, floats []float32) (out []byte, count int) {
	const hiddenBit = 1 << fractionBits32
	n := len(dst)
	for ; count < len(floats) && n <= cap(dst)-Room; count++ {
		b := math.Float32bits(floats[count])
		index := b<<1>>(fractionBits32+1) - (exponentBias32 + fractionBits32 + minExactExponent)
		if index >= uint32(len(scales32)) || b&(hiddenBit-1) == 0 {
			break
		}

		// The scaled value has 32 bits after the point. The ends of its interval are never integers.
		c, scale := uint64(b&(hiddenBit-1)|hiddenBit), &scales32[index]
		scaled, radius := c*uint64(scale.width), uint64(scale.width/2)
		tenths := uint64(uint32(scaled))*10 + 1<<31
		if uint32(tenths) == 0 { // exactly between two tenths, so it rounds to the even one
			tenths &^= 1 << 32
		}
		whole := (scaled + radius) >> 32
		hasLast := (scaled-radius)>>32 - whole + 1 // 0 if the interval holds an integer, and otherwise 1
		last := tenths >> 32 * hasLast

		layout.StoreByte(dst, n, '-')
		start := n + int(b>>31)
		if index < -fractionBits32-minExactExponent { // below one, where the power is at least 7
			digits := spell8(whole)
			layout.Store64(dst, start, zeros)
			n = start + len("0.") + int(scale.power) - 8
			layout.Store64(dst, n, digits)
			layout.StoreByte(dst, n+8, '0'+byte(last))
			layout.StoreByte(dst, start+1, '.')
			n += max(significant(digits), 9*int(hasLast))
		} else {
			integer := c >> ((-minExactExponent - index) & 63)
			fraction := (whole-integer*tens[scale.power&7])*10 + last
			if fraction == 0 {
				break
			}
			digits := spell8(fraction * tens[7-scale.power&7])
			n = StoreFirstGroup(dst, start, integer)
			layout.StoreByte(dst, n, '.')
			layout.Store64(dst, n+1, digits)
			n += 1 + significant(digits)
		}
		layout.StoreByte(dst, n, ',')
		n++
	}
	return dst[:n], count
}

// appendOtherFloat32 appends any finite v.
func appendOtherFloat32(dst []byte, v float32) []byte {
	wide := float64(v)
	size := math.Abs(wide)
	switch {
	case size < 1<<(fractionBits32+1) && float64(int32(size)) == size:
		return appendInteger(dst, uint64(int32(size)), math.Signbit(wide))
	case size < minNormal32:
		return appendFloatByStrconv(dst, wide, 32)
	}
	b := math.Float32bits(v) &^ (1 << 31)
	c, q := b&(1<<fractionBits32-1)|1<<fractionBits32, int(b>>fractionBits32)-exponentBias32-fractionBits32
	return appendShortest(dst, wide, uint64(c), q)
}
