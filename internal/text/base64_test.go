package text

import (
	"bytes"
	"encoding/base64"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/test/testenv"
)

func checkBase64Decoding(t *testing.T, dst, src []byte) {
	t.Helper()
	want, wantErr := base64.StdEncoding.AppendDecode(nil, src)
	if n, err := DecodeBase64(dst, src); err != wantErr || !bytes.Equal(dst[:n], want) {
		t.Fatalf("DecodeBase64(%.200q) = %.200q, %v; want %.200q, %v", src, dst[:n], err, want, wantErr)
	}
}

func TestBase64OfEveryLengthAtPageEdges(t *testing.T) {
	const room = 4 * kernel.MaxRun
	input, output := testenv.Guarded(t, room), testenv.Guarded(t, room)
	lengths := []int{kernel.MaxRun - 1, kernel.MaxRun, 2*kernel.MaxRun + 1}
	for n := range 200 {
		lengths = append(lengths, n)
	}
	testenv.EachKernel(t, func(t *testing.T) {
		random := rand.NewChaCha8([32]byte{1})
		for _, n := range lengths {
			size := base64.StdEncoding.EncodedLen(n)
			for _, edge := range []func([]byte, int) []byte{
				func(b []byte, n int) []byte { return b[:n:n] },
				func(b []byte, n int) []byte { return b[len(b)-n:] },
			} {
				src := edge(input, n)
				_, _ = random.Read(src)
				encoded := AppendBase64(edge(output, size+base64Slack)[:0], src)
				if want := base64.StdEncoding.EncodeToString(src); string(encoded) != want {
					t.Fatalf("AppendBase64(%.200q) = %.200q, want %.200q", src, encoded, want)
				}
				checkBase64Decoding(t, edge(input, Base64Size(encoded)), encoded)
			}
		}
	})
}

func TestBase64WithAnyByteAnywhere(t *testing.T) {
	valid := AppendBase64(nil, bytes.Repeat([]byte("\x00\xfb\xffbrisk"), 13))
	testenv.EachKernel(t, func(t *testing.T) {
		for i := range valid {
			for c := range 256 {
				src := slices.Clone(valid)
				src[i] = byte(c)
				if c == '\n' {
					src = slices.Insert(src, i, valid[i])
				}
				checkBase64Decoding(t, make([]byte, Base64Size(src)), src)
			}
		}
	})
}
