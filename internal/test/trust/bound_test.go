package trust

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/workers"
	"github.com/briskjson/json/query"
)

// bound is what a kept value may hold alive besides its own bytes, with the default settings.
const bound = 64

// A message has a value of each kind, among neighbours that are dropped.
type message struct {
	Before, ID, UUID, Escaped, Text string
	Optional                        *string
	Amount                          json.Number
	Counts                          []int64
	Ports                           []uint16
	Weights                         []float32
	Raw                             json.RawMessage
	Bytes                           []byte
	Labels                          map[string]string
	Word, Line, Price, Pair, Object any
	After                           []string
	Patch                           json.Optional[string]
	Quoted                          string `json:",string"`
	Numbered                        map[int]string
}

// messageText returns message i. Its strings differ from those of the others, so that no cache can share them.
func messageText(i int) string {
	return strings.ReplaceAll(`{"Before":"b#","ID":"id-#-abcd","UUID":"123e4567-e89b-12d3-a456-42661417#","Escaped":"#`+rep(`\u0041`, 44)+
		`","Text":"#`+rep("x", 600)+`","Optional":"o#","Amount":1#.5,"Counts":[1,2,3],"Ports":[80,443],"Weights":[0.5,1],`+
		`"Raw":{"r":1#},"Bytes":"aGVsbG8=","Labels":{"key-#":"value-#"},"Word":"w#","Line":"#`+rep("y", 61)+`","Price":1#.25,`+
		`"Pair":[true,null],"Object":{"name-#":[`+rep(`1.5,"s#",`, 20)+`0]},"Patch":"p#","Quoted":"\"q#\"","Numbered":{"1":"n#"},"After":[`+rep(`"after-#",`, 20)+`""]}`, "#", fmt.Sprintf("%04d", i))
}

func firstKey[V any](m map[string]V) string {
	for key := range m {
		return key
	}
	return ""
}

// A piece is one value of a message. Own counts its text or its elements, and the header that an interface or a pointer refers to.
type piece struct {
	name string
	own  int
	keep func(to, from *message)
}

var pieces = []piece{
	{"a short string", 12, func(to, from *message) { to.ID = from.ID }},
	{"a UUID", 36, func(to, from *message) { to.UUID = from.UUID }},
	{"a string of escapes", 48, func(to, from *message) { to.Escaped = from.Escaped }},
	{"a long string", 604, func(to, from *message) { to.Text = from.Text }},
	{"a *string", 16 + 5, func(to, from *message) { to.Optional = from.Optional }},
	{"a Number", 7, func(to, from *message) { to.Amount = from.Amount }},
	{"an []int64", 24, func(to, from *message) { to.Counts = from.Counts }},
	{"a []uint16", 4, func(to, from *message) { to.Ports = from.Ports }},
	{"a []float32", 8, func(to, from *message) { to.Weights = from.Weights }},
	{"a RawMessage", 11, func(to, from *message) { to.Raw = from.Raw }},
	{"a []byte", 5, func(to, from *message) { to.Bytes = from.Bytes }},
	{"an element of a []string", 10, func(to, from *message) { to.ID = from.After[7] }},
	{"an Optional's string", 5, func(to, from *message) { to.ID = from.Patch.Value }},
	{"a quoted string", 5, func(to, from *message) { to.ID = from.Quoted }},
	{"a map's value", 5, func(to, from *message) { to.ID = from.Numbered[1] }},
	{"a map's key", 8, func(to, from *message) { to.ID = firstKey(from.Labels) }},
	{"a short string in an any", 16 + 5, func(to, from *message) { to.Word = from.Word }},
	{"the same without its box", 5, func(to, from *message) { to.ID = from.Word.(string) }},
	{"a longer string in an any", 16 + 65, func(to, from *message) { to.Line = from.Line }},
	{"that one without its box", 65, func(to, from *message) { to.ID = from.Line.(string) }},
	{"a float64 in an any", 8, func(to, from *message) { to.Price = from.Price }},
	{"an array in an any", 24 + 32, func(to, from *message) { to.Pair = from.Pair }},
	{"a name in an any", 9, func(to, from *message) { to.ID = firstKey(from.Object.(map[string]any)) }},
}

