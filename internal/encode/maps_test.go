package encode

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/test/testenv"
)

func TestNamesSortAsStrings(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for round := range testenv.Rounds(2000) {
		prefix := strings.Repeat("p", []int{0, 3, 7, 14, 200}[round%5])
		names := make([]string, 1+random.IntN([]int{4, 30, 600}[round%3]))
		for i := range names {
			name := []byte(prefix)
			for range random.IntN(12) {
				name = append(name, "\x00a\xff"[random.IntN(3)])
			}
			names[i] = string(name)
		}
		order := make([]uint64, len(names))
		sortNames(order, names)
		got := make([]string, len(names))
		for k, i := range order {
			got[k] = names[i]
		}
		if want := slices.Sorted(slices.Values(names)); !slices.Equal(got, want) {
			t.Fatalf("got %q\nwant %q", got, want)
		}
	}
}

// randomMap draws its keys from few, so that shapes recur, nearly match, and replace their parents' shapes.
func randomMap(random *rand.Rand, pool []string, depth int) map[string]any {
	m := map[string]any{}
	for range 1 + random.IntN(4) {
		var v any
		switch choice := random.IntN(5); {
		case choice == 0:
			v = map[string]string{pool[random.IntN(len(pool))]: "x", "a": "y"}
		case choice < 3 && depth > 0:
			v = randomMap(random, pool, depth-1)
		case choice == 3:
			v = random.IntN(10)
		}
		m[pool[random.IntN(len(pool))]] = v
	}
	return m
}

func TestKeyListsNeverMixUpMaps(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	pool := []string{"a", "", "<", "é\xff", strings.Repeat("k", 28), strings.Repeat("k", 29), "<<<<<<<<", "b"}
	for size := range len(pool) {
		rows := make([]any, 500)
		for i := range rows {
			rows[i] = randomMap(random, pool[:size+1], 4)
		}
		agree(t, rows)
	}
}

func rowsOf(count, columns int, key func(row, column int) string) []map[string]int {
	rows := make([]map[string]int, count)
	for i := range rows {
		rows[i] = map[string]int{}
		for c := range columns {
			rows[i][key(i, c)] = c
		}
	}
	return rows
}

func TestKeyMemoryIsBounded(t *testing.T) {
	for name, c := range map[string]struct {
		rows []map[string]int
		most int
	}{
		"one shape":      {rowsOf(1000, 10, func(_, c int) string { return fmt.Sprint(c) }), 10},
		"ever new keys":  {rowsOf(5000, 10, func(r, c int) string { return fmt.Sprint(r, c) }), 1000},
		"changing shape": {rowsOf(1000, 200, func(r, c int) string { return fmt.Sprint(r/4, c) }), mostKeys},
	} {
		e := &state{settings: &settings}
		e.appendAny(nil, c.rows, 0)
		if n := len(e.maps.keys.keys); n == 0 || n > c.most {
			t.Errorf("%s: %d keys remembered, want 1 to %d", name, n, c.most)
		}
		agree(t, c.rows)
	}
}

func TestMapsOfEveryValueLayoutEncodeAlike(t *testing.T) {
	type name string
	for _, m := range []any{
		map[int64]uint64{math.MinInt64: 1, math.MinInt64 + 1: 2, 9: 3, 10: 4}, map[uint64]bool{math.MaxUint64: true, 2: false},
		map[int]string{-1: "a", 1: "b"}, map[uint8]int{1: 1, 200: 2}, map[int]any{1: map[int]any{2: 3, 4: 5}, 6: 7},
		threeRows[name](true, false), threeRows[name](int8(-1), 2), threeRows[string](int16(-1), 2),
		threeRows[string](float32(0.1), 2), threeRows[string](-1, 2), threeRows[string](0.1, 2),
		threeRows[name](name("a"), ""), threeRows[string]([]int{1}, nil), threeRows[string](new(1), nil),
		threeRows[string](map[string]int{"a": 1}, nil), threeRows[string](struct{}{}, struct{}{}),
		threeRows[string]([3]string{"a"}, [3]string{}), threeRows[string, fmt.Stringer](&strings.Builder{}, nil),
	} {
		agree(t, m)
	}
}

// threeRows returns enough maps of one shape for it to be met, learned and recalled, in both map layouts.
func threeRows[K ~string, V any](a, b V) []map[K]V {
	small, large := map[K]V{"b": b, "a": a}, map[K]V{}
	for i := range 20 {
		large[K(fmt.Sprint(i))] = []V{a, b}[i%2]
	}
	return []map[K]V{small, small, small, large, large, large}
}

func TestMapsOfSmallStructsEncodeAlike(t *testing.T) {
	type value struct {
		N    int
		Text string
		Next map[string]value
	}
	for size := range 14 {
		words := reflect.ArrayOf(size, reflect.TypeFor[*int]())
		m := reflect.MakeMap(reflect.MapOf(reflect.TypeFor[string](), words))
		for key := range 20 {
			v := reflect.New(words).Elem()
			for i := range size {
				v.Index(i).Set(reflect.ValueOf(new(key + i)))
			}
			m.SetMapIndex(reflect.ValueOf(strconv.Itoa(key)), v)
			agree(t, []any{m.Interface(), m.Interface(), m.Interface()})
		}
	}
	leaf := map[string]value{"b": {1, "x", nil}, "a": {2, "y", nil}}
	agree(t, []map[string]value{leaf, {"b": {3, "z", leaf}, "a": {4, "", leaf}}, leaf, {"c": {}, "a": {}}})
}

