package number

// The shortest digits come from Raffaello Giulietti's Schubfach, in the form with a single scaling
// that yyjson, Żmij and xjb use.
//
// A float c × 2^q stands for every number within 2^(q-1) of it. Scale it by the power of ten that makes
// this interval at least 0.1 and less than 1 wide. If the interval then holds an integer, it holds
// only one, and that is the answer once its trailing zeros are gone. Otherwise the answer has one more
// digit: the nearest tenth.
//
// The scaled value is known to 64 bits after the point. What those cannot decide goes to strconv,
// with subnormals and the powers of two that have many digits, whose interval is lopsided.

import (
	"math"
	"math/bits"
	"strconv"

	"github.com/briskjson/json/internal/layout"
)

// Numbers from 1e-6 up to 1e21 have no exponent. The bounds count digits before the point, or, when
// negative, zeros after it.
const minPlainPoint, maxPlainPoint = -5, 21

// AppendFloat64 appends v as encoding/json does. Invariant: v is finite.
func AppendFloat64(dst []byte, v float64) []byte {
	size := math.Abs(v)
	whole := int64(size) // meaningless for large sizes, which the tests below exclude
	if float64(whole) == size && size < 1<<(fractionBits64+1) {
		return appendInteger(dst, uint64(whole), math.Signbit(v))
	}
	scaled := int64(size*1e8 + 0.5)
	if size >= 1e7 || float64(scaled)/1e8 != size || size < 1e-6 || cap(dst)-len(dst) < Room {
		if size < minNormal64 {
			return appendFloatByStrconv(dst, v, 64)
		}
		b := math.Float64bits(size)
		c, q := b&(1<<fractionBits64-1)|1<<fractionBits64, int(b>>fractionBits64)-exponentBias64-fractionBits64
		return appendShortest(dst, v, c, q)
	}

	// Seven digits before the point and eight after it parse to v, as with most numbers that people
	// write. No other decimal of up to 15 digits does, so this one is the shortest.
	n := len(dst)
	layout.StoreByte(dst, n, '-')
	n += int(math.Float64bits(v) >> 63)
	if whole < 1e4 {
		n = StoreFirstGroup(dst, n, uint64(whole))
	} else {
		first, length := trimLeft8(spell8(uint64(whole)))
		layout.Store64(dst, n, first)
		n += length
	}
	fraction := spell8(uint64(scaled - whole*1e8))
	layout.StoreByte(dst, n, '.')
	layout.Store64(dst, n+1, fraction)
	return dst[:n+1+significant(fraction)]
}

// bitSizeOf tells the format of a normal float from its significand.
func bitSizeOf(c uint64) int { return 32 + 32*int(c>>fractionBits64) }

