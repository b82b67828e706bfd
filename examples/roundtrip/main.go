// Roundtrip decodes a JSON file, encodes it again, and prints how fast that is beside encoding/json.
//
//	go run ./examples/roundtrip [FILE]
//
// Without a file it uses a sample of its own, and decodes that into structs too.
package main

import (
	"bytes"
	_ "embed"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/briskjson/json"
)

//go:embed sample.json
var sample []byte

type order struct {
	ID       string    `json:"id"`
	Placed   time.Time `json:"placed_at"`
	Paid     bool      `json:"paid"`
	Note     *string   `json:"note"`
	Customer struct {
		ID   int64  `json:"id"`
		Name string `json:"name"`
		City string `json:"city"`
	} `json:"customer"`
	Lines []struct {
		SKU   string  `json:"sku"`
		Title string  `json:"title"`
		Count int     `json:"count"`
		Price float64 `json:"price"`
	} `json:"lines"`
}

func main() {
	if err := run(os.Stdout, os.Args[1:], 200*time.Millisecond); err != nil {
		fmt.Fprintln(os.Stderr, "roundtrip:", err)
		os.Exit(1)
	}
}

func run(out io.Writer, args []string, each time.Duration) (err error) {
	name, data := "the sample", sample
	if len(args) > 1 {
		return errors.New("give at most one file")
	} else if len(args) == 1 {
		if data, err = os.ReadFile(args[0]); err != nil {
			return err
		}
		name = args[0]
	}
	report := fmt.Sprintf("%s: %d bytes, kernel %s\n%-16s %12s %16s\n", name, len(data), json.Kernel(), "MB/s", "brisk", "encoding/json")
	rows, err := compare[any]("any", data, each)
	if err != nil {
		return fmt.Errorf("%s: %w", name, json.Explain(data, err))
	}
	if len(args) == 0 {
		typed, err := compare[[]order]("structs", data, each)
		if err != nil {
			return err
		}
		rows = typed + rows
	}
	_, err = fmt.Fprint(out, report, rows, "The output is the same, byte for byte.\n")
	return err
}

// compare takes data through a T with both libraries, and returns two rows of speeds.
func compare[T any](label string, data []byte, each time.Duration) (string, error) {
	var ours, theirs T
	if err := json.Unmarshal(data, &ours); err != nil {
		return "", err
	}
	decodeErr := stdjson.Unmarshal(data, &theirs)
	got, ourErr := json.Marshal(ours)
	want, theirErr := stdjson.Marshal(theirs)
	if err := errors.Join(decodeErr, ourErr, theirErr); err != nil {
		return "", err
	}
	if !bytes.Equal(got, want) {
		return "", errors.New("the output differs from encoding/json's")
	}
	// The calls have succeeded once, so the timed ones need no check.
	decode := func(unmarshal func([]byte, any) error) float64 {
		return speed(len(data), each, func() { _ = unmarshal(data, new(T)) })
	}
	encode := func(marshal func(any) ([]byte, error)) float64 {
		return speed(len(got), each, func() { _, _ = marshal(ours) })
	}
	const row = "%-16s %12.0f %16.0f\n"
	return fmt.Sprintf(row, "decode "+label, decode(json.Unmarshal), decode(stdjson.Unmarshal)) +
		fmt.Sprintf(row, "encode "+label, encode(json.Marshal), encode(stdjson.Marshal)), nil
}

// speed repeats work for about the given time, and returns MB/s.
func speed(size int, length time.Duration, work func()) float64 {
	start, calls := time.Now(), 0
	for ; calls == 0 || time.Since(start) < length; calls++ {
		work()
	}
	return float64(size) * float64(calls) / time.Since(start).Seconds() / 1e6
}
