package number

// A float is parsed in two steps: its text becomes mantissa × 10^power, and that is rounded.
//
//	Float64          the usual shapes: a point among the first nine bytes, or none
//	withLateFraction a later point, and at most 15 digits
//	parseAnyFloat    every shape, and the end of the data
//	nearest          rounding, by the Eisel-Lemire algorithm
//	parseByStrconv   more than 19 digits, ties, subnormals and overflow

import (
	"math"
	"math/bits"
	"strconv"

	"github.com/briskjson/json/internal/layout"
)

// The layout of the two formats.
const (
	fractionBits64 = 52
	exponentBias64 = 1023
	minNormal64    = 0x1p-1022
	maxExponent64  = 2046 // biased

	fractionBits32 = 23
	exponentBias32 = 127
	minNormal32    = 0x1p-126
	extraBits64    = fractionBits64 - fractionBits32
)

// exactTens are the divisors for mantissas of up to 15 digits. Both are exact as floats, so their
// quotient is correctly rounded (Clinger's fast path).
var exactTens = [16]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// Float64 parses the number at data[i]. It fails on overflow; underflow gives zero.
func Float64(data []byte, i int) (v float64, end int) {
	if i < 0 || i > len(data)-10 {
		return parseAnyFloat(data, i)
	}
	negative := bit(layout.Byte(data, i) == '-')
	start := i + negative
	w, shifted := digitsAt(data, start), digitsAt(data, start+1)
	if byte(w) > 9 || hasLeadingZero(w) {
		return parseAnyFloat(data, i)
	}

	// Close the gap that the point leaves, so that w holds the first eight digits and next is the
	// index of the ninth. The fraction's digits start at the index fraction, if there are any.
	next, fraction := start+8, math.MaxInt
	if marks := nonDigits(shifted); marks != 0 {
		end = start + 1 + firstMarked(marks)
		if c := layout.Byte(data, end); c != '.' {
			if isExponentMark(c) {
				return parseAnyFloat(data, i)
			}
			whole := valueOf(w << (^bits.TrailingZeros64(marks) & 63))
			return withSign(float64(int64(whole)), negative), end
		}
		w = shifted ^ (shifted^w)&(marks^(marks-1))
		next, fraction = start+9, end+1
		marks &= marks - 1
		if marks != 0 {
			end = start + 1 + firstMarked(marks)
			if end == fraction || isExponentMark(layout.Byte(data, end)) {
				return parseAnyFloat(data, i)
			}
			return withSign(float64(int64(valueBefore(w, marks)))/exactTens[(end-fraction)&15], negative), end
		}
	}

	if next > len(data)-16 {
		return parseAnyFloat(data, i)
	}
	mantissa := valueOf(w)
	w, end = digitsAt(data, next), next
	marks := nonDigits(w)
	if marks == 0 {
		mantissa = mantissa*1e8 + valueOf(w)
		w, end = digitsAt(data, next+8), next+8
		if marks = nonDigits(w); marks == 0 || mantissa >= tens[maxDigits-firstMarked(marks)] {
			return parseAnyFloat(data, i)
		}
	}
	n := firstMarked(marks) & 7
	mantissa, end = mantissa*tens[n]+valueBefore(w, marks), end+n

	c := layout.Byte(data, end)
	if c == '.' && fraction == math.MaxInt {
		return withLateFraction(data, i, end, mantissa)
	}
	if c == '.' || end == fraction {
		return parseAnyFloat(data, i)
	}
	power := min(fraction-end, 0)
	if isExponentMark(c) {
		return withExponent(data, i, end, mantissa, power)
	}
	if end-next < 8 {
		return withSign(float64(int64(mantissa))/exactTens[-power&15], negative), end
	}
	// The usual case of nearest, in line. The power is too small to leave the normal range.
	shift := bits.LeadingZeros64(mantissa | 1)
	hi, _ := bits.Mul64(mantissa<<(shift&63), powers[power-minPower].hi)
	if mantissa == 0 || nearHalf(hi) {
		return withExponent(data, i, end, mantissa, power)
	}
	b, _ := round(hi, log2Of10(power)-shift)
	return math.Float64frombits(b | uint64(negative)<<63), end
}

// withLateFraction ends Float64 for the number at data[i] whose whole part is long, as that of a Unix time is.
func withLateFraction(data []byte, i, point int, whole uint64) (v float64, end int) {
	if point+1 > len(data)-8 {
		return parseAnyFloat(data, i)
	}
	negative, w := bit(layout.Byte(data, i) == '-'), digitsAt(data, point+1)
	marks := nonDigits(w)
	n := firstMarked(marks)
	end = point + 1 + n
	if marks == 0 || n == 0 || point-i-negative+n >= len(exactTens) || isExponentMark(layout.Byte(data, end)) {
		return parseAnyFloat(data, i)
	}
	return withSign(float64(int64(whole*tens[n]+valueBefore(w, marks)))/exactTens[n], negative), end
}

