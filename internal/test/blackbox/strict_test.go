package json_test

import (
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

func isRefusal(err error) bool {
	return errors.Is(err, json.ErrDuplicateName) || errors.Is(err, json.ErrInvalidUTF8)
}

// strictCase returns strict settings, a type, and a text that mostly suits the type and often breaks a rule.
func strictCase(s random.Source) (c json.Config, typ reflect.Type, text string) {
	c = json.Config{RejectDuplicateNames: !s.OneIn(4), CaseSensitive: s.OneIn(2), Strings: json.StringMode(s.IntN(4))}
	c.RejectInvalidUTF8 = !c.RejectDuplicateNames || s.OneIn(2)
	typ, text = s.Type(), s.JSON(3)
	if own, err := stdjson.Marshal(s.Value(typ).Interface()); err == nil && !s.OneIn(5) {
		text = s.Mutate(string(own))
	}
	if at := s.IntN(len(text) + 1); s.OneIn(2) {
		mark, insert := `"`, strings.Repeat("long ", random.Pick(s, 0, 0, 9, 1000, 4000))+random.Pick(s, "\xff", `\ud83d`, `\ud83d\ude42`, "é")
		if s.OneIn(2) {
			mark, insert = `{"`, random.Pick(s, `x":0,"x":0,"`, `1":0,"\u0031":0,"`, `x":{"y":0,"y":0},"`, `x":0,"X":0,"`)
		}
		text = text[:at] + strings.Replace(text[at:], mark, mark+insert, 1)
	}
	return c, typ, text
}

func TestStrictRulesHoldAlikeInEveryWayToRead(t *testing.T) {
	refusals := 0
	for seed := range uint64(testenv.Rounds(4000)) {
		s := random.New(seed)
		c, typ, text := strictCase(s)
		if !stdjson.Valid([]byte(text)) {
			continue
		}
		api, filled := json.New(c), s.OneIn(2)
		target := func() any {
			if filled {
				return random.New(seed).Value(typ).Interface()
			}
			return reflect.New(typ).Interface()
		}
		_, want := api.Parse([]byte(text)) // it checks in a pass of its own
		stream := func() *json.Decoder { return api.NewDecoderBuffer(new(s.Reader(text)), make([]byte, 16)) }
		fromBytes, fromStream, dec := target(), target(), stream()
		_, tokensErr := nextTokens(stream())
		for way, got := range map[string]error{
			"Unmarshal": api.Unmarshal([]byte(text), fromBytes), "Decode": dec.Decode(fromStream), "Skip": stream().Skip(), "NextToken": tokensErr,
		} {
			if isRefusal(got) != (want != nil) || want != nil && len(want.Error()) < 1000 && got.Error() != want.Error() {
				t.Fatalf("%s of %.300q into %v with %+v:\n got %v\nwant %v", way, text, typ, c, got, want)
			}
		}
		if want == nil {
			continue
		}
		refusals++
		if untouched := target(); reflect.DeepEqual(untouched, target()) && (!reflect.DeepEqual(fromBytes, untouched) || !reflect.DeepEqual(fromStream, untouched)) {
			t.Fatalf("%.300q has changed a %v", text, typ)
		}
		if _, err := dec.Token(); !isRefusal(err) || !isRefusal(dec.Decode(new(any))) {
			t.Fatalf("%.300q: the Decoder went on with %v", text, err)
		}
	}
	if refusals < testenv.Rounds(200) {
		t.Errorf("only %d refusals", refusals)
	}
}

func TestDuplicatesAmongHundredsOfFields(t *testing.T) {
	var fields []reflect.StructField
	var members []string
	for i := range 300 {
		fields = append(fields, reflect.StructField{Name: fmt.Sprint("F", i), Type: reflect.TypeFor[int]()})
		members = append(members, fmt.Sprintf(`"F%d":1,"other%d":1`, i, i))
	}
	api, all := json.New(json.Config{RejectDuplicateNames: true}), strings.Join(members, ",")
	for last, refused := range map[string]bool{"new": false, "F0": true, "F70": true, "F299": true, "other299": true, "f70": false} {
		if err := api.Unmarshal([]byte("{"+all+`,"`+last+`":1}`), reflect.New(reflect.StructOf(fields)).Interface()); isRefusal(err) != refused {
			t.Errorf("%s: got %v", last, err)
		}
	}
}

func TestARefusalInAStreamComesBeforeALaterFault(t *testing.T) {
	api := json.New(json.Config{RejectDuplicateNames: true})
	for _, text := range []string{`[{"a":1,"a":2},?]`, `[{"a":1,"a":`} {
		if err := api.NewDecoder(strings.NewReader(text)).Decode(new(any)); fmt.Sprint(err) != `json: duplicate name "a", at .0.a (offset 8)` {
			t.Errorf("%s: got %v", text, err)
		}
	}
	dec := api.NewDecoder(strings.NewReader(`{"a":{"a":1},"b":2,"a":3}`))
	if err := errors.Join(dec.Find("a"), dec.Decode(new(any)), dec.Skip(), dec.Decode(new(int))); err != nil || !isRefusal(dec.Skip()) {
		t.Errorf("the names around a decoded value are forgotten: %v", err)
	}
}

// distinctNames is an object without end whose names are of three bytes.
type distinctNames struct{ count int }

func (n *distinctNames) Read(p []byte) (int, error) {
	b := p[:0]
	for ; len(b)+8 <= len(p); n.count++ {
		b = append(b, '"', byte('#'+n.count%57), byte('#'+n.count/57%57), byte('#'+n.count/57/57%57), '"', ':', '0', ',')
	}
	return len(b), nil
}

func TestFindingDuplicatesTakesLittleMemory(t *testing.T) {
	testenv.SkipUnderRace(t)
	const limit, levels = 256 << 10, 1 << 20
	var err error
	dec := json.New(json.Config{RejectDuplicateNames: true, MaxValueSize: limit}).NewDecoder(io.MultiReader(strings.NewReader("{"), &distinctNames{}))
	if used := testenv.AllocatedBytes(func() { err = dec.Skip() }); used > 16*limit || !errors.Is(err, json.ErrLimit) {
		t.Errorf("endless names took %d times the limit, and gave %v", used/limit, err)
	}
	dec = json.New(json.Config{RejectDuplicateNames: true}).NewDecoder(io.LimitReader(endless('['), levels))
	if used := testenv.AllocatedBytes(func() {
		for err = nil; err == nil; {
			_, err = dec.Token()
		}
	}); used > 2*levels {
		t.Errorf("%d open arrays took %d bytes", levels, used)
	}
}
