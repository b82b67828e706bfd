package number

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/test/testenv"
)

// attempt takes whatever a parser has committed to; grammar says whether that is a number.
var (
	attempt = regexp.MustCompile(`^-?(0|[0-9]*)(\.[0-9]*)?([eE][+-]?[0-9]*)?`)
	grammar = regexp.MustCompile(`^-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?$`)
)

// A reading is what every parser makes of one text. Floats are held as bits; failures are zero and -1.
type reading struct {
	End, IntEnd, UintEnd, End64, End32 int

	Int          int64
	Uint, Bits64 uint64
	Bits32       uint32
}

func readByStrconv(s string) reading {
	r := reading{End: -1, IntEnd: -1, UintEnd: -1, End64: -1, End32: -1}
	if s = attempt.FindString(s); !grammar.MatchString(s) {
		return r
	}
	r.End = len(s)
	if v, err := strconv.ParseInt(s, 10, 64); err == nil {
		r.Int, r.IntEnd = v, len(s)
	}
	if v, err := strconv.ParseUint(s, 10, 64); err == nil {
		r.Uint, r.UintEnd = v, len(s)
	}
	if v, err := strconv.ParseFloat(s, 64); err == nil {
		r.Bits64, r.End64 = math.Float64bits(v), len(s)
	}
	if v, err := strconv.ParseFloat(s, 32); err == nil {
		r.Bits32, r.End32 = math.Float32bits(float32(v)), len(s)
	}
	return r
}

// read runs every parser at data[i], and gives the ends relative to i.
func read(data []byte, i int) (r reading) {
	r.End = End(data, i)
	r.Int, r.IntEnd = Int(data, i)
	r.Uint, r.UintEnd = Uint(data, i)
	wide, end64 := Float64(data, i)
	narrow, end32 := Float32(data, i)
	r.Bits64, r.End64, r.Bits32, r.End32 = math.Float64bits(wide), end64, math.Float32bits(narrow), end32
	for _, end := range []*int{&r.End, &r.IntEnd, &r.UintEnd, &r.End64, &r.End32} {
		if *end >= 0 {
			*end -= i
		}
	}
	return r
}

// padding lets the parsers load whole words; its digits show a parser that looks past a number's end.
const padding = ",1234567890123456789012345678901234567890"

// checkParsing compares with strconv, at the end of a document and in its middle.
func checkParsing(t *testing.T, s string) {
	t.Helper()
	want := readByStrconv(s)
	if got := read([]byte(s), 0); got != want {
		t.Fatalf("%.80q alone:\n got %+v\nwant %+v", s, got, want)
	}
	if got := read([]byte("-7."+s+padding), 3); got != want {
		t.Fatalf("%.80q in a document:\n got %+v\nwant %+v", s, got, want)
	}
	if got := Valid(s); got != (want.End == len(s)) {
		t.Fatalf("Valid(%.80q) = %v", s, got)
	}
}

var edgeTexts = strings.Fields(`
	0 00 01 0.0 0e0 0E+5 0e999999 0.000000000000000000 0.000000000000000000000000000000 1. 1.e5 .5 +1 - 1e 1e+ 1e- 1e+-1
	1.5.5 1e5e5 1e5.5 0x10 1_000 Inf NaN 0: 12.75 0.1 1.0 100 1E2 1e007 12345678 12345678. 12345678.9 123456789.5 123456789.
	1234567.12345678.9 1234567890123456.5 9223372036854775807 9223372036854775808 9223372036854775809
	9999999999999999999 10000000000000000000 18446744073709551615 18446744073709551616 19999999999999999999
	28446744073709551616 36893488147419103232 100000000000000000000 184467440737095516160 1844674407.3709551616
	9007199254740992 9007199254740993 9007199254740995 9007199254740993.0000000000000000001 4503599627370496.5 1e22 1e23
	1.7976931348623157e308 1.7976931348623158e308 1.7976931348623159e308 1e308 1e309 1e400 1e99999999999999999999
	2.2250738585072014e-308 2.2250738585072011e-308 2225073858507201383e-326 5e-324 2.4703282292062327e-324
	2.4703282292062328e-324 1e-400 1e-99999999999999999999 0.00012345678901234567 0.000001234567890123456789
	16777217 16777219 16777217.000000001 1.00000005960464477 1.00000005960464478 7.038531e-26 3.4028235e38
	3.4028235677973366e38 3.4028235677973367e38 3.4028236e38 1.17549435e-38 1e-45 7.006492321624085e-46 7.006492321624086e-46
`)

func TestEdgeCasesParseAsStrconv(t *testing.T) {
	for _, s := range edgeTexts {
		checkParsing(t, s)
		checkParsing(t, "-"+s)
	}
	for power := -400; power <= 400; power++ {
		for _, mantissa := range []string{"1", "9.999999999999999", "9999999999999999999", "1.0000000000000001"} {
			checkParsing(t, mantissa+"e"+strconv.Itoa(power))
		}
	}
}

func TestLateFractionsParseAsStrconv(t *testing.T) {
	const digits = "9007199254740993571"
	for whole := 7; whole <= len(digits); whole++ {
		for fraction := range 10 {
			for _, sign := range []string{"", "-"} {
				text := sign + digits[:whole] + "." + digits[len(digits)-fraction:]
				want, _ := strconv.ParseFloat(text, 64)
				got, end := Float64([]byte(text+strings.Repeat(" ", 30)), 0)
				if (end == len(text)) != (fraction > 0) || end > 0 && got != want {
					t.Errorf("Float64(%s) = %v, %d", text, got, end)
				}
			}
		}
	}
}

