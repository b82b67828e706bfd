// Everywhere builds the program in the folder service with and without brisk-everywhere, and compares the two.
// From the repository's root:
//
//	go run -C examples/everywhere . [-requests N]
package main

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
)

func main() {
	log.SetFlags(0)
	requests := flag.Int("requests", 5000, "how many requests each build serves")
	flag.Parse()
	if err := compare(os.Stdout, *requests); err != nil {
		log.Fatal(err)
	}
}

func compare(out io.Writer, requests int) error {
	if requests < 1 {
		return fmt.Errorf("-requests is %d, and must be at least 1", requests)
	}
	dir, err := os.MkdirTemp("", "everywhere")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	tool, plain, redirected := filepath.Join(dir, "tool.exe"), filepath.Join(dir, "plain.exe"), filepath.Join(dir, "redirected.exe")

	log.Print("Building.")
	for _, build := range []*exec.Cmd{
		exec.Command("go", "build", "-buildvcs=false", "-o", tool, "github.com/briskjson/json/cmd/brisk-everywhere"),
		exec.Command("go", "build", "-buildvcs=false", "-o", plain, "./service"),
		exec.Command(tool, "build", "-buildvcs=false", "-o", redirected, "./service"),
	} {
		if output, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w\n%s", build, err, output)
		}
	}
	for _, program := range []string{plain, redirected} {
		if err := measure(out, program, requests); err != nil {
			return err
		}
	}
	return nil
}

// measure runs one build of the service, and adds its CPU time to the line that it prints.
func measure(out io.Writer, program string, requests int) error {
	service := exec.Command(program, "-requests", strconv.Itoa(requests))
	service.Stderr = os.Stderr
	line, err := service.Output()
	if err != nil {
		return fmt.Errorf("%s: %w", service, err)
	}
	cpu := service.ProcessState.UserTime() + service.ProcessState.SystemTime()
	_, err = fmt.Fprintf(out, "%s %8.2f s of CPU time\n", bytes.TrimSpace(line), cpu.Seconds())
	return err
}