// Float32 is Float64 for float32. Its own path is for one digit, a point and up to 15 more, as in embeddings and
// samples. How many there are is as good as random, so that takes no branch.
func Float32(data []byte, i int) (v float32, end int) {
	if i < 0 || i > len(data)-len("-0.")-16 {
		return parseAnyFloat32(data, i)
	}
	negative := bit(layout.Byte(data, i) == '-')
	fraction := i + negative + len("0.")
	whole, upper, lower := uint64(layout.Byte(data, fraction-2)-'0'), digitsAt(data, fraction), digitsAt(data, fraction+8)
	keepUpper, keepLower := beforeMark(nonDigits(upper)), beforeMark(nonDigits(lower))
	keepLower &= uint64(int64(keepUpper) >> 63)
	end = fraction + (bits.Len64(keepUpper)+bits.Len64(keepLower))>>3
	if whole > 9 || layout.Byte(data, fraction-1) != '.' || uint(end-fraction-1) >= 15 || isExponentMark(layout.Byte(data, end)) {
		return parseAnyFloat32(data, i)
	}
	// Three roundings leave the product within three units of its last bit, which matters only close to a tie.
	wide := float64(int64((whole*1e8+valueOf(upper&keepUpper))*1e8+valueOf(lower&keepLower))) * 1e-16
	const margin = 4
	if (math.Float64bits(wide)-1<<(extraBits64-1)+margin)&(1<<extraBits64-1) <= 2*margin {
		return parseAnyFloat32(data, i)
	}
	return float32(withSign(wide, negative)), end
}

// parseAnyFloat32 is the complete form of Float32.
func parseAnyFloat32(data []byte, i int) (v float32, end int) {
	wide, end := Float64(data, i)
	// Rounding twice equals rounding once, unless the first lands halfway between two float32 values.
	halfway := math.Float64bits(wide)&(1<<extraBits64-1) == 1<<(extraBits64-1)
	if size := math.Abs(wide); halfway || size > math.MaxFloat32 || size < minNormal32 && size != 0 {
		wide, end = parseByStrconv(data, i, end, 32)
	}
	return float32(wide), end
}

// parseAnyFloat is the complete form of Float64.
func parseAnyFloat(data []byte, i int) (v float64, end int) {
	start := i + bit(at(data, i) == '-')
	var mantissa uint64
	switch first := at(data, start); {
	case first == '0':
		end = start + 1
	case isDigit(first):
		mantissa, end = accumulate(0, data, start)
	default:
		return 0, -1
	}
	digits, power := end-start, 0
	if at(data, end) == '.' {
		fraction := end + 1
		if mantissa, end = accumulate(mantissa, data, fraction); end == fraction {
			return 0, -1
		}
		power = fraction - end
		digits -= power
	}
	if digits < len(exactTens) && !isExponentMark(at(data, end)) {
		return withSign(float64(int64(mantissa))/exactTens[-power&15], start-i), end
	}
	for ; digits > maxDigits && (data[start] == '0' || data[start] == '.'); start++ {
		digits -= bit(data[start] == '0')
	}
	if digits > maxDigits {
		return parseByStrconv(data, i, End(data, i), 64)
	}
	return withExponent(data, i, end, mantissa, power)
}

// withExponent finishes the number at data[i], whose digits end at data[digitsEnd] and are worth
// mantissa × 10^power. An exponent may follow them.
func withExponent(data []byte, i, digitsEnd int, mantissa uint64, power int) (v float64, end int) {
	e, end := 0, digitsEnd
	if isExponentMark(at(data, end)) {
		if e, end = exponent(data, end); end < 0 {
			return 0, -1
		}
	}
	if b, ok := nearest(mantissa, power+e); ok && e < hugeExponent {
		return math.Float64frombits(b | uint64(bit(data[i] == '-'))<<63), end
	}
	return parseByStrconv(data, i, end, 64)
}

// parseByStrconv converts the well-formed number data[i:end], or passes on a negative end.
func parseByStrconv(data []byte, i, end, bitSize int) (float64, int) {
	if end >= 0 {
		if v, err := strconv.ParseFloat(layout.String(data[i:end]), bitSize); err == nil {
			return v, end
		}
	}
	return 0, -1
}

func withSign(v float64, negative int) float64 {
	return math.Float64frombits(math.Float64bits(v) | uint64(negative)<<63)
}

// nearest returns the bits of the float64 nearest to mantissa × 10^power. It gives up where that is
// neither zero nor a normal number, or is too close to a tie.
func nearest(mantissa uint64, power int) (b uint64, ok bool) {
	if mantissa == 0 || power < minPower || power > maxPower {
		return 0, mantissa == 0
	}
	shift := bits.LeadingZeros64(mantissa)
	mantissa <<= shift & 63
	ten := &powers[power-minPower]
	hi, lo := bits.Mul64(mantissa, ten.hi)
	if nearHalf(hi) {
		// The whole power leaves an error under two units of lo.
		more, _ := bits.Mul64(mantissa, ten.lo)
		lo, more = bits.Add64(lo, more, 0)
		hi += more
		if lo+1 <= 1 {
			return 0, false
		}
	}
	b, biased := round(hi, log2Of10(power)-shift)
	return b, uint(biased-1) < maxExponent64-1
}

// nearHalf reports whether the top word of a product, which may be up to two units short, leaves the
// direction of rounding open.
func nearHalf(hi uint64) bool {
	const half = 1 << 9
	return (hi>>(hi>>63)-(half-1))&(2*half-1) <= 1
}

// round returns the bits of hi × 2^(scale+1) with halves rounded up, and its biased exponent before
// rounding. Invariant: one of hi's top two bits is set.
func round(hi uint64, scale int) (b uint64, biased int) {
	top := hi >> 63
	biased = scale + int(top) + 63 + exponentBias64
	// The leading one, and any carry out of the fraction, add to the exponent.
	return uint64(biased-1)<<fractionBits64 + (hi>>(9+top)+1)>>1, biased
}
