package encode

import (
	"math/bits"
	"reflect"
	"time"

	"github.com/briskjson/json/internal/layout"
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
	_, offset := t.Zone()
	local := t.Unix() + int64(offset)
	if local < year0 || local >= year10000 || offset <= -secondsPerDay || offset >= secondsPerDay {
		return b, false
	}
	days, clock := uint32(uint64(local-year0)/secondsPerDay), uint32(uint64(local-year0)%secondsPerDay)
	year, month, day := civil(days)
	n := len(b)
	layout.Store64(b, n, pair(year/100)|pair(year%100)<<16|'-'<<32|pair(month)<<40|'-'<<56)
	layout.Store64(b, n+8, pair(day)|'T'<<16|pair(clock/3600)<<24|':'<<40|pair(clock/60%60)<<48)
	layout.Store32(b, n+16, uint32(':'|pair(clock%60)<<8|'.'<<24))
	n += len("2006-01-02T15:04:05")

	if nanos := uint32(t.Nanosecond()); nanos != 0 {
		low := nanos % 1e8
		digits := pair(low/1e6) | pair(low/1e4%100)<<16 | pair(low/100%100)<<32 | pair(low%100)<<48
		layout.StoreByte(b, n+1, byte('0'+nanos/1e8))
		layout.Store64(b, n+2, digits)
		n += len(".999999999") - bits.LeadingZeros64(digits^0x3030303030303030)/8
	}

	if offset == 0 {
		return put(b[:n], 'Z'), true
	}
	sign, minutes := uint64('+'), offset/60
	if minutes < 0 {
		sign, minutes = '-', -minutes
	}
	layout.Store64(b, n, sign|pair(uint32(minutes)/60)<<8|':'<<24|pair(uint32(minutes)%60)<<32)
	return b[:n+len("+07:00")], true
}

// pair returns the two digits of v, which is below 100, the first in the low byte.
func pair(v uint32) uint64 {
	tens := v * 103 >> 10
	return uint64(tens | (v-10*tens)<<8 | 0x3030)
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
