package everywhere

import (
	"bytes"
	"encoding/json"
	"io"
	"reflect"

	"github.com/briskjson/json/internal/kubernetes"
)

var verifyingV1 = functionsV1{
	Marshal: func(v any) ([]byte, error) {
		return verifyEncoding("encoding/json.Marshal", v, json.Marshal, plainV1.Marshal)
	},
	MarshalIndent: func(v any, prefix, indent string) ([]byte, error) {
		return verifyEncoding("encoding/json.MarshalIndent", v,
			func(v any) ([]byte, error) { return json.MarshalIndent(v, prefix, indent) },
			func(v any) ([]byte, error) { return plainV1.MarshalIndent(v, prefix, indent) })
	},
	Unmarshal: func(data []byte, v any) error {
		return verifyDecoding("encoding/json.Unmarshal", data, v, json.Unmarshal, plainV1.Unmarshal)
	},
	Valid: verifyValid,
	Compact: func(dst *bytes.Buffer, src []byte) error {
		return verifyFormatting("encoding/json.Compact", dst, src, json.Compact, plainV1.Compact)
	},
	Indent: func(dst *bytes.Buffer, src []byte, prefix, indent string) error {
		return verifyFormatting("encoding/json.Indent", dst, src,
			func(dst *bytes.Buffer, src []byte) error { return json.Indent(dst, src, prefix, indent) },
			func(dst *bytes.Buffer, src []byte) error { return plainV1.Indent(dst, src, prefix, indent) })
	},
	HTMLEscape: func(dst *bytes.Buffer, src []byte) {
		_ = verifyFormatting("encoding/json.HTMLEscape", dst, src,
			func(dst *bytes.Buffer, src []byte) error { json.HTMLEscape(dst, src); return nil },
			func(dst *bytes.Buffer, src []byte) error { plainV1.HTMLEscape(dst, src); return nil })
	},
	NewDecoder: func(r io.Reader) stream { return &verifyingDecoder{stream: plainV1.NewDecoder(r)} },
	Encode:     verifyEncode,
	Kubernetes: forkFunctions{Unmarshal: verifyFork, Frame: kubernetes.Frame},
}

func verifyEncoding(function string, v any, standard, brisk func(any) ([]byte, error)) ([]byte, error) {
	if !isDue() {
		return brisk(v)
	}
	return trial[[]byte]{
		function: function, subject: v,
		standard: func() ([]byte, error) { return standard(v) },
		brisk:    func() ([]byte, error) { return brisk(v) },
	}.run()
}

func verifyDecoding(function string, data []byte, v any, standard, brisk func([]byte, any) error) error {
	if !isEmptyTarget(v) || !isDue() {
		return brisk(data, v)
	}
	return decodeTwice(function, data, v, standard, brisk)
}

// decodeTwice is the trial for an empty target. Brisk gets a copy of data, since a method may change or keep its part.
func decodeTwice(function string, data []byte, v any, standard, brisk func([]byte, any) error) error {
	twin, copied := twinOf(v), bytes.Clone(data)
	_, err := trial[any]{
		function: function, subject: v,
		standard: func() (any, error) { return v, standard(data, v) },
		brisk:    func() (any, error) { return twin, brisk(copied, twin) },
	}.run()
	return err
}

// isEmptyTarget reports whether v points to a zero value or to an empty map, so that twinOf can make another.
func isEmptyTarget(v any) bool {
	p := reflect.ValueOf(v)
	return p.Kind() == reflect.Pointer && !p.IsNil() && (p.Elem().IsZero() || p.Elem().Kind() == reflect.Map && p.Elem().Len() == 0)
}

func twinOf(target any) any {
	p := reflect.ValueOf(target)
	twin := reflect.New(p.Type().Elem())
	if !p.Elem().IsZero() {
		twin.Elem().Set(reflect.MakeMap(p.Type().Elem()))
	}
	return twin.Convert(p.Type()).Interface()
}

func verifyValid(data []byte) bool {
	if !isDue() {
		return plainV1.Valid(data)
	}
	valid, _ := trial[bool]{
		function: "encoding/json.Valid", subject: data,
		standard: func() (bool, error) { return json.Valid(data), nil },
		brisk:    func() (bool, error) { return plainV1.Valid(data), nil },
	}.run()
	return valid
}

func verifyFormatting(function string, dst *bytes.Buffer, src []byte, standard, brisk func(*bytes.Buffer, []byte) error) error {
	if !isDue() {
		return brisk(dst, src)
	}
	before, copied := dst.Len(), bytes.Clone(src) // Src may lie in dst's memory.
	_, err := trial[[]byte]{
		function: function, subject: src, same: bytes.Equal,
		standard: func() ([]byte, error) {
			err := standard(dst, src)
			return dst.Bytes()[before:], err
		},
		brisk: func() ([]byte, error) {
			var out bytes.Buffer
			err := brisk(&out, copied)
			return out.Bytes(), err
		},
	}.run()
	return err
}

func verifyEncode(out output, v any) (ended bool, err error) {
	if !isDue() {
		return plainV1.Encode(out, v)
	}
	text, err := trial[[]byte]{
		function: "encoding/json.Encoder.Encode", subject: v,
		standard: func() ([]byte, error) {
			var text bytes.Buffer
			enc := json.NewEncoder(&text)
			enc.SetEscapeHTML(out.EscapeHTML)
			enc.SetIndent(out.Prefix, out.Indent)
			err := enc.Encode(v)
			return text.Bytes(), err
		},
		brisk: func() ([]byte, error) {
			var text bytes.Buffer
			inMemory := out
			inMemory.W = &text
			_, err := plainV1.Encode(inMemory, v)
			return text.Bytes(), err
		},
	}.run()
	if err != nil {
		return false, err
	}
	_, err = out.W.Write(text)
	return err != nil, err
}

func verifyFork(c kubernetes.Call) error {
	return verifyDecoding("sigs.k8s.io/json.Unmarshal", c.Data, c.Target,
		func(data []byte, v any) error { return c.Fork.Unmarshal(data, v, c.Rules) },
		func(data []byte, v any) error {
			return plainV1.Kubernetes.Unmarshal(kubernetes.Call{Fork: c.Fork, Data: data, Target: v, Rules: c.Rules, Checked: c.Checked})
		})
}
