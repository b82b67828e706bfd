package compat

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"testing"
)

func TestStrings(t *testing.T) {
	check(t,
		dec[string]("short_escapes", `"\"\\\/\b\f\n\r\t\u0000"`),
		dec[string]("surrogate_pair", `"\ud83d\ude42"`, `"\uD83D\uDE42!"`),
		dec[string]("lone_high_surrogate", `"\ud83d"`, `"\ud83dx"`, `"\ud83d\n"`, `"\ud83d\u0041"`),
		dec[string]("high_then_pair", `"\ud83d\ud83d\ude42"`),
		dec[string]("latin1_bytes_replaced", "\"caf\xe9 au lait\""),
		dec[map[string]int]("latin1_bytes_in_key", "{\"caf\xe9\":1}"),
		dec[json.RawMessage]("raw_keeps_bad_utf8", "\"caf\xe9\""),
		slideDec("slide_escaped_quote", `\"`),
		slideDec("slide_escaped_backslash", `\\`),
		slideDec("slide_raw_newline", "\n"),
		slideDec("slide_four_byte_rune", "\U0001F642"),
		slideEnc("slide_encode_html", "<"),
		slideEnc("slide_encode_line_separator", "\u2028"),
		enc("encode_controls", "\x00\x01\b\f\n\r\t\x1f\x7f"),
		enc("encode_latin1_bytes", "caf\xe9"),
		enc("encode_unprintable_astral", "\U000e0041\n"),
		enc("keys_sort_before_escaping", map[string]int{"<": 1, "A": 2, "\"": 3, "#": 4, "": 5}),
		enc("encode_bytes", []byte{}, []byte(nil), []byte{0xfb, 0xff}, [2]byte{1, 2}),
		dec[[]byte]("base64_forms", `"+\/8="`, `"aG\nk="`, `""`, `[1,2]`),
		dec[[]byte]("base64_rejects", `"aGk"`, `"-_8="`),
	)
}

func allBytes() []byte {
	all := make([]byte, 256)
	for i := range all {
		all[i] = byte(i)
	}
	return all
}

// utf8Edges are the first and last sequence of each form, and each way of being invalid.
var utf8Edges = []string{"\x7f", "\u0080", "\u07ff", "\u0800", "\u2027", "\u2028", "\u2029", "\u202a", "\ud7ff", "\ue000", "\ufffd", "\uffff",
	"\U00010000", "\U0010ffff", "\x80", "\xc0\x80", "\xc2", "\xe0\x9f\xbf", "\xe2\x80", "\xed\xa0\x80", "\xf0\x8f\xbf\xbf", "\xf0\x9f\x99",
	"\xf4\x90\x80\x80", "\xf5", "é\x80"}

func TestLongBase64(t *testing.T) {
	valid := base64.StdEncoding.EncodeToString(allBytes()[150:])
	var texts []string
	for n := range len(valid) + 1 {
		for _, fragment := range []string{"", "\n", "\r\n\r\n", `\n`, `\/\/\/\/`, `\"`, "=", "é", "\xff"} {
			texts = append(texts, `"`+valid[:n]+fragment+valid[n:]+`"`, `"`+valid[:n]+fragment+`"`)
		}
	}
	texts = thinned(texts)
	eachKernel(t, dec[[]byte]("zero", texts...), enc("encode", allBytes(), allBytes()[1:], allBytes()[2:]),
		into("filled", func() any { return new(bytes.Repeat([]byte("old"), 36)) }, texts...))
}

func TestRawMessagesAtEveryOffset(t *testing.T) {
	var all []any
	for n := range 131 {
		for _, rest := range []string{` a, b"]`, `", 1]`, "\"]\n", `\" "]`, `\\" ]`, `<"]`, `>"]`, `&"]`, "\u2028\"]", `…"]`} {
			all = append(all, json.RawMessage(`["`+rep("x", n)+rest), json.RawMessage(`[["`+rep("x", n)+rest+`,"`+rep("y", 70)+`"]`))
		}
	}
	eachKernel(t, enc("raw", all...))
}

func TestStringsAtEveryOffset(t *testing.T) {
	var all cases
	for _, f := range thinned(slices.Concat(utf8Edges, []string{`"`, `\`, `\\\"`, `\\\\`, `\n`, `\u00e9`, `\ud83d\ude42`, `\ud83d`, `\u12`, `\x`, "\x00", "\x1f", "&"})) {
		name := hex.EncodeToString([]byte(f))
		all = slices.Concat(all, slideDec("decode_"+name, f), slideEnc("encode_"+name, f))
	}
	eachKernel(t, all)
}

// stringEverywhere sends one string's content through each reader and writer of strings.
func (r *record) stringEverywhere(j *impl, s string) {
	quoted := `"` + s + `"`
	for _, v := range []any{new(string), new(any), new([]byte), new(SeenText), new(json.RawMessage)} {
		r.unmarshal(j, fmt.Sprintf("%T", v), quoted, v)
	}
	r.unmarshal(j, "key", "{"+quoted+":1}"+padding[:70], new(map[string]int))
	r.unmarshal(j, "field", "{"+quoted+":1}", new(Pair))
	r.encodeEveryWay(j, label(s), []any{s, Shout(s), map[string]int{s: 1}, struct {
		S string `json:",string"`
	}{s}})
}

func TestStringsOfEveryByteAndEscape(t *testing.T) {
	check(t,
		custom("bytes", func(j *impl, r *record) {
			for _, c := range thinned(allBytes()) {
				for _, before := range []string{"", `\`, `\u00e`, "\xe2\x80", rep("é", 20)} {
					r.stringEverywhere(j, before+string([]byte{c}))
				}
			}
		}),
		custom("surrogates", func(j *impl, r *record) {
			for _, s := range thinned(words([]string{`\ud800`, `\uDBFF`, `\udc00`, `\uDFFF`, `\u0041`, `\\`, "u", "\xff"}, 3)) {
				r.stringEverywhere(j, s)
			}
		}),
	)
}

func TestStringsOfEveryLength(t *testing.T) {
	lengths := []int{511, 512, 513, 4095, 4096, 4097, 20000}
	for n := range 140 {
		lengths = append(lengths, n)
	}
	eachKernel(t, custom("runs", func(j *impl, r *record) {
		for _, n := range thinned(lengths) {
			for _, unit := range []string{"a", "語", "\n", "<", "\xff"} {
				s := rep(unit, n)
				r.marshal(j, label(s), []any{s, []byte(s)})
				text, _ := json.Marshal([]any{s, []byte(s)})
				r.unmarshal(j, "", string(text), &[]any{new(string), new([]byte)})
				r.unmarshal(j, "", `"`+s+`"`, new(string))
			}
		}
	}))
}
