//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package everywhere

import (
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
	"time"
)

var verifyingV2 = functionsV2{
	Marshal:      verifyMarshalV2,
	MarshalWrite: verifyMarshalWrite,
	Unmarshal: func(in []byte, out any, o packedOptions) error {
		return verifyDecoding("encoding/json/v2.Unmarshal", in, out,
			func(in []byte, out any) error { return json.Unmarshal(in, out, listed(o)...) },
			func(in []byte, out any) error { return plainV2.Unmarshal(in, out, o) })
	},
	UnmarshalRead:   verifyUnmarshalRead,
	UnmarshalDecode: plainV2.UnmarshalDecode, // A jsontext.Decoder cannot be copied, so the call cannot be repeated.
}

func verifyMarshalV2(in any, o packedOptions) ([]byte, error) {
	if !isDue() {
		return plainV2.Marshal(in, o)
	}
	return trial[[]byte]{
		function: "encoding/json/v2.Marshal", subject: in, same: sameOutput(o),
		standard: func() ([]byte, error) { return json.Marshal(in, listed(o)...) },
		brisk:    func() ([]byte, error) { return plainV2.Marshal(in, o) },
	}.run()
}

func verifyMarshalWrite(out io.Writer, in any, o packedOptions) error {
	if out == nil || !isDue() {
		return plainV2.MarshalWrite(out, in, o)
	}
	tap := &tap{writer: out}
	_, err := trial[[]byte]{
		function: "encoding/json/v2.MarshalWrite", subject: in, same: sameOutput(o), outside: &tap.outside,
		standard: func() ([]byte, error) {
			err := json.MarshalWrite(tap, in, listed(o)...)
			return tap.text, err
		},
		brisk: func() ([]byte, error) {
			var text bytes.Buffer
			err := plainV2.MarshalWrite(&text, in, o)
			return text.Bytes(), err
		},
	}.run()
	return err
}

func verifyUnmarshalRead(in io.Reader, out any, o packedOptions) error {
	if in == nil || !isEmptyTarget(out) || !isDue() {
		return plainV2.UnmarshalRead(in, out, o)
	}
	tap, twin := &tap{reader: in}, twinOf(out)
	_, err := trial[any]{
		function: "encoding/json/v2.UnmarshalRead", subject: out, outside: &tap.outside,
		standard: func() (any, error) { return out, json.UnmarshalRead(tap, out, listed(o)...) },
		brisk:    func() (any, error) { return twin, plainV2.UnmarshalRead(bytes.NewReader(tap.text), twin, o) },
	}.run()
	return err
}

// sameOutput returns the test for two texts that were written with the options o. The order of a map's members is
// left to chance unless those forbid it. Texts that an error has cut short are not compared: they end where a
// buffer did, or where that order led.
func sameOutput(o packedOptions) func(a, b []byte) bool {
	isOrdered, _ := json.GetOption(json.JoinOptions(o.First, o.Second), json.Deterministic)
	return func(a, b []byte) bool {
		if bytes.Equal(a, b) {
			return true
		}
		sortedA, errA := sorted(a)
		sortedB, errB := sorted(b)
		if errA != nil || errB != nil {
			return errA != nil && errB != nil
		}
		return !isOrdered && len(a) == len(b) && bytes.Equal(sortedA, sortedB)
	}
}

func sorted(text []byte) ([]byte, error) {
	return jsontext.AppendFormat(nil, text, jsontext.ReorderRawObjects(true), jsontext.PreserveRawStrings(true),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// A tap passes on the reads or the writes of the standard run, and keeps their text.
type tap struct {
	reader io.Reader
	writer io.Writer
	text   []byte
	outside
}

// Read counts the call as failed until the input has ended, since only then does brisk get all of it.
func (t *tap) Read(p []byte) (int, error) {
	start := time.Now()
	n, err := t.reader.Read(p)
	t.text, t.failed = append(t.text, p[:n]...), err != io.EOF
	t.waited += time.Since(start)
	return n, err
}

func (t *tap) Write(p []byte) (int, error) {
	start := time.Now()
	n, err := t.writer.Write(p)
	t.text, t.failed = append(t.text, p[:n]...), t.failed || err != nil
	t.waited += time.Since(start)
	return n, err
}
