package terminal

import (
	"os"
	"strings"
	"testing"
	"time"
)

func TestProgressWaitsDrawsAndClears(t *testing.T) {
	var screen strings.Builder
	var now time.Time
	p := NewProgress(&screen, func() time.Time { return now })
	p.Update("early", 1, 4e6)
	p.Clear()
	now = now.Add(time.Second)
	p.Update("a\x1b", 1e6, 4e6)
	p.Update("too soon", 2e6, 4e6)
	p.Clear()
	if want := "\ra\\u001b [#####---------------]  25% of 4 MB\x1b[K\r\x1b[K"; screen.String() != want {
		t.Errorf("got %q, want %q", &screen, want)
	}
}

func TestTextIsMadeSafeAndCutToCells(t *testing.T) {
	for _, c := range [][2]string{
		{Escape("a\x1b\u009b\x7f\u202e\xe9é\n\t", "\n"), `a\u001b\u009b\u007f\u202e\xe9é` + "\n" + `\u0009`},
		{Head("日本語です", 6), "日本…"},
		{Head("abcd", 4), "abcd"},
		{Tail("abcdef", 4), "…def"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestNullDeviceIsNoTerminal(t *testing.T) {
	null, err := os.Open(os.DevNull)
	if err != nil {
		t.Skip(err)
	}
	defer func() { _ = null.Close() }()
	if s := Inspect(null); s.IsTerminal || s.HasColor {
		t.Errorf("%+v", s)
	}
}
