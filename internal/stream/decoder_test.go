package stream

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/rules"
)

var errStalled = errors.New("the reader would wait")

// A script delivers one of its parts with each read. An empty part stands for errStalled.
type script []string

func (s *script) Read(p []byte) (int, error) {
	if len(*s) == 0 {
		return 0, io.EOF
	}
	part := (*s)[0]
	n := copy(p, part)
	(*s)[0] = part[n:]
	if n == len(part) {
		*s = (*s)[1:]
	}
	if part == "" {
		return 0, errStalled
	}
	return n, nil
}

func newDecoder(r io.Reader, accepted rules.Rules) *Decoder {
	d := new(Decoder)
	d.Init(r, nil, &accepted)
	return d
}

func valueText(window []byte, end int, err error) ([]byte, error) { return window[:end], err }

// reads has each call that consumes one scalar.
var reads = map[string]func(*Decoder) ([]byte, error){
	"Token":     (*Decoder).Token,
	"Value":     func(d *Decoder) ([]byte, error) { return valueText(d.Value()) },
	"NextToken": (*Decoder).NextToken,
	"NextValue": func(d *Decoder) ([]byte, error) { return valueText(d.NextValue()) },
	"Skip":      func(d *Decoder) ([]byte, error) { return nil, d.Skip() },
}

func TestNumberAtTheEndOfTheInput(t *testing.T) {
	token := func(d *Decoder) error { _, err := d.Token(); return err }
	find := func(d *Decoder) error { // This is how package walk takes a step.
		opener, err := d.Open()
		if err == nil && opener == '{' {
			err = d.Skip()
		}
		return err
	}
	for _, c := range []struct {
		name, before string
		rules        rules.Rules
		enter        func(*Decoder) error
		refusers     string
	}{
		{"top level", "0 ", rules.Rules{}, (*Decoder).Skip, ""},
		{"top level with a limit", "0 ", rulesOf(options.Options{MaxDepth: 9}, 0), token, ""},
		{"after Token", "[", rules.Rules{}, token, "NextToken NextValue Skip"},
		{"after NextToken", "[", rules.Rules{}, func(d *Decoder) error { _, err := d.NextToken(); return err }, "all"},
		{"after Find", `{"0":`, rules.Rules{}, find, "all"},
		{"relaxed", `[/**/`, relaxed, find, "all"},
		{"MaxDepth", "[", rulesOf(options.Options{MaxDepth: 9}, 0), token, "all"},
		{"MaxValueSize", "[", rulesOf(options.Options{MaxValueSize: 99}, 0), token, "all"},
	} {
		for name, read := range reads {
			for scalar, mayBeCut := range map[string]bool{"0": true, "-12": true, "1.5": true, "1e3": true, "12 ": false, "1.5 ": false, "true": false, `"1"`: false} {
				var want error
				if mayBeCut && (c.refusers == "all" || slices.Contains(strings.Fields(c.refusers), name)) {
					want = io.ErrUnexpectedEOF
				}
				for _, wrap := range []func(io.Reader) io.Reader{iotest.HalfReader, iotest.OneByteReader, iotest.DataErrReader} {
					d := newDecoder(wrap(strings.NewReader(c.before+scalar)), c.rules)
					if err := c.enter(d); err != nil {
						t.Fatal(err)
					}
					if got, err := read(d); err != want || err != nil && len(got) > 0 {
						t.Errorf("%s: %s of %s%s gives %q, %v; want %v", c.name, name, c.before, scalar, got, err, want)
					}
				}
			}
		}
	}
}

func TestResetForgetsThatOwnCallsWereUsed(t *testing.T) {
	d := newDecoder(strings.NewReader("1"), rules.Rules{})
	err := d.Skip()
	d.Reset(strings.NewReader("[12"))
	_, openErr := d.Token()
	if got, lastErr := d.Token(); string(got) != "12" || errors.Join(err, openErr, lastErr) != nil {
		t.Errorf("got %q after %v, %v, %v", got, err, openErr, lastErr)
	}
}

func TestRelaxedDeliversANumberBeforeAByteThatItHoldsBack(t *testing.T) {
	for _, accepted := range []rules.Rules{relaxed, rulesOf(options.Options{MaxValueSize: 99}, options.Relaxed|options.RejectDuplicateNames)} {
		for name, read := range reads {
			for _, after := range [][2]string{{",", "]"}, {",\n", "3]"}, {"/", "**/]"}, {"/* open", "*/]"}, {", /* open", "*/]"}, {",// a\n", "]"}} {
				for _, parts := range []script{{"[12" + after[0]}, {"[1", "2", after[0]}} {
					parts = append(parts, "", after[1])
					d := newDecoder(&parts, accepted)
					_, openErr := d.Token()
					if got, err := read(d); err != nil || openErr != nil || name != "Skip" && string(got) != "12" {
						t.Errorf("%s before %q: got %q, %v", name, after[0], got, err)
					}
					if _, err := d.HasValue(); !errors.Is(err, errStalled) {
						t.Errorf("%s before %q: then got %v", name, after[0], err)
					}
					if err := d.Leave(0); err != nil {
						t.Errorf("%s before %q: the rest gives %v", name, after[0], err)
					}
				}
			}
		}
	}
}

func TestRelaxedReadsOnAfterANumberInsideAValue(t *testing.T) {
	got, err := valueText(newDecoder(&script{"[1,", "2/", "**/,", "]"}, relaxed).Value())
	if string(got) != "[1,2     ]" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func rulesOf(o options.Options, on options.Flags) rules.Rules {
	o.Set(on, true)
	return rules.Rules{Options: o}
}

var relaxed = rulesOf(options.Options{}, options.Relaxed)
