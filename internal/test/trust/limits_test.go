package trust

import (
	"errors"
	"io"
	"testing"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
)

const (
	sizeLimit = 256 << 10
	mostRead  = 4 * sizeLimit
	memoryCap = 16 * sizeLimit
)

var errReadOn = errors.New("read far past the limit")

// An endless reader repeats a text after a head. It fails once more has been read than a refusal may take.
type endless struct {
	head, body string
	read       int
}

func (e *endless) Read(p []byte) (int, error) {
	if e.read > mostRead {
		return 0, errReadOn
	}
	for i := range p {
		if at := e.read + i; at < len(e.head) {
			p[i] = e.head[at]
		} else {
			p[i] = e.body[(at-len(e.head))%len(e.body)]
		}
	}
	e.read += len(p)
	return len(p), nil
}

func untilError(next func() error) (err error) {
	for err == nil {
		err = next()
	}
	return err
}

// The work of a refusal is bounded by what it reads, and its memory by what it allocates in all.
func TestLimitsRefuseEndlessInputEarly(t *testing.T) {
	testenv.SkipUnderRace(t)
	reads := map[string]func(*json.API, io.Reader) error{
		"Decode":      func(a *json.API, r io.Reader) error { return a.NewDecoder(r).Decode(new(any)) },
		"ParseReader": func(a *json.API, r io.Reader) error { _, err := a.ParseReader(r); return err },
		"Skip":        func(a *json.API, r io.Reader) error { return a.NewDecoder(r).Skip() },
		"Token": func(a *json.API, r io.Reader) error {
			d := a.NewDecoder(r)
			return untilError(func() error { _, err := d.Token(); return err })
		},
		"Values": func(a *json.API, r io.Reader) (err error) {
			for _, err = range json.Values[any](a.NewDecoder(r)) {
				break
			}
			return err
		},
	}
	holders, tokens := []string{"Decode", "ParseReader", "Values"}, []string{"Decode", "ParseReader", "Values", "Token"}
	size := json.Config{MaxValueSize: sizeLimit}
	for _, c := range []struct {
		config     json.Config
		head, body string
		refusers   []string
	}{
		{size, `"`, `a\n`, tokens},
		{size, `1`, `0`, tokens},
		{size, `{"`, `name`, tokens},
		{size, `[`, `1,`, holders},
		{size, `[`, ` `, []string{"Decode", "Values"}},
		{json.Config{MaxValueSize: sizeLimit, Relaxed: true}, `[1,/*`, `comment`, holders},
		{json.Config{MaxValueSize: sizeLimit, RejectDuplicateNames: true}, `{"`, `name`, []string{"Skip"}},
		{json.Config{MaxDepth: 50}, ``, `[{"a":`, []string{"Decode", "Values", "Token", "Skip"}},
		{json.Config{MaxDepth: 1 << 30}, ``, `[`, []string{"Decode", "Values", "Token", "Skip"}},
	} {
		for _, name := range c.refusers {
			var err error
			bytes := allocated(func() { err = reads[name](json.New(c.config), &endless{head: c.head, body: c.body}) })
			if !errors.Is(err, json.ErrLimit) || bytes > memoryCap {
				t.Errorf("%s of %s%s... with %+v: %v, after allocating %.0f bytes", name, c.head, c.body, c.config, err, bytes)
			}
		}
	}
	for _, name := range []string{"Decode", "Values", "Skip"} {
		var err error
		bytes := allocated(func() { err = reads[name](json.New(json.Config{}), &endless{body: "["}) })
		if _, ok := errors.AsType[*json.SyntaxError](err); !ok || bytes > memoryCap {
			t.Errorf("%s of [[[... without settings: %v, after allocating %.0f bytes", name, err, bytes)
		}
	}
}

func TestLimitsRefuseBytesWithoutCopyingThem(t *testing.T) {
	testenv.SkipUnderRace(t)
	deep, long := []byte(brackets(4*memoryCap)), rows(4*memoryCap)
	for _, c := range []struct {
		config json.Config
		data   []byte
	}{{json.Config{}, deep}, {json.Config{MaxDepth: 50}, deep}, {json.Config{MaxValueSize: sizeLimit, Relaxed: true}, long}} {
		api := json.New(c.config)
		var unmarshalErr, parseErr error
		unmarshalBytes := allocated(func() { unmarshalErr = api.Unmarshal(c.data, new(any)) })
		parseBytes := allocated(func() { _, parseErr = api.Parse(c.data) })
		if unmarshalErr == nil || parseErr == nil || max(unmarshalBytes, parseBytes) > memoryCap {
			t.Errorf("%+v: Unmarshal %v after %.0f bytes, Parse %v after %.0f", c.config, unmarshalErr, unmarshalBytes, parseErr, parseBytes)
		}
	}
}
