package compat

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/test/testenv/random"
)

func TestStream(t *testing.T) {
	check(t,
		stream[Pair]("empty_input", ``),
		stream[any]("values_back_to_back", `{"a":1}[2]"s"3 true null`+"\n"),
		stream[float64]("number_ends_at_eof", `-12.5e+2 3456`),
		stream[Pair]("cut_inside_object", `{"A":1}{"A":`),
		stream[string]("multibyte_text", `"`+rep("añ€\U0001F642", 500)+`"`),
		stream[SeenJSON]("escapes_given_to_method", `{"k":"`+rep(`\"\\`, 400)+`"} "x"`),
		stream[any]("use_number", `[1.0,12345678901234567890]`, Decoder.UseNumber),
		stream[Pair]("unknown_field", `{"a":1} {"C":1}`, Decoder.DisallowUnknownFields),
		stream[Pair]("garbage_after_value", `{"A":1} ]`),
		readers("reader_fails_inside_value", thenFails(`{"A":1} {"A":2`), drain[Pair]()),
		readers("goes_on_after_type_error", text(`{"A":"x"} {"A":2}`), func(d Decoder, _ io.Reader, r *record) {
			var a, b Pair
			r.val("first", &a, d.Decode(&a))
			r.val("second", &b, d.Decode(&b))
		}),
		readers("buffered_rest", text(`{"A":1}rest of the body`), func(d Decoder, src io.Reader, r *record) {
			var p Pair
			r.val("Decode", &p, d.Decode(&p))
			b, err := io.ReadAll(io.MultiReader(d.Buffered(), src))
			r.val("rest", b, err)
		}),
		readers("input_offset", text(` "a\nb"  [1] 23 `), func(d Decoder, _ io.Reader, r *record) {
			for range 3 {
				r.val("Decode", nil, d.Decode(new(any)))
				r.note("InputOffset", d.InputOffset())
			}
		}),
		tokens("tokens", `{"a":[1,"x\n",null,true],"b":{}}`),
		tokens("tokens_need_commas", `[1 2]`),
		splits[struct{ S string }]("split_escapes", `{"u":"\\\"","\u0053":"é\ud83d\ude42\"\\"}`),
		splits[[]any]("split_numbers_and_literals", `[-1.25e-3,true,false,null,-7]`),
		custom("no_read_after_complete_value", func(j *impl, r *record) {
			late := 0 // on a connection these reads would block
			src := io.MultiReader(strings.NewReader(`{"A":1}`), readerFunc(func([]byte) (int, error) { late++; return 0, io.EOF }))
			var p Pair
			r.val("Decode", &p, j.NewDecoder(src).Decode(&p))
			r.note("late reads", late)
		}),
	)
}

// walk records Token and what the Decoder says about its state, going on for a while after errors.
func walk(name string, d Decoder, r *record) {
	for i, failures := 0, 0; failures < 2 && i < 200; i++ {
		r.note(fmt.Sprint(name, " More#", i), d.More())
		token, err := d.Token()
		r.val(fmt.Sprint(name, " Token#", i), token, err)
		r.note(fmt.Sprint(name, " InputOffset#", i), d.InputOffset())
		if err != nil {
			failures++
		}
	}
}

// endsToken reports whether a string or literal may end before offset n. There a Decoder of ours
// needs no further byte, so it meets a read error one call later than Go 1.26's.
func endsToken(text string, n int) bool { return n > 0 && strings.IndexByte(`"el`, text[n-1]) >= 0 }