func TestHugeNumbersParseAsStrconv(t *testing.T) {
	for _, n := range []int{400, 9998, 9999, 10000, 10001, 120000} {
		run := strings.Repeat("0", n)
		for _, s := range []string{"1" + run, "0." + run + "1", "1e" + run + "1", fmt.Sprintf("0.%s1e%d", run, n), fmt.Sprintf("1%se-%d", run, n)} {
			checkParsing(t, s)
		}
	}
}

func TestAnyByteAtAnyPlace(t *testing.T) {
	for _, s := range []string{"1234567890123456789012345", "-12.4567890123456789012345", "0.5e+10"} {
		for i := range len(s) {
			for c := range 256 {
				checkParsing(t, s[:i]+string([]byte{byte(c)})+s[i+1:])
			}
		}
	}
}

func randomDigits(random *rand.Rand, n int) string {
	digits := make([]byte, n)
	alphabet := []string{"0123456789", "0123456789", "0001", "9990"}[random.IntN(4)]
	for i := range digits {
		digits[i] = alphabet[random.IntN(len(alphabet))]
	}
	return string(digits)
}

// randomText returns a number of any shape, now and then ill-formed.
func randomText(random *rand.Rand) string {
	s := []string{"", "-"}[random.IntN(2)] + randomDigits(random, 1+random.IntN(1+random.IntN(23)))
	if random.IntN(3) > 0 {
		s += "." + randomDigits(random, random.IntN(25))
	}
	if random.IntN(3) == 0 {
		s += []string{"e", "E", "e+", "e-"}[random.IntN(4)] + randomDigits(random, random.IntN(4))
	}
	return s
}

func TestRandomTextsParseAsStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range testenv.Rounds(60_000) {
		checkParsing(t, randomText(random))
	}
}

func TestNearTiesParseAsStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range testenv.Rounds(3000) {
		precision := []uint{fractionBits32 + 2, fractionBits64 + 2}[random.IntN(2)]
		tie := new(big.Float).SetUint64(random.Uint64()>>(64-precision) | 1<<(precision-1) | 1)
		tie.SetMantExp(tie, random.IntN(90)-75)
		for _, digits := range []int{16, 17, 18, 19, 20, 80} {
			checkParsing(t, tie.Text('g', digits))
		}
	}
}

func TestShortFractionsNearTiesParseAsStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range testenv.Rounds(3000) {
		tie := math.Ldexp(float64(random.Uint32()>>7|1<<24|1), -21-random.IntN(12))
		for _, digits := range []int{1 + random.IntN(13), 14, 15, 16} {
			checkParsing(t, strconv.FormatFloat(tie, 'f', digits, 64))
		}
	}
}

func TestParsersStayInsideTheData(t *testing.T) {
	page := testenv.Guarded(t, 1)
	for _, s := range edgeTexts {
		for _, s := range []string{s + padding, "-" + s + padding} {
			for n := range len(s) {
				want := readByStrconv(s[:n])
				for _, data := range [][]byte{page[:n], page[len(page)-n:]} {
					copy(data, s)
					if got := read(data, 0); got != want {
						t.Fatalf("%q:\n got %+v\nwant %+v", data, got, want)
					}
				}
			}
		}
	}
}

func TestIndexOutOfRangeFails(t *testing.T) {
	for _, data := range [][]byte{nil, []byte("1"), []byte(padding[1:])} {
		for _, i := range []int{math.MinInt, -9, -1, len(data), len(data) + 1, math.MaxInt - 8, math.MaxInt} {
			if got := read(data, i); got != readByStrconv("") {
				t.Errorf("%q at %d: got %+v", data, i, got)
			}
		}
	}
}

func TestParsingDoesNotAllocate(t *testing.T) {
	for _, s := range []string{"12.75", "16777217", "9007199254740993", "5e-324", "0." + strings.Repeat("123", 40)} {
		data := []byte(s)
		if n := testenv.Allocations(10, func() { Float64(data, 0); Float32(data, 0); Int(data, 0) }); n != 0 {
			t.Errorf("%s: %v allocations", s, n)
		}
	}
}

func TestPlainNumbersAreShortAndHaveNoSignOrExponent(t *testing.T) {
	check := func(s string) {
		out, ok := AppendPlain(make([]byte, 0, 8), s)
		if want := len(s) <= 8 && Valid(s) && !strings.ContainsAny(s, "-eE"); ok != want || ok && string(out) != s {
			t.Fatalf("%q: got %q, %v", s, out, ok)
		}
	}
	var extend func(s string)
	extend = func(s string) {
		check(s)
		for i := 0; i < 4 && len(s) <= 8; i++ {
			extend(s + "09./"[i:i+1])
		}
	}
	extend("")
	for c := range 256 {
		for place := range 8 {
			word := []byte("12345678")
			word[place] = byte(c)
			check(string(word))
		}
	}
	if _, ok := AppendPlain(make([]byte, 0, 7), "1"); ok {
		t.Error("it stored a word without room")
	}
}
