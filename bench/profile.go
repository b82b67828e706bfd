package main

import (
	"errors"
	"os"
	"runtime/pprof"
	"time"
)

// writeProfile runs brisk alone on each chosen row, for as long as a race would. The profile leaves out the rows' set-up.
func writeProfile(o options, docs []document) (err error) {
	var chosen []workload
	for _, name := range o.groups {
		for w := range o.workloads(name, docs) {
			chosen = append(chosen, w)
		}
	}
	file, err := os.Create(o.profile)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if err := pprof.StartCPUProfile(file); err != nil {
		return err
	}
	defer pprof.StopCPUProfile()
	for _, w := range chosen {
		length := o.schedule.sample * time.Duration(o.schedule.rounds*len(w.contenders))
		if err := new(sample).extend(w.contenders[0], w.size, length, cpuTime); err != nil {
			return err
		}
	}
	return nil
}
