package stream

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"

	"github.com/briskjson/json/internal/test/testenv/random"
)

// A describer decodes each line into a string with its number, its offset and its text, and counts its calls.
type describer struct{ calls atomic.Int64 }

func (d *describer) Decode(line Line, v any) (found, exposed bool, err error) {
	d.calls.Add(1)
	if string(line.Text) == "panic" {
		panic("as asked")
	}
	*v.(*string) = fmt.Sprintf("%d@%d %s", line.Number, line.Offset, line.Text)
	return true, false, nil
}

func (*describer) TooLong(line Line) error {
	return fmt.Errorf("%d@%d too long", line.Number, line.Offset)
}

// appendUpTo makes one loop, and leaves it after n lines.
func appendUpTo(got *[]string, lines *Lines[string], n int) error {
	return lines.Each(func(v string, err error) bool {
		if err != nil {
			v = err.Error()
		}
		*got, n = append(*got, v), n-1
		return n != 0
	})
}

func numberedLines(count int) (text string, want []string) {
	var b strings.Builder
	for i := range count {
		want = append(want, fmt.Sprintf("%d@%d line %d", i+1, b.Len(), i))
		fmt.Fprintf(&b, "line %d\n", i)
	}
	return b.String(), want
}

func TestLinesResumeAfterBreaksAndErrors(t *testing.T) {
	s := random.New(1)
	text, want := numberedLines(20000)
	for workers := 1; workers <= 4; workers++ {
		var parts script
		for rest := text; rest != ""; {
			n := min(1+s.IntN(1<<s.IntN(18)), len(rest))
			parts, rest = append(parts, rest[:n], ""), rest[n:]
		}
		var got []string
		decoder := new(describer)
		lines := NewLines[string](&parts, decoder, workers, 0)
		for loops := 0; len(got) < len(want) && loops < len(want); loops++ {
			if err := appendUpTo(&got, lines, 1+s.IntN(1<<s.IntN(11))); err != nil && !errors.Is(err, errStalled) {
				t.Fatal(err)
			}
		}
		if calls := decoder.calls.Load(); !slices.Equal(got, want) || calls != int64(len(want)) {
			t.Errorf("%d workers: got %d lines from %d calls, want %d, or other lines", workers, len(got), calls, len(want))
		}
	}
}

func TestLoopsOverLinesNest(t *testing.T) {
	text, want := numberedLines(30000)
	for workers := 1; workers <= 3; workers++ {
		var got []string
		s, lines := random.New(2), NewLines[string](strings.NewReader(text), new(describer), workers, 0)
		err := lines.Each(func(v string, _ error) bool {
			got = append(got, v)
			return !s.OneIn(20) || appendUpTo(&got, lines, 1+s.IntN(1<<s.IntN(14))) == nil
		})
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%d workers: got %d lines and %v", workers, len(got), err)
		}
	}
}

func TestLinesResumeAfterAPanic(t *testing.T) {
	const half = 5000
	text, _ := numberedLines(half)
	for workers := 1; workers <= 3; workers++ {
		var got []string
		lines := NewLines[string](strings.NewReader(text+"panic\n"+text), new(describer), workers, 0)
		func() {
			defer func() {
				if cause := recover(); cause == nil || len(got) != half {
					t.Errorf("%d workers: recovered %v after %d lines", workers, cause, len(got))
				}
			}()
			_ = appendUpTo(&got, lines, -1)
		}()
		if err := appendUpTo(&got, lines, -1); err != nil || len(got) != 2*half {
			t.Errorf("%d workers: got %d lines and %v", workers, len(got), err)
		}
	}
}

func TestRestOfAnOverlongLineIsNoLine(t *testing.T) {
	var got []string
	lines := NewLines[string](&script{strings.Repeat("1", 2000), "", "11\n2\n"}, new(describer), 1, 10)
	first, second := appendUpTo(&got, lines, -1), appendUpTo(&got, lines, -1)
	if want := []string{"1@0 too long", "2@2003 2"}; !slices.Equal(got, want) || !errors.Is(first, errStalled) || second != nil {
		t.Errorf("got %q, %v, %v", got, first, second)
	}
}

func TestLinesStartAgainAfterTheEnd(t *testing.T) {
	var got []string
	source := strings.NewReader("a\nb")
	lines := NewLines[string](source, new(describer), 2, 0)
	first := appendUpTo(&got, lines, -1)
	source.Reset("c")
	if err := errors.Join(first, appendUpTo(&got, lines, -1)); err != nil || !slices.Equal(got, []string{"1@0 a", "2@2 b", "1@0 c"}) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestWideTextEndsLines(t *testing.T) {
	for text, want := range map[string]error{
		"\xff\xfe1\x00\n\x00": errUTF16, "\xfe\xff\x001": errUTF16, "{\x00}\x00\n\x00": errUTF16, "\x00{\x00}\x00\n": errUTF16,
		"1\x00\n\x00": errUTF16, "\x001\x00\n": errUTF16, "1\x00\x00\x00\n\x00\x00\x00": errUTF16, "\"\x00\xe5e\"\x00": errUTF16,
		"\x00\x00\xfe\xff\x00\x00\x001": errUTF16, "\x00\x00\x001\x00\x00\x00\n": errUTF16, "\n\x00\x00\x001\x00\x00\x00": errUTF16,
		"\r\x00\n\x00\r\x00\n\x001\x00": errUTF16, "\x00\n\x00\n\x001\x00\n": errUTF16, "1\n\xff\xfe1\x00\n": nil,
		"\x00junk\n1\n": nil, "\x00\n1\n": nil, "\x001\n2\n": nil, "\x00\x00\x00{}\n1\n": nil, "a\x00b\n1\n": nil,
	} {
		for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			lines := NewLines[string](r, new(describer), 1, 0)
			for range 2 {
				if err := appendUpTo(new([]string), lines, -1); !errors.Is(err, want) {
					t.Errorf("%q: got %v, want %v", text, err, want)
				}
			}
		}
	}
}

func TestPackedInputEndsLines(t *testing.T) {
	long := strings.Repeat("?", 2*serialRunSize) + "\n1\n"
	for start, name := range map[string]string{
		"\x1f\x8b\x08": "gzip", "\x28\xb5\x2f\xfd": "zstd", "\x5f*M\x18": "zstd", "BZh9": "bzip2", "PK\x03\x04": "zip", "x\x9c": "zlib",
		"a.jsonl" + strings.Repeat("\x00", 250) + "ustar": "tar",
	} {
		for _, limit := range []int{0, 100} {
			var got []string
			lines := NewLines[string](iotest.OneByteReader(strings.NewReader(start+long)), new(describer), 1, limit)
			if err := appendUpTo(&got, lines, -1); len(got) > 0 || err == nil || !strings.Contains(err.Error(), "packed with "+name) {
				t.Errorf("%s, limit %d: got %d lines and %v", name, limit, len(got), err)
			}
		}
	}
}

func TestShortReadsStartNoWorker(t *testing.T) {
	text, _ := numberedLines(1000)
	parts := script(strings.SplitAfter(text, "0\n"))
	lines, count := NewLines[string](&parts, new(describer), 4, 0), 0
	before := runtime.NumGoroutine()
	err := lines.Each(func(string, error) bool {
		count++
		return runtime.NumGoroutine() <= before
	})
	if err != nil || count != 1000 {
		t.Errorf("a worker started at line %d; %v", count, err)
	}
}
