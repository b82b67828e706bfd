package types

import (
	"reflect"
	"sync"
	"testing"

	"github.com/briskjson/json/internal/layout"
)

func TestConcurrentWritersAgreeOnOneValue(t *testing.T) {
	var cache Cache[int]
	var got [4][500]*int
	var writers sync.WaitGroup
	key := func(n int) layout.TypeWord { return layout.WordOf(reflect.ArrayOf(n, reflect.TypeFor[byte]())) }
	for w := range got {
		writers.Go(func() {
			for n := range got[w] {
				got[w][n] = cache.Get(key(n))
				if got[w][n] == nil {
					got[w][n] = cache.Put(key(n), &n)
				}
			}
		})
	}
	writers.Wait()
	for w := range got {
		for n, value := range got[w] {
			if *value != n || value != cache.Get(key(n)) {
				t.Fatalf("writer %d holds a stray value for key %d", w, n)
			}
		}
	}
	if cache.Get(key(500)) != nil {
		t.Error("found a key that was never put")
	}
}