func TestStreamAtEveryCut(t *testing.T) {
	const text = orderText + ` 12 "s"null[-1.5e3]`
	sources := map[string]func(n int) *random.Reader{
		"two_reads": func(n int) *random.Reader { return &random.Reader{Text: text, Cuts: []int{n}} },
		"truncated": func(n int) *random.Reader { return &random.Reader{Text: text[:n], Eager: n%2 == 0} },
		"broken": func(n int) *random.Reader {
			return &random.Reader{Text: text[:n] + "\x01" + text[n:], Cuts: []int{n / 2}}
		},
		"failing": func(n int) *random.Reader { return &random.Reader{Text: text, Err: errBoom, ErrAt: n} },
	}
	var all cases
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		all = append(all, custom(name, func(j *impl, r *record) {
			for n := range len(text) + 1 {
				if name == "failing" && endsToken(text, n) || testing.Short() && n%5 != 0 {
					continue
				}
				at := fmt.Sprint("after ", label(text[max(0, n-12):n]))
				d := j.NewDecoder(sources[name](n))
				for i := range 7 {
					v := new(Order)
					r.val(fmt.Sprint(at, " Decode#", i), v, d.Decode(v))
					r.note(fmt.Sprint(at, " InputOffset#", i), d.InputOffset())
				}
				walk(at, j.NewDecoder(sources[name](n)), r)
			}
		})...)
	}
	check(t, all)
}

func TestStreamOfLongValues(t *testing.T) {
	long := "[" + rep(orderText+",", 500) + `"` + rep(`\\\"é`, 9000) + `",` + rep("1", 5000) + "e-4990]"
	eachKernel(t, custom("in_pieces", func(j *impl, r *record) {
		for _, piece := range thinned([]int{63, 1, 64, 1000, 4097, 1 << 20}) {
			src := strings.NewReader(long + "\n" + long[:len(long)-6000] + "\x01")
			d := j.NewDecoder(readerFunc(func(p []byte) (int, error) { return src.Read(p[:min(len(p), piece)]) }))
			for range 2 {
				v := new(json.RawMessage)
				r.val(fmt.Sprint("pieces of ", piece), v, d.Decode(v))
				r.note("InputOffset", d.InputOffset())
			}
		}
	}))
}

func TestStreamGoesOnAfterEmptyReads(t *testing.T) {
	check(t, custom("every_other_read", func(j *impl, r *record) {
		src, calls := strings.NewReader(orderText), 0
		drain[Order]()(j.NewDecoder(readerFunc(func(p []byte) (int, error) {
			calls++
			return src.Read(p[:calls%2])
		})), nil, r)
	}))
}

func TestStreamDeliversCompleteValuesWithoutReadingOn(t *testing.T) {
	for _, in := range []string{`"s"`, `true`, `false`, `null`, `[1]`, `{}`, `1 `} {
		src := io.MultiReader(strings.NewReader(in), readerFunc(func([]byte) (int, error) {
			t.Errorf("%s: read on, which would block on a connection", in)
			return 0, io.EOF
		}))
		if err := library.NewDecoder(src).Decode(new(any)); err != nil {
			t.Errorf("%s: %v", in, err)
		}
	}
}

func TestStreamKeepsAnErrorThatCameWithData(t *testing.T) {
	src := strings.NewReader(`[1]`)
	d := library.NewDecoder(readerFunc(func(p []byte) (int, error) {
		n, err := src.Read(p)
		return n, cmp.Or(err, errBoom)
	}))
	if first, second := d.Decode(new(any)), d.Decode(new(any)); first != nil || second != errBoom {
		t.Errorf("got %v and then %v, want the value and then %v", first, second, errBoom)
	}
}

// An error quotes the whole of a bad character or escape that has arrived whole.
func TestStreamErrorsAtEveryOffset(t *testing.T) {
	check(t, custom("of_several_bytes", func(j *impl, r *record) {
		for _, bad := range []string{`",é]`, `\u00,0"]`, `\u0éé"]`, `\u00\n"]`, `\u000é"]`} {
			for n := 50; n < 270; n++ {
				src := random.Reader{Text: `["` + rep("x", n) + bad, Cuts: []int{n - 4}}
				alignReads(&src, func(j *impl, _ *random.Reader, through io.Reader) { _ = j.NewDecoder(through).Decode(new(any)) })
				r.val(fmt.Sprintf("%d letters, then %s, cut at %v", n, bad, src.Cuts), nil, j.NewDecoder(&src).Decode(new(any)))
			}
		}
	}))
}
