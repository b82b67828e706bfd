package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"reflect"
	"slices"

	"github.com/bytedance/sonic"
	goccy "github.com/goccy/go-json"

	brisk "github.com/briskjson/json"
)

func init() {
	register("stream-rows", "The tables of encode-rows to a writer, a row a line; sonic and goccy do not sort keys. "+
		"RowEncoder also writes one array, and lines with brisk's Marshal as its hook for cells",
		single(func() workload { return streamingRows("long", mapRows(20)) }),
		single(func() workload { return streamingRows("wide", mapRows(1000)) }))
}

type rowWriter func(w io.Writer, rows []any) error

func byRowEncoder(options brisk.RowOptions) rowWriter {
	return func(w io.Writer, rows []any) error {
		enc := brisk.NewRowEncoder(w, options)
		if err := encodeEach(rows, enc.EncodeRow); err != nil {
			return err
		}
		return enc.Close()
	}
}

func byEncoder(open func(io.Writer) func(any) error) rowWriter {
	return func(w io.Writer, rows []any) error {
		out := bufio.NewWriterSize(w, windowSize)
		if err := encodeEach(rows, open(out)); err != nil {
			return err
		}
		return out.Flush()
	}
}

func encodeEach(rows []any, encode func(any) error) error {
	for _, row := range rows {
		if err := encode(row); err != nil {
			return err
		}
	}
	return nil
}

func streamingRows(name string, rows []any) workload {
	w := workload{name: name, size: len(must(json.Marshal(rows)))}
	add := func(name string, write rowWriter) {
		w.contenders = append(w.contenders, contender{name, func() error { return write(io.Discard, rows) }, func() error {
			var out bytes.Buffer
			if err := write(&out, rows); err != nil {
				return err
			}
			text := bytes.TrimSpace(out.Bytes())
			if !bytes.HasPrefix(text, []byte("[")) {
				text = slices.Concat([]byte("["), bytes.ReplaceAll(text, []byte("\n"), []byte(",")), []byte("]"))
			}
			if back := []any(nil); json.Unmarshal(text, &back) != nil || !reflect.DeepEqual(back, rows) {
				return errWrong
			}
			return nil
		}})
	}
	add(ours, byRowEncoder(brisk.RowOptions{Lines: true}))
	add(standard.name, byEncoder(func(w io.Writer) func(any) error { return json.NewEncoder(w).Encode }))
	add("sonic", byEncoder(func(w io.Writer) func(any) error { return sonic.ConfigDefault.NewEncoder(w).Encode }))
	add("goccy", byEncoder(func(w io.Writer) func(any) error {
		enc := goccy.NewEncoder(w)
		return func(row any) error { return enc.EncodeWithOption(row, goccy.UnorderedMap()) }
	}))
	add(ours+" array", byRowEncoder(brisk.RowOptions{}))
	add(ours+" hook", byRowEncoder(brisk.RowOptions{Lines: true, Marshal: brisk.Marshal}))
	return w
}
