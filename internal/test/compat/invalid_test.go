package compat

import (
	"encoding/hex"
	"encoding/json"
	"slices"
	"testing"
)

func TestInvalid(t *testing.T) {
	check(t,
		everywhere("empty", ``, ` `),
		everywhere("second_value", `{"k":1} 7`),
		everywhere("extra_closer", `{"k":1}}`),
		everywhere("trailing_comma", `[4,5,]`, `{"k":1,}`),
		everywhere("missing_comma", `[4 5]`, `{"k":1 "m":2}`),
		everywhere("missing_colon", `{"k" 1}`),
		everywhere("crossed_brackets", `[{"k":1]}`),
		everywhere("leading_zero", `042`, `-042`),
		everywhere("unfinished_number", `-`, `7.`, `7e`),
		everywhere("version_number", `2.10.3`),
		everywhere("misspelt_literal", `nil`, `ture`, `nulll`),
		everywhere("windows_path_escape", `"C:\dir"`),
		everywhere("short_unicode_escape", `"\u12"`),
		everywhere("raw_tab_in_string", "\"a\tb\""),
		everywhere("nul_after_value", "[7]\x00"),
		everywhere("byte_order_mark", "\xef\xbb\xbf{}"),
		everywhere("valid_scalars", `0`, `-1.5e+3`, ` true `, `""`),
		dec[Pair]("bad_escape_in_key", `{"\A":1}`),
		dec[map[string]any]("null_as_key", `{null:1}`),
		dec[struct{ In struct{ List []Pair } }]("type_error_path", `{"In":{"List":[{},{"B":true}]}}`),
		custom("bad_destination", func(j *impl, r *record) {
			r.val("non-pointer", nil, j.Unmarshal([]byte(`{}`), Pair{}))
			r.val("nil pointer", nil, j.Unmarshal([]byte(`{}`), (*Pair)(nil)))
			r.val("nil", nil, j.Unmarshal([]byte(`{}`), nil))
		}),
		dec[struct {
			C chan int
			N int
		}]("unsupported_field_only_fails_when_used", `{"N":1}`, `{"C":1}`),
	)
}

var brokenTexts = []string{``, ` `, `tru`, `nul1`, `-`, `01`, `1.`, `1e+`, `1 2`, `"a`, `"\x"`, `"\u12g4"`, "\"\n\"", `[`, `]`, `[1,]`, `[,1]`, `[1 2]`,
	`[1}`, `{"a"}`, `{"a":}`, `{"a":1,}`, `{a:1}`, `{1:2}`, "1\x00", "\xef\xbb\xbf1", "é"}

// words returns every sequence of one to n letters.
func words(letters []string, n int) []string {
	all := slices.Clone(letters)
	if n > 1 {
		for _, rest := range words(letters, n-1) {
			for _, first := range letters {
				all = append(all, first+rest)
			}
		}
	}
	return all
}

// Order has a field for each way of reading a value, and orderText fills them all.
type Order struct {
	N int
	F []float64
	S string
	B bool
	P *Pair
	M map[string]int
	A [1]int
	I any
	R json.RawMessage
	J SeenJSON
	T SeenText
	Q int `json:",string"`
	Y []byte
}

const orderText = `{"N":-12,"F":[0.5,1e+2],"S":"é\n\u0041","B":false,"P":{"A":1},"M":{"k":2},"A":[3,[4]],"u":{"x":[true]},` +
	` "I":[null,{"y":"z"}],"R":[5, 6],"J":{"j":7},"T":"t","Q":"8","Y":"aGk="}`

func TestInvalidAtEveryByte(t *testing.T) {
	var all cases
	for _, junk := range thinned([]string{"", ",", ":", "[", "]", "{", "}", `"`, `\`, "0", "-", ".", "e", "x", " ", "\n", "\f", "\x00", "\xff"}) {
		all = append(all, custom("with_"+hex.EncodeToString([]byte(junk)), func(j *impl, r *record) {
			for i := range len(orderText) {
				head := orderText[:i] + junk
				for _, in := range []string{head, head + orderText[i:], head + orderText[i+1:] + padding[:70]} {
					r.note("Valid "+in, j.Valid([]byte(in)))
					r.unmarshal(j, "struct", in, new(Order))
					r.unmarshal(j, "any", in, new(any))
					v := &Order{N: 1}
					r.val("Decode "+in, v, j.NewDecoder(evenly(in)).Decode(v))
				}
			}
		})...)
	}
	check(t, all)
}

func TestInvalidInEveryOrderOfTokens(t *testing.T) {
	texts := thinned(words([]string{"[", "]", "{", "}", ",", ":", `"A"`, "1 "}, 4))
	check(t, everywhere("decoded", texts...), reformat("reformatted", texts...))
}

func TestInvalidAtEveryOffset(t *testing.T) {
	var ins []string
	for _, text := range brokenTexts {
		for n := range 70 {
			ins = append(ins, "["+padding[:n]+text+",0"+padding+"]")
		}
	}
	eachKernel(t, everywhere("in_a_long_array", thinned(ins)...))
}
