package json_test

import (
	std "encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

type attempted struct {
	N     int
	S     string
	Inner struct{ A, B int }
	List  []int
	Map   map[string]int
	Any   any
}

// A pieceReader returns one piece for each call, and an error in place of an empty one.
type pieceReader struct{ pieces []string }

var errInterrupted = errors.New("interrupted")

func (r *pieceReader) Read(p []byte) (n int, err error) {
	if len(r.pieces) == 0 {
		return 0, io.EOF
	}
	if n = copy(p, r.pieces[0]); n == 0 {
		err = errInterrupted
	}
	r.pieces[0] = r.pieces[0][n:]
	if r.pieces[0] == "" {
		r.pieces = r.pieces[1:]
	}
	return n, err
}

// Reads that end behind a bracket make a Decoder attempt values that are not whole, which must leave no trace.
func TestDecoderAttemptsLeaveNoTrace(t *testing.T) {
	members := []string{
		`"N":7`, `"S":"a}"`, `"Inner":{"A":1}`, `"Inner":{"B":2}`, `"List":[3,4]`, `"List":[]`, `"Map":{"k":5}`, `"Map":{"l":6}`,
		`"Any":{"x":[{}]}`, `"other":{}`, `"N":"wrong"`,
	}
	for seed := range uint64(testenv.Rounds(2000)) {
		s := random.New(seed)
		values := make([]string, 1+s.IntN(14))
		for i := range values {
			chosen := make([]string, s.IntN(4))
			for k := range chosen {
				chosen[k] = random.Pick(s, members...)
				if s.OneIn(60) {
					chosen[k] += "x"
				}
			}
			values[i] = "{" + strings.Join(chosen, ",") + "}"
		}
		inArray, isReused := s.OneIn(2), s.OneIn(2)
		text := strings.Join(values, "\n")
		if inArray {
			text = "[" + strings.Join(values, " , ") + "]"
		}
		var pieces []string
		for _, piece := range strings.SplitAfter(strings.TrimSuffix(text, random.Pick(s, "", "}")), "}") {
			switch {
			case piece == "":
			case len(pieces) > 0 && !s.OneIn(3):
				pieces[len(pieces)-1] += piece
			case s.OneIn(30) && !inArray:
				pieces = append(pieces, "", piece)
			default:
				pieces = append(pieces, piece)
			}
		}
		ours, theirs := json.NewDecoder(&pieceReader{append([]string{}, pieces...)}), std.NewDecoder(&pieceReader{append([]string{}, pieces...)})
		if inArray {
			_, _ = ours.Token()
			_, _ = theirs.Token()
		}
		var got, want attempted
		for range len(values) + 1 {
			if !isReused {
				got, want = attempted{}, attempted{}
			}
			gotErr, wantErr := ours.Decode(&got), theirs.Decode(&want)
			if fmt.Sprint(gotErr) != fmt.Sprint(wantErr) || !reflect.DeepEqual(got, want) || ours.InputOffset() != theirs.InputOffset() {
				t.Fatalf("%q:\n got %+v, %v at %d\nwant %+v, %v at %d", pieces, got, gotErr, ours.InputOffset(), want, wantErr, theirs.InputOffset())
			}
		}
	}
}
