package decode

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/briskjson/json/internal/test/testenv"
)

var settings Settings

// agree decodes input into a new T, here and with encoding/json.
func agree[T any](t *testing.T, input string) {
	t.Helper()
	var got, want T
	gotErr, wantErr := settings.Unmarshal([]byte(input), &got), json.Unmarshal([]byte(input), &want)
	if fmt.Sprint(gotErr) != fmt.Sprint(wantErr) || !reflect.DeepEqual(got, want) {
		t.Fatalf("%.200s:\n got %.200v, %v\nwant %.200v, %v", input, fmt.Sprint(got), gotErr, fmt.Sprint(want), wantErr)
	}
}

func TestNumbersRefillASliceAlike(t *testing.T) {
	elements := []string{"1", "-20", " 3 ", "4\n", "5", "6.5", "1e2", "null", `"7"`, "1e999", "01", "", "[8]"}
	random := rand.New(rand.NewPCG(5, 6))
	for range testenv.Rounds(20_000) {
		list := make([]string, random.IntN(6))
		for i := range list {
			list[i] = elements[random.IntN(5+8*random.IntN(2))]
		}
		input, length, room := "["+strings.Join(list, ",")+"]", random.IntN(3), 2+random.IntN(4)
		agreeRefilled[int64](t, input, length, room)
		agreeRefilled[float64](t, input, length, room)
	}
}

// agreeRefilled is agree for a slice that has room. The array that it started in must agree too.
func agreeRefilled[T int64 | float64](t *testing.T, input string, length, room int) {
	t.Helper()
	gotArray, wantArray := [5]T{9, 9, 9, 9, 9}, [5]T{9, 9, 9, 9, 9}
	got, want := gotArray[:length:room], wantArray[:length:room]
	gotErr, wantErr := settings.Unmarshal([]byte(input), &got), json.Unmarshal([]byte(input), &want)
	if fmt.Sprint(gotErr) != fmt.Sprint(wantErr) || !reflect.DeepEqual(got, want) || gotArray != wantArray {
		t.Fatalf("%s into %d of %d:\n got %v in %v, %v\nwant %v in %v, %v", input, length, room, got, gotArray, gotErr, want, wantArray, wantErr)
	}
}

func TestStringsCrossTheEndsOfBlocks(t *testing.T) {
	pieces := []string{"a", "plain text ", `\n`, `\u00e9`, `\ud83d\ude42`, "é", "\xff", "日本語"}
	testenv.EachKernel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 2))
		for range 150 {
			var list []string
			for range 1 + random.IntN(40) {
				piece := pieces[random.IntN(len(pieces))] + pieces[random.IntN(len(pieces))]
				list = append(list, `"`+strings.Repeat(piece, random.IntN(1<<random.IntN(10)))+`"`)
			}
			input := "[" + strings.Join(list, ",") + "]"
			agree[[]string](t, input)
			agree[any](t, input)
		}
	})
}

func TestSlicesOfEveryLengthLeaveScratchClean(t *testing.T) {
	type point struct{ X, Y int16 }
	type named struct {
		Name string
		Kids []named
	}
	for _, n := range []int{1, 2, 3, 4, 5, 63, 64, 65, 129, 513, 20000, 1} {
		list := func(element string) string { return "[" + strings.Repeat(element+",", n-1) + "null]" }
		agree[[]int64](t, list("-7"))
		agree[[][]float64](t, list("[1.5,2]"))
		agree[[]point](t, list(`{"X":1,"Y":2}`))
		agree[[]named](t, list(`{"Name":"n","Kids":[{"Kids":[{}]},{"Name":"k"}]}`))
		agree[[]named](t, list(`{"Name":"n"}`)+"x")
		agree[[]*int](t, list("1"))
		agree[[]struct{}](t, list("{}"))
		agree[[]map[int8]point](t, list(`{"1":{"X":1},"999":{"Y":2},"2":{}}`))
		agree[any](t, list(`[{"a":[1]},"s"]`))
	}
}

func TestNamesOfEveryLengthFindTheirFields(t *testing.T) {
	var list []reflect.StructField
	var members []string
	for n := 1; n <= 70; n++ {
		name := strings.Repeat("name_", 14)[:n]
		list = append(list, reflect.StructField{Name: fmt.Sprint("F", n), Type: reflect.TypeFor[int](), Tag: reflect.StructTag(`json:"` + name + `"`)})
		for i, spelling := range []string{name, strings.ToUpper(name), name[:n-1] + "\x7f", `\u006e` + name[1:], name + "é"} {
			members = append(members, fmt.Sprintf(`"%s":%d`, spelling, 10*n+i))
		}
	}
	typ, random := reflect.StructOf(list), rand.New(rand.NewPCG(3, 4))
	for range 200 {
		input := []byte("{" + strings.Join(members[:1+random.IntN(len(members))], ",") + "}")
		got, want := reflect.New(typ).Interface(), reflect.New(typ).Interface()
		if err := json.Unmarshal(input, want); err != nil {
			t.Fatal(err)
		}
		if err := settings.Unmarshal(input, got); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s: got %v, %v, want %v", input, got, err, want)
		}
		random.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	}
}

