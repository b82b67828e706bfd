package main

import (
	"encoding/json"
	"io"

	"github.com/bytedance/sonic"
	goccy "github.com/goccy/go-json"
	jsoniter "github.com/json-iterator/go"
	segmentio "github.com/segmentio/encoding/json"

	brisk "github.com/briskjson/json"
)

// ours is the name of the library that the others are compared with.
const ours = "brisk"

// A library is a drop-in for encoding/json, in the configuration closest to its behaviour.
type library struct {
	name, module string
	marshal      func(any) ([]byte, error)
	unmarshal    func([]byte, any) error
	valid        func([]byte) bool
	newDecoder   func(io.Reader) decoder
}

type decoder interface{ Decode(v any) error }

var (
	sonicStd    = sonic.ConfigStd
	jsoniterStd = jsoniter.ConfigCompatibleWithStandardLibrary
)

// standard is the oracle, and a peer too.
var standard = library{"std", "", json.Marshal, json.Unmarshal, json.Valid, opener(json.NewDecoder)}

var libraries = []library{
	{ours, "", brisk.Marshal, brisk.Unmarshal, brisk.Valid, opener(brisk.NewDecoder)},
	standard,
	{"sonic", "github.com/bytedance/sonic", sonicStd.Marshal, sonicStd.Unmarshal, sonicStd.Valid, opener(sonicStd.NewDecoder)},
	{"goccy", "github.com/goccy/go-json", goccy.Marshal, goccy.Unmarshal, goccy.Valid, opener(goccy.NewDecoder)},
	{"segmentio", "github.com/segmentio/encoding", segmentio.Marshal, segmentio.Unmarshal, segmentio.Valid, opener(segmentio.NewDecoder)},
	{"jsoniter", "github.com/json-iterator/go", jsoniterStd.Marshal, jsoniterStd.Unmarshal, jsoniterStd.Valid, opener(jsoniterStd.NewDecoder)},
}

// Marshal and Unmarshal make a library a published.Library.
func (l library) Marshal(v any) ([]byte, error)      { return l.marshal(v) }
func (l library) Unmarshal(data []byte, v any) error { return l.unmarshal(data, v) }

// configured returns brisk with settings.
func configured(name string, config brisk.Config) library {
	api := brisk.New(config)
	return library{name: name, marshal: api.Marshal, unmarshal: api.Unmarshal}
}

func opener[D decoder](open func(io.Reader) D) func(io.Reader) decoder {
	return func(r io.Reader) decoder { return open(r) }
}

// peers are the drop-ins of others.
var peers = libraries[1:]

// againstPeers returns brisk with settings, and each peer with the code that does the same job around it.
func againstPeers(config brisk.Config, around func(library) library) []library {
	libs := []library{configured(ours, config)}
	for _, peer := range peers {
		libs = append(libs, around(peer))
	}
	return libs
}