// A shrinkingKey empties its map once so many keys have been named.
type shrinkingKey struct {
	owner *map[shrinkingKey]int
	left  *int
	id    int
}

func (k shrinkingKey) MarshalText() ([]byte, error) {
	*k.left--
	if *k.left == 0 {
		clear(*k.owner)
	}
	return []byte{'a' + byte(*k.left)}, nil
}

// encoding/json panics here, so it is no oracle.
func TestAMapThatAKeyEmptiesEndsWithThatKey(t *testing.T) {
	for size := 1; size <= 2*fewNames; size++ {
		want := map[string]int{}
		for named := 1; named <= size; named++ {
			m, left := map[shrinkingKey]int{}, named
			for id := range size {
				m[shrinkingKey{&m, &left, id}] = 1
			}
			want[string(rune('a'+named-1))] = 1
			wantText, _ := settings.Marshal(want)
			if got, err := settings.Marshal(m); string(got) != string(wantText) {
				t.Errorf("%d of %d keys: got %s, %v; want %s", named, size, got, err, wantText)
			}
		}
	}
}

func TestRememberedKeysAreCopies(t *testing.T) {
	var o options.Options
	o.Set(options.Iterators, true)
	var s Settings
	s.Configure(o, nil)
	for _, value := range []any{1, "x", []int{1}, [2]int{1, 2}} {
		key := []byte("a") // every map borrows it
		next := func() any {
			key[0]++
			m := reflect.MakeMap(reflect.MapOf(reflect.TypeFor[string](), reflect.TypeOf(value)))
			m.SetMapIndex(reflect.ValueOf(layout.String(key)), reflect.ValueOf(value))
			return m.Interface()
		}
		var want []string
		got, err := s.Marshal(func(yield func(any) bool) {
			for range 9 {
				m := next()
				text, _ := json.Marshal(m)
				want = append(want, string(text))
				yield(m)
			}
		})
		if string(got) != "["+strings.Join(want, ",")+"]" {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
		for range 9 {
			agree(t, next())
		}
	}
}

// subsets returns maps that each have some of the names.
func subsets[V any](random *rand.Rand, names []string, value V) []map[string]V {
	maps := make([]map[string]V, 300)
	for i := range maps {
		maps[i] = map[string]V{}
		for _, name := range names {
			if random.IntN(3) > 0 {
				maps[i][name] = value
			}
		}
	}
	return maps
}

func TestMapsWithOptionalMembersEncodeAlike(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	names := []string{"", "a", "a\x00", "<", "\u2028", "é", "\xff", `"`}
	for _, size := range []int{27, 28, 29, 59, 60, 61, 200} { // around the widths at which labels are copied
		names = append(names, strings.Repeat("k", size))
	}
	for range 20 {
		random.Shuffle(len(names), reflect.Swapper(names))
		some := names[:1+random.IntN(len(names))]
		agree(t, subsets(random, some, "a value that is <long>"))
		agree(t, subsets[any](random, some, "x"))
		agree(t, subsets(random, some, [2]int{1, 2}))
	}
}

func TestKeyListsServeLaterCallsAndOptionalMembers(t *testing.T) {
	e := &state{settings: &settings}
	maps := subsets(rand.New(rand.NewPCG(9, 10)), []string{"a", "b", "c", "d", "e"}, 1)
	keysAfterAll := func() int {
		for _, m := range maps {
			e.appendAny(nil, m, 0)
			e.releaseMaps()
		}
		return len(e.mapMemory().keys.keys)
	}
	if first, second := keysAfterAll(), keysAfterAll(); first == 0 || second != first {
		t.Errorf("%d keys learned in the first round, and %d after the second", first, second)
	}
}

func TestAFullKeyMemoryStartsAnew(t *testing.T) {
	e := &state{settings: &settings}
	for _, prefix := range []string{"", strings.Repeat("p", 100)} { // too many keys, and too much text
		wasFull, fullFor := false, 0
		for size := 200; size < 400; size++ {
			rows := rowsOf(2, size, func(_, c int) string { return fmt.Sprint(prefix, c) })
			want, _ := json.Marshal(rows)
			got := e.appendAny(nil, rows, 0)
			e.releaseMaps()
			keys := &e.maps.keys
			fullFor++
			if !keys.full {
				fullFor = 0
			}
			wasFull = wasFull || keys.full
			if string(got) != string(want) || fullFor >= valuesWhileFull || len(keys.keys) > mostKeys || len(keys.labels) > mostKeyText {
				t.Fatalf("size %d: %d keys in %d bytes, full %v; got %.99s", size, len(keys.keys), len(keys.labels), keys.full, got)
			}
		}
		if !wasFull {
			t.Error("the memory was never full")
		}
	}
}

func TestUnsortedKeyListsNeverServeSettingsThatSort(t *testing.T) {
	var o options.Options
	o.Set(options.UnsortedKeys, true)
	var unsorted Settings
	unsorted.Configure(o, nil)
	rows := rowsOf(5, 30, func(_, c int) string { return fmt.Sprint(c) })
	e := &state{settings: &unsorted}
	e.appendAny(nil, rows, 0)
	e.settings = &settings
	if want, _ := json.Marshal(rows); string(e.appendAny(nil, rows, 0)) != string(want) {
		t.Error("the keys are not sorted")
	}
}
