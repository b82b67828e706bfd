// Service runs a chat server and its clients on loopback, and prints how many requests they complete in a second.
// The server uses encoding/json and the clients use a published SDK. Only this file knows of brisk.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/briskjson/json/everywhere" // Only the call of Active needs this import.
)

const clients = 4

func main() {
	log.SetFlags(0)
	requests := flag.Int("requests", 5000, "how many requests to serve")
	flag.Parse()
	start := time.Now()
	if err := exchange(*requests); err != nil {
		log.Fatal(err)
	}
	engine := "encoding/json"
	if everywhere.Active() {
		engine = "brisk"
	}
	fmt.Printf("%-13s %8.0f requests/s\n", engine, float64(*requests)/time.Since(start).Seconds())
}

// exchange starts a server, and shares the requests among its clients.
func exchange(requests int) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	server := http.Server{Handler: http.HandlerFunc(complete)}
	go func() { _ = server.Serve(listener) }() // The clients report it if the server is gone.
	defer func() { _ = server.Close() }()

	var running sync.WaitGroup
	var failures [clients]error
	for i := range clients {
		running.Go(func() { failures[i] = chat("http://"+listener.Addr().String(), (requests+i)/clients) })
	}
	running.Wait()
	return errors.Join(failures[:]...)
}
