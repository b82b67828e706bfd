package codecs_test

import (
	"database/sql"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/json"
	"github.com/briskjson/json/codecs"
	"github.com/briskjson/json/internal/test/testenv"
)

func with(list ...json.Codec) *json.API { return json.New(json.Config{Codecs: list}) }

func roundTrips[T any](t *testing.T, api *json.API, v T, text string) {
	t.Helper()
	if got, err := api.Marshal(v); err != nil || string(got) != text {
		t.Errorf("%v: got %s, %v, want %s", v, got, err, text)
	}
	var back T
	if err := api.Unmarshal([]byte(text), &back); err != nil || !reflect.DeepEqual(back, v) {
		t.Errorf("%s: got %v, %v, want %v", text, back, err, v)
	}
}

type event struct {
	At    time.Time     `json:"at,omitempty"`
	Until *time.Time    `json:"until,omitempty"`
	Took  time.Duration `json:"took,omitempty"`
}

func TestTimesAndDurations(t *testing.T) {
	at, before := time.Date(2026, 3, 4, 5, 6, 7, 0, time.UTC), time.UnixMilli(-1500).UTC()
	roundTrips(t, with(codecs.TimeLayout(`2006-01-02 "15:04:05"`)), event{At: at}, `{"at":"2026-03-04 \"05:06:07\""}`)
	roundTrips(t, with(codecs.UnixSeconds()), event{Until: &at}, `{"until":1772600767}`)
	roundTrips(t, with(codecs.UnixMillis()), event{At: before}, `{"at":-1500}`)
	roundTrips(t, with(codecs.UnixMillis()), []time.Time{{}}, `[-62135596800000]`)
	roundTrips(t, with(codecs.DurationText(), codecs.UnixSeconds()), event{Took: 90 * time.Minute}, `{"took":"1h30m0s"}`)

	api, v := with(codecs.UnixSeconds(), codecs.DurationText()), event{At: at}
	if err := api.Unmarshal([]byte(`{"at":null,"took":1500}`), &v); err != nil || v != (event{At: at, Took: 1500}) {
		t.Errorf("got %v, %v", v, err)
	}
	for _, text := range []string{`{"at":"1"}`, `{"at":1.5}`, `{"at":9223372036854775807}`, `{"took":"soon"}`, `{"took":true}`} {
		if err := api.Unmarshal([]byte(text), &v); !strings.Contains(fmt.Sprint(err), "."+text[2:4]) || !v.At.Equal(at) {
			t.Errorf("%s: got %v, %v", text, v, err)
		}
	}
	if got, err := with(codecs.UnixMillis()).Marshal(time.Unix(1<<60, 0)); err == nil {
		t.Errorf("a time out of range gave %s", got)
	}
}

func TestTimeLayoutKeepsTheInstant(t *testing.T) {
	at := time.Date(2026, 3, 1, 2, 0, 0, 0, time.FixedZone("IST", 5*60*60+30*60))
	for layout, want := range map[string]string{
		time.DateTime:         "2026-02-28 20:30:00",
		time.RFC1123:          "Sat, 28 Feb 2026 20:30:00 UTC",
		"2006-01-02 15:04-07": "2026-02-28 20:30+00",
		time.RFC3339:          "2026-03-01T02:00:00+05:30",
		time.RFC822Z:          "01 Mar 26 02:00 +0530",
		time.DateOnly:         "2026-03-01",
	} {
		api, back := with(codecs.TimeLayout(layout)), time.Time{}
		got, err := api.Marshal(at)
		if err != nil || string(got) != `"`+want+`"` || api.Unmarshal(got, &back) != nil || !back.Equal(at) && layout != time.DateOnly {
			t.Errorf("%s: got %s, %v, and back %v", layout, got, err, back)
		}
	}
}

func TestTimeLayoutIn(t *testing.T) {
	tokyo := time.FixedZone("JST", 9*60*60)
	api, at := with(codecs.TimeLayoutIn(time.DateTime, tokyo)), time.Date(2026, 3, 4, 20, 0, 0, 0, time.UTC)
	const text = `{"at":"2026-03-05 05:00:00"}`
	roundTrips(t, api, event{At: at.In(tokyo)}, text)
	roundTrips(t, api, event{}, `{}`)
	if got, err := api.Marshal(event{At: at}); err != nil || string(got) != text {
		t.Errorf("got %s, %v", got, err)
	}
	api = with(codecs.TimeLayoutIn(time.DateTime, nil))
	if _, err := api.Marshal(at); err == nil || api.Unmarshal([]byte(text), new(event)) == nil {
		t.Error("no error for a nil location")
	}
}

type row struct {
	S sql.NullString
	L sql.NullInt64
	I sql.NullInt32
	H sql.NullInt16
	B sql.NullByte
	F sql.NullFloat64
	Y sql.NullBool
	T sql.NullTime
	G sql.Null[[]int] `json:",omitempty"`
}

func TestSQLNulls(t *testing.T) {
	api := with(codecs.SQLNulls(), codecs.SQLNull[[]int](), codecs.UnixSeconds())
	full := row{
		sql.NullString{String: "<", Valid: true}, sql.NullInt64{Int64: -1, Valid: true}, sql.NullInt32{Int32: 2, Valid: true},
		sql.NullInt16{Valid: true}, sql.NullByte{Byte: 4, Valid: true}, sql.NullFloat64{Float64: 0.5, Valid: true},
		sql.NullBool{Valid: true}, sql.NullTime{Time: time.Unix(7, 0).UTC(), Valid: true}, sql.Null[[]int]{V: []int{8}, Valid: true},
	}
	const nulls = `{"S":null,"L":null,"I":null,"H":null,"B":null,"F":null,"Y":null,"T":null}`
	roundTrips(t, api, full, `{"S":"\u003c","L":-1,"I":2,"H":0,"B":4,"F":0.5,"Y":false,"T":7,"G":[8]}`)
	roundTrips(t, api, row{}, nulls)
	if err := api.Unmarshal([]byte(nulls), &full); err != nil || !reflect.DeepEqual(full, row{G: full.G}) {
		t.Errorf("after nulls: %v, %v", full, err)
	}
	if err := api.Unmarshal([]byte(`{"H":40000}`), &full); err == nil || full.H.Valid {
		t.Errorf("an overflow gave %v, %v", full.H, err)
	}
}

func TestNullableRecordBarelyAllocates(t *testing.T) {
	testenv.SkipUnderRace(t)
	type record struct {
		A    sql.NullInt64
		B, C time.Time
		D    sql.Null[string]
	}
	api := with(codecs.SQLNulls(), codecs.SQLNull[string](), codecs.UnixMillis())
	v := record{sql.NullInt64{Int64: 42, Valid: true}, time.UnixMilli(1e12).UTC(), time.UnixMilli(2e12).UTC(), sql.Null[string]{V: "hello", Valid: true}}
	var back record
	var buf []byte
	var err error
	if n := testenv.Allocations(10, func() { buf, err = api.Append(buf[:0], &v) }); n != 0 || err != nil {
		t.Errorf("Append: %v allocations, %v", n, err)
	}
	if n := testenv.Allocations(10, func() { err = api.Unmarshal(buf, &back) }); n > 1 || err != nil || back != v {
		t.Errorf("Unmarshal: %v allocations, %v, %v", n, back, err)
	}
}
