package compat

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing/iotest"

	"github.com/briskjson/json/internal/options"
)

// readers makes one case for each way of delivering the bytes.
func readers(name string, src func() io.Reader, f func(d Decoder, src io.Reader, r *record)) (cs cases) {
	for _, w := range []struct {
		suffix string
		wrap   func(io.Reader) io.Reader
	}{
		{"", func(r io.Reader) io.Reader { return r }},
		{"@onebyte", iotest.OneByteReader},
		{"@dataerr", iotest.DataErrReader},
	} {
		cs = append(cs, custom(name+w.suffix, func(j *impl, r *record) {
			rd := w.wrap(src())
			f(j.NewDecoder(rd), rd, r)
		})...)
	}
	return cs
}

func text(s string) func() io.Reader { return func() io.Reader { return strings.NewReader(s) } }

// evenly delivers s at once, unless it is invalid and the toolchain's errors depend on where reads end
// (see alignReads); then byte by byte.
func evenly(s string) io.Reader {
	if options.Toolchain.Has(options.QuoteWholeCharacter) && len(s) > 64 && !json.Valid([]byte(s)) {
		return iotest.OneByteReader(strings.NewReader(s))
	}
	return strings.NewReader(s)
}

func thenFails(s string) func() io.Reader {
	return func() io.Reader { return io.MultiReader(strings.NewReader(s), iotest.ErrReader(errBoom)) }
}

// drain decodes until the first error. Values are compared only at the end,
// so one that points into the Decoder's buffer shows up as changed.
func drain[T any](opts ...func(Decoder)) func(Decoder, io.Reader, *record) {
	return func(d Decoder, _ io.Reader, r *record) {
		for _, o := range opts {
			o(d)
		}
		for i := range 2000 {
			v := new(T)
			err := d.Decode(v)
			r.val(fmt.Sprint("Decode#", i), v, err)
			if err != nil {
				return
			}
		}
	}
}

func stream[T any](name, in string, opts ...func(Decoder)) cases {
	return readers(name, text(in), drain[T](opts...))
}

func tokens(name, in string, opts ...func(Decoder)) cases {
	return readers(name, text(in), func(d Decoder, _ io.Reader, r *record) {
		for _, o := range opts {
			o(d)
		}
		for i := range 200 {
			t, err := d.Token()
			r.val(fmt.Sprint("Token#", i), &t, err)
			if err != nil {
				return
			}
		}
	})
}

// splits delivers the input in two reads, cut at every offset, and then moves
// it byte by byte across the usual buffer sizes.
func splits[T any](name, in string) cases {
	return custom(name, func(j *impl, r *record) {
		for i := 1; i < len(in); i++ {
			v := new(T)
			r.val(fmt.Sprint("cut at ", i), v, j.NewDecoder(io.MultiReader(strings.NewReader(in[:i]), strings.NewReader(in[i:]))).Decode(v))
		}
		for _, size := range []int{512, 1024, 4096, 32768} {
			for pad := size - len(in) - 1; pad <= size; pad++ {
				v := new(T)
				r.val(fmt.Sprint("padded by ", pad), v, j.NewDecoder(strings.NewReader(rep(" ", pad)+in)).Decode(v))
			}
		}
	})
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(b []byte) (int, error) { return f(b) }

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(b []byte) (int, error) { return f(b) }
