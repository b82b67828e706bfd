// Package codecs has ready codecs for types of the standard library. Pass them in a [json.Config].
package codecs

import (
	"errors"
	"fmt"
	"time"

	"github.com/briskjson/json"
)

// TimeLayout writes and reads a time.Time as a string in the given layout of package time.
// Null leaves a time as it is, and the zero time counts as empty.
//
// A time is written in its own location, unless the layout has a clock and no room for that location's offset.
// Then it is written in UTC, so that it reads back as the same instant. An abbreviation such as MST is no offset,
// since package time reads most of them as UTC. For the clocks of another location see [TimeLayoutIn].
func TimeLayout(layout string) json.Codec {
	hasClock, unit := showsClock(layout), offsetUnit(layout)
	return textCodec(
		func(b []byte, t *time.Time) []byte {
			if _, offset := t.Zone(); hasClock && offset != 0 && (unit == 0 || offset%unit != 0) {
				return t.UTC().AppendFormat(b, layout)
			}
			return t.AppendFormat(b, layout)
		},
		func(text string) (time.Time, error) { return time.Parse(layout, text) })
}

// showsClock reports whether layout tells two times of one day apart.
func showsClock(layout string) bool {
	morning := time.Date(2001, 2, 3, 4, 5, 6, 0, time.UTC)
	return morning.Format(layout) != morning.Add(13*time.Hour+time.Minute+time.Second).Format(layout)
}

// offsetUnit returns the smallest step between two zones' offsets that layout shows, in seconds, or 0 if it shows none.
func offsetUnit(layout string) int {
	const hour = 60 * 60
	in := func(offset int) string {
		return time.Date(2001, 2, 3, 4, 5, 6, 0, time.FixedZone("ZZZ", offset)).Format(layout)
	}
	for _, unit := range []int{1, 60, hour} {
		if in(hour) != in(hour+unit) {
			return unit
		}
	}
	return 0
}

// TimeLayoutIn is [TimeLayout] for the clocks of one location: it converts a time to loc before it writes,
// and reads as [time.ParseInLocation] does. So a layout without a zone keeps the instant, except in
// the hour that repeats when clocks are set back. With a nil loc, every use of the codec is an error.
func TimeLayoutIn(layout string, loc *time.Location) json.Codec {
	if loc == nil {
		err := errors.New("codecs.TimeLayoutIn got a nil location")
		return timeCodec("false",
			func(*json.Writer, *time.Time) error { return err },
			func(json.Value) (time.Time, error) { return time.Time{}, err })
	}
	return textCodec(
		func(b []byte, t *time.Time) []byte { return t.In(loc).AppendFormat(b, layout) },
		func(text string) (time.Time, error) { return time.ParseInLocation(layout, text, loc) })
}

func textCodec(appendText func([]byte, *time.Time) []byte, parse func(string) (time.Time, error)) json.Codec {
	return timeCodec(`{"type":["string","null"]}`,
		func(w *json.Writer, t *time.Time) error {
			w.TextBytes(appendText(w.AvailableBuffer(), t))
			return nil
		},
		func(src json.Value) (time.Time, error) {
			text, err := src.Text()
			if err != nil {
				return time.Time{}, err
			}
			return parse(text)
		})
}

// UnixSeconds writes a time.Time as whole seconds since 1970, rounded down, and reads such an integer as UTC.
// Null leaves a time as it is, and the zero time counts as empty.
func UnixSeconds() json.Codec {
	return unixCodec(time.Time.Unix, func(n int64) time.Time { return time.Unix(n, 0) })
}

// UnixMillis is [UnixSeconds] for milliseconds.
func UnixMillis() json.Codec { return unixCodec(time.Time.UnixMilli, time.UnixMilli) }

// maxSeconds is some 285 million years, within which neither unit overflows.
const maxSeconds = 1 << 53

func unixCodec(count func(time.Time) int64, at func(int64) time.Time) json.Codec {
	check := func(t time.Time) error {
		if seconds := t.Unix(); seconds < -maxSeconds || maxSeconds < seconds {
			return fmt.Errorf("%d seconds since 1970 is out of range", seconds)
		}
		return nil
	}
	least, most := count(time.Unix(-maxSeconds, 0)), count(time.Unix(maxSeconds+1, -1))
	return timeCodec(fmt.Sprintf(`{"type":["integer","null"],"minimum":%d,"maximum":%d}`, least, most),
		func(w *json.Writer, t *time.Time) error {
			w.Int64(count(*t))
			return check(*t)
		},
		func(src json.Value) (time.Time, error) {
			n, err := src.Int64()
			if err != nil {
				return time.Time{}, err
			}
			t := at(n).UTC()
			return t, check(t)
		})
}

func timeCodec(schema string, encode func(*json.Writer, *time.Time) error, parse func(json.Value) (time.Time, error)) json.Codec {
	return json.TypeCodec[time.Time]{Encode: encode, Decode: unlessNull(parse), IsEmpty: (*time.Time).IsZero, Schema: json.RawMessage(schema)}
}

// DurationText writes a time.Duration as a string such as "1h30m0s". It reads what [time.ParseDuration] does,
// and also an integer of nanoseconds, which is the usual encoding. Null leaves a duration as it is.
func DurationText() json.Codec {
	return json.TypeCodec[time.Duration]{
		Encode: func(w *json.Writer, d *time.Duration) error {
			w.TextBytes(append(w.AvailableBuffer(), d.String()...))
			return nil
		},
		Decode: unlessNull(func(src json.Value) (time.Duration, error) {
			if src.Kind() == json.KindNumber {
				n, err := src.Int64()
				return time.Duration(n), err
			}
			text, err := src.Text()
			if err != nil {
				return 0, err
			}
			return time.ParseDuration(text)
		}),
		Schema: json.RawMessage(`{"type":["string","integer","null"],"minimum":-9223372036854775808,"maximum":9223372036854775807,` +
			`"pattern":"^[+-]?(0|(([0-9]+\\.?[0-9]*|\\.[0-9]+)(ns|us|µs|μs|ms|s|m|h))+)$"}`),
	}
}

// unlessNull returns a Decode function that leaves its target alone for null and after an error.
func unlessNull[T any](parse func(json.Value) (T, error)) func(json.Value, *T) error {
	return func(src json.Value, v *T) error {
		if src.Kind() == json.KindNull {
			return nil
		}
		parsed, err := parse(src)
		if err == nil {
			*v = parsed
		}
		return err
	}
}
