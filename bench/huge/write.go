package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"strings"
	"time"

	"github.com/briskjson/json"
)

func table(columns int) []map[string]any {
	random := rand.New(rand.NewPCG(3, 4))
	rows := make([]map[string]any, 20000/columns)
	for i := range rows {
		rows[i] = map[string]any{}
		for c := range columns {
			var cell any = float64(random.IntN(100000)) / 100
			if c%2 == 0 {
				cell = strings.Repeat("lorem ipsum ", 1+random.IntN(6))
			}
			rows[i][fmt.Sprintf("%x_column", c*7919)] = cell
		}
	}
	return rows
}

// A meter counts the bytes written, and the time that the file takes for them.
type meter struct {
	io.Writer
	bytes   int64
	waiting time.Duration
}

func (m *meter) Write(p []byte) (int, error) {
	start := time.Now()
	n, err := m.Writer.Write(p)
	m.bytes, m.waiting = m.bytes+int64(n), m.waiting+time.Since(start)
	return n, err
}

// rowsOf writes an array of rows to a file and reads it back. Only the encoding is timed.
func rowsOf(columns int) func(int64) (int64, time.Duration, error) {
	return func(size int64) (_ int64, _ time.Duration, err error) {
		file, err := os.CreateTemp("", "brisk-rows-*.json")
		if err != nil {
			return 0, 0, err
		}
		defer func() { err = errors.Join(err, file.Close(), os.Remove(file.Name())) }()

		rows, out, count, start := table(columns), &meter{Writer: file}, 0, time.Now()
		enc := json.NewRowEncoder(out, json.RowOptions{})
		for ; out.bytes < size && err == nil; count++ {
			err = enc.EncodeRow(rows[count%len(rows)])
		}
		if err = errors.Join(err, enc.Close()); err != nil {
			return 0, 0, err
		}
		elapsed := time.Since(start) - out.waiting
		return out.bytes, elapsed, readBack(io.NewSectionReader(file, 0, out.bytes), rows, count)
	}
}

func readBack(r io.Reader, rows []map[string]any, count int) error {
	n := 0
	for row, err := range json.Elements[map[string]any](json.NewDecoder(r), "") {
		if err != nil {
			return err
		}
		if !maps.Equal(row, rows[n%len(rows)]) {
			return fmt.Errorf("row %d reads back wrong", n)
		}
		n++
	}
	if n != count {
		return fmt.Errorf("%d of %d rows read back", n, count)
	}
	return nil
}
