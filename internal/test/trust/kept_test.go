package trust

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"runtime"
	"slices"
	"testing"
	"weak"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/test/testenv"
)

// maxPinned is what a kept result may hold alive besides itself under StringsPacked, for each block that it touches.
const maxPinned = 64 << 10

type row struct {
	Name    string
	Long    string
	Amount  json.Number
	Counts  []int
	Weights []float32
	Tags    []string
	Labels  map[string]string
	Raw     json.RawMessage
	Bytes   []byte
	Child   *row
	Extra   any
}

// rows returns an array of about the given size.
func rows(size int) []byte {
	one := `{"Name":"a name","Long":"` + rep("x", 900) + `","Amount":12.50,"Counts":[1,2,3],"Weights":[0.5],"Tags":["a","b\n"],` +
		`"Labels":{"k":"v"},"Raw":{"r":1},"Bytes":"aGk=","Child":{"Name":"c"},"Extra":[1.5,"s",{"k":[true]}]}`
	return []byte("[" + rep(one+",", size/len(one)) + one + "]")
}

// checkPinned lets go of each piece in turn, and looks at how much that frees. The pieces are tiny, and lie
// so far apart in their document that they share nothing.
func checkPinned(t *testing.T, before int, pieces map[string]any) {
	t.Helper()
	last := liveWithoutPools()
	if held := last - before; held > (1+len(pieces))*maxPinned {
		t.Errorf("%d pieces keep %d bytes alive", len(pieces), held)
	}
	for _, name := range slices.Sorted(maps.Keys(pieces)) {
		pieces[name] = nil
		now := live()
		t.Logf("%s: %d bytes", name, last-now)
		if last-now > maxPinned {
			t.Errorf("%s keeps too much alive", name)
		}
		last = now
	}
}

// spread takes each piece from another part of list.
func spread[T any](list []T, pickers map[string]func(T) any) map[string]any {
	pieces := map[string]any{}
	for name, pick := range pickers {
		pieces[name] = pick(list[len(list)*(1+len(pieces))/(1+len(pickers))])
	}
	return pieces
}

var packing = json.New(json.Config{Strings: json.StringsPacked})

func TestKeptPackedPiecesPinLittle(t *testing.T) {
	testenv.SkipUnderRace(t)
	size := documentSize(4)
	for name, decode := range map[string]func(v any) error{
		"Unmarshal": func(v any) error { return packing.Unmarshal(rows(size), v) },
		"Decoder":   func(v any) error { return packing.NewDecoder(bytes.NewReader(rows(size))).Decode(v) },
	} {
		must(t, packing.Unmarshal(rows(0), new([]row))) // plans stay
		t.Run(name+"/struct", func(t *testing.T) {
			before := liveWithoutPools()
			var list []row
			must(t, decode(&list))
			checkPinned(t, before, spread(list, map[string]func(row) any{
				"string": func(r row) any { return r.Name }, "Number": func(r row) any { return r.Amount },
				"[]int": func(r row) any { return r.Counts }, "[]float32": func(r row) any { return r.Weights },
				"[]string": func(r row) any { return r.Tags }, "map": func(r row) any { return r.Labels },
				"RawMessage": func(r row) any { return r.Raw }, "[]byte": func(r row) any { return r.Bytes },
				"pointer": func(r row) any { return r.Child }, "any": func(r row) any { return r.Extra },
			}))
		})
		t.Run(name+"/any", func(t *testing.T) {
			before := liveWithoutPools()
			var list []any
			must(t, decode(&list))
			pickers := map[string]func(any) any{}
			for _, member := range []string{"Name", "Amount", "Counts", "Tags", "Labels", "Extra"} {
				pickers[member] = func(v any) any { return v.(map[string]any)[member] }
			}
			checkPinned(t, before, spread(list, pickers))
		})
	}
	t.Run("Token", func(t *testing.T) {
		before := liveWithoutPools()
		var tokens []json.Token
		for d := packing.NewDecoder(bytes.NewReader(rows(size))); ; {
			token, err := d.Token()
			if err == io.EOF {
				break
			}
			must(t, err)
			tokens = append(tokens, token)
		}
		checkPinned(t, before, map[string]any{
			"string":  tokens[len(tokens)/3:][slices.Index(tokens[len(tokens)/3:], "a name")],
			"float64": tokens[len(tokens)/2:][slices.Index(tokens[len(tokens)/2:], 12.5)],
		})
	})
}