const messageCount = 150

func messageList() []byte {
	texts := make([]string, messageCount)
	for i := range texts {
		texts[i] = messageText(i)
	}
	return []byte("[" + strings.Join(texts, ",") + "]")
}

// retained returns the bytes that each element of kept holds alive, by how much dropping them all frees.
func retained[T any](kept []T) int {
	with := liveWithoutPools()
	clear(kept)
	without := live()
	runtime.KeepAlive(kept)
	return (with - without + len(kept)/2) / len(kept)
}

// keptOf returns what p holds alive, for each of the messages that decode returns. It takes the median of three
// measurements, since the runtime now and then allocates a thread during one.
func keptOf(t *testing.T, p piece, decode func() []message) int {
	var samples [3]int
	for n := range samples {
		kept := make([]message, messageCount)
		for i, m := range decode() {
			p.keep(&kept[i], &m)
		}
		samples[n] = retained(kept)
	}
	slices.Sort(samples[:])
	got := samples[1]
	if got < min(p.own, 16)/2 {
		t.Errorf("%s keeps only %d bytes, so it was not decoded", p.name, got)
	}
	return got
}

func collect[T any](t *testing.T, all iter.Seq2[T, error]) (list []T) {
	for v, err := range all {
		must(t, err)
		list = append(list, v)
	}
	return list
}

// eachMessage returns the result of one call of unmarshal for each message, as in a service.
func eachMessage(t *testing.T, unmarshal func([]byte, any) error) func() []message {
	return func() []message {
		list := make([]message, messageCount)
		for i := range list {
			must(t, unmarshal([]byte(messageText(i)), &list[i]))
		}
		return list
	}
}

func checkBound(t *testing.T, decode func() []message) {
	for _, p := range pieces {
		if got := keptOf(t, p, decode); got > p.own+bound {
			t.Errorf("%s of %d bytes keeps %d alive", p.name, p.own, got)
		}
	}
}

func TestKeptValuesHoldToTheBound(t *testing.T) {
	testenv.SkipUnderRace(t)
	data := messageList()
	lines := bytes.ReplaceAll(data[1:len(data)-1], []byte(`},{"Before"`), []byte("}\n{\"Before\""))
	into := func(decode func(v any) error) func() []message {
		return func() (list []message) { must(t, decode(&list)); return list }
	}
	borrowing := json.New(json.Config{Strings: json.StringsBorrowed})
	for name, decode := range map[string]func() []message{
		"Unmarshal":             into(func(v any) error { return json.Unmarshal(data, v) }),
		"Decode":                into(func(v any) error { return json.NewDecoder(bytes.NewReader(data)).Decode(v) }),
		"borrowing from a pipe": into(func(v any) error { return borrowing.NewDecoder(bytes.NewReader(data)).Decode(v) }),
		"Value": into(func(v any) error {
			doc, err := json.Parse(data)
			must(t, err)
			return doc.Root().Decode(v)
		}),
		"query": func() []message {
			list, err := query.Get[[]message](data, "")
			must(t, err)
			return list
		},
		"Elements": func() []message {
			return collect(t, json.Elements[message](json.NewDecoder(bytes.NewReader(data)), ""))
		},
		"Workers": into(func(v any) error {
			defer func(least int) { workers.LeastInput = least }(workers.LeastInput)
			workers.LeastInput = len(data) / 4
			return json.New(json.Config{Workers: 3}).Unmarshal(data, v)
		}),
		"a codec": into(func(v any) error {
			type plain message
			codec := json.TypeCodec[message]{Decode: func(src json.Value, m *message) error { return src.Decode((*plain)(m)) }}
			return json.New(json.Config{Codecs: []json.Codec{codec}}).Unmarshal(data, v)
		}),
		"UnmarshalPartial": into(func(v any) error { _, err := json.UnmarshalPartial(data[:len(data)-1], v); return err }),
		"StringsSeparate":  into(func(v any) error { return json.New(json.Config{Strings: json.StringsSeparate}).Unmarshal(data, v) }),
		"Lines":            func() []message { return collect(t, json.Lines[message](bytes.NewReader(lines), json.LineOptions{})) },
	} {
		t.Run(name, func(t *testing.T) { checkBound(t, decode) })
	}
}

