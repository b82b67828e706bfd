package compat

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

var (
	rounds    = flag.Int("rounds", 1, "multiplies the rounds of the property tests")
	firstSeed = flag.Uint64("seed", 0, "the first round's seed in the property tests")
)

// eachSeed runs a round for each of count seeds. A round returns a description and the script to compare.
func eachSeed(t *testing.T, count int, round func(s random.Source) (string, script)) {
	count *= *rounds
	if testing.Short() {
		count /= 8
	}
	failures, panics := 0, 0
	for i := range uint64(count) {
		seed := *firstSeed + i
		about, run := round(random.New(seed))
		want := play(t, reference, run)
		if want.panicked != "" {
			panics++
			continue
		}
		if found := differences(play(t, library, run), want); len(found) > 0 {
			t.Errorf("-seed %d: %s\n%s", seed, about, found[0])
			failures++
			if failures == *maxShown {
				return
			}
		}
	}
	if panics > count/50 {
		t.Errorf("encoding/json panicked in %d of %d rounds", panics, count)
	}
}

func TestRandomValuesEncodeAlike(t *testing.T) {
	eachSeed(t, 4000, func(s random.Source) (string, script) {
		typ := s.Type()
		values := slices.DeleteFunc([]reflect.Value{s.Value(typ), s.Value(typ), reflect.New(typ)}, hasAmbiguousKeys)
		return "type " + typ.String(), func(j *impl, r *record) {
			for _, p := range values {
				name := clip(dumpValue(p, 0))
				r.encodeEveryWay(j, name, p.Interface())
				r.marshal(j, "not addressable "+name, p.Elem().Interface())
			}
		}
	})
}

// inputsFor returns a text that fits the type and others like it, valid and broken, some of them padded.
func inputsFor(s random.Source, typ reflect.Type) []string {
	text := s.JSON(3)
	if v := s.Value(typ); !hasAmbiguousKeys(v) {
		if own, err := json.Marshal(v.Interface()); err == nil {
			text = string(own)
		}
	}
	ins := []string{text, s.Mutate(text), s.Mutate(text), s.Mutate(text), s.Mutate(s.Mutate(text)), s.Break(s.Mutate(text))}
	for i := range ins {
		if s.OneIn(2) {
			ins[i] = padding[:s.IntN(70)] + ins[i] + padding
		}
	}
	return ins
}

// decoderOptions returns a function that turns on a random set of options, and names them.
func decoderOptions(s random.Source) (string, func(Decoder) Decoder) {
	numbers, strict := s.OneIn(2), s.OneIn(2)
	return fmt.Sprintf("UseNumber %t, DisallowUnknownFields %t", numbers, strict), func(d Decoder) Decoder {
		if numbers {
			d.UseNumber()
		}
		if strict {
			d.DisallowUnknownFields()
		}
		return d
	}
}

func TestRandomTextsDecodeAlike(t *testing.T) {
	eachSeed(t, 4000, func(s random.Source) (string, script) {
		typ := s.Type()
		ins, filling := inputsFor(s, typ), s.Uint64()
		options, configure := decoderOptions(s)
		return "type " + typ.String() + "; " + options, func(j *impl, r *record) {
			filled := "into " + clip(dumpValue(sample(typ, filling), 0))
			for i, in := range ins {
				r.unmarshal(j, "into zero", in, reflect.New(typ).Interface())
				r.unmarshal(j, filled, in, sample(typ, filling).Interface())
				v := sample(typ, filling*uint64(i%2)).Interface()
				r.val([]string{"Decode into zero", "Decode " + filled}[i%2]+" <- "+label(in), v, configure(j.NewDecoder(evenly(in))).Decode(v))
			}
		}
	})
}

func TestRandomTextsReformatAlike(t *testing.T) {
	testenv.EachKernel(t, func(t *testing.T) {
		eachSeed(t, 1500, func(s random.Source) (string, script) {
			in := s.JSON(5)
			if s.OneIn(2) {
				in = s.Break(in)
			}
			return "", func(j *impl, r *record) {
				r.note("Valid "+label(in), j.Valid([]byte(in)))
				r.unmarshal(j, "any", in, new(any))
				r.reformat(j, []byte(in))
			}
		})
	})
}