// Each of these makes a result far smaller than its text, or gives it neighbours that are.
func TestKeptPiecesOfAwkwardTextPinLittle(t *testing.T) {
	testenv.SkipUnderRace(t)
	duplicates := []byte("{" + rep(`"1":1,`, 1e5) + `"2":2}`)
	pieces := map[string]any{"any": new(any), "map[string]int": new(map[string]int), "map[int8]uint": new(map[int8]uint)}
	for _, v := range pieces {
		must(t, json.Unmarshal([]byte("null"), v))
	}
	before := liveWithoutPools()
	for _, v := range pieces {
		must(t, json.Unmarshal(duplicates, v))
	}
	for _, length := range []int{600, 800, 1024, 2e4} {
		var list []any
		must(t, packing.Unmarshal([]byte("["+rep(`"`+rep(`\u0041`, length)+`",`, 1e5/length)+`"A"]`), &list))
		pieces[fmt.Sprint("among strings of ", length, " escapes")] = list[len(list)/2]
	}
	checkPinned(t, before, pieces)
	runtime.KeepAlive(duplicates)
}

// The measure above would see a result that pins its document.
func TestKeptBorrowedStringPinsItsInput(t *testing.T) {
	before := liveWithoutPools()
	var list []row
	must(t, json.New(json.Config{Strings: json.StringsBorrowed}).Unmarshal(rows(1e6), &list))
	name := list[0].Name
	if held := liveWithoutPools() - before; held < 5e5 {
		t.Errorf("%d bytes are alive", held)
	}
	runtime.KeepAlive(name)
}

type failing struct{ cause *[64]byte }

func (f failing) Error() string                { return "failing" }
func (f failing) MarshalJSON() ([]byte, error) { return nil, f }
func (f *failing) UnmarshalJSON([]byte) error  { return *f }

type panicking struct{}

func (panicking) MarshalJSON() ([]byte, error) { panic(errPanic) }
func (*panicking) UnmarshalJSON([]byte) error  { panic(errPanic) }

// One collection leaves the contents of pools alive, so whatever survives it is held by them.
func TestPoolsHoldNoReferenceToUserData(t *testing.T) {
	type holder struct {
		P     *[64]byte
		List  []*[64]byte
		Map   map[string]*[64]byte
		Any   any
		Fail  failing
		Panic panicking
	}
	inputs := []string{`{"List":[[1],[2]],"Map":{"a":[1]},"Any":[{"k":["v"]}]}`, `{"List":[[1],1]}`, `{"List":[[1]],"Map":{"a":[1],"b":`, `{"Fail":1}`, `{"Panic":1}`}
	watched := map[string]func() bool{}
	for _, in := range inputs {
		for name, decode := range map[string]func([]byte, any) error{
			"Unmarshal": json.Unmarshal,
			"Decode":    func(data []byte, v any) error { return json.NewDecoder(bytes.NewReader(data)).Decode(v) },
		} {
			data, v := []byte(in+rep(" ", 600)), &holder{Fail: failing{new([64]byte)}}
			recovering(func() { _ = decode(data, v) })
			watch(watched, name+" input "+in, &data[0])
			watch(watched, name+" target "+in, v)
			watch(watched, name+" error "+in, v.Fail.cause)
			watch(watched, name+" map element "+in, v.Map["a"])
			if len(v.List) > 0 {
				watch(watched, name+" element "+in, v.List[0])
			}
			checkCollected(t, watched)
		}
	}
	for name, wrap := range map[string]func(*[64]byte) any{
		"slice":   func(p *[64]byte) any { return []*[64]byte{p} },
		"any map": func(p *[64]byte) any { return map[string]any{"b": p, "a": map[string]any{"p": p}} },
		"map":     func(p *[64]byte) any { return map[int]struct{ P, Q *[64]byte }{1: {p, p}, 2: {}} },
		"error":   func(p *[64]byte) any { return map[string]any{"a": p, "b": failing{p}} },
		"panic":   func(p *[64]byte) any { return map[string]any{"a": p, "b": panicking{}} },
	} {
		p, sink := new([64]byte), new(bytes.Buffer)
		recovering(func() { _, _ = json.Marshal(wrap(p)) })
		recovering(func() { _ = json.NewEncoder(sink).Encode(wrap(p)) })
		watch(watched, "encoded "+name, p)
		watch(watched, "writer of "+name, sink)
		checkCollected(t, watched)
	}
}