func TestKeptValuesOfSingleMessagesHoldToTheBound(t *testing.T) {
	testenv.SkipUnderRace(t)
	checkBound(t, eachMessage(t, json.Unmarshal))
}

func TestKeptTokensAndLookupsHoldToTheBound(t *testing.T) {
	testenv.SkipUnderRace(t)
	data := messageList()
	tokenAfter := func(name string, useNumber bool) (kept []any) {
		d := json.NewDecoder(bytes.NewReader(data))
		if useNumber {
			d.UseNumber()
		}
		for last := json.Token(nil); ; {
			token, err := d.Token()
			if err == io.EOF {
				return kept
			}
			must(t, err)
			if last == name {
				kept = append(kept, token)
			}
			last = token
		}
	}
	for name, own := range map[string]int{"ID": 16 + 12, "Escaped": 16 + 48, "Text": 16 + 604, "Price": 16 + 8} {
		for _, useNumber := range []bool{false, true} {
			if got := retained(tokenAfter(name, useNumber)); got > own+bound {
				t.Errorf("the token of %s keeps %d bytes alive", name, got)
			}
		}
	}
	for name, get := range map[string]func(text []byte) (string, error){
		"query.Get": func(text []byte) (string, error) { return query.Get[string](text, ".Escaped") },
		"the name of a Member": func(text []byte) (string, error) {
			return collect(t, json.Members[any](json.NewDecoder(bytes.NewReader(text)), ".Labels"))[0].Name, nil
		},
		"a name in a Rest": func(text []byte) (string, error) {
			var v struct{ Others json.Rest }
			err := json.Unmarshal(text, &v)
			return v.Others[1].Name, err
		},
		"Value.Text": func(text []byte) (string, error) {
			doc, err := json.Parse(text)
			must(t, err)
			return doc.Root().At(".Escaped").Text()
		},
	} {
		kept := make([]string, messageCount)
		for i := range kept {
			var err error
			kept[i], err = get([]byte(messageText(i)))
			must(t, err)
		}
		if got := retained(kept); got > 48+bound {
			t.Errorf("a string from %s keeps %d bytes alive", name, got)
		}
	}
}

// finalized sets a finalizer on the first element of s, which ends the program if that does not start an allocation.
func finalized[T any](s []T, ran chan<- struct{}) {
	runtime.SetFinalizer(&s[0], func(*T) { ran <- struct{}{} })
}

// Each slice has 16 bytes or more, since the runtime may never finalize smaller ones.
func TestFinalizersRunOnDecodedSlices(t *testing.T) {
	type point struct{ X, Y int64 }
	type lists struct {
		Name    string
		Ints    []int64
		Floats  []float32
		Points  []point
		Bytes   []byte
		Raw     json.RawMessage
		Any     any
		Strings []string
	}
	const one = `{"Name":"n","Ints":[1,2],"Floats":[1,2,3,4],"Points":[{"X":1}],"Bytes":"aGVsbG8gdG8gYWxsIG9mIHlvdQ==",` +
		`"Raw":[1,2,3,4,5,6,7,8,9],"Any":[1,"s"],"Strings":["a","b"]}`
	for _, mode := range []json.StringMode{json.StringsBounded, json.StringsSeparate} {
		var all []lists
		must(t, json.New(json.Config{Strings: mode}).Unmarshal([]byte("["+one+","+one+"]"), &all))
		ran := make(chan struct{}, 7*len(all))
		for _, v := range all {
			finalized(v.Ints, ran)
			finalized(v.Floats, ran)
			finalized(v.Points, ran)
			finalized(v.Bytes, ran)
			finalized(v.Raw, ran)
			finalized(v.Any.([]any), ran)
			finalized(v.Strings, ran)
		}
		clear(all)
		for tries := 0; len(ran) < cap(ran); tries++ {
			if tries == 2000 {
				t.Fatalf("mode %d: %d of %d finalizers have run", mode, len(ran), cap(ran))
			}
			runtime.GC()
			time.Sleep(time.Millisecond)
		}
	}
}
