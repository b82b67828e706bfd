package number

import (
	"math"

	"github.com/briskjson/json/internal/layout"
)

// Between these exponents, which is from about 2e-6 to 8192, a float32 prints without an exponent and with
// at most four digits before the point, and scaling it as append_float.go describes is exact in 64 bits.
const minExactExponent, maxExactExponent = -42, -11

// AppendFloat32 appends v as encoding/json does. Invariant: v is finite.
func AppendFloat32(dst []byte, v float32) []byte {
	b := math.Float32bits(v)
	c := uint64(b&(1<<fractionBits32-1) | 1<<fractionBits32)
	q := int(b<<1>>(fractionBits32+1)) - exponentBias32 - fractionBits32
	if q < minExactExponent || q > maxExactExponent || c<<((64+q)&63) == 0 || c == 1<<fractionBits32 || cap(dst)-len(dst) < Room {
		return appendOtherFloat32(dst, v, c, q) // this includes integers and powers of two
	}

	// Scale to whole + fraction/2³². The interval is width/2³² wide, and its ends are never integers.
	power := -log10Of2(q) - 1
	width := tens[power&15] << 24 >> ((-q - 8) & 63)
	whole, fraction := c*width>>32, uint32(c*width)
	distance := min(fraction, -fraction)
	holdsInteger := uint64(bit(2*uint64(distance) < width))
	tenths := uint64(fraction)*10 + 1<<31
	if uint32(tenths) == 0 { // exactly between two tenths, so it rounds to the even one
		tenths &^= 1 << 32
	}
	whole += uint64(fraction>>31) & holdsInteger
	last := tenths >> 32 & (holdsInteger - 1)

	n := len(dst)
	layout.StoreByte(dst, n, '-')
	n += int(b >> 31)
	if q < -fractionBits32 { // below one, where power is at least 7
		digits, start := spell8(whole), n+len("0.")+power-8
		layout.Store64(dst, n, zeros)
		layout.Store64(dst, start, digits)
		layout.StoreByte(dst, start+8, '0'+byte(last))
		layout.StoreByte(dst, n+1, '.')
		return dst[:start+max(significant(digits), 9&-bit(last != 0))]
	}
	integer := c >> (-q & 63)
	digits := spell8(((whole-integer*tens[power&15])*10 + last) * tens[(7-power)&15])
	n = StoreFirstGroup(dst, n, integer)
	layout.StoreByte(dst, n, '.')
	layout.Store64(dst, n+1, digits)
	return dst[:n+1+significant(digits)]
}

// appendOtherFloat32 appends any finite v, which is ±c × 2^q if it is normal.
func appendOtherFloat32(dst []byte, v float32, c uint64, q int) []byte {
	wide := float64(v)
	size := math.Abs(wide)
	switch {
	case size < 1<<(fractionBits32+1) && float64(int32(size)) == size:
		return appendInteger(dst, uint64(int32(size)), math.Signbit(wide))
	case size < minNormal32:
		return appendFloatByStrconv(dst, wide, 32)
	}
	return appendShortest(dst, wide, c, q)
}
