package number

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/briskjson/json/internal/test/testenv"
)

// checkAppend compares appendTo with encoding/json, with Room and with just enough capacity. It must
// neither move dst nor write outside its spare capacity.
func checkAppend[T any](t *testing.T, appendTo func([]byte, T) []byte, v T) {
	t.Helper()
	want, err := json.Marshal(v)
	if err != nil {
		return // not finite
	}
	const margin = "########"
	for _, spare := range []int{Room, len(want)} {
		buffer := bytes.Repeat([]byte{'#'}, spare+2*len(margin))
		got := appendTo(buffer[:len(margin):len(margin)+spare], v)
		if string(got) != margin+string(want) || &got[0] != &buffer[0] || string(buffer[len(margin)+spare:]) != margin {
			t.Fatalf("%T %s with %d bytes to spare: got %q in %q", v, want, spare, got, buffer)
		}
	}
	if got := appendTo(nil, v); !bytes.Equal(got, want) {
		t.Fatalf("%T %s appended to nil: got %q", v, want, got)
	}
}

func checkInteger(t *testing.T, v uint64) {
	t.Helper()
	checkAppend(t, AppendUint, v)
	checkAppend(t, AppendInt, int64(v))
	checkAppend(t, AppendInt, -int64(v))
}

// checkFloatsAround checks v and its neighbours in both formats.
func checkFloatsAround(t *testing.T, v float64) {
	t.Helper()
	for step := -1; step <= 1; step++ {
		checkAppend(t, AppendFloat64, math.Float64frombits(math.Float64bits(v)+uint64(step)))
		checkAppend(t, AppendFloat32, math.Float32frombits(math.Float32bits(float32(v))+uint32(step)))
	}
}

func TestIntegersPrintAsEncodingJSON(t *testing.T) {
	for _, ten := range tens {
		checkInteger(t, ten-1)
		checkInteger(t, ten)
	}
	random := rand.New(rand.NewPCG(5, 6))
	for shift := range 64 {
		checkInteger(t, 1<<shift)
		checkInteger(t, math.MaxUint64>>shift)
		for range 200 {
			checkInteger(t, random.Uint64()>>shift)
		}
	}
}

func TestEveryHalfOfAWordIsSpelled(t *testing.T) {
	for half := range uint64(10000) {
		for _, v := range []uint64{half * 10000, half*10000 + 9999, 99990000 + half} {
			if got, want := AppendUint(make([]byte, 0, Room), v), strconv.FormatUint(v, 10); string(got) != want {
				t.Fatalf("got %s, want %s", got, want)
			}
		}
	}
}

func TestEdgeCasesPrintAsEncodingJSON(t *testing.T) {
	for q := -1075; q <= 1024; q++ {
		checkFloatsAround(t, math.Ldexp(1, q))
		checkFloatsAround(t, math.Ldexp(-3, q))
	}
	for power := -324; power <= 308; power++ {
		for _, mantissa := range []string{"1", "-1", "5", "1.2345678", "-1.23456789", "1.000000000000001"} {
			if v, err := strconv.ParseFloat(mantissa+"e"+strconv.Itoa(power), 64); err == nil {
				checkFloatsAround(t, v)
			}
		}
	}
	checkFloatsAround(t, math.Copysign(0, -1))
}

// randomFloat favours what uniform bits seldom give: everyday sizes, few bits (ties) and few digits.
func randomFloat(random *rand.Rand) float64 {
	b := random.Uint64()
	switch random.IntN(4) {
	case 0:
		return math.Float64frombits(b)
	case 1:
		return math.Ldexp(float64(int64(b)), random.IntN(120)-90)
	case 2:
		return math.Ldexp(float64(int64(b)>>random.IntN(64)), random.IntN(120)-70)
	default:
		return float64(int64(b)>>random.IntN(64)) / math.Pow10(random.IntN(23))
	}
}

func TestRandomFloatsPrintAsEncodingJSON(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range testenv.Rounds(40_000) {
		checkFloatsAround(t, randomFloat(random))
	}
}

func TestPrintingDoesNotAllocate(t *testing.T) {
	for _, spare := range []int{Room, 24} {
		dst := make([]byte, 0, spare)
		for _, v := range []float64{0, 12.75, 1e15, 1e-7, 5e-324} {
			if n := testenv.Allocations(10, func() { AppendFloat64(dst, v); AppendInt(dst, int64(v)) }); n != 0 {
				t.Errorf("%v with %d bytes to spare: %v allocations", v, spare, n)
			}
		}
	}
}

func TestGroupsOfDigitsInline(t *testing.T) {
	testenv.Inlines(t, "StoreFirstGroup", "StoreGroup")
}

func TestEveryGroupOfDigitsIsStored(t *testing.T) {
	buf := make([]byte, 8)
	for v := range uint64(1e4) {
		if got, want := string(buf[:StoreGroup(buf, StoreFirstGroup(buf, 0, v), v)]), fmt.Sprintf("%d%04d", v, v); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}
