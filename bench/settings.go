package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"strings"

	brisk "github.com/briskjson/json"
	"github.com/briskjson/json/bench/internal/report"
)

// A setting is a Config whose time is compared with that of the zero Config.
type setting struct {
	name   string
	config brisk.Config
}

// A settingsJob is one kind of work on a document.
type settingsJob struct {
	name    string
	prepare func(data []byte) apiCall
}

// An apiCall does the work once. Its result must stand for the same JSON value under every setting.
type apiCall func(*brisk.API) (any, error)

var (
	readingSettings = []setting{
		{"RejectDuplicateNames", brisk.Config{RejectDuplicateNames: true}},
		{"RejectInvalidUTF8", brisk.Config{RejectInvalidUTF8: true}},
		{"Relaxed", brisk.Config{Relaxed: true}},
		{"ErrorsAll", brisk.Config{Errors: brisk.ErrorsAll}},
		{"MaxDepth and MaxValueSize", brisk.Config{MaxDepth: 1000, MaxValueSize: 1 << 30}},
		{"CaseSensitive", brisk.Config{CaseSensitive: true}},
		{"NumbersText", brisk.Config{Numbers: brisk.NumbersText}},
		{"StringsPacked", brisk.Config{Strings: brisk.StringsPacked}},
		{"StringsSeparate", brisk.Config{Strings: brisk.StringsSeparate}},
		{"StringsBorrowed", brisk.Config{Strings: brisk.StringsBorrowed}},
	}
	readingJobs = []settingsJob{
		{"Structs", unmarshalInto(inferType)},
		{"A quarter of the fields", unmarshalInto(inferPartialType)},
		{"any", unmarshalInto(anyType)},
		{"Structs, by a Decoder", decodeStructs},
		{"NextToken", countTokensWith},
	}
	writingSettings = []setting{
		{"UnsortedKeys", brisk.Config{UnsortedKeys: true}},
		{"NoEscapeHTML", brisk.Config{NoEscapeHTML: true}},
		{"FlushSize", brisk.Config{FlushSize: 32 << 10}},
	}
	writingJobs = []settingsJob{{"Structs", encodeFrom(inferType)}, {"any", encodeFrom(anyType)}}
)

func unmarshalInto(typeOf func([]byte) reflect.Type) func([]byte) apiCall {
	return func(data []byte) apiCall {
		t := typeOf(data)
		return func(api *brisk.API) (any, error) {
			v := reflect.New(t).Interface()
			return v, api.Unmarshal(data, v)
		}
	}
}

func decodeStructs(data []byte) apiCall {
	t := inferType(data)
	return func(api *brisk.API) (any, error) {
		v := reflect.New(t).Interface()
		return v, api.NewDecoder(bytes.NewReader(data)).Decode(v)
	}
}

func countTokensWith(data []byte) apiCall {
	buffer := make([]byte, 64<<10)
	return func(api *brisk.API) (any, error) {
		dec := api.NewDecoderBuffer(bytes.NewReader(data), buffer)
		for count := 0; ; count++ {
			if _, err := dec.NextToken(); errors.Is(err, io.EOF) {
				return count, nil
			} else if err != nil {
				return nil, err
			}
		}
	}
}

func encodeFrom(typeOf func([]byte) reflect.Type) func([]byte) apiCall {
	return func(data []byte) apiCall {
		v := reflect.New(typeOf(data)).Interface()
		must(0, json.Unmarshal(data, v))
		var out bytes.Buffer
		return func(api *brisk.API) (any, error) {
			out.Reset()
			err := api.NewEncoder(&out).Encode(v)
			return json.RawMessage(out.Bytes()), err
		}
	}
}

// asJSONValue returns what v stands for in JSON, whatever its spelling.
func asJSONValue(v any) (value any) {
	must(0, json.Unmarshal(must(json.Marshal(v)), &value))
	return value
}

// writeSettingCosts prints, for each setting and job, the time with that setting over the time without it.
// Each figure is a geometric mean over the documents.
func writeSettingCosts(out io.Writer, docs []document, s schedule) error {
	reading, err := settingCosts("Reading", readingSettings, readingJobs, docs, s)
	if err != nil {
		return err
	}
	writing, err := settingCosts("Writing with an Encoder", writingSettings, writingJobs, docs, s)
	if err == nil {
		_, err = fmt.Fprintf(out, "\nTime with a setting over time without it:\n\n%s\n%s", reading, writing)
	}
	return err
}

func settingCosts(title string, settings []setting, jobs []settingsJob, docs []document, s schedule) (table string, err error) {
	lines := []string{"| " + title, "| ---" + strings.Repeat(" | --:", len(jobs))}
	for _, set := range settings {
		lines = append(lines, "| "+set.name)
	}
	for _, job := range jobs {
		logSums := make([]float64, len(settings))
		for _, doc := range docs {
			results := s.race(settingsWorkload(settings, job, doc)).results
			for i, with := range results {
				if with.err != nil {
					return "", fmt.Errorf("%s fails %s/%s: %w", with.name, job.name, doc.name, with.err)
				} else if i > 0 {
					logSums[i-1] += math.Log(report.MedianRatio(results[0].speeds, with.speeds))
				}
			}
		}
		lines[0] += " | " + job.name
		for i, sum := range logSums {
			lines[2+i] += fmt.Sprintf(" | %.2f", math.Exp(sum/float64(len(docs))))
		}
	}
	return strings.Join(lines, " |\n") + " |\n", nil
}

// settingsWorkload has the zero Config as its first contender, and then the settings.
func settingsWorkload(settings []setting, job settingsJob, doc document) workload {
	w := workload{name: doc.name, size: len(doc.data)}
	call := job.prepare(doc.data)
	want := must(call(new(brisk.API)))
	if text, isReused := want.(json.RawMessage); isReused {
		want = json.RawMessage(bytes.Clone(text))
	}
	right := func(got any) bool {
		return reflect.DeepEqual(got, want) || reflect.DeepEqual(asJSONValue(got), asJSONValue(want))
	}
	for _, set := range append([]setting{{name: "the zero Config"}}, settings...) {
		api := brisk.New(set.config)
		w.contenders = append(w.contenders, entry(set.name, func() (any, error) { return call(api) }, right))
	}
	return w
}
