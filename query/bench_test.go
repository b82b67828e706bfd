package query_test

import (
	"strconv"
	"testing"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/test/testenv"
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

func BenchmarkRawAtTheEnd(b *testing.B) {
	for _, file := range testenv.Corpus(b) {
		b.Run(file.Name, func(b *testing.B) {
			doc, err := json.Parse(file.Data)
			if err != nil {
				b.Fatal(err)
			}
			var names []string
			for v := doc.Root(); v.Len() > 0; {
				name, last := strconv.Itoa(v.Len()-1), v.Index(v.Len()-1)
				for key, member := range v.Members() {
					name, last = string(key), member
				}
				names, v = append(names, name), last
			}
			where := path.Format(names)
			b.SetBytes(int64(len(file.Data)))
			for b.Loop() {
				if _, err := query.Raw(file.Data, where); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkSmallRecord(b *testing.B) {
	data := []byte(`{"time":"2026-03-04T05:06:07Z","level":"info","user":{"id":77,"name":"Ann Lee","token":"abc"},"status":200,"tags":["a","bc"]}`)
	for name, call := range map[string]func() ([]byte, error){
		"Raw":    func() ([]byte, error) { return query.Raw(data, "user.name") },
		"Skim":   func() ([]byte, error) { return query.Skim(data, "user.name") },
		"Set":    func() ([]byte, error) { return query.Set(data, "user.token", "***") },
		"Add":    func() ([]byte, error) { return query.Set(data, "user.role", "admin") },
		"Delete": func() ([]byte, error) { return query.Delete(data, "user.token") },
		"Many": func() ([]byte, error) {
			_, err := query.Many(data, "level", "user.id", "status")
			return nil, err
		},
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := call(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
