package json_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/json"
)

// BenchmarkRequired reports the time of Required with ErrorsAll over that of the zero Config, on valid input in which
// every field is required and every value is short. The two take turns, and the result is the median of the turns.
func BenchmarkRequired(b *testing.B) {
	type row struct {
		ID    int      `json:"id,required"`
		Name  string   `json:"name,required"`
		Price float64  `json:"price,required"`
		Open  bool     `json:"open,required"`
		Tags  []string `json:"tags,required"`
	}
	var rows []string
	for i := range 200 {
		rows = append(rows, fmt.Sprintf(`{"id":%d,"name":"Item %[1]d","price":%d.5,"open":%t,"tags":["new"]}`, i*7919, i%90, i%3 == 0))
	}
	data := []byte("[" + strings.Join(rows, ",") + "]")
	apis := [2]*json.API{json.New(json.Config{}), json.New(json.Config{Required: true, Errors: json.ErrorsAll})}
	var ratios []float64
	for b.Loop() {
		var times [2]time.Duration
		for turn := range 2 {
			which, start := (turn+len(ratios))%2, time.Now()
			if err := apis[which].Unmarshal(data, new([]row)); err != nil {
				b.Fatal(err)
			}
			times[which] = time.Since(start)
		}
		ratios = append(ratios, float64(times[1])/float64(times[0]))
	}
	slices.Sort(ratios)
	b.ReportMetric(ratios[len(ratios)/2], "times")
}
