package trust

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"testing"
	"testing/iotest"
	"text/tabwriter"
	"time"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
)

var table = flag.Bool("table", false, "run the scaling test at full size, time it, and print a table")

type decoder interface {
	Decode(any) error
	Token() (json.Token, error)
}

// A library is the calls that both implementations have.
type library struct {
	valid      func([]byte) bool
	unmarshal  func([]byte, any) error
	marshal    func(any) ([]byte, error)
	newDecoder func(io.Reader) decoder
}

var (
	ours     = &library{json.Valid, json.Unmarshal, json.Marshal, func(r io.Reader) decoder { return json.NewDecoder(r) }}
	standard = &library{stdjson.Valid, stdjson.Unmarshal, stdjson.Marshal, func(r io.Reader) decoder { return stdjson.NewDecoder(r) }}
)

// A shape is awkward input that grows with n.
type shape struct {
	name   string
	n      int // in the table; the test takes less
	text   func(n int) string
	target func(*library) any
	reader func(io.Reader) io.Reader
}

// An onion decodes and encodes each of its layers with a call of its own, so each level reads all that is inside it.
type onion struct {
	library *library
	inner   *onion
}

func (o *onion) UnmarshalJSON(data []byte) error {
	if len(data) > len("[]") {
		o.inner = &onion{library: o.library}
		return o.library.unmarshal(data, &[1]*onion{o.inner})
	}
	return nil
}

func (o *onion) MarshalJSON() ([]byte, error) { return o.library.marshal([1]*onion{o.inner}) }

func intoNew[T any](*library) any { return new(T) }

func manyKeys(n int) string {
	text := []byte("{")
	for i := range n {
		text = fmt.Appendf(text, `"%07d":0,`, i*7919%n)
	}
	return string(text) + `"":0}`
}

func brackets(n int) string { return rep("[", n) + rep("]", n) }

var shapes = []shape{
	{"deep nesting", 990, func(n int) string { return rep(`{"a":[`, n/2) + rep("]}", n/2) }, intoNew[any], nil},
	{"one huge string", 1e6, func(n int) string { return `"` + rep("aé ", n/4) + `"` }, intoNew[string], nil},
	{"all escapes", 1e6, func(n int) string { return `"` + rep(`\n\u003c\"\ud83d\ude42`, n/22) + `"` }, intoNew[string], nil},
	{"invalid UTF-8", 1e6, func(n int) string { return `"` + rep("\xff", n) + `"` }, intoNew[string], nil},
	{"a huge number", 1e6, func(n int) string { return "0." + rep("1234567890", n/10) }, intoNew[float64], nil},
	{"a million keys", 1e5, manyKeys, intoNew[map[string]int], nil},
	{"duplicate keys", 1e5, func(n int) string { return "{" + rep(`"key":[1],`, n) + `"":0}` }, intoNew[any], nil},
	{"one byte a read", 1e4, func(n int) string { return `["` + rep("s", n/3) + `",` + rep(" ", n/3) + "0." + rep("1", n/3) + "]" }, intoNew[any], iotest.OneByteReader},
	{"nested UnmarshalJSON", 300, brackets, func(l *library) any { return &onion{library: l} }, nil},
}

func (s *shape) open(data []byte) io.Reader {
	if s.reader != nil {
		return s.reader(bytes.NewReader(data))
	}
	return bytes.NewReader(data)
}

// A call prepares some work on a shape. It returns nil if the library has no such call.
type call struct {
	name    string
	prepare func(l *library, s *shape, data []byte) func() error
}

func onlyOurs(work func(s *shape, data []byte) error) func(*library, *shape, []byte) func() error {
	return func(l *library, s *shape, data []byte) func() error {
		if l != ours {
			return nil
		}
		return func() error { return work(s, data) }
	}
}

var strictest = json.New(json.Config{RejectDuplicateNames: true, Relaxed: true})

