package decode

import (
	"time"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
)

// decodeTime reads a time.Time. Its methods keep nothing and have no other effect, so unlike a user's
// they need no check of the whole input first.
func decodeTime(d *decoder, p *plan, i int, dst layout.Pointer) int {
	t := layout.At[time.Time](dst)
	if parsed, length := parseTime(d.data[min(i, len(d.data)):]); length > 0 {
		*t = parsed
		return i + length
	}
	if !d.flags.Has(options.TimeAsText) {
		end := d.skip(i)
		if end < 0 {
			return stop
		}
		if err := t.UnmarshalJSON(d.data[i:end]); err != nil {
			return d.abort(fault.Fault{Code: fault.BadTime, Offset: i, End: end, Cause: err})
		}
		return end
	}
	if scan.Peek(d.data, i) != '"' {
		return d.mismatch(p.typ, i)
	}
	content, end := d.unquote(i)
	var parsed time.Time
	if err := parsed.UnmarshalText(content); err != nil {
		return d.note(fault.Fault{Code: fault.BadTime, Offset: i, End: end, Cause: err})
	}
	*t = parsed
	return end
}

// parseTime reads the usual forms of a time at the start of s, with its quotes: "2006-01-02T15:04:05Z" and
// "2006-01-02T15:04:05+07:00", perhaps with up to nine decimals. For any other, length is 0.
func parseTime(s []byte) (t time.Time, length int) {
	if len(s) < len(`"2006-01-02T15:04:05Z"`) || s[0] != '"' {
		return t, 0
	}
	date, badDate := digitPairs(layout.Load64(s, 1), dateForm)
	days, badDay := digitPairs(layout.Load64(s, 9), dayForm)
	clock, badClock := digitPairs(layout.Load64(s, 12), clockForm)
	century, year, month, day := uint(byte(date)), uint(byte(date>>16)), uint(byte(date>>40)), uint(byte(days))
	hour, minute, second := uint(byte(clock)), uint(byte(clock>>24)), uint(byte(clock>>48))
	if badDate|badDay|badClock != 0 || century == 0 || month-1 > 11 || day-1 >= uint(daysInMonth[month-1]) || hour > 23 || minute > 59 || second > 59 {
		return t, 0
	}
	i, nanos := 20, 0
	if s[i] == '.' {
		for i++; i < 30 && scan.Peek(s, i)-'0' <= 9; i++ {
			nanos += int(s[i]-'0') * decimalWeights[i-21]
		}
	}
	if i == 21 {
		return t, 0
	}
	seconds := daysSince1970(100*century+year, month, day)*86400 + int64(hour*3600+minute*60+second)
	if scan.Peek(s, i) == 'Z' && scan.Peek(s, i+1) == '"' {
		return time.Unix(seconds, int64(nanos)).UTC(), i + len(`Z"`)
	}
	offset, ok := parseOffset(s[i:])
	if !ok {
		return t, 0
	}
	// Package time gives a time the local zone if that has the offset at that instant.
	t = time.Unix(seconds-int64(offset), int64(nanos)).In(time.Local)
	if _, local := t.Zone(); local != offset {
		t = t.In(time.FixedZone("", offset))
	}
	return t, i + len(`+07:00"`)
}

// parseOffset reads a zone's offset and the closing quote at the start of s.
func parseOffset(s []byte) (seconds int, ok bool) {
	if len(s) < len(`+07:00"`) || s[0] != '+' && s[0] != '-' || s[3] != ':' || s[6] != '"' {
		return 0, false
	}
	hours, minutes := twoDigits(s[1], s[2]), twoDigits(s[4], s[5])
	if seconds = int(hours*3600 + minutes*60); s[0] == '-' {
		seconds = -seconds
	}
	return seconds, hours <= 23 && minutes <= 59
}

var (
	daysInMonth    = [12]uint8{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31} // a leap day takes the general path
	decimalWeights = [9]int{1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 100, 10, 1}
)

// These are the words "0000-00-", "00T00:00" and "00:00:00", in which a zero stands for any digit.
const dateForm, dayForm, clockForm = 0x2D30302D30303030, 0x30303A3030543030, 0x30303A30303A3030

// digitPairs returns, in each byte, the value of the two digits that start there. Bad is 0 if the word has the form.
func digitPairs(word, form uint64) (pairs, bad uint64) {
	const ones = layout.Ones
	separators := ((form ^ ones*'0') + ones*0x7F) >> 7 & ones
	word ^= form
	return word*10 + word>>8, ((word + ones*(0x7F-9) + separators*9) | word) & (ones * 0x80)
}

// twoDigits returns more than 100 unless both are digits.
func twoDigits(tens, ones byte) uint {
	if tens-'0' > 9 || ones-'0' > 9 {
		return 255
	}
	return uint(tens-'0')*10 + uint(ones-'0')
}

// daysSince1970 counts in years that start in March, so that a leap day comes last (Hinnant's days_from_civil).
func daysSince1970(year, month, day uint) int64 {
	if month < 3 {
		year, month = year-1, month+12
	}
	const daysTo1970 = 719469
	return int64(365*year+year/4-year/100+year/400+(153*(month-3)+2)/5+day) - daysTo1970
}
