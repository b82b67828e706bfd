package query_test

import (
	"testing"

	"github.com/briskjson/json/query"
)

func BenchmarkEachWithGet(b *testing.B) {
	data := []byte("{\"items\":[\n{\"id\": 1},\n{\"id\": 2},\n{\"id\": 3},\n{\"id\": 4},\n{\"id\": 5}\n]}")
	for b.Loop() {
		var sum int64
		err := query.Each(data, "items", func(item []byte) error {
			id, err := query.Get[int64](item, "id")
			sum += id
			return err
		})
		if err != nil || sum != 15 {
			b.Fatal(sum, err)
		}
	}
}
