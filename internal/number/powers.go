package number

// A powerOfTen is the first 128 bits of 10^p, rounded down: 10^p ≈ hi:lo × 2^(log2Of10(p)-127).
// The table powers holds them from minPower to maxPower.
type powerOfTen struct{ hi, lo uint64 }

// log2Of10 returns ⌊log₂ 10^p⌋ for every p of the table.
func log2Of10(p int) int { return p * 217706 >> 16 }

// log10Of2 returns ⌊log₁₀ 2^q⌋ for every exponent q of a float64.
func log10Of2(q int) int { return q * 315653 >> 20 }