// appendShortest appends v = ±c × 2^q, a normal float of either format that is not a small integer.
// It is one function because its steps are too large to inline and too short to call.
func appendShortest(dst []byte, v float64, c uint64, q int) []byte {
	if cap(dst)-len(dst) < Room {
		return appendFloatByStrconv(dst, v, bitSizeOf(c))
	}

	// Scale to whole + fraction/2⁶⁴; the interval reaches radius/2⁶⁴ to each side.
	power := -log10Of2(q) - 1
	ten := &powers[power-minPower]
	shift := (q + log2Of10(power)) & 3 // the sum is between -4 and -1
	carry, _ := bits.Mul64(c<<shift, ten.lo)
	hi, lo := bits.Mul64(c<<shift, ten.hi)
	lo, carry = bits.Add64(lo, carry, 0)
	hi, _ = bits.Add64(hi, 0, carry)
	whole, fraction := hi>>3, hi<<61|lo>>3
	radius := ten.hi >> 1 >> (shift ^ 3)
	if c&(c-1) == 0 && fraction != 0 {
		return appendFloatByStrconv(dst, v, bitSizeOf(c))
	}

	const slack = 32 // more than the error of any comparison below
	distance := fraction ^ uint64(int64(fraction)>>63)
	if distance-radius+slack < 2*slack {
		// For these q the interval's ends are fractions over at most 2 × 5²⁰, so one that is this close
		// to an integer equals it. The ends belong to the interval when c is even.
		if q < 1 || q > 64 {
			return appendFloatByStrconv(dst, v, bitSizeOf(c))
		}
		radius += 2*slack - c&1*4*slack
	}
	tenths := fraction>>4*10 + 1<<59
	if (tenths+slack)<<4 < 2*slack<<4 {
		// Only .25 and .75 lie exactly between two tenths; they round to the even one.
		if bits.TrailingZeros64(c)+q+power != -2 {
			return appendFloatByStrconv(dst, v, bitSizeOf(c))
		}
		tenths &^= 1 << 60
	}
	holdsInteger := uint64(bit(distance < radius))
	whole += fraction >> 63 & holdsInteger
	last := tenths >> 60 & (holdsInteger - 1)

	// Align the digits to the left of sixteen in whole and a seventeenth in last.
	point := 16 - power
	if c < 1<<(fractionBits32+1) {
		missing := 7 + bit(whole < 1e7) + bit(whole < 1e6)
		whole, last, point = (whole*10+last)*tens[missing], 0, point-missing-1
	} else {
		short := -uint64(bit(whole < 1e15))
		whole, last, point = whole+(whole*9+last)&short, last&^short, point+int(short)
	}
	upper := whole / 1e8
	head, tail, count := spell8(upper), uint64(zeros), 0
	if lower := whole - upper*1e8; lower|last == 0 {
		count = significant(head)
	} else {
		tail = spell8(lower)
		count = max(8+significant(tail), 17&-bit(last != 0))
	}
	last += '0'

	n := len(dst)
	layout.StoreByte(dst, n, '-')
	n += int(math.Float64bits(v) >> 63)
	if point < minPlainPoint || point >= 8 {
		return appendFarPoint(dst[:n], head, tail, byte(last), count, point)
	}
	// Below one, zeros come first; the same stores serve both cases, without a branch.
	belowOne := (point - 1) >> (bits.UintSize - 1)
	padding, before := (1-point)&belowOne, point&^belowOne
	layout.Store64(dst, n, head&^(uint64(belowOne)&^zeros))
	n += padding
	layout.Store64(dst, n+before+1, head>>(before*8&63))
	layout.Store64(dst, n+9, tail)
	layout.StoreByte(dst, n+17, byte(last))
	layout.StoreByte(dst, n+point, '.')
	return dst[:n+count+1]
}

// appendFarPoint appends the first count of seventeen digits, where the point is outside the first word.
// Invariant: dst has Room, less one byte for the sign.
func appendFarPoint(dst []byte, head, tail uint64, last byte, count, point int) []byte {
	n := len(dst)
	if point < minPlainPoint || point > maxPlainPoint {
		layout.Store64(dst, n+1, head)
		layout.Store64(dst, n+9, tail)
		layout.StoreByte(dst, n+17, last)
		layout.StoreByte(dst, n, byte(head))
		layout.StoreByte(dst, n+1, '.')
		n += count + bit(count > 1)
		e := point - 1
		layout.Store32(dst, n, 'e'|uint32('+'+('-'-'+')*bit(e < 0))<<8)
		return dst[:StoreFirstGroup(dst, n+2, uint64(max(e, -e)))]
	}
	layout.Store64(dst, n, head)
	layout.Store64(dst, n+8, tail)
	if count <= point {
		layout.Store64(dst, n+16, zeros|uint64(last))
		return dst[:n+point]
	}
	layout.Store64(dst, n+point+1, tail>>(point*8&63))
	layout.StoreByte(dst, n+17, last)
	layout.StoreByte(dst, n+point, '.')
	return dst[:n+count+1]
}

func appendFloatByStrconv(dst []byte, v float64, bitSize int) []byte {
	low, high := 1e-6, 1e21
	if bitSize == 32 {
		low, high = float64(float32(low)), float64(float32(high))
	}
	if size := math.Abs(v); low <= size && size < high || size == 0 {
		return strconv.AppendFloat(dst, v, 'f', -1, bitSize)
	}
	var scratch [Room]byte
	s := strconv.AppendFloat(scratch[:0], v, 'e', -1, bitSize)
	if n := len(s); string(s[n-3:n-1]) == "-0" { // strconv pads the exponent to two digits
		s = append(s[:n-2], s[n-1])
	}
	return append(dst, s...)
}
