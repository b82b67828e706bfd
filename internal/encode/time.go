package encode

import (
	"reflect"
	"time"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/types"
)

const (
	secondsPerDay = 24 * 60 * 60
	year0         = -719528 * secondsPerDay // in Unix time
	year10000     = 2932897 * secondsPerDay
)

func encodeTime(e *state, b []byte, pl *plan, p layout.Pointer, _ int) []byte {
	t := layout.At[time.Time](p)
	b, ok := putTime(put(reserve(b), '"'), t)
	if !ok {
		e.failAs(nil, *t, pl.blamed)
	}
	return put(b, '"')
}

// embeddedTime returns the offset of the time.Time from which t inherits MarshalJSON, if no pointer lies on the way.
func embeddedTime(t reflect.Type) (offset uintptr, ok bool) {
	for _, f := range types.MarshalJSON.Promotion(t) {
		if f.Type.Kind() != reflect.Struct {
			return 0, false
		}
		t, offset = f.Type, offset+f.Offset
	}
	return offset, t == reflect.TypeFor[time.Time]()
}

// embeddedTimeEncoder returns the function for a type whose MarshalJSON method is that of the time at offset.
func embeddedTimeEncoder(offset uintptr) encodeFunc {
	return func(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
		if out, ok := putTime(put(reserve(b), '"'), layout.At[time.Time](layout.Add(p, offset))); ok {
			return put(out, '"')
		}
		return encodeByMarshalJSON(e, b, pl, p, depth) // for its error
	}
}

// putTime appends t in the layout time.RFC3339Nano, or reports that RFC 3339 cannot express it.
// Invariant: b has 48 bytes of spare capacity.
func putTime(b []byte, t *time.Time) (_ []byte, ok bool) {
	offset := 0
	if t.Location() != time.UTC { // It spares most times a call.
		_, offset = t.Zone()
	}
	local := t.Unix() + int64(offset)
	if local < year0 || local >= year10000 || offset <= -secondsPerDay || offset >= secondsPerDay {
		return b, false
	}
	days, clock := uint32(uint64(local-year0)/secondsPerDay), uint32(uint64(local-year0)%secondsPerDay)
	year, month, day := civil(days)
	n := len(b)
	minutes := clock / 60
	layout.Store32(b, n, uint32(pair(year/100)))
	layout.Store64(b, n+len("20"), threePairs(year%100, month, day, '-'))
	layout.StoreByte(b, n+len("2006-01-02"), 'T')
	layout.Store64(b, n+len("2006-01-02T"), threePairs(minutes/60, minutes%60, clock%60, ':'))
	n += len("2006-01-02T15:04:05")

	if nanos := uint32(t.Nanosecond()); nanos != 0 {
		layout.StoreByte(b, n, '.')
		n = number.StoreNanoseconds(b, n+1, nanos)
	}

	if offset == 0 {
		return put(b[:n], 'Z'), true
	}
	sign, ahead := uint64('+'), offset/60
	if ahead < 0 {
		sign, ahead = '-', -ahead
	}
	layout.Store64(b, n, sign|threePairs(uint32(ahead)/60, uint32(ahead)%60, 0, ':')<<8)
	return b[:n+len("+07:00")], true
}

// pair returns the two digits of v, which is below 100, the first in the low byte.
func pair(v uint32) uint64 {
	tens := v * 103 >> 10
	return uint64(tens | (v-10*tens)<<8 | 0x3030)
}

// threePairs is pair for three numbers at once, with a separator between each two.
func threePairs(x, y, z uint32, separator uint64) uint64 {
	const lanes = 1 | 1<<24 | 1<<48
	all := uint64(x) | uint64(y)<<24 | uint64(z)<<48
	tens := all * 103 >> 10 & (0xF * lanes)
	return tens | (all-10*tens)<<8 | 0x3030*lanes | separator<<16 | separator<<40
}

// civil converts days since 1 January of year 0 to a date, by the Euclidean affine functions of Neri and
// Schneider. They count from a 1 March, here the one 400 years earlier, so that leap days come last.
func civil(days uint32) (year, month, day uint32) {
	const daysPer400Years, daysPer4Years, januaryAndFebruary = 146097, 1461, 60
	quarters := 4*(days+daysPer400Years-januaryAndFebruary) + 3
	century, inCentury := quarters/daysPer400Years, quarters%daysPer400Years|3
	year = 100*century + inCentury/daysPer4Years - 400
	scaled := 2141*(inCentury%daysPer4Years/4) + 197913
	month, day = scaled>>16, scaled&0xFFFF/2141+1
	if month > 12 {
		return year + 1, month - 12, day
	}
	return year, month, day
}
