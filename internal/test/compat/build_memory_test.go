package compat

import (
	"fmt"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"testing"

	"github.com/briskjson/json/internal/test/testenv"
)

// detached checks that Unmarshal leaves the input and its spare capacity
// alone, and that the result survives reuse of the input and of any pool.
func detached[T any](name, in string) cases {
	return custom(name, func(j *impl, r *record) {
		buf := []byte(in + rep("#", 80))
		v := new(T)
		err := j.Unmarshal(buf[:len(in)], v)
		r.note("input afterwards", string(buf))
		clear(buf)
		for range 3 {
			_ = j.Unmarshal([]byte(strings.ToUpper(in)), new(T))
			_ = j.Unmarshal([]byte(`["\n`+rep("?", len(in))+`"]`), new(any))
		}
		r.val("value after reuse", v, err)
	})
}

// atPageEdge decodes the input and each prefix of it next to unmapped memory.
func atPageEdge[T any](name, in string) cases {
	return isolated(custom(name, func(j *impl, r *record) {
		for n := 1; n <= len(in); n++ {
			fenced(r.t, in[:n], func(where string, b []byte) {
				v := new(T)
				r.note("Valid at the "+where, j.Valid(b))
				r.val(label(in[:n])+" at the "+where, v, j.Unmarshal(b, v))
				r.reformat(j, b)
			})
		}
	}))
}

// underGC keeps decoded values across frequent collections.
func underGC[T any](name, in string) cases {
	return isolated(custom(name, func(j *impl, r *record) {
		defer debug.SetGCPercent(debug.SetGCPercent(5))
		for i := range 300 {
			v := new(T)
			r.val(fmt.Sprint("decode#", i), v, j.Unmarshal([]byte(in), v))
			r.marshal(j, fmt.Sprint("encode#", i), v)
			if i%50 == 0 {
				runtime.GC()
			}
		}
	}))
}

// firstUse has several goroutines meet new types at once. Run it with -race.
func firstUse(name string, field reflect.Type, value string) cases {
	return isolated(custom(name, func(j *impl, r *record) {
		for n := range 12 {
			key := fmt.Sprint("F", n)
			typ := reflect.StructOf([]reflect.StructField{{Name: key, Type: field}})
			var recs [6]record
			var wg sync.WaitGroup
			start := make(chan struct{})
			for g := range recs {
				wg.Go(func() {
					<-start
					v := reflect.New(typ).Interface()
					recs[g].val(key, v, j.Unmarshal([]byte(`{"`+key+`":`+value+`}`), v))
					recs[g].marshal(j, key, v)
				})
			}
			close(start)
			wg.Wait()
			for _, g := range recs {
				r.steps = append(r.steps, g.steps...)
			}
		}
	}))
}

// retains reports whether more than 2 MiB stays live while f's result is held.
func retains(name string, f func(j *impl) any) cases {
	return isolated(custom(name, func(j *impl, r *record) {
		live := func() int64 {
			var s runtime.MemStats
			runtime.GC()
			runtime.GC() // the second collection empties sync.Pool
			runtime.ReadMemStats(&s)
			return int64(s.HeapAlloc)
		}
		before := live()
		v := f(j)
		r.note("more than 2 MiB retained", live()-before > 2<<20)
		r.note("value", v)
	}))
}

// fenced passes f a copy of s that ends at an unmapped page, then one that starts at an unmapped page.
// The copies stay until the test ends, since recorded values and errors may point into them.
func fenced(t *testing.T, s string, f func(where string, b []byte)) {
	page := testenv.Guarded(t, 2*len(s))
	start, end := page[:len(s):len(s)], page[len(page)-len(s):]
	copy(start, s)
	copy(end, s)
	testenv.MakeReadOnly(t, page)
	f("page end", end)
	f("page start", start)
}
