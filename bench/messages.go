package main

import (
	"encoding/json"
	"reflect"
	"time"
)

// Small messages show the fixed cost of a call.

type order struct {
	ID       string    `json:"id"`
	Placed   time.Time `json:"placed_at"`
	Paid     bool      `json:"paid"`
	Note     *string   `json:"note,omitempty"`
	Customer struct {
		ID    int64  `json:"id"`
		Name  string `json:"name"`
		Email string `json:"email"`
	} `json:"customer"`
	Lines []struct {
		SKU   string  `json:"sku"`
		Count int     `json:"count"`
		Price float64 `json:"price"`
	} `json:"lines"`
	Labels map[string]string `json:"labels"`
}

type box struct {
	Items []struct {
		ID int `json:"id"`
	} `json:"items"`
}

type logLine struct {
	Time   time.Time       `json:"time"`
	Level  string          `json:"level"`
	Msg    string          `json:"msg"`
	Status int             `json:"status"`
	Millis float64         `json:"ms"`
	Extra  json.RawMessage `json:"extra"`
}

const (
	boxText = "{\"items\":[\n{\"id\": 1},\n{\"id\": 2},\n{\"id\": 3},\n{\"id\": 4},\n{\"id\": 5}\n]}"
	logText = `{"time":"2026-03-04T05:06:07.123456Z","level":"info",` +
		`"msg":"GET /v1/parcels?page=2 done","status":200,"ms":12.75,"extra":{"zone":"b","retry":false}}`
	orderText = `{"id":"ord_8f3a2c91d7","placed_at":"2026-03-04T05:06:07+01:00","paid":true,` +
		`"note":"Leave at the \"side\" door\n","customer":{"id":90412773,"name":"Käufer Nummer Eins","email":"buyer@example.com"},` +
		`"lines":[{"sku":"A-1001","count":2,"price":19.99},{"sku":"B-77","count":1,"price":240},{"sku":"C-31415","count":12,"price":0.35}],` +
		`"labels":{"channel":"web","region":"eu-north"}}`
)

func onMessage[T any](do job, name, text string) source {
	return single(func() workload { return do(document{name, []byte(text)}, reflect.TypeFor[T]()) })
}

func onBox(do job) source { return onMessage[box](do, "box", boxText) }

func onMessages(do job) []source {
	return []source{onBox(do), onMessage[logLine](do, "log", logText), onMessage[order](do, "order", orderText)}
}

// onTinyMessages does a job on what an UnmarshalJSON or MarshalJSON method passes on. Real types multiply that cost.
func onTinyMessages(do job, suffix string) []source {
	type status struct {
		OK bool `json:"ok"`
		ID int  `json:"id"`
	}
	return []source{
		onMessage[int64](do, "number"+suffix, `1772600767`),
		onMessage[string](do, "string"+suffix, `"2026-03-04T05:06:07Z"`),
		onMessage[[]any](do, "pair"+suffix, `[1772600767.5,"0.25"]`),
		onMessage[status](do, "object"+suffix, `{"ok":true,"id":7}`),
	}
}

func init() {
	register("tiny", "Unmarshal and Marshal of values of a few bytes", append(onTinyMessages(decoding, "-decode"), onTinyMessages(encoding, "-encode")...)...)
}
