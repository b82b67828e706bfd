package walk

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/stream"
)

// A script gives one of its parts for each read, and an error for an empty one.
type script []string

func (s *script) Read(p []byte) (int, error) {
	if len(*s) == 0 {
		return 0, io.EOF
	}
	part := (*s)[0]
	*s = (*s)[1:]
	if part == "" {
		return 0, errors.New("try again")
	}
	return copy(p, part), nil
}

func newDecoder(r io.Reader) *stream.Decoder {
	d := new(stream.Decoder)
	d.Init(r, nil, new(rules.Rules))
	return d
}

// loopOver returns what each of some loops gets from a cursor, when it is left after at most two elements.
func loopOver(d *stream.Decoder, c *Cursor, loops int) string {
	var got []string
	for range loops {
		c.StartOrResume()
		for range 2 {
			var element []byte
			more, err := c.Next()
			if more && err == nil {
				var end int
				element, end, err = d.NextValue()
				element = element[:end]
			}
			if err != nil {
				got = append(got, "!")
			}
			if !more || err != nil {
				break
			}
			got = append(got, string(element))
		}
		got = append(got, "|")
	}
	return strings.Join(got, "")
}

func TestCursorResumes(t *testing.T) {
	for want, parts := range map[string]script{
		"12|3|4|!|":               {`{"k":[1,2,3],"x":0} {"k":[4]}`},
		"12||!|":                  {`{"k":[1,2]}`},
		`{"k":[1]}2|{"k":[3]}|!|`: {`{"k":[{"k":[1]},2,{"k":[3]}]}`},
		"1!|23||":                 {`{"k":[1,`, "", `2,3]}`},
		"!|12||":                  {`{"k":[1`, "", `,2]}`},
		"1!||2|":                  {`{"k":[1],`, "", `"x":{"k":[9]}} {"k":[2]}`},
		"!|!|!|":                  {`{"x":`, "", `{"k":[9]},"k":[1]}`},
		"1!||3|":                  {`{"k":[1],"k":[2]} {"k":[3]}`},
		"2|":                      {`{"k":[],"k":0,"k":null,"k":[2]}`},
		"!|1|":                    {"", `{"k":[1]}`},
		"!|!||1|":                 {`{} {"k":0} {"k":null} {"k":[1]}`},
	} {
		d := newDecoder(&parts)
		c := NewCursor(d, "k", '[', func(byte, int64, bool) error { return errors.New("no array") })
		if got := loopOver(d, c, strings.Count(want, "|")); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestCursorStartsAgainAfterReset(t *testing.T) {
	d := newDecoder(strings.NewReader(`[1,2,3]`))
	c := NewCursor(d, "", '[', nil)
	got := loopOver(d, c, 1)
	d.Reset(strings.NewReader(`[[4],[5]]`))
	if _, err := d.Token(); err != nil {
		t.Fatal(err)
	}
	got += loopOver(d, c, 1)
	if got != "12|4|" {
		t.Errorf("got %s", got)
	}
}