// randomStream returns a reader of a few values that may be broken, truncated or interrupted by an error.
func randomStream(s random.Source) random.Reader {
	var text string
	for range 1 + s.IntN(3) {
		text += s.JSON(s.IntN(4)) + random.Pick(s, "", " ", "\n")
	}
	if s.OneIn(2) {
		text = s.Break(text)
	}
	src := s.Reader(text)
	if at := s.IntN(len(text) + 1); s.OneIn(3) && !endsToken(text, at) {
		src.Err, src.ErrAt, src.Recovers = errBoom, at, s.OneIn(2)
	}
	if s.OneIn(20) { // move the text across a likely end of a buffer
		shift := 512<<s.IntN(7) - s.IntN(60)
		src.Text, src.ErrAt = rep(" ", shift)+text, src.ErrAt+shift
		for i := range src.Cuts {
			src.Cuts[i] += shift
		}
	}
	return src
}

// alignReads adds a cut wherever a full buffer ends a read, so that both implementations get the same pieces.
// Go 1.27 quotes as much of a bad character or escape as it has read, and the sizes of reads differ on purpose.
func alignReads(src *random.Reader, use func(j *impl, own *random.Reader, through io.Reader)) {
	for known := -1; options.Toolchain.Has(options.QuoteWholeCharacter) && known != len(src.Cuts); {
		known = len(src.Cuts)
		for _, j := range []*impl{reference, library} {
			own, cuts := *src, slices.Clone(src.Cuts)
			_ = recovered(func() {
				use(j, &own, readerFunc(func(p []byte) (int, error) {
					n, err := own.Read(p)
					if n == len(p) {
						cuts = append(cuts, len(own.Text)-len(own.Rest()))
					}
					return n, err
				}))
			})
			slices.Sort(cuts)
			src.Cuts = slices.Compact(cuts)
		}
	}
}

// calls records the Decoder's answer to each letter of a sequence, going on after errors:
// T Token, M More, O InputOffset, B Buffered, and Decode into A any, R RawMessage, P Pair, N int or S string.
func (r *record) calls(d Decoder, src *random.Reader, sequence string) {
	text := fmt.Sprintf("%s (%d bytes with leading blanks)", label(strings.TrimLeft(src.Text, " ")), len(src.Text))
	for i, call := range sequence {
		name := text + " after calls " + sequence[:i+1]
		switch call {
		case 'T':
			token, err := d.Token()
			r.val(name, token, err)
		case 'M':
			r.note(name, d.More())
		case 'O':
			r.note(name, d.InputOffset())
		case 'B':
			buffered, err := io.ReadAll(d.Buffered())
			r.val(name, string(buffered)+src.Rest(), err)
		default:
			v := map[rune]any{'A': new(any), 'R': new(json.RawMessage), 'P': new(Pair), 'N': new(int), 'S': new(string)}[call]
			r.val(name, v, d.Decode(v))
		}
	}
}

func TestRandomCallsOnStreamsAnswerAlike(t *testing.T) {
	eachSeed(t, 8000, func(s random.Source) (string, script) {
		src := randomStream(s)
		letters := random.Pick(s, "TTTTTTMMMOOBARPNS", "TTTMO", "ARPMOB")
		sequence := make([]byte, 1+s.IntN(40))
		for i := range sequence {
			sequence[i] = letters[s.IntN(len(letters))]
		}
		options, configure := decoderOptions(s)
		alignReads(&src, func(j *impl, own *random.Reader, through io.Reader) {
			new(record).calls(configure(j.NewDecoder(through)), own, string(sequence))
		})
		about := fmt.Sprintf("%s; cuts %s; error %v at %d, recovers %t, eager %t",
			options, label(fmt.Sprint(src.Cuts)), src.Err, src.ErrAt, src.Recovers, src.Eager)
		return about, func(j *impl, r *record) {
			own := src
			r.calls(configure(j.NewDecoder(&own)), &own, string(sequence))
		}
	})
}