var calls = []call{
	{"Valid", func(l *library, _ *shape, data []byte) func() error {
		return func() error {
			if !l.valid(data) {
				return fmt.Errorf("%.20q is invalid", data)
			}
			return nil
		}
	}},
	{"Unmarshal", func(l *library, s *shape, data []byte) func() error {
		return func() error { return l.unmarshal(data, s.target(l)) }
	}},
	{"Decode", func(l *library, s *shape, data []byte) func() error {
		return func() error { return l.newDecoder(s.open(data)).Decode(s.target(l)) }
	}},
	{"Token", func(l *library, s *shape, data []byte) func() error {
		return func() (err error) {
			for d := l.newDecoder(s.open(data)); err == nil; {
				_, err = d.Token()
			}
			return unlessEOF(err)
		}
	}},
	{"Marshal", func(l *library, s *shape, data []byte) func() error {
		v := s.target(l)
		err := l.unmarshal(data, v)
		return func() error {
			if err == nil {
				_, err = l.marshal(v)
			}
			return err
		}
	}},
	{"ParseReader", onlyOurs(func(s *shape, data []byte) error {
		_, err := json.ParseReader(s.open(data))
		return err
	})},
	{"strict Skip", onlyOurs(func(s *shape, data []byte) error {
		if err := strictest.NewDecoder(s.open(data)).Skip(); !errors.Is(err, json.ErrDuplicateName) {
			return err
		}
		return nil
	})},
}

func unlessEOF(err error) error {
	if err == io.EOF {
		return nil
	}
	return err
}

// A cost is that of one call at 1 and at 10 times the size. The zero cost stands for no call.
type cost struct{ seconds, bytes [2]float64 }

func measure(t *testing.T, l *library, s *shape, c call, texts [2][]byte) (result cost) {
	for i, data := range texts {
		work := c.prepare(l, s, data)
		if work == nil {
			break
		}
		result.bytes[i], result.seconds[i] = allocated(func() { must(t, work()) }), math.Inf(1)
		for runs, begun := 0, time.Now(); *table && (runs < 3 || time.Since(begun) < 50*time.Millisecond) && time.Since(begun) < time.Second; runs++ {
			start := time.Now()
			must(t, work())
			result.seconds[i] = min(result.seconds[i], time.Since(start).Seconds())
		}
	}
	return result
}

// growth is the ratio of the memory, where less than a first buffer and a plan counts as that much.
func (c cost) growth() float64 { return max(c.bytes[1], 16<<10) / max(c.bytes[0], 16<<10) }

func (c cost) String() string {
	if c == (cost{}) {
		return "\t\t\t\t"
	}
	return fmt.Sprintf("%.2f\t%.1f\t%.1f\t%.1f\t", c.seconds[1]*1e3, c.seconds[1]/c.seconds[0], c.bytes[1]/1e6, c.growth())
}

// Ten times the input may take twenty times the memory, since buffers double; quadratic growth would be a hundred.
// The search for cycles starts only at some depth, so more is allowed while it is little for each byte of input.
func TestScaling(t *testing.T) {
	testenv.SkipUnderRace(t)
	lines := []byte("shape\tcall\tms at 10x\ttime ratio\tMB at 10x\tmemory ratio\tencoding/json: ms\tratio\tMB\tratio\t\n")
	for _, s := range shapes {
		if !*table && s.n > 1000 {
			s.n /= 20
		}
		texts := [2][]byte{[]byte(s.text(s.n)), []byte(s.text(10 * s.n))}
		for _, c := range calls {
			got, theirs := measure(t, ours, &s, c, texts), cost{}
			if *table || got.growth() > 21 {
				theirs = measure(t, standard, &s, c, texts)
			}
			lines = fmt.Appendf(lines, "%s\t%s\t%v%v\n", s.name, c.name, got, theirs)
			if got.growth() > 21 && got.bytes[1] > max(1.25*theirs.bytes[1], 100*float64(len(texts[1]))) {
				t.Errorf("%s, %s: the memory grows from %.0f to %.0f bytes", s.name, c.name, got.bytes[0], got.bytes[1])
			}
		}
	}
	if *table {
		out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		_, err := out.Write(lines)
		must(t, errors.Join(err, out.Flush()))
	}
}
