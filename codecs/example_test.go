package codecs_test

import (
	"database/sql"
	"fmt"
	"time"

	"github.com/briskjson/json"
	"github.com/briskjson/json/codecs"
)

func Example() {
	api := json.New(json.Config{Codecs: []json.Codec{
		codecs.TimeLayout(time.DateOnly), codecs.DurationText(), codecs.SQLNulls(),
	}})
	type Job struct {
		Day     time.Time
		Timeout time.Duration
		Owner   sql.NullString
	}
	out, err := api.Marshal(Job{Day: time.Date(2026, 3, 4, 0, 0, 0, 0, time.UTC), Timeout: 90 * time.Second})
	fmt.Println(string(out), err)
	// Output: {"Day":"2026-03-04","Timeout":"1m30s","Owner":null} <nil>
}