// The text of a decoded key or string is as much the user's as a pointer is.
func TestPoolsHoldNoDecodedText(t *testing.T) {
	const object = `{"a key of thirty bytes, or so":"a string of thirty bytes or so"}`
	for _, count := range []int{1, 400} {
		var list []map[string]string
		must(t, json.Unmarshal([]byte("["+rep(object+",", count)+"null]"), &list))
		pointers := map[string]func() bool{}
		for key, value := range list[0] {
			watch(pointers, "a key", &layout.Bytes(key)[0])
			watch(pointers, "a string", &layout.Bytes(value)[0])
		}
		clear(list)
		checkCollected(t, pointers)
	}
}

func watch[T any](watched map[string]func() bool, name string, p *T) {
	pointer := weak.Make(p)
	watched[name] = func() bool { return pointer.Value() != nil }
}

func checkCollected(t *testing.T, watched map[string]func() bool) {
	t.Helper()
	runtime.GC()
	for name, isAlive := range watched {
		if isAlive() {
			t.Errorf("%s is still alive", name)
		}
	}
	clear(watched)
}

func TestPoolsGiveMemoryBackWhileSmallCallsGoOn(t *testing.T) {
	testenv.SkipUnderRace(t)
	const mostKept = 1 << 20
	size := documentSize(8)
	texts := map[string]func(size int) []byte{
		"rows":    rows,
		"string":  func(size int) []byte { return []byte(`[{"Bytes":"` + rep(`aGk\/`, size/5) + `"}]`) },
		"numbers": func(size int) []byte { return []byte(`[{"Counts":[` + rep("1234567890,", size/11) + `0]}]`) },
	}
	calls := map[string]func(data []byte) error{
		"decoded":  func(data []byte) error { return json.Unmarshal(data, new([]row)) },
		"generic":  func(data []byte) error { return json.Unmarshal(data, new(any)) },
		"streamed": func(data []byte) error { return json.NewDecoder(bytes.NewReader(data)).Decode(new([]row)) },
		"parsed":   func(data []byte) error { _, err := json.ParseReader(bytes.NewReader(data)); return err },
		"encoded": func(data []byte) error {
			var list []row
			must(t, json.Unmarshal(data, &list))
			if _, err := json.MarshalIndent(list, "", ""); err != nil {
				return err
			}
			return json.NewEncoder(io.Discard).Encode(list)
		},
	}
	for shape, text := range texts {
		small := text(100)
		settle := func() (bytes int) {
			for range 3 {
				for _, call := range calls {
					must(t, call(small))
				}
				bytes = live()
			}
			return bytes
		}
		for name, call := range calls {
			before := settle()
			must(t, call(text(size)))
			kept := settle() - before
			t.Logf("%s %s: %d bytes stay", shape, name, kept)
			if kept > mostKept {
				t.Errorf("%s %s: the pools keep too much", shape, name)
			}
		}
	}
}