func TestTimesAgreeWithTheirMethod(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range testenv.Rounds(20000) {
		at := time.Unix(random.Int64N(315e9)-62e9, random.Int64N(1e9)/1e3*random.Int64N(1e3)).UTC()
		input := []byte(`"` + at.Truncate(time.Duration(1)<<random.IntN(32)).Format(time.RFC3339Nano) + `"`)
		if random.IntN(2) == 0 {
			input[random.IntN(len(input))] = `0123456789.:Z"`[random.IntN(14)]
		}
		agree[time.Time](t, string(input))
	}
	for _, input := range []string{`"2024-02-29T00:00:00Z"`, `"2023-02-29T00:00:00Z"`, `"0000-01-01T00:00:00Z"`, `"2020-01-01T00:00:00.1234567891Z"`} {
		agree[time.Time](t, input)
	}
}

// selfAware keeps the address at which it was decoded.
type selfAware struct {
	self *selfAware
	text string
}

func (s *selfAware) UnmarshalJSON(data []byte) error {
	s.self, s.text = s, string(data)
	return nil
}

func TestMethodsNeverSeeScratchMemory(t *testing.T) {
	var first, second struct {
		List []struct{ In [1]selfAware }
		Map  map[string]selfAware
	}
	for v, input := range map[any]string{&first: `{"List":[{"In":[1]}],"Map":{"k":1}}`, &second: `{"List":[{"In":[2]}],"Map":{"k":2}}`} {
		if err := settings.Unmarshal([]byte(input), v); err != nil {
			t.Fatal(err)
		}
	}
	if inList, inMap := first.List[0].In[0].self.text, first.Map["k"].self.text; inList != "1" || inMap != "1" {
		t.Errorf("the kept addresses now hold %q and %q", inList, inMap)
	}
}

func TestSyntaxErrorSparesFieldsThatJSONNeverSees(t *testing.T) {
	var v struct {
		A    int
		lock sync.Mutex
		Hits int `json:"-"`
		In   struct {
			B      string
			hidden int
		}
	}
	var other sync.WaitGroup
	other.Go(func() {
		for range 1000 {
			v.lock.Lock()
			v.Hits++
			v.In.hidden++
			v.lock.Unlock()
		}
	})
	for range 1000 {
		if settings.Unmarshal([]byte(`{"A":1,"In":{"B":"b"},}`), &v) == nil {
			t.Fatal("no error")
		}
	}
	other.Wait()
	if v.A != 0 || v.In.B != "" || v.Hits != 1000 || v.In.hidden != 1000 {
		t.Errorf("got %d, %q, %d and %d", v.A, v.In.B, v.Hits, v.In.hidden)
	}
}

func TestTargetsWithoutAPlaceForAValueAreRefused(t *testing.T) {
	type endless *endless
	var a, b any
	a, b = &b, &a
	for _, v := range []any{new(endless), &a} {
		if _, ok := errors.AsType[*json.UnmarshalTypeError](settings.Unmarshal([]byte(`1`), v)); !ok {
			t.Errorf("%T: no UnmarshalTypeError", v)
		}
	}
}

func TestPointerTargetsTakeFinalizers(t *testing.T) {
	var v []*struct{ A, B int }
	if err := settings.Unmarshal([]byte(`[{"A":1},{"A":2}]`), &v); err != nil || v[1].A != 2 {
		t.Fatal(v, err)
	}
	runtime.SetFinalizer(v[1], func(*struct{ A, B int }) {}) // fatal unless it starts an allocation
}

func TestSyntaxErrorRestoresASmallTargetAndItsSlices(t *testing.T) {
	type small struct {
		Name    string
		At      time.Time
		Numbers []int16
		Pairs   [2][]struct{ A, B bool }
		Raw     json.RawMessage
		Bytes   []byte
		Next    *int
		Any     any
	}
	const members = `{"Name":"new","At":"2026-01-02T03:04:05Z","Numbers":[7,7,7],"Pairs":[[{"B":true}],[{"A":true},{}]],` +
		`"Raw":77,"Bytes":"Nzc=","Next":7,"Any":7,"Numbers":[7,7,7,7,7],"Pairs":null`
	for variant := range 5 {
		filled := func() *small {
			v := &small{Name: "old", At: time.Unix(5, 0), Numbers: []int16{1, 2, 3, 4}[:2], Raw: json.RawMessage("1234"), Bytes: []byte("old")}
			v.Pairs[1] = []struct{ A, B bool }{{B: true}}
			switch variant { // all but the first are beyond a backup
			case 1:
				v.Next = new(1)
			case 2:
				v.Any = new(1)
			case 3:
				v.Numbers = make([]int16, 2, 300)
			case 4:
				v.Bytes, v.Raw = make([]byte, 300), make([]byte, 300)
			}
			return v
		}
		for n := range len(members) + 1 {
			got, want := filled(), filled()
			err := settings.Unmarshal([]byte(members[:n]+"?"), got)
			if err == nil || !reflect.DeepEqual(got, want) || !reflect.DeepEqual(got.Numbers[:4], want.Numbers[:4]) {
				t.Fatalf("variant %d, %s: got %v, %v", variant, members[:n], got, err)
			}
		}
	}
	plain := [3]int8{1, 2, 3}
	if err := settings.Unmarshal([]byte(`[9]?`), &plain); err == nil || plain != [3]int8{1, 2, 3} {
		t.Errorf("got %v, %v", plain, err)
	}
}
